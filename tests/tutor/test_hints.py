"""Hints and explanations, and what each finding keeps to itself."""

import json
import pickle
import re
from dataclasses import replace
from math import inf
from random import Random

import numpy as np
import pytest

import gridlens
from gridlens.api.values import displayed
from gridlens.generating import make_puzzle
from gridlens.model import KINDS, all_cells
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.glossary import topic
from gridlens.tutor.hints import explain_answer, hint_for
from tests.pages import (
    CLASHING_LINE,
    LINE,
    OPEN_LINE,
    answer_for,
    boards_in,
    digit_doubt,
    lattice_points,
    marked_picture,
    page_with,
    use_reader,
    with_entries,
)

ANSWER = answer_for()
RIGHT = {(r, c): ANSWER.solution[r][c] for r, c in all_cells(9) if not ANSWER.puzzle.givens[r][c]}


def hint(entries, level, answer=ANSWER):
    return displayed(hint_for(with_entries(answer, entries), 60, level=level))


def digits_on_the_board(text):
    return sum(len(re.findall(r"\d", line)) for line in text.splitlines() if line.startswith("┃"))


@pytest.mark.parametrize("entries", [{}, {(0, 2): 5}])
def test_each_level_withholds_what_the_next_gives(entries):
    where, how, move = (hint(entries, level).to_dict() for level in (1, 2, 3))
    assert set(where["hint"]) == {"text", "cells"}
    assert set(how["hint"]) == {"text", "cells", "technique"}
    assert set(move["hint"]) == {"text", "cells", "technique", "place", "remove", "trial"}
    assert where["hint"]["cells"] == how["hint"]["cells"] == move["hint"]["cells"]
    assert how["hint"]["technique"] not in where["hint"]["text"]
    assert ["steps" in each for each in (where, how, move)] == [False, False, True]
    assert not any("solution" in each for each in (where, how, move))


def test_the_board_shows_a_digit_only_at_the_last_level():
    clues = 81 - len(RIGHT)
    assert [digits_on_the_board(str(hint({}, level))) for level in (1, 2, 3)] == [clues, clues, clues + 1]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "samurai"])
def test_following_the_hints_finishes_the_puzzle(kind):
    answer, entries = answer_for(make_puzzle(kind, 6, Random(1))[0]), {}
    while (found := hint(entries, 3, answer)).text:
        ((row, column, value),) = found.to_dict()["hint"]["place"]
        assert (row, column) not in entries
        assert value == answer.solution[row][column]
        entries[row, column] = value
    assert found.complete
    assert found.to_dict()["hint"] is None
    assert "the board is full and right" in str(found)


def test_mistakes_come_first_with_their_reason_and_without_the_right_digit():
    found = hint({(0, 2): 5, (0, 3): 2}, 3)
    assert [step.remove for step in found.steps] == [((0, 2, 5),), ((0, 3, 2),)]
    assert "5 appears twice in row 1" in found.steps[0].text
    assert "leads to no solution" in found.steps[1].text
    assert not any(step.place for step in found.steps)


def test_a_hint_does_not_build_on_an_entry_that_it_asks_about():
    doubted = replace(ANSWER, doubts=(digit_doubt((0, 2), -1, -1, 0.6),))
    found = hint({(0, 2): 1}, 3, doubted)
    assert (found.unclear, found.steps) == (((0, 2),), hint({}, 3).steps)
    assert not hint(RIGHT | {(0, 2): 1}, 3, doubted).text


@pytest.mark.parametrize(("source", "status"), [(OPEN_LINE, "multiple"), (CLASHING_LINE, "none")])
def test_nothing_is_deduced_without_exactly_one_solution(source, status):
    hinted, explained = (call(source).puzzles[0].to_dict() for call in (gridlens.hint, gridlens.explain))
    assert (hinted["status"], hinted["hint"]) == (status, None)
    assert (explained["status"], explained["steps"], explained["grade"]) == (status, [], None)


def test_running_out_of_time_is_unfinished():
    hinted, explained = hint_for(ANSWER, -1, level=3), explain_answer(ANSWER, -1)
    assert (hinted.status, hinted.text) == ("unfinished", "")
    assert (explained.status, explained.solution, explained.grade) == ("unfinished", None, None)


def test_an_explanation_places_every_digit_whatever_the_player_wrote():
    explanation = displayed(explain_answer(with_entries(ANSWER, {(0, 2): 1}), 60))
    assert {(r, c): value for step in explanation.steps for r, c, value in step.place} == RIGHT
    assert f"{len(explanation.steps)}. {explanation.steps[-1].technique}: " in str(explanation)
    assert explanation._repr_html_().count("<li>") == len(explanation.steps)


def test_a_check_gives_nothing_away():
    result = gridlens.check(json.dumps(with_entries(ANSWER, {(0, 2): 1, (0, 3): 6}).to_dict()).encode())
    written = 81 - len(RIGHT) + 2
    assert (result.solution, result.puzzles[0].mistakes) == (None, ((0, 2),))
    assert "solution" not in json.dumps(result.to_dict()) + repr(result)
    assert digits_on_the_board(str(result)) == written
    assert boards_in(result._repr_html_())[0].count("<text") == written


@pytest.mark.parametrize(("call", "options"), [(gridlens.check, {}), (gridlens.hint, {"level": 3})])
def test_only_the_mistake_is_marked_on_the_photo(monkeypatch, call, options):
    use_reader(monkeypatch, page_with(with_entries(ANSWER, {(0, 2): 1, (0, 3): 6}), lattice_points()))
    photo = marked_picture((480, 500)).point(lambda _: 235)
    changed = np.asarray(call(photo, **options).answer_picture(), int) != 235
    left = (changed.shape[1] - photo.width) // 2  # A hint's photo is centred above its steps.
    cells = changed[60:420, left + 50 : left + 410].any(axis=2).reshape(9, 40, 9, 40)[:, 3:-3, :, 3:-3].any(axis=(1, 3))
    assert np.argwhere(cells).tolist() == [[0, 2]]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_picture_has_a_green_digit_only_at_the_last_level(level):
    pixels = np.asarray(gridlens.hint(LINE, level=level).answer_picture(), int)
    board = pixels[: pixels.shape[1]]
    assert (board[..., 1] - board[..., 0] > 80).any() == (level == 3)


@pytest.mark.parametrize("call", [gridlens.check, gridlens.hint, gridlens.explain])
def test_results_are_values_whose_json_is_an_input(call):
    lettered = with_entries(replace(ANSWER, alphabet=tuple("ABCDEFGHI")), {(0, 2): 1})
    result = call(json.dumps(lettered.to_dict()))
    assert pickle.loads(pickle.dumps(result)) == result
    assert call(json.dumps(result.to_dict())).puzzles == result.puzzles
    assert result.puzzles[0].alphabet == lettered.alphabet


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="1, 2 or 3"):
        gridlens.hint(LINE, level=4)


@pytest.mark.parametrize(
    ("kind", "houses"),
    [("killer", "row, column or box"), ("jigsaw", "row, column or region"), ("kenken", "row or column")],
)
def test_a_technique_is_taught_with_the_houses_that_the_puzzle_has(kind, houses):
    answer = answer_for(make_puzzle(kind, 6, Random(1))[0])
    board = Bitboard(answer.puzzle, inf)
    assert f"a {houses}, it goes there" in topic("hidden single", board).lesson
    found = hint({}, 2, answer)
    assert topic(found.technique, board).lesson in found.text
