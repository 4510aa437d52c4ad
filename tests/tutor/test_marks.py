"""Hints that build on pencil marks, and lists that have lost their digit."""

import re
from dataclasses import replace
from random import Random

import pytest

from gridlens.api.values import displayed
from gridlens.model import cell_name
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import hint_for
from tests.pages import answer_for, with_entries
from tests.tutor.test_lessons import first_with

SAMPLES = [("medium", "sudoku 9"), ("expert", "sudoku X 6"), ("hard", "kenken 6")]


def hint(answer, level=3):
    return hint_for(answer, 60, level=level)


def candidates(answer):
    def value(r, c):
        return answer.puzzle.givens[r][c] or answer.entries[r][c]

    digits, peers = set(answer.puzzle.board.values), answer.puzzle.peers()
    return {(*cell, v) for cell in peers if not value(*cell) for v in digits - {value(*each) for each in peers[cell]}}


def marked(answer, kept):
    board = answer.puzzle.board
    lists = (sum(1 << v - 1 for v in board.values if (*cell, v) in kept) for cell in board.cells)
    return replace(answer, marks=board.grid_of(lists))


def stuck(label, maker):
    """Each position of a solve where the next digit takes more than one step."""
    answer, entries = answer_for(first_with(label, maker)[0]), {}
    while steps := hint(answer).steps:
        if len(steps) > 1:
            yield answer
        r, c, entries[r, c] = steps[-1].place[0]
        answer = with_entries(answer, entries)


@pytest.mark.parametrize(("label", "maker"), SAMPLES)
def test_a_step_that_was_applied_to_the_marks_is_not_taught_again(label, maker):
    positions = list(stuck(label, maker))
    assert positions
    for answer in positions:
        kept = candidates(answer)
        assert hint(marked(answer, kept)).steps == hint(answer).steps
        while len(steps := hint(marked(answer, kept)).steps) > 1:
            assert set(steps[0].remove) <= kept
            kept -= set(steps[0].remove)
        assert "your marks" in steps[0].text
        assert set(hint(marked(answer, kept)).skipped) <= candidates(answer) - kept


@pytest.mark.parametrize(("label", "maker"), SAMPLES)
@pytest.mark.parametrize("share", [0.2, 0.6, 0.9])
def test_a_missing_mark_is_never_taken_as_a_fact(label, maker, share):
    answer, rng = next(stuck(label, maker)), Random(0)
    found = hint(marked(answer, {each for each in sorted(candidates(answer)) if rng.random() < share}))
    assert all(answer.solution[r][c] != value for step in found.steps for r, c, value in step.remove)
    assert all(answer.solution[r][c] != value for r, c, value in found.skipped)
    assert [answer.solution[r][c] == value for r, c, value in found.steps[-1].place] == [True]


def test_a_lucky_guess_in_the_marks_is_still_explained():
    answer = next(stuck(*SAMPLES[0]))
    needed = {each for step in hint(answer).steps for each in step.remove}
    cell = next((r, c) for r, c, _ in sorted(candidates(answer)) if all(each[:2] != (r, c) for each in needed))
    guessed = {(r, c, v) for r, c, v in candidates(answer) if (r, c) != cell or v == answer.solution[r][c]}
    assert f"{cell_name(cell)} can only be" not in hint(marked(answer, guessed)).steps[0].text


def lost_one():
    answer = answer_for()
    r, c, _ = min(candidates(answer))
    return marked(answer, candidates(answer) - {(r, c, answer.solution[r][c])}), (r, c)


def test_a_full_list_that_lost_its_digit_is_named_without_the_digit():
    answer, cell = lost_one()
    check = displayed(check_answer(answer, 60))
    assert (check.lost_marks, check.mistakes, check.to_dict()["lost_marks"]) == ((cell,), (), [list(cell)])
    sentence = f"The pencil marks in {cell_name(cell)} leave out the right digit."
    for shown in check, *(displayed(hint(answer, level)) for level in (1, 2, 3)):
        assert re.sub(r"\s+", " ", str(shown)).count(sentence) == 1
    assert hint(answer, 1).text.startswith(sentence)


def test_marks_that_are_no_full_lists_are_not_judged():
    answer, cell = lost_one()
    every = candidates(answer)
    one_row = {each for each in every if each[0] == cell[0] and each[2] != answer.solution[cell[0]][cell[1]]}
    for kept in every, one_row, {each for each in every if each[2] < 6}:
        assert "lost_marks" not in displayed(check_answer(marked(answer, kept), 60)).to_dict()
    assert not check_answer(replace(answer, status="unsure"), 60).lost_marks


def test_a_list_is_not_blamed_for_a_wrong_entry():
    answer = answer_for()
    r, c, value = next(each for each in sorted(candidates(answer)) if answer.solution[each[0]][each[1]] != each[2])
    misled = with_entries(answer, {(r, c): value})
    check = check_answer(marked(misled, candidates(misled)), 60)
    assert (check.mistakes, check.lost_marks) == (((r, c),), ())
