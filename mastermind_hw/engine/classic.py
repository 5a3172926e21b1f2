"""One round of classic Mastermind."""

from dataclasses import dataclass, replace
from typing import Self

from mastermind_hw.engine.codes import Code, Row, Rules, keys_earned
from mastermind_hw.engine.errors import IllegalMoveError


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    secret: Code
    rows: tuple[Row, ...] = ()
    given_up: bool = False

    @property
    def is_broken(self) -> bool:
        return bool(self.rows) and self.rows[-1].guess == self.secret

    @property
    def rows_left(self) -> int:
        return self.rules.attempts - len(self.rows)

    @property
    def is_over(self) -> bool:
        return self.given_up or self.is_broken or not self.rows_left

    def after(self, guess: Code) -> Self:
        if self.is_over:
            raise IllegalMoveError("the round is over")
        if len(guess) != self.rules.pegs or guess.strip(self.rules.letters):
            raise IllegalMoveError(f"{guess} is no code of this round")
        return replace(self, rows=(*self.rows, Row(guess, keys_earned(self.secret, guess))))
