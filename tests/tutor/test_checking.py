"""Which entries are accused, and which are only asked about."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlens import Doubt
from gridlens.api.values import displayed
from gridlens.model import all_cells
from gridlens.tutor.checking import check_answer
from tests.pages import CLASHING_LINE, CLUE_DOUBT, KENKEN, LINE, answer_for, digit_doubt, with_entries

ANSWER = answer_for()
RIGHT = {(r, c): ANSWER.solution[r][c] for r, c in all_cells(9) if not ANSWER.puzzle.givens[r][c]}
# Its lower half is empty, and can be filled in four ways.
HALF_OPEN = "12343412........"


def check(entries, source=LINE, **changes):
    return displayed(check_answer(with_entries(answer_for(source, **changes), entries), 60))


@given(st.dictionaries(st.sampled_from(sorted(RIGHT)), st.integers(1, 9)))
def test_exactly_the_entries_that_differ_from_the_solution_are_mistakes(entries):
    found = check_answer(with_entries(ANSWER, entries), 60)
    assert list(found.mistakes) == sorted(cell for cell, value in entries.items() if value != RIGHT[cell])
    assert not found.unclear


def test_only_a_full_and_right_board_is_complete():
    boards = (RIGHT, RIGHT | {(0, 2): 0}, RIGHT | {(0, 2): 1})
    assert [check(entries).complete for entries in boards] == [True, False, False]


def test_an_entry_on_top_of_a_clue_is_ignored():
    assert check({(0, 0): 1}).to_dict()["verdict"] == "no entries to check"


def test_a_doubted_entry_is_asked_about_and_never_accused():
    doubts = (digit_doubt((0, 2), -1, -1, 0.6), digit_doubt((0, 5), -8, -8, 0.6))
    found = check({(0, 2): 1, (0, 3): 2, (0, 5): 8}, doubts=doubts)
    assert (found.mistakes, found.unclear) == (((0, 3),), ((0, 2),))
    assert "r1c3 is hard to read. Did you write 1?" in str(found)
    assert "taken as 8 in r1c6" in str(found)


def test_a_doubted_cage_does_not_excuse_its_entries():
    assert check({(0, 1): 3}, KENKEN, doubts=(CLUE_DOUBT,)).mistakes == ((0, 1),)


def test_an_unsure_reading_accuses_when_most_entries_bear_it_out():
    found = check(RIGHT | {(0, 2): 1}, status="unsure")
    assert found.mistakes == ((0, 2),)
    assert found.to_dict()["verdict"].endswith("if the clues were read rightly")


@pytest.mark.parametrize("value", [2, 4], ids=["agrees", "disagrees"])
def test_no_entry_is_passed_or_accused_on_the_strength_of_a_doubt(value):
    # Only the doubted 2 in r3c1 decides that r3c3 holds 4. The other entries follow from the firm clues.
    entries = {(0, 2): 3, (0, 3): 4, (1, 2): 1, (1, 3): 2, (2, 2): value}
    found = check(entries, "12..34..21.3.3.1", status="unsure", doubts=(digit_doubt((2, 0), -2, 2, 0.1),))
    assert (found.mistakes, found.unclear) == ((), ((2, 2),))


def test_an_entry_that_the_firm_clues_forbid_is_accused_despite_a_doubt():
    entries = {(0, 2): 3, (0, 3): 4, (1, 2): 1, (1, 3): 3}
    found = check(entries, "12..34..21.3.3.1", status="unsure", doubts=(digit_doubt((2, 0), -2, 2, 0.1),))
    assert (found.mistakes, found.unclear) == (((1, 3),), ())


def test_an_entry_that_a_hidden_clue_may_decide_is_not_passed():
    found = check({(2, 0): 2}, HALF_OPEN, doubts=(digit_doubt((3, 3), 0, 0, 0.5),))
    assert (found.mistakes, found.unclear) == ((), ((2, 0),))


@pytest.mark.parametrize(
    ("origin", "complete"),
    [
        ({}, True),
        ({"doubts": (Doubt(((2, 0), (2, 1), (2, 2)), "marks", "", 0.5, "rule"),)}, False),
        ({"corners": ((0, 0), (9, 0), (9, 9), (0, 9))}, False),
    ],
)
def test_several_solutions_are_not_full_and_right_where_a_rule_may_be_missing(origin, complete):
    solution = answer_for(HALF_OPEN).solution
    found = check({(r, c): solution[r][c] for r, c in all_cells(4) if r > 1}, HALF_OPEN, **origin)
    assert (found.complete, found.mistakes, found.unclear) == (complete, (), ())
    assert ("a rule may be missing" in str(found), "full and right" in str(found)) == (not complete, complete)


def test_an_unsure_reading_that_most_entries_contradict_accuses_only_repeats_of_a_clue():
    found = check({(0, 2): 1, (0, 3): 5}, status="unsure")
    assert (found.mistakes, found.unclear) == (((0, 3),), ((0, 2),))


@pytest.mark.parametrize(
    ("entries", "mistakes", "unclear"),
    [
        ({(2, 0): 2}, (), ()),
        ({(2, 0): 4}, (), ()),
        ({(2, 0): 4, (2, 1): 2}, ((2, 1),), ()),
        ({(2, 0): 2, (3, 0): 2, (2, 1): 1}, (), ((2, 0), (3, 0))),
    ],
)
def test_among_several_solutions_an_entry_is_wrong_only_if_none_has_it(entries, mistakes, unclear):
    found = check(entries, HALF_OPEN)
    assert (found.status, found.mistakes, found.unclear) == ("multiple", mistakes, unclear)


@pytest.mark.parametrize("answer", [answer_for(CLASHING_LINE), replace(ANSWER, status="unfinished", solution=None)])
def test_without_a_solution_nothing_is_judged(answer):
    found = displayed(check_answer(with_entries(answer, RIGHT), 60))
    assert (found.mistakes, found.complete) == ((), False)
    assert "no entry can be checked" in str(found)
