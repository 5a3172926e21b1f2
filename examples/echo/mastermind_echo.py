"""Echo: a row shows for two seconds. Enter it from memory, and fill the board to win."""

from dataclasses import dataclass, replace
from typing import Self

from mastermind_hw import (
    Button,
    Event,
    Game,
    Light,
    Picture,
    Press,
    Result,
    Setup,
    Tick,
    Timer,
    View,
)


@dataclass(frozen=True)
class Echo(Game):
    setup: Setup
    codes: tuple[str, ...]
    row: int = 0
    entry: str = ""
    showing: bool = True

    @classmethod
    def start(cls, setup: Setup) -> Self:
        dice, shape = setup.dice(), setup.shape
        codes = ["".join(dice.pick("RYGCBM") for _ in range(shape.pegs)) for _ in range(shape.rows)]
        return cls(setup, tuple(codes))

    def after(self, event: Event, now: float) -> Self | None:
        match event:
            case Tick():
                return replace(self, showing=False)
            case Press(Button.HINT) if not self.result:
                return replace(self, showing=True)
            case Press(button) if button.colour and not self.result:
                entry = self.entry + button.colour
                if entry == self.codes[self.row]:
                    return replace(self, row=self.row + 1, entry="", showing=True)
                return replace(self, entry=entry, showing=False)
        return None

    def view(self, now: float) -> View:
        picture = Picture(self.setup.shape)
        for row in range(self.row):
            picture.set_pegs(row, [Light(colour, level=0.5) for colour in self.codes[row]])
            picture.set_keys(row, "r")
        if self.row == len(self.codes):
            return View(picture, "What a memory! OK: again.")
        if self.showing or self.result:
            picture.set_pegs(self.row, [Light(c, blink=True) for c in self.codes[self.row]])
            return View(picture, "It was this. OK: again." if self.result else "Remember this!")
        picture.set_pegs(self.row, self.entry + "+")
        return View(picture, "Now enter it. HINT: look again.")

    @property
    def waiting_for(self) -> Timer | None:
        return Timer(2.0) if self.showing and not self.result else None

    @property
    def result(self) -> Result | None:
        if self.row == len(self.codes):
            return Result("won")
        return None if self.codes[self.row].startswith(self.entry) else Result("lost")
