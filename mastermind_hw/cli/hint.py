"""`mastermind hint`."""

import json
import re
from dataclasses import asdict

import click

from mastermind_hw.engine.codes import Row, Rules, Score, read_code
from mastermind_hw.engine.errors import BadInputError, quoted
from mastermind_hw.solver.advice import advise

MOST_ROWS, MOST_LETTERS = 100, 10_000
_ROW = re.compile(
    r"""[\s,;]* (?P<guess>[a-z]+)
    (?: (?:\s*[=:]\s*|\s+) (?P<red>[0-9]{1,2}) (?:\s*[,/]\s*|\s+) (?P<white>[0-9]{1,2})
      | \s*[=:] (?:\s*(?P<keys>[rw.-]+))?
      | \s+ (?P<loose_keys>[rw.-]+) )
    (?=[\s,;]|$) [\s,;]*""",
    re.VERBOSE | re.IGNORECASE,
)


@click.command()
@click.argument("words", metavar="[ROW]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
@click.option("--pegs", type=click.IntRange(2, 5), default=4, show_default=True)
@click.option("--colours", "--colors", type=click.IntRange(2, 8), default=6, show_default=True)
def hint(words: tuple[str, ...], as_json: bool, pegs: int, colours: int) -> None:
    """Print the best next guess.

    A ROW is a guess with its red and white keys: RRGG=1,2 or RRGG 1 2 or RRGG=rww. The colours
    are RYGCBM, and then O and W.
    """
    rules = Rules(pegs, colours)
    rows = read_rows(" ".join(words), rules)
    advice = advise(rules, rows)
    if advice is None:
        raise BadInputError(_contradiction(rules, rows))
    total, count = advice.total_guesses, advice.candidates
    if as_json:
        click.echo(json.dumps(asdict(advice) | {"exact": total is not None}))
        return
    if any(row.score.red == pegs for row in rows):
        click.echo(f"Already solved: the code is {advice.guess}.")
        return
    click.echo(f"Guess {advice.guess}. {count} {'code fits' if count == 1 else 'codes fit'}.")
    if total is None:
        click.echo("It is a good guess, though not proven the best.")
    else:
        click.echo(f"Best play takes {total / count:.3f} more guesses on average ({total} in all).")


def read_rows(text: str, rules: Rules) -> list[Row]:
    rows: list[Row] = []
    text = text.strip()
    while text:
        if len(rows) == MOST_ROWS or len(text) > MOST_LETTERS:
            raise BadInputError(f"That is too many rows. Give {MOST_ROWS} at most.")
        found = _ROW.match(text)
        if not found:
            raise BadInputError(
                f"Row {len(rows) + 1}, at {quoted(text)}, is not a guess with its keys. "
                "Write it as RRGG=1,2 (reds, whites)."
            )
        keys = (found["keys"] or found["loose_keys"] or "").lower()
        red, white = (found["red"] or keys.count("r"), found["white"] or keys.count("w"))
        try:
            guess = read_code(found["guess"], rules.pegs, rules.letters)
        except BadInputError as error:
            raise BadInputError(f"{error} For another size, give --pegs or --colours.") from None
        row = Row(guess, Score(int(red), int(white)))
        if not row.score.is_possible(rules.pegs):
            raise BadInputError(
                f"In row {len(rows) + 1}, no guess can earn {row.score}. Count its keys again."
            )
        rows.append(row)
        text = text[found.end() :]
    return rows


def _contradiction(rules: Rules, rows: list[Row]) -> str:
    from mastermind_hw.solver.codebreaker import suspects

    named = [f"row {number + 1} ({rows[number]})" for number in suspects(rules, rows)]
    if not named:
        return "No code fits these rows, and more than one is wrong. Check the keys of each."
    return f"No code fits these rows. The wrong one could be {' or '.join(named)}. Check its keys."
