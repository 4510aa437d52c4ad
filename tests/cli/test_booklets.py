import csv
import io
import json
from statistics import median

import pypdf
import pytest
from click.testing import CliRunner

import gridlens
from gridlens.cli.group import gridlens as command
from gridlens.generating.grids import givens_of, turned
from tests.pages import LINE

SMALL = ("--size", "4", "--seed", "1", "--jobs", "1")


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def pages_of(done):
    return pypdf.PdfReader(io.BytesIO(done.stdout_bytes)).pages


def test_kinds_and_difficulties_share_the_count():
    options = ["--kind", "kenken", "--kind", "sudoku", "--difficulty", "easy", "--count", 4, "--to", "json"]
    puzzles = [json.loads(line)["puzzles"][0] for line in run("generate", *SMALL, *options).stdout.splitlines()]
    assert [each["kind"] for each in puzzles] == ["kenken", "kenken", "sudoku", "sudoku"]
    assert "need 2 puzzles" in run("generate", "--kind", "kenken", "--kind", "sudoku", "--count", 1).stderr


def test_repeated_sizes_and_operators_all_count():
    options = ["--kind", "kenken", "--size", 3, "--difficulty", "easy", "--to", "json"]
    made = run("generate", *SMALL, *options, "--operators", "+", "--operators", "-").stdout
    assert [json.loads(line)["puzzles"][0]["size"] for line in made.splitlines()] == [4, 3]
    assert made == run("generate", *SMALL, *options, "--operators", "+-").stdout


@pytest.mark.parametrize(("kind", "size"), [("sudoku", 9), ("jigsaw", 7), ("killer", 6), ("killer", 9)])
def test_clues_and_cages_survive_a_half_turn(kind, size):
    puzzle = gridlens.generate(kind, size=size, seed=1).puzzle
    shapes = [cage.cells for cage in puzzle.cages]
    shapes += [tuple((r, c) for r, c in puzzle.board.cells if puzzle.givens[r][c])]
    assert {turned(cells, size) for cells in shapes} == set(shapes)


def test_an_easier_sudoku_has_more_clues():
    easy, medium, hard = (
        median(len(givens_of(gridlens.generate(difficulty=level, seed=seed).puzzle)) for seed in range(7))
        for level in ("easy", "medium", "hard")
    )
    assert 37 >= easy >= 35 > medium >= 30 > hard


def test_a_sheet_of_sums():
    assert {cage.op for cage in gridlens.generate("kenken", seed=1, operators="+").puzzle.cages} <= {"+", "="}
    assert "with + or x" in run("generate", "--kind", "kenken", "--operators", "-/").stderr


def test_the_time_limit_holds():
    done = run("generate", "--size", 16, "--difficulty", "extreme", "--time-limit", 0.01)
    assert (done.exit_code, done.stdout) == (2, "")
    assert "within 0.01 seconds" in done.stderr


def test_title_paper_and_puzzles_to_a_page():
    options = ["--count", 3, "--per-page", 2, "--paper", "letter", "--title", "Été (3B)", "--to", "pdf"]
    first, _, key = pages_of(run("generate", *SMALL, *options))
    assert (first.mediabox.width, first.mediabox.height) == (612, 792)
    assert "Été (3B)" in first.extract_text()
    assert "seed" not in first.extract_text()
    assert "Answers" in key.extract_text()
    assert all("/FontFile2" in font.get_object()["/FontDescriptor"] for font in first["/Resources"]["/Font"].values())
    (page,) = pages_of(run("generate", *SMALL, "--print-seed", "--no-key", "--to", "pdf"))
    assert "seed 1" in page.extract_text()


def test_a_title_is_never_printed_as_boxes():
    done = run("generate", *SMALL, "--title", "数独", "--to", "pdf")
    assert (done.exit_code, "--font" in done.stderr) == (2, True)


def test_a_collection_becomes_a_booklet_with_grades_and_a_key():
    puzzles, key = pages_of(run("convert", LINE, LINE, "--to", "pdf"))
    assert "Easy" in puzzles.extract_text()
    assert "Answers" in key.extract_text()


def test_a_books_table_has_pages_and_grades_and_its_key_is_no_failure(tmp_path):
    run("generate", "--difficulty", "easy", "--seed", 1, "--count", 3, "-j", 1, "-o", tmp_path / "book.pdf")
    done = run("convert", tmp_path / "book.pdf", "--to", "csv", "-j", 1)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [(row["page"], row["grade"]) for row in rows] == [("1", "easy"), ("1", "easy"), ("2", "easy")]
    assert done.exit_code == 0
    assert all(result.solved for result in gridlens.solve_all(done.stdout_bytes))
