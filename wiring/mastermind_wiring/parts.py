"""The parts list."""

from mastermind_hw.cli.spreadsheet import as_csv
from mastermind_hw.hal.board import Board
from mastermind_hw.hal.layout import grid_of
from mastermind_wiring.connections import wires_of
from mastermind_wiring.power import power_of


def parts_csv(board: Board, name: str) -> str:
    power, case = power_of(board), board.case
    kind = "SK6812 RGBW" if "W" in board.leds.order else "WS2812B"
    if board.leds.kind == "panel" and not board.leds.map:
        leds = (1, "{} panel, {} x {}".format(kind, *grid_of(board)))
    else:
        leds = (power.leds, f"{kind} LEDs, on a strip")
    wires = [wire for step in wires_of(board).values() for wire in step]
    pi = "Zero 2 W, 3, 4 or 5" if board.uses_spi else "Zero 2 W, 3 or 4 (a Pi 5 has no such PWM)"
    to_header = sum("header" in wire.start for wire in wires)
    own_supply = [
        (1, f"Power supply, 5 V, {power.supply_amps} A", "For the LEDs"),
        (2, "Screw terminal block, 6 joined ways or more", "The 5 V rail and the ground rail"),
    ]
    parts = [
        (1, "Raspberry Pi, with its header and its own supply", pi),
        (1, "microSD card", "8 GB or more"),
        (*leds, f"5 V, {case.led_pitch_mm:g} mm from LED to LED"),
        (10, "Push button, tactile, four legs", "For the breadboard"),
        (1, "74AHCT125 level shifter, DIP-14", "Lifts the data from 3.3 V to 5 V"),
        (1, "Resistor, 330 ohm", "In the data wire, at the LEDs' end"),
        (1, "Capacitor, 1000 uF, 6.3 V or more", "Across the LEDs' supply"),
        (1, f"Fuse, {power.fuse_amps} A, fast, with a holder", "In the LEDs' 5 V feed"),
        *own_supply * bool(power.supply_amps),
        (1, "Breadboard, 830 points", "Or stripboard"),
        (to_header, "Jumper wire, female to male", "From the Pi's header"),
        (
            len(wires) - to_header,
            "Jumper wire, male to male",
            "Or plain wire, where it is soldered",
        ),
        (1, f"Metre of {power.wire_gauge} AWG wire, red and black", "For the LEDs' power"),
        *[(1, "SSD1306 display, 128 x 64, I2C", "Optional")] * (board.display.kind != "none"),
        (
            10,
            f"Push button, panel-mount, {case.button_hole_mm:g} mm hole",
            "Optional: for the case",
        ),
        (4, "Screw, M3 x 10", "Optional: closes the case"),
        (4, "Screw, M2.5 x 6", "Optional: holds the Pi in the case"),
    ]
    rows = [("quantity", "part", "note", "board"), *((*part, name) for part in parts)]
    return as_csv(rows, line_end="\r\n")
