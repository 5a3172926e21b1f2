"""What to buy for the case."""

from math import ceil, dist

from mastermind_hw.hal.board import Board
from mastermind_hw.hal.driver import Part
from mastermind_wiring.case import sizes
from mastermind_wiring.case.floor_plan import floor_plan
from mastermind_wiring.case.layout import case_layout
from mastermind_wiring.case.pis import PIS
from mastermind_wiring.contents import contents_of

SLACK = 70  # For the bends, and to lift the shell while it is wired.


def case_parts(board: Board) -> list[Part]:
    """Nothing, for a board that has no case."""
    contents, case = contents_of(board), board.case
    if not contents.has_loose_lights:
        return []
    ties = sum(len(each.ties) for each in floor_plan(board).tied)
    sheet = f"{case.sheet_mm:g} mm"
    parts = [
        (
            10 * contents.has_buttons,
            f"Push button, momentary, panel-mount, for a {case.button_hole_mm:g} mm hole",
            "red, yellow, green, cyan, blue, magenta and four white, up to 20 mm deep",
        ),
        (
            contents.has_breadboard,
            "Breadboard, half size, 400 points",
            "83 x 55 mm, as a full-size one does not fit",
        ),
        (4, f"Screw, M3 x {sizes.floor_screw(case.wall_mm)}, pan head", "holds the floor"),
        (4, f"Screw, M3 x {sizes.BACKING_SCREW}, pan head", "holds the LEDs' backing"),
        (4, f"Screw, M2.5 x {sizes.PI_SCREW}, pan head", f"holds the {PIS[case.pi].name}"),
        (ties, f"Cable tie, {sizes.TIE_WIDTH:g} x 200 mm", "holds a part to the floor"),
        (
            4,
            f"Rubber foot, self-adhesive, {sizes.FOOT:g} x {sizes.FOOT_HEIGHT:g} mm",
            "lifts the screws and vents off the table",
        ),
        (
            contents.has_display,
            f"Foam pad, self-adhesive, 10 x 10 x {sizes.PAD:g} mm",
            "presses the display to its window",
        ),
        (1, "Filament, PLA or PETG, dark, 1 kg", f"or {sheet} plywood and glue, to laser-cut"),
        (1, "Filament, translucent, 250 g", f"the pegs; or {sheet} opal acrylic, to laser-cut"),
    ]
    return [Part(int(count), name, f"For the case: {use}") for count, name, use in parts if count]


def jumper_cm(board: Board) -> int:
    """The shortest usual length that reaches from the Pi to every button and to the display."""
    layout = case_layout(board)
    ends = [hole.centre for hole in layout.buttons.values()]
    ends += [layout.window.centre] if layout.window else []
    pins = [layout.on_pi(x, layout.floor.pi.size[1]) for x in (8, 57)]
    longest = max((dist(pin, end) for pin in pins for end in ends), default=100)
    return 10 * ceil((longest + SLACK) / 100)
