"""What the library gives, it takes."""

import ast
import io
import json
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import gridlens
from gridlens import Doubt, GridlensError, Puzzle
from gridlens.cli.group import gridlens as command
from gridlens.results.doubts import Digit
from tests.kinds import sample_of
from tests.pages import KENKEN, LINE, OPEN_LINE, answer_for, digit_doubt, with_entries

EXAMPLES = Path(gridlens.__file__).with_name("examples")
ANSWER = answer_for()
MARKS = [[0b1010 * ((r, c) == (0, 3)) for c in range(9)] for r in range(9)]
PLAYED = gridlens.solve(with_entries(ANSWER, {(0, 2): 1}).to_dict() | {"marks": MARKS})


@pytest.fixture(scope="module")
def photo():
    return gridlens.solve(EXAMPLES / "kenken.jpg")


@pytest.mark.parametrize(
    "source",
    [PLAYED, PLAYED.puzzles[0], PLAYED.to_dict(), PLAYED.puzzles[0].to_dict(), gridlens.hint(PLAYED).puzzles[0]],
    ids=["result", "answer", "record", "puzzle's dict", "hint"],
)
def test_a_game_goes_from_call_to_call(source):
    (checked,) = gridlens.check(source).puzzles
    assert (checked.mistakes, checked.marks[0][3]) == (((0, 2),), 0b1010)
    assert gridlens.convert(source, "line") == LINE


def test_a_generated_puzzle():
    fresh = gridlens.generate("kenken", size=4, seed=1)
    assert gridlens.solve(fresh).solution == gridlens.solve(fresh.to_dict()).solution == fresh.solution


@pytest.mark.parametrize(("mode", "buffering"), [("r", -1), ("rb", -1), ("rb", 0)])
def test_an_open_file_is_read_from_where_it_stands(tmp_path, mode, buffering):
    (path := tmp_path / "two.txt").write_text(f"{KENKEN}\n{LINE}\n")
    with path.open(mode, buffering) as file:
        file.readline()
        result = gridlens.solve(file)
        assert (result.source, result.solution, file.closed) == (str(path), ANSWER.solution, False)


def test_a_picture_that_was_opened_as_text_names_the_remedy():
    with (EXAMPLES / "kenken.jpg").open(encoding="utf-8") as file, pytest.raises(GridlensError, match='"rb"'):
        gridlens.solve(file)


def test_an_unsure_result_stays_unsure():
    unsure = replace(ANSWER, status="unsure", doubts=(digit_doubt((0, 0), 5, 5, 0.6),))
    assert gridlens.explain(unsure).puzzles[0].status == "unsure"


def test_entries_may_be_a_whole_board_and_marks_may_be_values():
    marks = [[{2, 4} if (r, c) == (0, 3) else () for c in range(9)] for r in range(9)]
    (answer,) = gridlens.solve(LINE, marks=marks).puzzles
    assert answer.marks == tuple(map(tuple, MARKS))
    assert gridlens.check(LINE, entries=np.array(ANSWER.solution)).puzzles[0].complete


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entries": [[1] * 9] * 9}, "change the clue in r1c1"),
        ({"entries": [[0] * 4] * 4}, "have 4 rows"),
        ({"marks": [[[10]] * 9] * 9}, "values from 1 to 9"),
        ({"marks": np.ones((9, 9, 9), bool)}, "values from 1 to 9"),
        ({"marks": 7}, "values from 1 to 9"),
        ({"corrections": {"r10c1": 1}}, "off the 9×9 board"),
        ({"corrections": {"r1c1": "10+"}}, "r1c1 can't hold '10\\+'"),
    ],
)
def test_what_does_not_fit_the_puzzle_is_named(options, cause):
    with pytest.raises(GridlensError, match=cause):
        gridlens.solve(LINE, **options)


def test_a_clue_is_corrected_and_the_photo_is_kept(photo):
    cage = next(cage for cage in photo.puzzles[0].puzzle.cages if cage.op == "*")
    wrong = gridlens.solve(photo, corrections={cage.cells[-1]: "1000x"})
    assert wrong.puzzles[0].status == "none"
    right = gridlens.solve(wrong, corrections={cage.cells[0]: cage.target})
    assert right.puzzles == photo.puzzles
    assert right.answer_picture().size == photo.answer_picture().size


