"""Keeps Python's garbage collector out of the start, and out of the presses."""

import gc

USUAL_THRESHOLDS = gc.get_threshold()
YOUNG_OBJECTS_AT_START = 50_000  # With the usual number, start-up collects a hundred times in vain.


def collect_rarely() -> None:
    gc.set_threshold(YOUNG_OBJECTS_AT_START)


def collect_briefly() -> None:
    """For when all code is loaded."""
    gc.collect()
    gc.freeze()  # Or a full collection would walk all that code, in the middle of some press.
    gc.set_threshold(*USUAL_THRESHOLDS)
