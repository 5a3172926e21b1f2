"""All that the core asks of a back end. Each docstring is the contract."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from mastermind_hw.engine.errors import MastermindError
from mastermind_hw.hal.buttons import Button
from mastermind_hw.hal.picture import Rgb


class BusError(MastermindError):
    """A frame did not reach the LEDs."""


class Edge(NamedTuple):
    button: Button
    closed: bool
    at: float  # On the back end's clock.


class Words(NamedTuple):
    """What goes with a frame, for a back end that can print. All of it is translated."""

    caption: str
    letters: tuple[str, ...] = ()  # For each LED in chain order: its colour's letter, or "".
    labels: tuple[str, ...] = ()  # For each LED: text that is always printed, such as a digit.
    row_names: tuple[str, ...] = ()  # For each row: a menu entry or an action card, or "".
    is_asleep: bool = False  # A display that can burn in should then go dark.


class Leds(Protocol):
    def show(self, pixels: Sequence[Rgb]) -> None:
        """Light one whole frame, in chain order. Raises BusError; a retry is safe."""


class Captions(Protocol):
    def write(self, words: Words) -> None:
        """Show these words soon. Never waits, and never fails."""


class Switches(Protocol):
    def wait(self, seconds: float) -> None:
        """Sleep until there may be an edge to read, `wake` is called, or the time is up."""

    def read(self) -> list[Edge]:
        """Every raw edge since the last call, oldest first. Never waits."""

    def wake(self) -> None:
        """End the current or next `wait`. Safe from any thread, and in a signal handler."""


class Clock(Protocol):
    def __call__(self) -> float:
        """Seconds that never run backwards, on the scale of `Edge.at`."""
