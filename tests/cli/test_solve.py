import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

import gridlens
from gridlens.cli.group import gridlens as command
from tests.pages import (
    CLASHING_LINE,
    LINE,
    OPEN_LINE,
    answer_for,
    empty_page,
    lattice_points,
    marked_picture,
    page_with,
    use_reader,
)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def solve(*arguments, stdin=None):
    return CliRunner().invoke(command, ["solve", "--jobs=1", *arguments], input=stdin, catch_exceptions=False)


def records(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize(
    ("arguments", "code"),
    [([LINE], 0), ([LINE, OPEN_LINE], 1), ([CLASHING_LINE], 1), (["missing.jpg", OPEN_LINE], 2), ([], 2)],
)
def test_exit_codes(arguments, code):
    assert solve(*arguments).exit_code == code


def test_a_text_file_is_not_taken_for_a_folder_of_pictures():
    run = solve(LINE, LINE, "-o", "solutions.txt")
    assert (run.exit_code, names()) == (2, [])
    assert "use >" in run.stderr


def test_a_puzzle_that_the_method_can_not_play_is_named_by_its_line():
    run = solve("-", "--method=neural", stdin=f"{LINE}\n1.....12.1....3.\n")
    assert run.stdout.splitlines()[1] == "unsupported"
    assert "line 2" in run.stderr


def test_results_go_to_standard_output_and_errors_do_not():
    run = solve("missing.jpg", LINE)
    assert run.stdout.startswith(f"{LINE}\n9×9 Sudoku: solved\n")
    assert run.stderr.startswith("missing.jpg: No such file")


def test_json_records():
    first, second = records(solve("--json", "-", "missing.jpg", stdin=f"\n{LINE}\n"))
    assert list(first) == ["schema", "source", "line", "ms", "error", "puzzles"]
    assert (first["schema"], first["source"], first["line"], first["error"]) == (1, "-", 2, None)
    (puzzle,) = first["puzzles"]
    assert set(puzzle) == {"kind", "size", "box", "givens", "entries", "status", "solution", "doubts", "clashes"}
    assert (second["error"]["code"], second["puzzles"]) == ("not_found", [])


def test_the_time_limit_gives_unfinished():
    empty = json.dumps({"kind": "sudoku", "size": 16, "givens": [[0] * 16] * 16})
    (puzzle,) = records(solve("--json", "--time-limit=1e-9", empty))[0]["puzzles"]
    assert (puzzle["status"], puzzle["solution"]) == ("unfinished", None)


@pytest.mark.parametrize(
    "option",
    [
        "--corners=1,2,3",
        "--corners=0,0,90,0,90,90,0,nan",
        "--corners=0,0,90,0,0,90,90,90",
        "--size=99",
        "--kind=nonogram",
        "--jobs=0",
        "--time-limit=0",
        "--output=answer.docx",
        "--output=",
    ],
)
def test_wrong_usage_is_refused_before_any_work(option):
    run = solve(LINE, option)
    assert (run.exit_code, run.stdout, names()) == (2, "", [])
    assert "Error: " in run.stderr


def test_a_fault_of_ours_costs_one_input(monkeypatch):
    monkeypatch.setattr("gridlens.api.pipeline._picture_of", lambda _: 1 / 0)
    marked_picture().save("photo.png")
    run = solve("--json", "photo.png", LINE)
    assert run.exit_code == 2
    assert "ZeroDivisionError" in records(run)[0]["error"]["message"]
    assert records(run)[1]["puzzles"][0]["status"] == "solved"


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a.tif", "TIFF")])
def test_the_answer_replaces_the_named_file_and_carries_no_location(monkeypatch, name, kind):
    use_reader(monkeypatch, page_with(answer_for(), lattice_points()))
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = "where I live"
    marked_picture((480, 500)).save("photo.jpg", exif=exif, comment="where I live", xmp=b"where I live")
    Path(name).write_text("old")
    assert solve("photo.jpg", "-o", name).exit_code == 0
    assert names() == [name, "photo.jpg"]
    assert b"where I live" not in Path(name).read_bytes()
    with Image.open(name) as answer:
        assert (answer.format, answer.size) == (kind, (480, 500))


@pytest.mark.parametrize(("source", "output"), [("in/a.png", "in/a.png"), ("in/a.png", "link.png"), ("in", "in/a.png")])
def test_an_input_is_never_overwritten(source, output):
    Path("in").mkdir()
    Path("in/a.png").write_text(LINE)
    Path("link.png").symlink_to("in/a.png")
    run = solve(source, "-o", output)
    assert (run.exit_code, Path("in/a.png").read_text()) == (2, LINE)
    assert "never overwritten" in run.stderr


def test_several_answers_need_a_folder_where_nothing_is_overwritten():
    Path("set.txt").write_text(f"{LINE}\n{CLASHING_LINE}\n")
    assert "several results" in solve("set.txt", "-o", "one.png").stderr
    Path("out").mkdir()
    Path("out/puzzle-answer.png").write_text("mine")
    solve("set.txt", LINE, LINE, "-o", "out")
    assert Path("out/puzzle-answer.png").read_text() == "mine"
    assert names("out") == [
        f"{stem}-answer.png" for stem in ("puzzle-2", "puzzle-3", "puzzle", "set-line-1", "set-line-2")
    ]


def test_a_failed_write_leaves_nothing_and_still_prints_the_answer(monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", refuse)
    run = solve(LINE, "-o", "answer.png")
    assert (run.exit_code, names()) == (2, [])
    assert "No space left" in run.stderr
    assert "solved" in run.stdout


def test_stages_are_saved_when_there_is_no_puzzle(monkeypatch):
    use_reader(monkeypatch, empty_page())
    marked_picture((120, 10)).save("photo.png")
    assert solve("photo.png", "--stages", "steps", "-o", "answer.png").exit_code == 1
    assert names() == ["photo.png", "steps"]
    assert names("steps")[::6] == ["photo-01-edges.png", "photo-07-lattice.png"]


def test_version_and_help():
    assert CliRunner().invoke(command, ["--version"]).stdout == f"gridlens {gridlens.__version__}\n"
    assert "gridlens solve photo.jpg -o answer.png" in solve("--help").stdout


def test_a_long_collection_gives_the_same_answers_from_workers(monkeypatch):
    monkeypatch.setattr("gridlens.api.scheduling.SECONDS_BEFORE_WORKERS", 0)
    Path("set.txt").write_text((f"{LINE}\n{CLASHING_LINE}\n" * 30 + f"{LINE[1:]}\n") * 2)
    alone, shared = (solve("set.txt", "--boards", f"--jobs={jobs}") for jobs in (1, 2))
    assert shared.stdout.count("set.txt, line") == 120
    assert (shared.stdout, shared.stderr, shared.exit_code) == (alone.stdout, alone.stderr, 2)


def test_a_dash_is_no_place_for_a_picture():
    assert (solve(LINE, "-o", "-").exit_code, names()) == (2, [])


def test_a_record_with_an_error_ends_as_it_did_the_first_time(monkeypatch):
    use_reader(monkeypatch, empty_page())
    marked_picture((120, 10)).save("photo.png")
    Path("records.jsonl").write_text(solve("photo.png", LINE, "--json").stdout)
    again = solve("records.jsonl", "--json")
    assert again.exit_code == 1
    assert [record["error"] and record["error"]["code"] for record in records(again)] == ["no_puzzle", None]
