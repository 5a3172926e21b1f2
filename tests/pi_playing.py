"""Playing the installed `mastermind` on the virtual Pi."""

import os
import time
from pathlib import Path

from playing import BUTTONS, MASTERMIND

PINS = dict(zip(BUTTONS, [5, 6, 13, 19, 26, 16, 22, 23, 24, 27], strict=True))


def virtual_pi(*arguments, **options):
    from mastermind_virtual_pi import (
        VirtualPi,  # It needs Linux; collection does not.
    )

    return VirtualPi(*arguments, **options)


def start(pi, *arguments, **options):
    return pi.start([MASTERMIND, *map(str, arguments)], **options)


def start_playing(pi, *arguments, **options):
    process = start(pi, "play", *arguments, **options)
    pi.wait_for(lambda: pi.pixels, timeout=30)
    return process


def is_running(pid):
    try:
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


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


def stand_ins(folder, **scripts):
    """Commands that shadow the system's own, and log their calls. Returns the environment."""
    for name, script in scripts.items():
        (folder / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{folder}/calls"\n{script}\n')
        (folder / name).chmod(0o755)
    (folder / "calls").touch()
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def as_service():
    return {"MASTERMIND_SERVICE": "1"}


def sudo_asking_a_password(folder):
    """Nobody is there to type it, and systemd does nothing for an ordinary user."""
    refusal = "echo 'a password is required' >&2; exit 1"
    return stand_ins(folder, sudo=refusal, systemctl=refusal) | {"VIRTUAL_PI_UID": "1000"}


def under_sudo(pi):
    """The environment that sudo gives a command of the user `pi`."""
    for folder in ("etc", "root"):
        (pi.root / folder).mkdir(exist_ok=True)
    (pi.root / "etc/passwd").write_text(f"pi:x:1000:1000::{pi.root / 'home'}:/bin/sh\n")
    root = {"HOME": str(pi.root / "root"), "USER": "root", "LOGNAME": "root"}
    return root | {"SUDO_USER": "pi", "VIRTUAL_PI_UID": "0"}


def without_module(folder, module):
    (folder / "sitecustomize.py").write_text(f"import sys; sys.modules[{module!r}] = None")
    return {"PYTHONPATH": str(folder)}
