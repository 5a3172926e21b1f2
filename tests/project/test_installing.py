"""The project as a stranger gets it: built, and installed away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from playing import PROJECT

UV = [sys.executable, "-m", "uv"]
REAL_ENVIRONMENT = dict(os.environ)  # With the caches and mirrors of whoever runs the tests.


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, env=REAL_ENVIRONMENT, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    call(*UV, "build", "--wheel", "--out-dir", folder, PROJECT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "*.stl")
    shutil.copytree(PROJECT, folder, ignore=left_out)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        call(*git, *step)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_plain_install_plays_a_game(tmp_path, source):
    venv = tmp_path / "venv"
    call(*UV, "venv", "--python", sys.executable, venv)
    call(*UV, "pip", "install", "--python", venv, source(tmp_path / "source"))
    mastermind = venv / ("Scripts" if os.name == "nt" else "bin") / "mastermind"
    script = "set secret RGBY set language en red green blue yellow ok"
    (tmp_path / "win.txt").write_text(script)
    printed = call(mastermind, "--headless", "--script", "win.txt", cwd=tmp_path)
    assert printed.startswith("1 RGBY rrrr")
    assert "score" in call(mastermind, "--help", cwd=tmp_path)


@pytest.mark.parametrize(
    "system", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
)
@pytest.mark.parametrize("python", ["3.11", "3.14"])
def test_wheels_exist_for_other_laptops(system, python):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    resolved = call(*UV, "pip", "compile", PROJECT / "pyproject.toml", "--extra", "test", *target)
    assert "pygame" in resolved
    assert "spidev" not in resolved
