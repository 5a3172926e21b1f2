"""What the database holds."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Slot = tuple[str, str]  # A game's name, and the size of the board that it is played on.


class Finished(NamedTuple):
    id: int | None
    finished_at: str
    game: str
    outcome: str
    attempts: int | None
    hints: int


@dataclass
class Contents:
    """All but the history; or a batch of changes, in which a save of None is a deletion."""

    settings: dict[str, Any] = field(default_factory=dict)
    saves: dict[Slot, str | None] = field(default_factory=dict)
    finished: list[tuple[Finished, str]] = field(default_factory=list)  # Each with its script.

    def __bool__(self) -> bool:
        return bool(self.settings or self.saves or self.finished)

    def add(self, newer: "Contents") -> None:
        self.settings |= newer.settings
        self.saves |= newer.saves
        self.finished += newer.finished


def read_contents(stored: sqlite3.Connection) -> Contents:
    contents = Contents()
    for name, value in stored.execute("SELECT name, value FROM settings"):
        with suppress(ValueError, TypeError):
            contents.settings[name] = json.loads(value)
    for game, size, data in stored.execute("SELECT game, size, data FROM saves ORDER BY rowid"):
        contents.saves[game, size] = data
    return contents


def write_contents(stored: sqlite3.Connection, changes: Contents) -> None:
    for name, value in changes.settings.items():
        stored.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))
    for slot, data in changes.saves.items():
        if data is None:
            stored.execute("DELETE FROM saves WHERE game = ? AND size = ?", slot)
        else:
            stored.execute("REPLACE INTO saves VALUES (?, ?, ?)", (*slot, data))
    rows = [(*game, script) for game, script in changes.finished]
    stored.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def read_history(stored: sqlite3.Connection) -> list[Finished]:
    columns = ", ".join(Finished._fields)
    return list(map(Finished._make, stored.execute(f"SELECT {columns} FROM games ORDER BY id")))


def read_script(stored: sqlite3.Connection, number: int | None) -> str | None:
    """The script of a finished game; with no number, of the last."""
    query = "SELECT script FROM games WHERE id = coalesce(?, (SELECT max(id) FROM games))"
    found = stored.execute(query, (number,)).fetchone()
    return found[0] if found else None
