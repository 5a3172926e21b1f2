"""The connection list: each part and each wire, with its holes, as a line to tick off."""

from mastermind_hw.hal.board import Board
from mastermind_wiring.breadboard import (
    RESISTOR_LEGS,
    SMALL_CAPACITOR_LEGS,
    Hole,
    button_legs,
    chip_leg,
)
from mastermind_wiring.connections import Wire, strip_cuts, wires_of
from mastermind_wiring.contents import contents_of
from mastermind_wiring.power import CHIP_FUSE_AMPS, WIRE_GAUGE, power_of

ABOUT_HOLES = (
    "[The picture](breadboard.svg) shows each hole. Turn the breadboard so that row 1 is at the "
    "top, and column a on the left. `a21` is column a, row 21. `left - 3` is the blue rail on the "
    "left, beside row 3, and `right + 3` is the red rail on the right. If your rail has no hole "
    "beside that row, take the next free one."
)


def checklist_text(board: Board) -> str:
    contents = contents_of(board)
    lines = ["Fit these with the power off. Header pin 1 is at the end nearest the SD card.", ""]
    if contents.has_breadboard:
        lines += [ABOUT_HOLES, ""]
    if contents.has_chain:
        lines += [
            f"**The LED fuse is {power_of(board).fuse_amps:g} A, and the chip fuse is "
            f"{CHIP_FUSE_AMPS:g} A.** The plus block and the minus block are lever connectors, "
            "which keep the LEDs' current off the breadboard. "
            f"Where a heading says {WIRE_GAUGE} AWG, use that thick wire. Elsewhere, use jumpers.",
            "",
        ]
    if contents.has_chain and (cuts := strip_cuts(board)):
        lines += [
            f"Cut the strip into {len(cuts) + 1} pieces, through the middle of its copper pads. "
            f"The first piece has {cuts[0]} LEDs, since they count from 0, as on "
            "[the LED map](led-map.svg). Lay each piece so that its arrows point as the map's do.",
            "",
        ]
    steps = {"Parts on the breadboard": _placings(board)}
    steps |= {step: [*map(_line_for, wires)] for step, wires in wires_of(board).items()}
    for step, tasks in steps.items():
        if tasks:
            lines += [f"## {step}", "", *(f"- [ ] {task}" for task in tasks), ""]
    return "\n".join(lines)


def _placings(board: Board) -> list[str]:
    contents = contents_of(board)
    parts: list[tuple[str, str, str, tuple[Hole, Hole]]] = []
    if contents.has_chain:
        parts += [
            ("74AHCT125, with its notch at the top", "pin 1", "pin 8", (chip_leg(1), chip_leg(8))),
            ("resistor, either way round", "one end", "other end", RESISTOR_LEGS),
            ("100 nF capacitor, either way round", "one leg", "other leg", SMALL_CAPACITOR_LEGS),
        ]
    if contents.has_buttons:
        parts += [
            (f"{button} button, across the gap", "one leg", "opposite leg", button_legs(button))
            for button in board.button_pins
        ]
    return [
        f"{part}: {_at(first, holes[0])}, {_at(second, holes[1])}"
        for part, first, second, holes in parts
    ]


def _line_for(wire: Wire) -> str:
    return f"{_at(wire.start, wire.start_hole)} → {_at(wire.end, wire.end_hole)}"


def _at(name: str, hole: Hole | None) -> str:
    return f"{name} at **{hole}**" if hole else name
