"""Where a user's data lives."""

import os
from pathlib import Path

import platformdirs

APP = "mastermind-hw"


def given_home() -> Path | None:
    home = os.environ.get("MASTERMIND_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    return given_home() or platformdirs.user_data_path(APP, appauthor=False)


def own_board_file() -> Path:
    """The file that `setup` writes."""
    return (given_home() or platformdirs.user_config_path(APP, appauthor=False)) / "board.toml"
