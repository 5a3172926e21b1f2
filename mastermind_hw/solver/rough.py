"""A good guess where the best is out of reach: the one that makes the most groups."""

import numpy as np

from mastermind_hw.solver.space import Array, Space

MOST_PAIRS = 4_000_000  # Scores worked out for one guess. It bounds both time and memory.
MOST_CANDIDATES = 2000
STRIDE = 7919  # A prime, so that a sample falls into step with no peg's colours.


def rough_guess(space: Space, candidates: Array, rows_left: int | None) -> int:
    secrets = _sample(candidates, MOST_CANDIDATES)
    room = MOST_PAIRS // len(secrets)
    guesses = _sample(candidates, room // 2)
    if rows_left != 1:  # On the last row, only a candidate can win.
        guesses = np.concatenate([guesses, _sample(np.arange(space.size), room - len(guesses))])
    scores = space.scores_between(guesses, secrets)
    sizes = np.array([(scores == kind).sum(1) for kind in range(len(space.possible_scores))])
    groups = (sizes > 0).sum(0) + np.isin(guesses, candidates)
    return int(guesses[np.lexsort(((sizes**2).sum(0), -groups))[0]])


def _sample(codes: Array, count: int) -> Array:
    if len(codes) <= count:
        return codes
    return codes[np.unique(np.arange(count) * STRIDE % len(codes))]
