"""Playing the installed `mastermind` on the virtual Pi."""

import time

from playing import BUTTONS, MASTERMIND

PINS = dict(zip(BUTTONS, [5, 6, 13, 19, 26, 16, 22, 23, 24, 27], strict=True))


def virtual_pi(*arguments, **options):
    from virtual_pi import VirtualPi  # It needs Linux, and the tests are collected everywhere.

    return VirtualPi(*arguments, **options)


def start(pi, *arguments, **options):
    return pi.start([MASTERMIND, *map(str, arguments)], **options)


def start_playing(pi, *arguments, **options):
    process = start(pi, "play", *arguments, **options)
    pi.wait_for(lambda: pi.pixels, timeout=30)
    return process


def finish(pi, *arguments, **options):
    """Run a command to its end. Returns its exit code."""
    code = start(pi, *arguments, **options).wait(60)
    assert "Traceback" not in pi.output
    return code


def shows(pi, table):
    try:
        pi.wait_for(lambda: pi.pixels == table.pixels)
    except TimeoutError:
        assert pi.pixels == table.pixels, f"the Pi should show\n{table}\n{pi.output}"
    return True


def press_both(pi, table, buttons, pins=PINS, bounces=4):
    """Press on the Pi and on a simulated table, whose pixels must agree after every press."""
    for button in buttons:
        pi.press(pins[button], hold=0.03, rest=0.04, bounces=bounces)
        table.press(button)
        assert shows(pi, table)


def let_pass(seconds=0.3):
    time.sleep(seconds)
