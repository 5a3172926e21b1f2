"""Mastermind on a board of lights and buttons. Only the names in `__all__` are public."""

from mastermind_hw.engine.codes import score
from mastermind_hw.engine.errors import MastermindError

__all__ = ["MastermindError", "score"]
