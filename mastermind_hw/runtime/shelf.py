"""Where playthroughs come from and go to: started afresh, resumed from the store, or given up."""

from dataclasses import replace
from datetime import date

from mastermind_hw.hal.buttons import Button
from mastermind_hw.hal.picture import Shape
from mastermind_hw.kit.caption import Text
from mastermind_hw.kit.game import GAVE_UP, Result, Setup
from mastermind_hw.kit.settings import Level, Settings
from mastermind_hw.menus.menu import presses_to_leave_for
from mastermind_hw.runtime.catalogue import Catalogue
from mastermind_hw.runtime.launch import SEEDS, Launch
from mastermind_hw.runtime.roster import Roster
from mastermind_hw.store.keeper import Keeper
from mastermind_hw.store.playthrough import Playthrough

FIRST_GAME = "solo"
LAST_PLAYED = "game"


class Shelf:
    def __init__(
        self, shape: Shape, catalogue: Catalogue, keeper: Keeper, today: date | None
    ) -> None:
        self._fixed_day = today
        self.shape, self.catalogue, self.keeper = shape, catalogue, keeper
        self.roster = Roster(shape, catalogue, keeper)

    def first(self, launch: Launch, settings: Settings) -> Playthrough:
        setup = self._own(launch.setup(self.shape, settings.level), settings)
        if not launch.is_new_game:
            resumed = self._saved(str(self.keeper.settings().get(LAST_PLAYED)), setup.player)
            if resumed and (renewed := self.on_a_new_day(resumed)):
                return renewed
            resumed = resumed or self._under_way(FIRST_GAME, setup.player)
            return self._chosen(resumed or self._started(FIRST_GAME, setup), is_new=False)
        new = self._started((launch.game or FIRST_GAME).lower(), setup, launch.progress)
        if old := self._under_way(new.name, setup.player):
            if old.setup.today:  # A day's game cannot be had again.
                return self._chosen(old, is_new=False)
            self.give_up(old, new.name)
            new = self._started(new.name, setup, launch.progress)  # The progress may have moved.
        return self._chosen(new)

    def following(self, old: Playthrough, name: str, settings: Settings) -> Playthrough:
        """Its luck comes from the game before, so that a whole evening replays."""
        player, luck = _colour_of(settings), "next game"
        if not old.is_for(player):  # The old game may be kept, and hand over many times.
            luck = f"game {self.roster.records(player, name).played} of {player}"
        is_again = name == old.name and old.is_for(player)
        seed, options = old.setup.dice(luck).pick(SEEDS), old.game.options * is_again
        setup = Setup(self.shape, seed, settings.level, None, options, player)
        try:
            resumed = None if is_again else self._under_way(name, player)
            return self._chosen(resumed or self._started(name, setup), is_new=not resumed)
        except Exception as fault:
            if name in self.catalogue.ours:
                raise
            self.catalogue.skip(name, fault)
            return self.following(old, FIRST_GAME, settings)

    def on_a_new_day(self, old: Playthrough) -> Playthrough | None:
        """Today's game in place of another day's, unless that would lose something."""
        if old.setup.today in (None, self._today) or old.game.result or old.is_under_way:
            return None
        return self._chosen(self._started(old.name, old.setup))

    def at_level(self, old: Playthrough, level: Level) -> Playthrough | None:
        """The game started again, unless that would lose something."""
        if old.game.result or old.is_under_way or not old.game.__traits__.has_levels:
            return None
        setup = replace(old.setup, level=level, secret=None, options=old.game.options)
        return self._chosen(self._started(old.name, setup))

    def give_up(self, old: Playthrough, for_game: str) -> Playthrough | None:
        """Records it, and returns it if it has a secret to reveal."""
        ended = old.game.given_up(old.seconds)
        result = (ended and ended.result) or Result(GAVE_UP)
        left = old.left_for(ended or old.game, presses_to_leave_for(for_game))
        self.record(left, result)
        return left if ended and result.outcome == GAVE_UP else None

    def record(self, finished: Playthrough, result: Result) -> tuple[Text, ...]:
        """Returns what there is to say of it."""
        remarks = self.roster.count(finished, result)
        self.keeper.record(finished, result)
        return remarks

    def has_kept(self, name: str, settings: Settings) -> bool:
        return self._under_way(name, _colour_of(settings)) is not None

    def _saved(self, name: str, player: str) -> Playthrough | None:
        kind = self.catalogue.find(name)
        return self.keeper.saved(name, kind, self.shape, player) if kind else None

    def _under_way(self, name: str, player: str) -> Playthrough | None:
        saved = self._saved(name, player)
        return saved if saved and saved.is_under_way else None

    @property
    def _today(self) -> date:
        return self._fixed_day or date.today()

    def _own(self, setup: Setup, settings: Settings) -> Setup:
        return replace(setup, player=_colour_of(settings))

    def _started(self, name: str, setup: Setup, progress: str | None = None) -> Playthrough:
        kind = self.catalogue.require(name)
        progress = self.roster.progress(setup.player, name) if progress is None else progress
        setup = replace(
            setup, progress=progress, today=self._today if kind.__traits__.is_dated else None
        )
        return Playthrough(name, setup, kind.start(setup))

    def _chosen(self, playthrough: Playthrough, is_new: bool = True) -> Playthrough:
        self.keeper.remember({LAST_PLAYED: playthrough.name})
        if is_new:
            self.keeper.save(playthrough)
        return playthrough


def _colour_of(settings: Settings) -> str:
    return Button(settings.player).colour
