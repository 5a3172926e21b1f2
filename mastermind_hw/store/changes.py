"""Changes to the store, written so that another copy of the program loses nothing by them."""

from dataclasses import dataclass, field

from mastermind_hw.kit.game import GAVE_UP
from mastermind_hw.store.contents import put_games, put_saves, put_settings
from mastermind_hw.store.database import Database
from mastermind_hw.store.rows import Finished, Save, Setting
from mastermind_hw.store.save_format import script_of_save


@dataclass
class Changes:
    settings: dict[str, Setting] = field(default_factory=dict)
    saves: dict[str, Save | None] = field(default_factory=dict)  # By playthrough. None drops it.
    games: list[Finished] = field(default_factory=list)
    unreadable: dict[Save, Save] = field(default_factory=dict)  # Each, and how it is kept aside.

    def __bool__(self) -> bool:
        return bool(self.settings or self.saves or self.games or self.unreadable)


def write_changes(stored: Database, changes: Changes, seen: dict[str, Save]) -> None:
    """`seen` has each save as this program last read or wrote it. No other is replaced."""
    put_settings(stored, changes.settings.values())
    for save, aside in changes.unreadable.items():
        if _delete(stored, save):
            put_saves(stored, [aside])
    for game in changes.games:
        _record(stored, game)
    for playthrough, newer in changes.saves.items():
        older = seen.get(playthrough)
        is_overtaken = older is not None and not _delete(stored, older)
        if newer and not (older and is_overtaken and _has_same_moves(older, newer)):
            _save(stored, newer)


def _save(stored: Database, save: Save) -> None:
    if not stored.ask("SELECT id FROM games WHERE playthrough = ?", save.playthrough):
        _delete(stored, save)
        stored.sql.execute(
            "DELETE FROM saves WHERE is_fresh AND game = ? AND size = ?", (save.game, save.size)
        )
        put_saves(stored, [save])


def _record(stored: Database, game: Finished) -> None:
    stored.sql.execute("DELETE FROM saves WHERE playthrough = ?", (game.playthrough,))
    query = "SELECT id, outcome FROM games WHERE playthrough = ?"
    number, outcome = stored.sql.execute(query, (game.playthrough,)).fetchone() or (None, None)
    if number is None:
        put_games(stored, [game._replace(id=(stored.ask("SELECT max(id) FROM games") or 0) + 1)])
    elif outcome == GAVE_UP != game.outcome:
        put_games(stored, [game._replace(id=number)])


def _delete(stored: Database, save: Save) -> bool:
    query = "DELETE FROM saves WHERE game = ? AND size = ? AND data = ?"
    return stored.sql.execute(query, (save.game, save.size, save.data)).rowcount > 0


def _has_same_moves(one: Save, other: Save) -> bool:
    try:
        return script_of_save(one.data) == script_of_save(other.data)
    except ValueError:
        return False
