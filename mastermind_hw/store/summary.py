"""Wins, streaks and attempts, worked out from the history."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from mastermind_hw.store.contents import Finished

STREAK_BREAKERS = ("lost", "gave up")


@dataclass
class Summary:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    wins_by_attempts: Counter[int] = field(default_factory=Counter)


def summaries(history: Iterable[Finished]) -> dict[str, Summary]:
    by_game: dict[str, Summary] = defaultdict(Summary)
    for finished in history:
        summary = by_game[finished.game]
        summary.played += 1
        summary.outcomes[finished.outcome] += 1
        if finished.outcome == "won":
            summary.won += 1
            summary.streak += 1
            summary.best_streak = max(summary.best_streak, summary.streak)
            if finished.attempts is not None:
                summary.wins_by_attempts[finished.attempts] += 1
        elif finished.outcome in STREAK_BREAKERS:
            summary.streak = 0
    return by_game
