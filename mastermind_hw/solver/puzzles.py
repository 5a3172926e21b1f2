"""Puzzles: scored rows that exactly one code fits, and of which none is needless.

A puzzle's number is its level, from 1 to 3, and four more digits. People share these numbers, so
what a number gives must never change.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mastermind_hw.engine.codes import Code, Row, Rules, Score, keys_earned
from mastermind_hw.engine.dice import Dice

RULES = Rules()
PER_LEVEL = 10_000
NUMBERS = range(PER_LEVEL, 4 * PER_LEVEL)
MOST_CLUES = 5
TRIES_FOR_A_SECRET = 200

# For each level: how many rows, and which keys they may have. White keys are what is hard.
LEVELS: dict[int, tuple[int, Callable[[Score], bool]]] = {
    1: (3, lambda keys: keys.white == 0),
    2: (4, lambda keys: True),
    3: (MOST_CLUES, lambda keys: keys.red <= 1 <= keys.white),
}


@dataclass(frozen=True, slots=True)
class Clues:
    secret: Code
    rows: tuple[Row, ...]


def puzzle_numbered(number: int) -> Clues:
    import numpy as np

    from mastermind_hw.solver.space import space_of

    space, dice = space_of(RULES.pegs, RULES.colours), Dice(number, "puzzle")
    count, suits_level = LEVELS[number // PER_LEVEL]
    suitable = np.array(
        [suits_level(keys) and keys.red < RULES.pegs for keys in space.possible_scores]
    )
    while True:
        secret = dice.below(space.size)
        options = np.flatnonzero(suitable[space.scores[secret]]).tolist()
        for _ in range(TRIES_FOR_A_SECRET if options else 0):  # RRRR can earn no white key.
            guesses = [dice.pick(options) for _ in range(count)]
            broken = space.scores[guesses] != space.scores[guesses, secret][:, None]
            rows_broken = broken.sum(0)
            is_needed = (broken & (rows_broken == 1)).any(1)
            if (rows_broken == 0).sum() == 1 and is_needed.all():
                code, clues = space.code(secret), map(space.code, guesses)
                return Clues(code, tuple(Row(clue, keys_earned(code, clue)) for clue in clues))
