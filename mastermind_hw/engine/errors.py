"""The errors that the project raises on purpose."""

from collections.abc import Iterable


class MastermindError(Exception):
    """A fault that its reader can mend. The message gives the thing, the cause and the cure."""


class BadInputError(MastermindError, ValueError):
    """A code, name or file that cannot be used as it was given."""


class IllegalMoveError(Exception):
    """A move that the rules forbid: a bug in the caller, which should have asked first."""


def quoted(text: object) -> str:
    """Someone's own words, made safe and short enough for a message."""
    shown = repr(text)
    return shown if len(shown) <= 48 else shown[:44] + "..." + shown[-1]


def suggestion(word: str, known: Iterable[str]) -> str:
    """The cure for an unknown word: the nearest known one, or else all of them."""
    from difflib import get_close_matches  # Only a mistake needs it, so start-up does not.

    choices = list(known)
    if close := get_close_matches(word[:80], choices, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Use one of: {', '.join(choices)}."
