"""What a release stored must open in every later one. Add samples; never change these."""

import json
import shutil

import pytest

from mastermind_sim import Table
from playing import GAMES, NAMES, PROJECT, history, rows_of, run

SAMPLES = PROJECT / "tests/samples"
SHOWN = json.loads((SAMPLES / "store-v1.json").read_text())


@pytest.fixture
def store_v1(home):
    home.mkdir()
    shutil.copy(SAMPLES / "store-v1.sqlite3", home / "mastermind.sqlite3")
    return home


@pytest.mark.parametrize(("game", "button"), list(zip(GAMES, NAMES.values(), strict=False)))
def test_every_game_of_version_1_resumes(store_v1, game, button):
    table = Table(home=store_v1)
    if game != "cards":  # That one was played last.
        table.press("menu", button, "ok")
    assert rows_of(table) == SHOWN[game]


def test_the_history_and_settings_of_version_1(store_v1):
    (game,) = history()
    assert (game["outcome"], game["attempts"], game["hints"]) == ("won", 2, 1)
    assert Table(game="solo", home=store_v1).pixels == Table(brightness=1).pixels


def test_a_script_of_version_1():
    printed = run("--headless", "--script", SAMPLES / "script-v1.txt").stdout
    assert rows_of(printed)[:2] == ["1 RRYG rww.", "2 RGBY rrrr"]
