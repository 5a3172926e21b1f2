"""How each guess splits a set of candidates into groups, worked out for all guesses at once."""

from functools import cache

import numpy as np

from mastermind_hw.solver.space import Array, Space

Group = tuple[int, ...]  # Codes' numbers, rising.


class Splits:
    """For spaces of up to four pegs, whose scores fit in 16 bits."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._kinds = kinds = len(space.possible_scores)
        self._score_rows = [row.tobytes() for row in space.scores]
        # A bit for each score, and two for the win, which is worth a guess more than other groups.
        bit_of = (1 << np.arange(kinds)).astype(np.uint16)
        bit_of[-1] *= 3
        self._bits = bit_of[space.scores]
        self._every_score = np.arange(kinds, dtype=np.uint8)[:, None]
        self._colours_used = ((space.counts > 0) @ (1 << np.arange(space.colours))).astype(np.uint8)

        # Symmetries that undo themselves are few, and yet expose nearly every mirrored guess.
        same = np.arange(space.size)
        recolourings, reorderings = (
            [each for each in table if (each[each] == same).all()]
            for table in (space.recolourings, space.reorderings)
        )
        mirrors = np.array([colours[order] for order in reorderings for colours in recolourings])
        self._lowered = mirrors < same
        self._mirrored_weights = space.weights[np.ascontiguousarray(mirrors.T)]

    def groups(self, codes: Group, guess: int) -> list[Group]:
        """The candidates by the score that they would give, largest group first, less the win."""
        scores = self._score_rows[guess]
        groups: list[list[int]] = [[] for _ in range(self._kinds)]
        for code in codes:
            groups[scores[code]].append(code)
        return sorted(map(tuple, filter(None, groups[:-1])), key=len, reverse=True)

    def merits(self, codes: Group) -> Array:
        """For each guess, the number of groups, and one more if it may be the secret."""
        merits: Array = np.bitwise_count(np.bitwise_or.reduce(self._bits.take(codes, 0)))
        return merits

    def sizes(self, codes: Group) -> Array:
        """For each score and guess, the size of the group."""
        total = np.zeros((self._kinds, self.space.size), np.int16)
        for start in range(0, len(codes), 128):  # Bytes add fastest, but hold only so much.
            scores = self.space.scores.take(codes[start : start + 128], 0)
            earns = (scores[:, None, :] == self._every_score).view(np.uint8)
            total += np.add.reduce(earns, 0, np.uint8)
        return total

    def distinct(self, codes: Group) -> Array:
        """Whether each guess is needed: one is not if an earlier guess must do just as well."""
        sums = np.add.reduce(self._mirrored_weights.take(codes, 0))
        needless = np.logical_or.reduce(self._lowered[sums == sums[0]])
        absent = ~int(np.bitwise_or.reduce(self._colours_used.take(codes))) & 0xFF
        # Colours that no candidate has all score alike, so the first can stand for them.
        needed: Array = ~needless & (self._colours_used & (absent & absent - 1) == 0)
        return needed


@cache
def splits_of(space: Space) -> Splits:
    return Splits(space)
