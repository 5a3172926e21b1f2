"""Where the Pi and the wiring lie on the floor.

x runs from the wall that the Pi lies against, and y from the back wall.
"""

from typing import NamedTuple

from mastermind_hw.hal.board import Board
from mastermind_wiring.case.pis import PIS, Pi
from mastermind_wiring.case.sizes import JUMPER, POST
from mastermind_wiring.contents import contents_of
from mastermind_wiring.power import power_of

PI_GAP = 1.0  # To each of its two walls.
LEAST_WIDTH = 140.0
AISLE = 7.0  # Between two rows of parts, for their ties.
FIRST_X = POST + 4
JACK_X = LEAST_WIDTH - 22


class Tied(NamedTuple):
    """A part that lies between two stops, under cable ties."""

    name: str
    corner: tuple[float, float]
    size: tuple[float, float, float]
    is_round: bool = False
    ties: tuple[float, ...] = (0.5,)  # As shares of its length.
    headroom: float = 0.0


class FloorPlan(NamedTuple):
    pi: Pi
    tied: list[Tied]
    tall_until: float  # Buttons may hang over all that lies in front of this.
    length: float

    @property
    def is_on_the_right(self) -> bool:
        """A Zero has its card at the right wall. The others have their USB at the left one."""
        return self.pi.is_card_on_top


def has_jack(board: Board) -> bool:
    return contents_of(board).has_chain and power_of(board).supply_amps is not None


def floor_plan(board: Board) -> FloorPlan:
    contents, pi = contents_of(board), PIS[board.case.pi]
    tied, y = [], PI_GAP + pi.size[1] + AISLE
    if contents.has_chain:  # The LEDs' is next to the power, since no fuse guards the lead to it.
        is_power_at_the_wall = pi.is_card_on_top and not has_jack(board)
        names = ("LED", "chip") if is_power_at_the_wall else ("chip", "LED")
        tied += [
            Tied(f"{name} fuse holder", (x, y), (55, 14, 14), is_round=True, ties=(0.25, 0.75))
            for name, x in zip(names, (FIRST_X, FIRST_X + 63), strict=True)
        ]
        y += 14 + AISLE
    if contents.has_breadboard:  # Clear of the display's wires, at either side.
        tied.append(
            Tied("breadboard", (28.5, y), (83, 55, 8.5), ties=(0.02, 0.98), headroom=JUMPER),
        )
        y += 55 + AISLE
    tall_until = y - AISLE
    if contents.has_chain:
        tied += [
            Tied("plus block", (24.5, y), (30, 18.6, 8.4)),
            Tied("capacitor", (61.5, y + 4), (17, 10, 10), is_round=True),
            Tied("minus block", (85.5, y), (30, 18.6, 8.4)),
        ]
        y += 18.6 + AISLE
    return FloorPlan(pi, tied, tall_until, y)