def test_a_correction_undoes_the_repair_that_made_up_for_it():
    misread = answer_for("62" + LINE[2:])  # the 5 looked like a 6, and the 3 beside it was overruled
    doubts = (digit_doubt((0, 0), 6, 6, 0.6), digit_doubt((0, 1), 3, 2, 0.1))
    (answer,) = gridlens.solve(replace(misread, status="unsure", doubts=doubts), corrections={"r1c1": 5}).puzzles
    assert (answer.status, answer.puzzle, answer.doubts) == ("solved", ANSWER.puzzle, ())


def test_a_correction_does_not_vouch_for_other_doubts():
    cells = [divmod(at, 9) for at, symbol in enumerate(LINE) if symbol != "."][:12]
    doubts = tuple(digit_doubt(cell, *[ANSWER.solution[cell[0]][cell[1]]] * 2, 0.6) for cell in cells)
    (answer,) = gridlens.solve(replace(ANSWER, status="unsure", doubts=doubts), corrections={"r1c1": 5}).puzzles
    assert (answer.status, answer.doubts) == ("unsure", doubts[1:])


@pytest.mark.parametrize(
    ("corrections", "status"),
    [({"r1c3": "entry 4"}, "unsure"), ({"r1c2": 3}, "unsure"), ({"r1c1": 5}, "solved")],
    ids=["an entry", "a clear clue", "the doubted clue"],
)
def test_only_news_of_a_clue_can_make_a_reading_sure(corrections, status):
    entry = Digit(4, is_entry=True)
    doubts = (Doubt.of_digit("digit", (0, 2), entry, entry, 0.6, ANSWER.alphabet), digit_doubt((0, 0), 5, 5, 0.6))
    unsure = replace(with_entries(ANSWER, {(0, 2): 4}), status="unsure", doubts=doubts)
    assert gridlens.solve(unsure, corrections=corrections).puzzles[0].status == status


def test_entries_are_held_to_the_corrected_clues():
    assert gridlens.check("6" + LINE[1:], entries=ANSWER.solution, corrections={"r1c1": 5}).puzzles[0].complete


def test_marks_stand_only_in_empty_cells():
    (answer,) = gridlens.solve(LINE, marks=[["12", None, "12", *[None] * 6]] * 9).puzzles
    assert answer.marks[0][:4] == (0, 0, 0b11, 0)


def test_a_mistyped_option_names_the_right_form():
    with pytest.raises(TypeError, match=r"no option 'rule'\. Use .*rules"):
        gridlens.solve(LINE, rule="windoku")
    with pytest.raises(ValueError, match="must be a dict"):
        gridlens.solve(LINE, corrections="r1c1=5")


@pytest.mark.parametrize(
    "array", [np.array([LINE] * 2), np.array([LINE] * 2, object), np.array([ANSWER.puzzle.givens] * 2)]
)
def test_the_batch_call_takes_an_array_of_puzzles(array):
    assert [result.solution for result in gridlens.solve_all(array)] == [ANSWER.solution] * 2


def test_cells_can_be_set_in_only_one_puzzle():
    with pytest.raises(GridlensError, match="has 2 puzzles"):
        gridlens.solve(gridlens.Result(source="page.jpg", puzzles=(ANSWER, ANSWER)), corrections={"r1c1": 5})


def test_a_doubt_names_its_other_readings():
    doubt = Doubt(((0, 0),), "5", "5", 0.6, others=(("6", 0.3), ("entry 5", 0.1)))
    (answer,) = gridlens.solve(replace(ANSWER, doubts=(doubt,)).to_dict()).puzzles
    assert answer.doubts[0].others == doubt.others
    assert "It could be 6 or a player's 5." in " ".join(str(answer).split())


def test_a_rule_in_words_counts_in_a_picture_and_in_text():
    for source in (EXAMPLES / "sudoku.jpg", LINE):
        (answer,) = gridlens.solve(source, rules="Anti Knight").puzzles
        assert (answer.status, [rule.name for rule in answer.puzzle.rules]) == ("none", ["anti-knight"])
    with pytest.raises(ValueError, match=r"one of diagonal, .*windoku"):
        gridlens.solve(LINE, rules=["thermometer"])


def test_the_command_takes_corrections_and_rules():
    def status(*arguments):
        run = CliRunner().invoke(command, ["solve", "--json", *arguments])
        return json.loads(run.stdout)["puzzles"][0]["status"] if run.stdout else run.stderr

    assert status("6" + LINE[1:], "--set", "r1c1=5") == "solved"
    assert status(LINE, "--rule", "windoku") == "none"
    assert "as in r1c8=10+" in status(LINE, "--set", "r1c1")


