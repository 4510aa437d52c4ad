import json
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import gridlens
from gridlens import GridlensError
from gridlens.cli import generate as generate_module
from gridlens.cli.group import gridlens as command
from gridlens.generating import REACH
from gridlens.model import KIND_FACTS, KINDS

SMALL = ("--difficulty=easy", "--seed=1")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def generate(*arguments, size=4):
    words = ["generate", "--jobs=1", *[f"--size={size}"] * bool(size), *SMALL, *arguments]
    return CliRunner().invoke(command, words, catch_exceptions=False)


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_text_reads_back(kind):
    run = generate(f"--kind={kind}", "--count=3", size=max(4, REACH[kind].sizes[0]))
    results = list(gridlens.solve_all(run.stdout_bytes))
    assert [(result.solved, result.puzzles[0].puzzle.kind) for result in results] == [(True, kind)] * 3
    assert len({result.puzzles[0].puzzle for result in results}) == 3


def test_each_puzzle_of_a_set_is_made_again_by_its_own_seed():
    for line in generate("--count=3", "--to=json").stdout.splitlines():
        (fields,) = json.loads(line)["puzzles"]
        again = gridlens.generate(size=4, difficulty="easy", seed=fields["seed"])
        assert fields.items() <= again.to_dict().items()


def test_workers_and_other_processes_make_the_same_puzzles(monkeypatch):
    monkeypatch.setattr(generate_module, "SECONDS_BEFORE_WORKERS", 0)
    options = (*(f"--kind={kind}" for kind in KINDS if 5 in REACH[kind].sizes), "--size=5", *SMALL)
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    other = subprocess.check_output(
        [sys.executable, "-m", "gridlens", "generate", *options], env=environment, text=True
    )
    assert generate(*options, size=None).stdout == generate(*options, "--jobs=2", size=None).stdout == other


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.svg", b"<svg"), ("a.csv", b"id,"), ("a.json", b'{"schema"')],
)
def test_the_name_implies_the_format(name, start):
    run = generate("-o", name)
    assert (run.exit_code, run.stdout, run.stderr) == (0, "", f"Saved {name}\n")
    assert Path(name).read_bytes().startswith(start)


def test_a_pdf_can_go_down_a_pipe():
    generate("-o", "a.pdf")
    assert generate("--to=pdf").stdout_bytes == Path("a.pdf").read_bytes()


def test_a_folder_gets_a_picture_for_each_and_nothing_in_it_is_overwritten():
    for options in (["--to=svg"], [], []):
        generate("--count=2", "-o", "out/", *options)
    assert names("out") == [f"sudoku-4x4-easy{ending}" for ending in ("-1.svg", "-2.svg", "-2.txt", ".txt")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--difficulty=extreme"], "No extreme 4×4 sudoku"),
        (["--size=7"], "Use a size of 4, 6, 8, 9"),
        (["--size=8by10"], "8x10 for 8 rows"),
        (["--size=4x6"], "A sudoku is square"),
        (["--rule=arrow"], "must be one of"),
        (["--count=0"], "--count"),
        (["--to=docx"], "--to"),
        (["--to=png", "--count=99"], "at most 16"),
        (["-o", "a.jpg"], "End it in .png"),
        (["-o", ""], "is empty"),
        (["--kind=killer", "--to=line", "-o", "a.txt"], "line can't hold this easy 4×4 killer. Use --to "),
    ],
)
def test_what_cannot_be_had_is_refused_and_nothing_is_written(arguments, cause):
    run = generate(*arguments)
    assert (run.exit_code, run.stdout, names()) == (2, "", [])
    assert cause in run.stderr


@pytest.mark.parametrize("options", [["--kind=sudoku", "--kind=suguru"], ["--rule=windoku"]])
def test_a_format_that_cannot_hold_an_order_is_refused_before_any_work(options, monkeypatch):
    monkeypatch.delattr(generate_module, "fresh_puzzle")
    run = generate(*options, "--to=line")
    assert (run.exit_code, run.stdout) == (2, "")
    assert "json" in run.stderr.partition("Use --to")[2]


def test_oblong_boards_read_back_and_name_their_files():
    generate("--kind=kakuro", "--kind=suguru", "-o", "out/", size="5X7")
    assert names("out") == ["kakuro-5x7-easy.txt", "suguru-5x7-easy.txt"]
    assert [(each.solved, str(each.puzzles[0].puzzle.board)) for each in gridlens.solve_all("out")] == [
        (True, "5×7")
    ] * 2


def test_a_booklet_holds_every_kind_and_a_samurai_keeps_its_size():
    run = generate(*(f"--kind={kind}" for kind in KINDS), "--to=pdf", "--no-key", size=6)
    text = "".join(page.extract_text() for page in PdfReader(BytesIO(run.stdout_bytes)).pages)
    assert all(facts.title in text for facts in KIND_FACTS.values())


def test_a_failure_halfway_leaves_the_old_file_whole(monkeypatch):
    make = generate_module.fresh_puzzle

    def fail_after_the_first(order, seed, time_limit):
        if seed != 1:
            raise GridlensError("unsupported", "None turned up.")
        return make(order, seed, time_limit)

    monkeypatch.setattr(generate_module, "fresh_puzzle", fail_after_the_first)
    Path("a.txt").write_text("old")
    run = generate("--count=2", "-o", "a.txt")
    assert (run.exit_code, run.stderr) == (2, "Error: None turned up.\n")
    assert (names(), Path("a.txt").read_text()) == (["a.txt"], "old")
