"""The rows of the store, and how a true one is told from a garbled one."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

FIRST_PLAYER = "R"
_SHARED_IN_VERSION_1 = ("duel", "cards")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


class Setting(NamedTuple):
    name: str
    value: str  # As JSON.


class Save(NamedTuple):
    playthrough: str
    game: str
    size: str
    is_fresh: int  # Nobody has pressed anything in it.
    data: str


class Finished(NamedTuple):
    id: int  # Its number in the history, or 0 until it has one.
    finished_at: str
    game: str
    outcome: str
    attempts: int | None
    hints: int
    seats: str = ""
    winner: str = ""
    bots: str = ""
    playthrough: str | None = None  # Version 1 kept none.
    script: str = ""  # Empty if it was lost.

    @property
    def player(self) -> str:
        """Its only seat, or "" if several played. Version 1 knew only the first player."""
        if self.playthrough is None and not (self.seats or self.winner):
            return FIRST_PLAYER * (self.game not in _SHARED_IN_VERSION_1)
        return self.seats if len(self.seats) == 1 else ""


def checksum(*values: object) -> int:
    return crc32("\x1f".join(map(str, values)).encode())


def has_no_moves(script: str) -> bool:
    return all(line.startswith(("set ", "#")) for line in script.splitlines() if line)


# Each of these takes a table's values, and raises ValueError unless they can be true.


def setting_from(values: Sequence[Any]) -> Setting:
    *facts, stored_sum = values
    _check(facts, stored_sum, (str, str))
    setting = Setting(*facts)
    json.loads(setting.value)
    return setting


def save_from(values: Sequence[Any]) -> Save:
    *facts, stored_sum = values
    _check(facts, stored_sum, (str, str, str, int, str))
    save = Save(*facts)
    if not (save.game.isprintable() and re.fullmatch(r"\d+x\d+x\d+s?", save.size)):
        raise ValueError("it names no game and size")
    return save


def finished_from(values: Sequence[Any]) -> Finished:
    """The script has its own checksum, so that the result outlives damage to it."""
    *facts, stored_sum, script_sum, script = values
    _check(facts, stored_sum, _FINISHED_TYPES)
    is_whole = isinstance(script, str) and script_sum in (None, checksum(script))
    game = Finished._make([*facts, script if is_whole and "\0" not in script else ""])
    datetime.fromisoformat(game.finished_at)
    is_text = _MOMENT.fullmatch(game.finished_at) and (game.game + game.outcome).isprintable()
    if not is_text or min(game.attempts or 0, game.hints) < 0:
        raise ValueError("it is no result")
    return game


_FINISHED_TYPES = (int, str, str, str, int | None, int, str, str, str, str | None)


def _check(facts: Sequence[Any], stored_sum: object, types: Sequence[Any]) -> None:
    """A row of version 1 has no checksum, nor has one that was edited with an SQL tool."""
    if not all(map(isinstance, facts, types)) or stored_sum not in (None, checksum(*facts)):
        raise ValueError("a row is garbled")
