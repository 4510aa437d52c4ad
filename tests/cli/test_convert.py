import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import gridlens
from gridlens.api import scheduling
from gridlens.cli.group import gridlens as command
from gridlens.formats.table import FORMATS
from tests.pages import CLASHING_LINE, CLUE_DOUBT, KENKEN, LINE, OPEN_LINE, answer_for, with_entries


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(*arguments, stdin=None):
    return CliRunner().invoke(command, ["convert", "--jobs=1", *arguments], stdin, catch_exceptions=False)


def files():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "svg"])
def test_what_is_written_reads_back(name):
    source = {"cages": KENKEN, "grid": "3:0R,0R,0,0,0,2,0,0,0,"}.get(name, LINE)
    run = convert(source, "--to", name)
    assert (run.exit_code, run.stderr) == (0, "")
    assert [result.solution for result in gridlens.solve_all(run.stdout_bytes)] == [answer_for(source).solution]


def test_inputs_with_one_name_get_a_file_each():
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "x.txt").write_text(f"{LINE}\n{LINE}\n")
    convert("a", "b", "--to=line", "-o", "out/")
    assert [path.read_text() for path in Path("out").iterdir()] == [f"{LINE}\n{LINE}\n"] * 2


def test_an_svg_is_utf_8_whatever_the_output_is():
    run = CliRunner(charset="cp1252").invoke(command, ["convert", KENKEN, "--to=svg"])
    assert "3×3" in run.stdout_bytes.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_link():
    Path("private.sdm").touch(0o600)
    Path("link.sdm").symlink_to("private.sdm")
    convert(LINE, "-o", "link.sdm")
    assert (Path("private.sdm").read_text(), Path("private.sdm").stat().st_mode & 0o777) == (f"{LINE}\n", 0o600)


def test_bad_inputs_and_refused_puzzles_never_stop_the_others():
    run = convert("missing.png", KENKEN, "-", "--to=csv", stdin=f"{LINE}\n{LINE[1:]}\n{LINE}\n")
    assert [row.split(",")[:2] for row in run.stdout.splitlines()] == [["id", "puzzle"], ["1", LINE], ["2", LINE]]
    assert [line.rsplit(" ")[-1] for line in run.stderr.splitlines()] == [
        "[not_found]",
        "[unsupported]",
        "[invalid_puzzle]",
    ]
    assert run.exit_code == 2


@pytest.mark.parametrize(("line", "warning"), [(OPEN_LINE, "several solutions"), (CLASHING_LINE, "5 appears twice")])
def test_a_faulty_puzzle_is_written_with_a_warning(line, warning):
    run = convert(line, "--to=line")
    assert (run.exit_code, run.stdout) == (1, f"{line}\n")
    assert warning in run.stderr


def test_an_unsure_reading_is_warned_about_and_marked_in_json(monkeypatch):
    unsure = answer_for(KENKEN, status="unsure", doubts=(CLUE_DOUBT,))
    monkeypatch.setattr(
        "gridlens.cli.reports.run_item", lambda *_: gridlens.Result(source="page.jpg", puzzles=(unsure,))
    )
    run = convert(KENKEN, "--to=json")
    (fields,) = json.loads(run.stdout)["puzzles"]
    assert (run.exit_code, fields["status"], len(fields["doubts"]), "solution" in fields) == (1, "unsure", 1, False)
    assert "page.jpg: The reading is unsure" in run.stderr and "r1c2" in run.stderr


def test_a_grid_that_was_passed_over_is_mentioned(monkeypatch):
    result = gridlens.Result(source="page.jpg", puzzles=(answer_for(),), notes=("Another grid was left out.",))
    monkeypatch.setattr("gridlens.cli.reports.run_item", lambda *_: result)
    assert convert(LINE, "--to=line").stderr == "page.jpg: Another grid was left out.\n"


def test_entries_that_are_left_out_are_mentioned_once():
    played = json.dumps(with_entries(answer_for(), {(0, 2): 4}).to_dict())
    run = convert(played, played, "--to=line")
    assert (run.exit_code, run.stdout, run.stderr.count("entries")) == (0, f"{LINE}\n" * 2, 1)
    assert convert(played, "--to=fpuzzles").stderr == ""


def test_json_pairs_each_input_with_its_text_or_its_refusal():
    run = convert(LINE, KENKEN, "missing.png", "--to=sdk", "--json")
    held, refused, missing = map(json.loads, run.stdout.splitlines())
    assert held["puzzles"][0]["text"].startswith("53..7....\n6..195...") and "solution" not in held["puzzles"][0]
    assert (refused["puzzles"][0]["text"], refused["puzzles"][0]["error"]["code"]) == (None, "unsupported")
    assert (missing["error"]["code"], run.exit_code) == ("not_found", 2)


def test_a_file_takes_every_input_in_the_format_that_its_name_implies():
    assert convert(LINE, LINE, "-o", "new/all.sdm").exit_code == 0
    assert Path("new/all.sdm").read_text() == f"{LINE}\n" * 2


def test_a_folder_gets_a_file_for_each_input_and_a_picture_for_each_puzzle():
    Path("two.sdm").write_text(f"{LINE}\n" * 2)
    convert("two.sdm", LINE, "--to=line", "-o", ".")
    convert("two.sdm", "--to=svg", "-o", "boards/")
    assert files() == ["boards/two-1.svg", "boards/two-2.svg", "puzzle.sdm", "two-2.sdm", "two.sdm"]
    assert Path("two-2.sdm").read_text() == f"{LINE}\n" * 2


@pytest.mark.parametrize("source", ["kept/old.txt", "kept"])
def test_an_input_is_never_overwritten(source):
    Path("kept").mkdir()
    Path("kept/old.txt").write_text(LINE)
    run = convert(source, "--to=sdk", "-o", "kept/../kept/old.txt")
    assert (run.exit_code, Path("kept/old.txt").read_text()) == (2, LINE)
    assert "never overwritten" in run.stderr


@pytest.mark.parametrize("arguments", [("missing.png", "--to=pdf"), (KENKEN, "--to=csv"), (*[KENKEN] * 17, "--to=svg")])
def test_a_failure_makes_no_file_and_keeps_the_old_one(arguments):
    Path("old").write_text("kept")
    assert [convert(*arguments, "-o", name).exit_code for name in ("old", "new")] == [2, 2]
    assert (files(), Path("old").read_text()) == (["old"], "kept")


@pytest.mark.parametrize(
    "options", [(), ("-o", "out/"), ("--to=docx",), ("--to=png", "--json"), ("--to=line", "--size=1")]
)
def test_wrong_usage_is_refused_before_any_work(options):
    run = convert(LINE, *options)
    assert (run.exit_code, run.stdout, files()) == (2, "", [])


def test_workers_keep_the_order(monkeypatch):
    monkeypatch.setattr(scheduling, "SECONDS_BEFORE_WORKERS", 0)
    lines = "".join(f"{LINE.translate(str.maketrans('1' + digit, digit + '1'))}\n" for digit in "23456789" * 15)
    Path("many.sdm").write_text(lines)
    assert convert("many.sdm", "--to=line", "--jobs=2").stdout == lines