def test_the_batch_call_takes_iterables_only_as_it_needs_them():
    results = gridlens.solve_all([LINE, ANSWER.puzzle.givens], ANSWER.puzzle.givens, (KENKEN for _ in count()))
    assert [result.puzzles[0].puzzle.size for result in islice(results, 5)] == [9, 9, 9, 3, 3]


def test_further_processes_give_the_same_results(photo):
    sources = [EXAMPLES / "kenken.jpg", "missing.png", io.BytesIO((EXAMPLES / "kenken.jpg").read_bytes()), OPEN_LINE]
    first, missing, second, text = gridlens.solve_all(iter(sources), task="hint", level=2, jobs=2)
    assert first.puzzles == second.puzzles == gridlens.hint(photo, level=2).puzzles
    assert (missing.error.code, text.puzzles[0].status) == ("not_found", "multiple")
    assert first.answer_picture().size == gridlens.hint(photo, level=2).answer_picture().size


def test_a_puzzle_needs_no_zeros_and_shows_as_a_board():
    puzzle = Puzzle(kind="kenken", size=3, cages=answer_for(KENKEN).puzzle.cages)
    assert puzzle == answer_for(KENKEN).puzzle
    assert str(puzzle).startswith("3×3 KenKen\n")
    assert "<img" in puzzle._repr_html_()


def test_what_the_networks_saw():
    result = gridlens.solve(EXAMPLES / "sudoku.jpg")
    (answer,), (seen,) = result.puzzles, result.sightings
    assert seen.probabilities.argmax(axis=2).tolist() == list(map(list, answer.puzzle.givens))
    assert (seen.lattice.shape, seen.crops.shape[:2], seen.is_entry.shape) == ((10, 10, 2), (9, 9), (9, 9))
    assert np.allclose(seen.lattice[0, 0], answer.corners[0], atol=0.1)
    assert gridlens.solve(LINE).sightings == ()


def test_the_notebook_runs_and_its_last_values_display(capsys):
    cells = json.loads((Path(__file__).parents[1] / "docs" / "tour.ipynb").read_text("utf-8"))["cells"]
    names = {}
    for *statements, last in (ast.parse("".join(cell["source"])).body for cell in cells if cell["cell_type"] == "code"):
        exec(ast.unparse(statements), names)
        if isinstance(last, ast.Expr):
            value = eval(ast.unparse(last), names)
            assert value._repr_png_() if hasattr(value, "_repr_png_") else "<img" in value._repr_html_()
        else:
            exec(ast.unparse(last), names)
    assert (names["checked"].puzzles[0].mistakes, names["mended"].puzzles[0].mistakes) == (((0, 0), (0, 1)), ())
    assert "9×9 Killer" in capsys.readouterr().out


def test_a_result_is_read_again_if_its_detection_is_overruled(photo):
    assert gridlens.solve(photo, size=9).error.code == "no_puzzle"
    assert gridlens.solve(photo, corners=photo.puzzles[0].corners).solution == photo.solution


def test_a_kakuros_sums_are_corrected_at_their_block_and_its_white_cells_take_givens():
    puzzle, solution = sample_of("kakuro")
    wrong = gridlens.solve(puzzle, corrections={"r2c4": "4\\17"})
    assert wrong.puzzles[0].status == "none"
    assert gridlens.solve(wrong, corrections={"r2c4": "14\\16"}).puzzles[0].solution == solution
    (given,) = gridlens.solve(puzzle, corrections={"r2c2": 1}).puzzles
    assert (given.puzzle.givens[1][1], given.puzzle.cages) == (1, puzzle.cages)
    for text, words in ("7", "Give its sums"), ("7\\", "No run down"):
        with pytest.raises(GridlensError, match=words):
            gridlens.solve(puzzle, corrections={"r1c1": text})


def test_marks_on_a_block_are_dropped():
    puzzle, _ = sample_of("kakuro")
    (hint,) = gridlens.hint(puzzle, marks=[[[1, 2]] * 6] * 5).puzzles
    assert {(r, c) for r, row in enumerate(hint.marks) for c, bits in enumerate(row) if bits} == {*puzzle.board.cells}
