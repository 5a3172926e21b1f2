"""Which LED of the chain is behind each peg."""

from typing import NamedTuple

from mastermind_hw.hal.board import Board, Chain

PANEL_SIDE = 8


class Layout(NamedTuple):
    leds: tuple[int, ...]  # For each cell of a picture.
    length: int  # Of the whole chain, with any LEDs that stay dark.


def grid_of(board: Board) -> tuple[int, int]:
    """The width and height of the LEDs' grid. The pegs take its top left corner."""
    shape = board.shape
    least = PANEL_SIDE if board.leds.kind == "panel" else 0
    return board.leds.panel or (
        max(least, shape.columns),
        max(least, shape.rows + shape.secret_row),
    )


def led_at(chain: Chain, grid: tuple[int, int], column: int, row: int) -> int:
    width, height = grid
    x = width - 1 - column if chain.first_led.endswith("right") else column
    y = height - 1 - row if chain.first_led.startswith("bottom") else row
    line, place, length = (y, x, width) if chain.along == "rows" else (x, y, height)
    return line * length + (length - 1 - place if chain.zigzag and line % 2 else place)


def layout_of(board: Board) -> Layout:
    if board.leds.map:
        leds = tuple(led for row in board.leds.map for led in row)
        return Layout(leds, max(leds) + 1)
    shape, grid = board.shape, grid_of(board)
    places = (divmod(cell, shape.columns) for cell in range(shape.cells))
    leds = tuple(led_at(board.leds, grid, column, row) for row, column in places)
    return Layout(leds, grid[0] * grid[1] if board.leds.kind == "panel" else max(leds) + 1)
