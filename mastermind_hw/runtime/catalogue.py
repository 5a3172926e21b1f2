"""The installed games, found through the entry-point group `mastermind_hw.games`."""

import logging
from dataclasses import is_dataclass
from importlib.metadata import EntryPoint

from mastermind_hw.engine.errors import BadInputError, quoted, suggestion
from mastermind_hw.hal.entry_points import installed, is_ours
from mastermind_hw.hal.picture import Shape
from mastermind_hw.kit.game import Game, Setup, Standing
from mastermind_hw.menus.menu import FIRST_PAGE, SECOND_PAGE, SETTINGS

GROUP = "mastermind_hw.games"
log = logging.getLogger(__name__)


class Catalogue:
    """Loads a game only when it is wanted. A broken plug-in is reported once, and skipped."""

    def __init__(self, shape: Shape, unlisted: dict[str, type[Game]] | None = None) -> None:
        self._shape = shape
        # These games are newer than plug-ins are, so one may have had the name first.
        self._points = installed(GROUP, yielding=SECOND_PAGE)
        self._fitting: dict[str, type[Game] | None] = {
            name: game if game.fits(shape) else None for name, game in (unlisted or {}).items()
        }
        self._broken: set[str] = set()
        taken = {*self._fitting, *(n for n, point in self._points.items() if not is_ours(point))}
        self.ours = [*FIRST_PAGE, *(name for name in SECOND_PAGE if name not in taken)]

    def find(self, name: str) -> type[Game] | None:
        """The game, if it is installed, sound, and fits the board."""
        if name in self._points and name not in self._fitting:
            try:
                self._fitting[name] = self._load(self._points[name])
            except (Exception, SystemExit) as fault:
                if name in self.ours:
                    raise
                self.skip(name, fault)
        return self._fitting.get(name)

    def require(self, name: str) -> type[Game]:
        if game := self.find(name):
            return game
        if name in self._broken:
            raise BadInputError(f"The game {name} is broken, so it cannot start. Pick another.")
        if name in self._fitting:
            raise BadInputError(
                f"The game {name} does not fit this board. Use one of: {', '.join(self.names())}."
            )
        raise BadInputError(f"There is no game {quoted(name)}. {suggestion(name, self.names())}")

    def installed(self) -> list[str]:
        """It loads none of them."""
        return list(dict.fromkeys([*self.ours, *sorted({*self._points, *self._fitting})]))

    def names(self) -> tuple[str, ...]:
        return tuple(filter(self.find, self.installed()))

    def ours_that_fit(self) -> dict[str, type[Game]]:
        return {name: game for name in self.ours if (game := self.find(name))}

    def plug_ins(self) -> list[str]:
        return [name for name in self.names() if name not in self.ours]

    def standing(self, name: str, progress: str) -> Standing | None:
        """What the game makes of a player's progress, if they have some."""
        game = self.find(name) if progress else None
        if not (game and (standing_of := game.__traits__.standing)):
            return None
        try:
            line, filled, to_share = standing_of(progress)
            return Standing(line, min(1.0, max(0.0, filled)), to_share)
        except Exception as fault:
            if name in self.ours:
                raise
            log.warning("The plug-in game %s cannot read its progress (%r).", name, fault)
            return None

    def skip(self, name: str, fault: BaseException) -> None:
        self._fitting[name] = None
        self._broken.add(name)
        log.warning(
            "The plug-in game %s is broken, and is left out (%s). Mend or uninstall its package.",
            name,
            f"{type(fault).__name__}: {fault}",
        )

    def _load(self, point: EntryPoint) -> type[Game] | None:
        game = point.load()
        if not (isinstance(game, type) and issubclass(game, Game) and is_dataclass(game)):
            raise TypeError(f"{point.value} is not a dataclass that subclasses Game")
        if point.name.lower() == SETTINGS:
            raise ValueError("the menu has an entry of that name")
        if not game.fits(self._shape):
            return None
        if point.name not in self.ours:
            game.start(Setup(self._shape, seed=0)).view(0.0)  # Better to fail here than in play.
        return game
