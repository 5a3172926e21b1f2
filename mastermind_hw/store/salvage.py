"""Gets all that can still be read out of a damaged store."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from mastermind_hw.kit.game import GAVE_UP
from mastermind_hw.store import database
from mastermind_hw.store.carving import carve
from mastermind_hw.store.contents import Contents, read_all, sound_rows
from mastermind_hw.store.errors import DamagedStoreError, explained
from mastermind_hw.store.rows import Finished, Save
from mastermind_hw.store.save_format import script_of_save
from mastermind_hw.store.schema import LAYOUTS, VERSION

LISTED_LIMIT = 10


@dataclass
class Salvage:
    damaged: bytes
    contents: Contents = field(default_factory=Contents)
    garbled: list[str] = field(default_factory=list)  # Saves and settings that were seen, in words.

    def report(self) -> str:
        found = self.contents
        numbers = pairwise([0, *(game.id for game in found.games)])
        lost = [
            f"finished game {low + 1}" if high - low == 2 else f"games {low + 1} to {high - 1}"
            for low, high in numbers
            if high - low > 1
        ]
        lost += [f"the script of game {game.id}" for game in found.games if not game.script]
        lost += self.garbled
        listed = ", ".join(lost[:LISTED_LIMIT]) + (", and more" * (len(lost) > LISTED_LIMIT))
        return (
            f"Still readable: finished games {len(found.games)}, saves {len(found.saves)}, "
            f"settings {len(found.settings)}. "
            + (f"Lost: {listed}." if lost else "Any others are lost.")
        )


def readable_contents(path: Path) -> tuple[Contents, str]:
    """All that can be read, and a warning if the file is damaged. It changes nothing."""
    try:
        with database.reading(path) as stored:
            return read_all(stored), ""
    except DamagedStoreError:
        found = salvage(path)
        return found.contents, f"{path} is damaged. {found.report()} Playing a game mends it."


def salvage(path: Path) -> Salvage:
    with explained(path):
        found = Salvage(path.read_bytes())
    version = _version_of(found.damaged)
    settings, saves, games = (_sound_table(path, table) for table in LAYOUTS[version])
    if settings is None:
        settings = list({row.name: row for row in _carved(found, version, "settings")}.values())
    if games is None:
        games = _numbered(list(_carved(found, version, "games")))
    if saves is None:
        saves = _current(list(_carved(found, version, "saves")), games, version)
    found.contents = Contents(settings, saves, games)
    return found


def _version_of(data: bytes) -> int:
    """The newest of which a true row is found, since the header may be what is damaged."""
    for version in range(VERSION, 1, -1):
        for layout in LAYOUTS[version].values():
            for _, values in carve(data, layout.kinds):
                with suppress(ValueError):
                    layout.read(values)
                    return version
    return 1


def _sound_table(path: Path, table: str) -> list[Any] | None:
    """SQLite knows which rows are current, so its word is taken for a table that is whole."""
    with suppress(DamagedStoreError), database.reading(path) as stored:
        return sound_rows(stored, table)
    return None


def _carved(found: Salvage, version: int, table: str) -> Iterator[Any]:
    layout = LAYOUTS[version][table]
    for _, values in sorted(carve(found.damaged, layout.kinds), key=lambda cell: cell[0]):
        try:
            yield layout.read(values)
        except ValueError:
            if table != "games":  # Those show as gaps in the numbers.
                found.garbled.append(f"one of the {table}")


def _numbered(games: list[Finished]) -> list[Finished]:
    """Each game once. Version 1 cannot tell a flipped number, so two may claim the same."""
    results = {game.playthrough for game in games if game.outcome != GAVE_UP}
    once: dict[object, Finished] = {}
    for game in sorted(games, key=lambda game: (game.id, not game.script)):
        if not (game.playthrough and game.outcome == GAVE_UP and game.playthrough in results):
            once.setdefault(game.playthrough or game, game)
    spare = count(max((game.id for game in games), default=0) + 1)
    by_number: dict[int, Finished] = {}
    for game in once.values():
        number = next(spare) if game.id in by_number else game.id
        by_number[number] = game._replace(id=number)
    return sorted(by_number.values(), key=lambda game: game.id)


def _current(saves: list[Save], games: list[Finished], version: int) -> list[Save]:
    """Without those that were replaced or finished, but still lay in a page's unused space."""
    if version == 1:
        newest = {(save.game, save.size): save for save in saves}
        return [save for save in newest.values() if not _led_to_one_of(games, save)]
    finished = {game.playthrough for game in games}
    return [save for save in dict.fromkeys(saves) if save.playthrough not in finished]


def _led_to_one_of(games: list[Finished], save: Save) -> bool:
    with suppress(ValueError):
        script = script_of_save(save.data).rstrip()
        return not save.is_fresh and any(game.script.startswith(script) for game in games)
    return False
