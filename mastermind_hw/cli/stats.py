"""`mastermind stats`."""

import click
import msgspec

from mastermind_hw.cli.spreadsheet import as_csv
from mastermind_hw.store import database
from mastermind_hw.store.contents import Finished, read_history
from mastermind_hw.store.folders import data_folder
from mastermind_hw.store.summary import Summary, summaries

BAR_WIDTH = 40
RECENT_GAMES = 5


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every game and the sums, as JSON.")
@click.option("--csv", "for_spreadsheet", is_flag=True, help="Print every game, as CSV.")
def stats(as_json: bool, for_spreadsheet: bool) -> None:
    """Show games, wins, streaks and attempts."""
    if as_json and for_spreadsheet:
        raise click.UsageError("Give --json or --csv, but not both.")
    with database.reading(data_folder()) as stored:
        history = read_history(stored)
    if as_json:
        report = {"games": [game._asdict() for game in history], "summary": summaries(history)}
        click.echo(msgspec.json.encode(report).decode())
    elif for_spreadsheet:
        click.echo(as_csv([Finished._fields, *history]), nl=False)
    elif history:
        _print_tables(summaries(history), history[-RECENT_GAMES:])
    else:
        click.echo("No game has been finished yet.")


def _print_tables(by_game: dict[str, Summary], recent: list[Finished]) -> None:
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False)
    totals = Table("Game", "Played", "Won", "Streak", "Best streak", "Outcomes")
    for game, own in by_game.items():
        outcomes = ", ".join(f"{outcome} {n}" for outcome, n in own.outcomes.most_common())
        totals.add_row(
            game, *map(str, (own.played, own.won, own.streak, own.best_streak)), outcomes
        )
    console.print(totals)
    for game, own in by_game.items():
        if wins := own.wins_by_attempts:
            console.print(f"\n{game}: wins by number of attempts")
            for attempts in sorted({*range(1, min(max(wins), 12) + 1), *wins}):
                bar = "#" * -(-BAR_WIDTH * wins[attempts] // max(wins.values()))
                console.print(f"{attempts:3} {bar} {wins[attempts]}")
    console.print("\nLatest (mastermind replay NUMBER prints one as a script)")
    for last in recent:
        console.print(f"{last.id:3} {last.finished_at[:10]} {last.game}: {last.outcome}")
