"""`mastermind score`."""

import click

from mastermind_hw.engine import codes


@click.command()
@click.argument("secret")
@click.argument("guess")
def score(secret: str, guess: str) -> None:
    """Print the key pegs that GUESS earns against SECRET, as in: score RGBY RBCC."""
    click.echo(str(codes.score(secret, guess)))
