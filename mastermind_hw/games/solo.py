"""`solo`: the board makes the code."""

from dataclasses import dataclass, replace
from typing import Self

from mastermind_hw.engine.classic import Round
from mastermind_hw.games.api import Event, Game, Result, Setup, View
from mastermind_hw.games.breaking import Breaking
from mastermind_hw.games.caption import joined, say
from mastermind_hw.hal.picture import Shape


@dataclass(frozen=True)
class Solo(Game):
    takes_back = True

    shape: Shape
    breaking: Breaking

    @classmethod
    def start(cls, setup: Setup) -> Self:
        secret = setup.secret or setup.rules.random_secret(setup.dice("secret"))
        return cls(setup.shape, Breaking(Round(setup.rules, secret)))

    def after(self, event: Event, now: float) -> Self | None:
        breaking = self.breaking.after(event, now, self.shape)
        return replace(self, breaking=breaking) if breaking else None

    def view(self, now: float) -> View:
        view = self.breaking.view(now, self.shape)
        if self.result:
            return view._replace(caption=joined(view.caption, say("OK: next game.")))
        return view

    @property
    def result(self) -> Result | None:
        round_ = self.breaking.round
        if not round_.is_over:
            return None
        outcome = "won" if round_.is_broken else "gave up" if round_.given_up else "lost"
        return Result(outcome, len(round_.rows))

    @property
    def is_under_way(self) -> bool:
        return bool(self.breaking.round.rows)

    def given_up(self, now: float) -> Self:
        return replace(self, breaking=self.breaking.given_up(now))
