"""Rebuilds the plans of the built-in boards, under wiring/."""

from pathlib import Path

from mastermind_hw.hal.board import BUILT_IN
from mastermind_wiring.command import wiring

if __name__ == "__main__":
    for name in BUILT_IN:
        folder = Path(__file__).parent.parent / "wiring" / name
        wiring(["--board", name, "--out", str(folder)], standalone_mode=False)
