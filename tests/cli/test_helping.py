"""`check`, `hint` and `explain`. What they share with `solve` is tested there."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridlens.cli.group import gridlens as command
from tests.pages import KENKEN, LINE, OPEN_LINE, answer_for, with_entries

RIGHT, WRONG = (json.dumps(with_entries(answer_for(), {(0, 2): value}).to_dict()) for value in (4, 1))


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def run(name, *arguments, stdin=None):
    return CliRunner().invoke(command, [name, "--jobs=1", *arguments], input=stdin, catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["check", RIGHT], 0),
        (["check", RIGHT, WRONG], 1),
        (["check", OPEN_LINE], 1),
        (["check", "missing.jpg", WRONG], 2),
        (["hint", WRONG], 0),
        (["hint", OPEN_LINE], 1),
        (["hint", LINE, "--level=4"], 2),
        (["explain", WRONG], 0),
        (["explain", OPEN_LINE], 1),
    ],
)
def test_exit_codes(arguments, code):
    assert run(*arguments).exit_code == code


@pytest.mark.parametrize(
    ("name", "added", "has_solution"),
    [("check", {"mistakes"}, False), ("hint", {"hint"}, False), ("explain", {"grade", "steps"}, True)],
)
def test_json_adds_its_fields_and_is_an_input(name, added, has_solution):
    line = run(name, "--json", WRONG).stdout
    (puzzle,) = json.loads(line)["puzzles"]
    assert added <= puzzle.keys()
    assert ("solution" in puzzle) == has_solution
    assert json.loads(run("check", "--json", "-", stdin=line).stdout)["puzzles"][0]["mistakes"] == [[0, 2]]


def test_a_hint_says_only_where_unless_asked_for_more():
    default, last = (json.loads(run("hint", "--json", LINE, *more).stdout) for more in ([], ["--level=3"]))
    assert "technique" not in default["puzzles"][0]["hint"]
    assert last["puzzles"][0]["hint"]["place"]


def test_pictures_in_a_folder_are_named_for_their_command():
    for name in ("check", "hint", "explain"):
        run(name, KENKEN, "-o", "out/")
    assert sorted(path.stem for path in Path("out").iterdir()) == ["puzzle-answer", "puzzle-check", "puzzle-hint"]


@pytest.mark.parametrize("arguments", [["explain"], ["hint", "--level=3"]])
def test_workers_say_the_same(monkeypatch, arguments):
    monkeypatch.setattr("gridlens.api.scheduling.SECONDS_BEFORE_WORKERS", 0)
    alone, shared = (run(*arguments, LINE, KENKEN, WRONG, f"--jobs={jobs}").stdout for jobs in (1, 2))
    assert alone.count("Sudoku: ") == 2
    assert shared == alone
