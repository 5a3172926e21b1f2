"""Where everything sits on the face of the case, in millimetres from its top left corner."""

from dataclasses import dataclass
from typing import NamedTuple

from mastermind_hw.engine.errors import BadInputError
from mastermind_hw.hal.board import Board
from mastermind_hw.hal.buttons import Button

Point = tuple[float, float]
MARGIN, TITLE_HEIGHT, NUMBERS_WIDTH, GAP = 9.0, 9.0, 5.0, 6.0
SCREW_INSET, SCREW_HOLE, CORNER_RADIUS = 5.0, 3.4, 4.0
BEZEL, LABEL_HEIGHT = 2.8, 7.8  # Around and under a button's hole.
THINNEST_WEB = 1.0  # Between two holes.
LEAST_WIDTH = 120.0  # For the Pi and its plugs.


class Hole(NamedTuple):
    centre: Point
    diameter: float


@dataclass(frozen=True)
class CaseLayout:
    size: Point
    pegs: list[Hole]  # In the order of a picture's cells.
    buttons: dict[Button, Hole]
    screws: list[Hole]
    window: tuple[Point, Point] | None  # The display's: its corner and its size.

    @property
    def holes(self) -> list[Hole]:
        return [*self.pegs, *self.buttons.values(), *self.screws]


def case_layout(board: Board) -> CaseLayout:
    shape, case, pitch = board.shape, board.case, board.case.led_pitch_mm
    code_hole, key_hole = case.code_hole_mm or 0.8 * pitch, case.key_hole_mm or 0.45 * pitch
    if code_hole > pitch - THINNEST_WEB or not 1 <= key_hole < code_hole:
        raise BadInputError(
            f"Holes of {code_hole:g} and {key_hole:g} mm do not suit LEDs {pitch:g} mm apart. Keep "
            f"case.code_hole_mm at {pitch - THINNEST_WEB:g} or less, and case.key_hole_mm "
            "between 1 and that."
        )
    top, left = MARGIN + TITLE_HEIGHT, MARGIN + NUMBERS_WIDTH
    pegs_height = (shape.rows + shape.secret_row) * pitch
    side, column = left + shape.columns * pitch + GAP, case.button_hole_mm + 2 * BEZEL + 6
    line = case.button_hole_mm + 2 * BEZEL + LABEL_HEIGHT
    window, first_line = None, top
    if board.display.kind != "none":
        window_size = case.display_width_mm, case.display_height_mm
        column = max(column, window_size[0] / 2)
        window = (side + column - window_size[0] / 2, top), window_size
        first_line += window_size[1] + 10  # The display's circuit board is taller than its glass.
    width = max(LEAST_WIDTH, side + 2 * column + MARGIN)
    height = max(top + pegs_height, first_line + 5 * line) + MARGIN
    pegs_top = top + (height - MARGIN - top - pegs_height) / 2

    pegs = []
    for cell in range(shape.cells):
        row, place = divmod(cell, shape.columns)
        centre = left + (place + 0.5) * pitch, pegs_top + (row + 0.5) * pitch
        pegs.append(Hole(centre, code_hole if place < shape.pegs else key_hole))
    buttons = {}
    for number, button in enumerate(Button):
        row, place = divmod(number, 2)
        centre = side + (place + 0.5) * column, first_line + row * line + (line - LABEL_HEIGHT) / 2
        buttons[button] = Hole(centre, case.button_hole_mm)
    corners = [
        (x, y)
        for x in (SCREW_INSET, width - SCREW_INSET)
        for y in (SCREW_INSET, height - SCREW_INSET)
    ]
    return CaseLayout(
        (width, height), pegs, buttons, [Hole(at, SCREW_HOLE) for at in corners], window
    )
