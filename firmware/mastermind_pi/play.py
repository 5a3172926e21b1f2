"""`mastermind play`."""

import time
from contextlib import ExitStack, closing

import click

from mastermind_hw.cli.extras import needing_extra
from mastermind_hw.cli.options import game_options, launch_from
from mastermind_hw.hal.ports import Words
from mastermind_hw.runtime.keeper import Keeper
from mastermind_hw.runtime.loop import Loop
from mastermind_hw.runtime.machine import Machine
from mastermind_pi.led_checks import open_leds
from mastermind_pi.model import this_pi
from mastermind_pi.own_board import own_board


class NoDisplay:
    def write(self, words: Words) -> None:
        pass


@click.command()
@game_options
def play(
    board: str | None, game: str | None, seed: int | None, secret: str | None, language: str | None
) -> None:
    """Play on the Pi's own LEDs and buttons."""
    wired, model = own_board(board), this_pi()
    with needing_extra("pi"):
        from mastermind_pi.switches import ButtonSwitches, Pins

    with ExitStack() as opened:
        # The buttons come first: a pin has one owner, so a second copy stops before any frame.
        switches = ButtonSwitches(opened.enter_context(closing(Pins())), wired.button_pins)
        leds = opened.enter_context(closing(open_leds(wired, model)))
        machine = Machine(
            wired, launch_from(game, seed, secret, language), Keeper(), time.monotonic()
        )
        Loop(machine, switches, leds, NoDisplay(), time.monotonic).run()
