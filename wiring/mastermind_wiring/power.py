"""The power budget. The current cap is only software, so it reckons with every LED full white."""

from dataclasses import dataclass

from mastermind_hw.hal.board import Board
from mastermind_hw.hal.layout import layout_of
from mastermind_hw.hal.render import IDLE_MILLIAMPS, MILLIAMPS_PER_CHANNEL

PI_SPARE_MILLIAMPS = 500  # What the recommended supply leaves, with little on USB.
PI_FUSE_AMPS = 1
SUPPLY_AMPS = (2, 3, 4, 5, 8, 10, 15, 20, 30, 40, 60, 100)
GAUGES = {3: 22, 5: 20, 10: 18, 15: 16, 20: 14, 30: 10, 60: 6, 100: 2}  # Amps to AWG.


@dataclass(frozen=True)
class Power:
    leds: int
    capped_milliamps: int
    full_white_milliamps: int
    supply_amps: int | None  # None where the Pi's own 5 V will do.

    @property
    def fuse_amps(self) -> int:
        return self.supply_amps or PI_FUSE_AMPS

    @property
    def wire_gauge(self) -> int:
        return next(gauge for amps, gauge in GAUGES.items() if amps >= self.fuse_amps)


def power_of(board: Board) -> Power:
    leds = layout_of(board).length
    full_white = leds * (MILLIAMPS_PER_CHANNEL * len(board.leds.order) + IDLE_MILLIAMPS)
    capped = min(board.leds.max_milliamps, full_white)
    if capped <= PI_SPARE_MILLIAMPS:
        return Power(leds, capped, full_white, None)
    return Power(leds, capped, full_white, next(a for a in SUPPLY_AMPS if 1000 * a >= full_white))


def budget_text(power: Power) -> str:
    amps = f"{power.full_white_milliamps / 1000:.1f} A"
    if power.supply_amps is None:
        verdict = f"""\
**The Pi's own 5 V will do, behind a {power.fuse_amps} A fuse.** Play stays within the
{PI_SPARE_MILLIAMPS} mA that a Pi can spare, given its recommended supply and little on USB.
Full white is more than a Pi can give, so do not leave the fuse out: it must blow, and not the Pi.
With `leds.max_milliamps` above {PI_SPARE_MILLIAMPS}, these plans change to a separate supply."""
    else:
        verdict = f"""\
**Use a separate 5 V, {power.supply_amps} A supply, behind a {power.fuse_amps} A fuse.** Play takes
more than the {PI_SPARE_MILLIAMPS} mA that a Pi can spare, and this supply carries even full white.
Join its minus to the Pi's ground, but never its plus to the Pi's 5 V. Solder the LEDs' 5 V and
ground, or use screw terminals: a breadboard cannot carry {amps}."""
    return f"""\
| {power.leds} LEDs | Current |
|---|---|
| All dark | {power.leds * IDLE_MILLIAMPS} mA |
| In play, at most | {power.capped_milliamps} mA |
| Full white, as after a fault in the signal | {amps} |

{verdict}

Use {power.wire_gauge} AWG wire or thicker for the LEDs' power. The figures are rules of thumb:
{MILLIAMPS_PER_CHANNEL} mA for each channel, and {IDLE_MILLIAMPS} mA for each LED.
"""
