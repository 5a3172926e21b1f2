"""The ten buttons."""

from enum import StrEnum

from mastermind_hw.engine.codes import COLOURS
from mastermind_hw.engine.errors import BadInputError, quoted, suggestion


class Button(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    CYAN = "cyan"
    BLUE = "blue"
    MAGENTA = "magenta"
    OK = "ok"
    BACK = "back"
    HINT = "hint"
    MENU = "menu"

    @property
    def colour(self) -> str:
        """Its letter from `RYGCBM`, or "" if it is not a colour button."""
        return _LETTERS.get(self, "")


COLOUR_BUTTONS = dict(zip(COLOURS, Button, strict=False))
_LETTERS = {button: letter for letter, button in COLOUR_BUTTONS.items()}


def button_named(name: str) -> Button:
    try:
        return Button(name.lower())
    except ValueError:
        cure = suggestion(name.lower(), map(str, Button))
        raise BadInputError(f"{quoted(name)} is not a button. {cure}") from None
