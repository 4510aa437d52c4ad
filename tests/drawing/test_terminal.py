import re
from dataclasses import replace
from random import Random

import pytest

import gridlens
from gridlens import Cage, Doubt, Puzzle
from gridlens.drawing.terminal import Look, answer_text, result_text
from gridlens.generating import make_puzzle
from gridlens.model import empty_grid
from tests.pages import CLASHING_LINE, CLUE_DOUBT, KENKEN, LINE, WALL_DOUBT, answer_for, digit_doubt, with_entries

SMALL = [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]


def test_clues_answers_entries_and_doubts_differ_without_colour():
    answer = with_entries(answer_for(SMALL, doubts=(digit_doubt((3, 2), 8, 3, 0.2),)), {(0, 1): 2, (1, 0): 3})
    assert answer_text(answer, Look()).splitlines() == [
        "4×4 Sudoku: solved",
        "┏━━━┯━━━┳━━━┯━━━┓",
        "┃[1]│(2)┃ 4 │ 3 ┃",
        "┠───┼───╂───┼───┨",
        "┃*4*│ 3 ┃[1]│[2]┃",
        "┣━━━┿━━━╋━━━┿━━━┫",
        "┃ 3 │[1]┃ 2 │ 4 ┃",
        "┠───┼───╂───┼───┨",
        "┃ 2 │ 4 ┃?3?│ 1 ┃",
        "┗━━━┷━━━┻━━━┷━━━┛",
        "[clue]  answer  (player's entry)",
        "? r4c3: looked like 8, but 3 was used (by the picture alone, 20% likely).",
        "* r2c1: the entry is 3, but this solution has 4.",
    ]


def test_cages_have_heavy_borders_and_labels():
    cages = (Cage(((0, 0), (0, 1)), "/", 2), Cage(((1, 0),), "=", 2), Cage(((1, 1),), "=", 1))
    assert answer_text(answer_for(Puzzle(kind="kenken", size=2, givens=empty_grid(2), cages=cages)), Look()) == (
        "2×2 KenKen: solved\n┏2÷━┯━━━┓\n┃ 1 │ 2 ┃\n┣2━━╈1━━┫\n┃ 2 ┃ 1 ┃\n┗━━━┻━━━┛"
    )


@pytest.mark.parametrize(
    ("kind", "size", "givens"),
    [("sudoku", 6, 30), ("sudoku", 16, 240), ("jigsaw", 5, 20), ("killer", 6, 0), ("kenken", 5, 0)],
)
@pytest.mark.parametrize("look", [Look(), Look(colour=True), Look(encoding="ascii"), Look(encoding="cp437")])
def test_every_board_is_a_rectangle_that_the_terminal_can_show(kind, size, givens, look):
    text = answer_text(answer_for(make_puzzle(kind, size, Random(1), givens=givens)[0]), look)
    assert text.encode(look.encoding).count(b"\\") == 0
    assert ("\x1b" in text) == look.colour
    (width,) = {len(line) for line in re.sub("\x1b.*?m", "", text).splitlines()[1 : 2 * size + 2]}
    assert width <= 80


def test_clashes_are_marked_and_named():
    text = answer_text(answer_for(CLASHING_LINE), Look())
    assert "┃!5!│!5!│" in text
    assert "r1c1 and r1c2" in text


def test_a_board_is_shown_in_its_own_alphabet():
    assert "┃[A]│ B ┃" in answer_text(answer_for(SMALL, alphabet=tuple("ABCD")), Look())


def test_file_names_stay_text():
    result = replace(gridlens.solve(LINE), source="[red]\x1b[2J\n数\udcff.jpg")
    assert result_text(result, Look()).startswith("[red]\\x1b[2J\\n数\\udcff.jpg\n")
    assert result_text(result, Look(encoding="ascii")).isascii()


def test_doubts_about_clues_walls_and_entries():
    repaired_wall = Doubt(((2, 2), (2, 1)), "open", "wall", 0.3, "wall")
    doubts = (CLUE_DOUBT, WALL_DOUBT, repaired_wall, digit_doubt((2, 0), 1, -1, 0.4))
    assert answer_text(answer_for(KENKEN, doubts=doubts), Look()).splitlines()[1:] == [
        "┏5+━┳3÷?┯━━━┓",
        "┃ 2 ┃ 1 │ 3 ┃",
        "┠───╊6×━╈1━━┫",
        "┃ 3 ┃ 2 ┃ 1 ┃",
        "┣━━━╃─?─╊2━━┫",
        "┃?1?│ 3 ? 2 ┃",
        "┗━━━┷━━━┻━━━┛",
        "? The cage at r1c2: looked like 3+, but 3÷ was used (by the picture alone, 20% likely).",
        "? Between r2c2 and r3c2: read as an opening, but it is unclear (60% sure).",
        "? Between r3c2 and r3c3: looked like an opening, but a wall was used (by the picture alone, 30% likely).",
        "? r3c1: looked like a printed 1, but a player's 1 was used (by the picture alone, 40% likely).",
    ]


def test_the_longest_clue_fits_80_columns():
    cage = Cage(tuple((0, column) for column in range(9)), "*", 362880)
    text = answer_text(answer_for(Puzzle(kind="kenken", size=9, givens=empty_grid(9), cages=(cage,))), Look())
    assert "┏362880×┯" in text
    assert {len(line) for line in text.splitlines()[1:]} == {73}


def test_diagonals_run_through_the_intersections():
    lines = answer_text(answer_for("2x2x:p"), Look(encoding="ascii")).splitlines()
    assert [line[4:13:4] for line in lines[3:8:2]] == ["\\+/", "+X+", "/+\\"]
    assert lines[-1] == "Each shaded diagonal holds every number once. (r1c1 to r4c4, r1c4 to r4c1)"


def test_sentences_wrap_under_their_first_word_only_on_a_terminal():
    sentence = "Only one cell of this row is left for the digit."
    assert Look().wrap(sentence, 4) == sentence
    assert Look(columns=30).wrap(sentence, 4) == "Only one cell of this row\n    is left for the digit."
