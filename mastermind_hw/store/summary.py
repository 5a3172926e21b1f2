"""Wins, streaks and attempts, worked out from the history."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from mastermind_hw.kit.game import GAVE_UP
from mastermind_hw.store.rows import Finished

STREAK_BREAKERS = ("lost", GAVE_UP)


@dataclass
class Summary:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    wins_by_attempts: Counter[int] = field(default_factory=Counter)
    hinted_wins: int = 0
    wins_by_seat: Counter[str] = field(default_factory=Counter)

    def count(self, game: Finished) -> None:
        self.played += 1
        self.outcomes[game.outcome] += 1
        if game.winner:
            self.wins_by_seat[game.winner] += 1
        if is_hinted_win(game):
            self.hinted_wins += 1
        elif game.outcome == "won":
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            if game.attempts is not None:
                self.wins_by_attempts[game.attempts] += 1
        elif game.outcome in STREAK_BREAKERS:
            self.streak = 0
        elif game.winner and game.winner in game.seats and game.winner not in game.bots:
            self.won += 1  # By one person of several, so it is nobody's streak.


def is_hinted_win(game: Finished) -> bool:
    """One held `hint` fills a row, so with a hint for each row none need be the player's own."""
    return (
        game.outcome == "won" and game.attempts is not None and game.hints >= (game.attempts or 1)
    )


def summaries(history: Iterable[Finished]) -> dict[str, Summary]:
    by_game: dict[str, Summary] = defaultdict(Summary)
    for game in history:
        by_game[game.game].count(game)
    return by_game
