"""The game in docs/adding-a-game.md, taken from the page and added to a copy of the project."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
FILES = dict(re.findall(r"(?ms)^`(\S+)`\n```\w+\n(.*?)^```", PAGE))
ONE_LINE = re.search(r"`(\S+)`:\n\n```diff\n-(.*\n)\+(.*\n)```", PAGE).groups()
PROJECT = ("bot.py", "pyproject.toml", "cogs", "console", "engine", "migrations", "tests")


def write_files(folder):
    for name, code in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code, "utf-8")


def add_the_game(folder):
    for name in PROJECT:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    write_files(folder)
    name, before, after = ONE_LINE
    text = (folder / name).read_text("utf-8")
    assert text.count(before) == 1
    (folder / name).write_text(text.replace(before, after), "utf-8")


def run(folder, *command):
    ran = subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_it_is_under_200_tidy_lines_in_two_folders_of_its_own(tmp_path):
    assert {name.rpartition("/")[0] for name in FILES} == {"engine/games/fuse", "cogs/fuse"}
    assert sum(code.count("\n") for code in FILES.values()) < 200
    write_files(tmp_path)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    ours = "lint.isort.known-first-party = ['cogs', 'engine']"
    run(tmp_path, "ruff", "check", "--config", ours)
    run(tmp_path, "ruff", "format", "--diff")


@pytest.mark.slow
def test_it_passes_the_shared_suite_and_gets_everything_else_for_free(tmp_path):
    add_the_game(tmp_path)
    files = "tests/engine/games/test_every_game.py", "tests/example/for_free.py"
    report = run(tmp_path, "pytest", "-rA", *files, "-k", "[fuse or -fuse or for_free")
    assert not re.search("(?m)^SKIPPED", report)
    for file in files:
        written = re.findall(r"(?m)^(?:async )?def (test_\w+)", (ROOT / file).read_text("utf-8"))
        assert {*re.findall(rf"PASSED {file}::(\w+)", report)} == {*written}
