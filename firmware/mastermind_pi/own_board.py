"""The board that this Pi is wired to."""

from mastermind_hw.hal.board import Board
from mastermind_hw.hal.board_file import load_board
from mastermind_hw.store.folders import own_board_file


def own_board(name_or_file: str | None) -> Board:
    """The one named, or else the one that `setup` wrote, or else `matrix`."""
    own = own_board_file()
    return load_board(name_or_file or (own if own.exists() else "matrix"))
