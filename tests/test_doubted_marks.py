"""Doubts about signs, numbers outside, sums and blocks: their words, what stays firm, and their correction."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

import gridlens
from gridlens import Doubt, GridlensError, Puzzle, make_rule
from gridlens.cli.group import gridlens as command
from tests.kinds import sample_of
from tests.pages import LINE, answer_for, with_entries
from tests.ruled import at


def doubt(about, cells, seen, used):
    return Doubt(tuple(at(cells)), seen, used, 0.3, about)


def unsure(puzzle, *doubts):
    return answer_for(sample_of(puzzle)[0] if isinstance(puzzle, str) else puzzle, status="unsure", doubts=doubts)


def corrected(source, corrections):
    return gridlens.solve(source, corrections=corrections).puzzles[0]


def sudoku_with(*rules):
    return replace(answer_for(LINE).puzzle, rules=rules)


SIGN, NUMBER = doubt("mark", "11 12", "<", ">"), doubt("outside", "44 43 42 41", "1", "4")
SUM, BLOCK = doubt("clue", "23 33 43", "17+", "11+"), doubt("block", "42", "", "block")
WHITE = doubt("block", "36", "block", "")
GUESS = doubt("rule", "13 14", "shading", "even")
EVEN = sudoku_with(make_rule("even", cells=at("13 14")))


@pytest.mark.parametrize(
    ("puzzle", "doubted", "words"),
    [
        ("futoshiki", SIGN, "Between r1c1 and r1c2: looked like the sign <, but the sign > was used"),
        ("futoshiki", doubt("mark", "11 21", "white dot", ""), "looked like a white dot, but no mark was used"),
        ("skyscrapers", NUMBER, "Right of row 4, at r4c5: looked like 1, but 4 was used"),
        ("skyscrapers", doubt("outside", "12 22 32 42", "", ""), "Above column 2, at r0c2: read as no number"),
        ("kakuro", SUM, "The sum down in r1c3: looked like 17, but 11 was used"),
        ("kakuro", BLOCK, "r4c2: looked like a white cell, but a block was used"),
        ("kakuro", doubt("clue", "42", "5+", ""), "looked like 5, but no clue was used"),
        ("suguru", doubt("wall", "12 13", "open", "wall"), "Between r1c2 and r1c3: looked like an opening"),
        (EVEN, doubt("mark", "13", "circle", "square"), "r1c3: looked like a circle, but a square was used"),
        (EVEN, GUESS, "doesn't say what its shading means. The rule 'even' is a guess."),
    ],
)
def test_a_doubt_is_put_in_words_and_loads_again(puzzle, doubted, words):
    result = gridlens.solve(json.dumps(unsure(puzzle, doubted).to_dict()))
    assert (result.puzzles[0].status, result.puzzles[0].doubts) == ("unsure", (doubted,))
    assert words in " ".join(str(result).split())
    assert result.answer_picture()


@pytest.mark.parametrize("doubted", [doubt("outside", "11", "", ""), doubt("mark", "11 12 13", "", "")])
def test_a_doubt_with_the_wrong_cells_is_refused(doubted):
    with pytest.raises(GridlensError, match="wrong number of cells"):
        gridlens.solve(json.dumps(unsure("futoshiki", doubted).to_dict()))


DOT, NO_DOTS = make_rule("difference", cells=at("11 12")), make_rule("negative-difference")
THERMOMETER, WINDOKU = make_rule("thermometer", cells=at("12 13 14")), make_rule("windoku")
SANDWICH = make_rule("sandwich", cells=at("12 22 32 42 52 62 72 82 92"), value=3)
ODD = make_rule("odd", cells=at("11 12"))
DRAWN = {DOT, NO_DOTS, THERMOMETER, WINDOKU, SANDWICH, ODD}


@pytest.mark.parametrize(
    ("doubted", "changed"),
    [
        (doubt("mark", "11 12", "", "white dot"), {DOT, NO_DOTS}),
        (doubt("mark", "55 56", "white dot", ""), {NO_DOTS}),
        (doubt("mark", "14 25", "line", ""), {THERMOMETER}),
        (doubt("mark", "12", "", "circle"), {THERMOMETER, ODD, make_rule("odd", cells=at("11"))}),
        (doubt("mark", "22", "", "shading"), {WINDOKU}),
        (doubt("outside", "12 22 32 42 52 62 72 82 92", "8", "3"), {SANDWICH}),
        (doubt("outside", "92 82 72 62 52 42 32 22 12", "8", ""), set()),
        (doubt("rule", "11 12", "dots", "difference"), {DOT, NO_DOTS}),
        (doubt("rule", "12", "numbers", "sandwich"), {SANDWICH}),
    ],
)
def test_only_the_rules_that_rest_on_a_doubt_are_not_firm(doubted, changed):
    firm = unsure(replace(sudoku_with(*DRAWN), diagonal=True), doubted).undoubted_puzzle
    assert (DRAWN ^ set(firm.rules), firm.diagonal) == (changed, True)


@pytest.mark.parametrize(("doubted", "lost"), [(SUM, {11}), (BLOCK, {3, 7}), (WHITE, {29})])
def test_a_kakuro_loses_the_sums_that_rest_on_a_doubt(doubted, lost):
    answer = unsure("kakuro", doubted)
    firm = answer.undoubted_puzzle
    assert {cage.target for cage in set(answer.puzzle.cages) - set(firm.cages)} == lost
    assert set(answer.puzzle.board.cells) - set(firm.board.cells) == ({(2, 5)} if doubted is WHITE else set())


TWO_WAYS = Puzzle(kind="futoshiki", size=2, rules=[make_rule("greater-than", cells=at("11 12"))])
ONE_VIEW = Puzzle(kind="skyscrapers", size=2, rules=[make_rule("skyscraper", cells=at("11 12"), value=1)])


@pytest.mark.parametrize(
    ("puzzle", "doubted", "cell"),
    [
        (TWO_WAYS, SIGN, (0, 0)),
        (ONE_VIEW, doubt("outside", "11 12", "2", "1"), (0, 0)),
        ("kakuro", WHITE, (2, 5)),
        ("suguru", doubt("wall", "12 13", "open", "wall"), None),
    ],
)
def test_no_entry_is_accused_because_of_a_doubt(puzzle, doubted, cell):
    answer = unsure(puzzle, doubted)
    blanks = [(r, c) for r, c in answer.puzzle.board.cells if not answer.puzzle.givens[r][c]]
    entries, cell = {(r, c): answer.solution[r][c] for r, c in blanks}, cell or blanks[0]
    played = with_entries(answer, entries | {cell: 1 + (entries[cell] == 1)})
    for task in (gridlens.check, gridlens.hint):
        (found,) = task(played).puzzles
        assert not found.mistakes
        assert cell in found.unclear
    assert gridlens.check(replace(played, status="solved", doubts=())).puzzles[0].mistakes == (cell,)


@pytest.mark.parametrize(
    ("kind", "doubted", "corrections"),
    [
        ("futoshiki", SIGN, {"r1c1-r1c2": ">"}),
        ("futoshiki", SIGN, {((0, 1), (0, 0)): "<"}),
        ("futoshiki", doubt("mark", "12 22", "", "v"), {"r1c2-r2c2": "V"}),
        ("skyscrapers", NUMBER, {"r4c5": 4}),
        ("kakuro", SUM, {"r1c3": "11\\"}),
        ("kakuro", BLOCK, {"r4c2": "block"}),
        ("kakuro", WHITE, {"r3c6": "white"}),
    ],
)
def test_confirming_what_was_used_settles_the_doubt(kind, doubted, corrections):
    answer = corrected(unsure(kind, doubted), corrections)
    assert (answer.status, answer.doubts, answer.puzzle) == ("solved", (), sample_of(kind)[0])


@pytest.mark.parametrize(
    ("place", "text", "rule"),
    [
        ("r1c1-r1c2", "<", {"rule": "greater-than", "cells": [[0, 1], [0, 0]]}),
        ("r2c1-r1c1", ">", {"rule": "greater-than", "cells": [[1, 0], [0, 0]]}),
        ("r2c1-r1c1", "^", {"rule": "greater-than", "cells": [[1, 0], [0, 0]]}),
        ("r1c1-r2c1", "v", {"rule": "greater-than", "cells": [[0, 0], [1, 0]]}),
        ("r1c1-r2c1", "V", {"rule": "xv", "cells": [[0, 0], [1, 0]], "value": 5}),
        ("R1C1 R1C2", "x", {"rule": "xv", "cells": [[0, 0], [0, 1]], "value": 10}),
        ("r1c1-r1c2", "white dot", {"rule": "difference", "cells": [[0, 0], [0, 1]], "value": 1}),
        ("r1c1-r1c2", "black", {"rule": "ratio", "cells": [[0, 0], [0, 1]], "value": 2}),
        ("r10c1", "sandwich 0", {"rule": "sandwich", "cells": [[row, 0] for row in range(8, -1, -1)], "value": 0}),
    ],
)
def test_a_mark_is_added_and_removed(place, text, rule):
    marked = corrected(LINE, {place: text})
    assert marked.to_dict()["rules"] == [rule]
    assert not corrected(marked, {place: ""}).puzzle.rules


def test_a_number_outside_takes_the_rule_of_the_others():
    rules = corrected(sudoku_with(SANDWICH), {"r3c0": 12, "r0c2": 7}).puzzle.rules
    assert [(rule.name, rule.cells[0], rule.value) for rule in rules] == [
        ("sandwich", (2, 0), 12),
        ("sandwich", (0, 1), 7),
    ]


def test_a_block_comes_and_goes_while_the_sums_stay_in_their_blocks():
    puzzle, _ = sample_of("kakuro")
    played = with_entries(unsure("kakuro", doubt("clue", "32 33 34 35 36", "29+", "29+")), {(2, 5): 1})
    blocked = corrected(played, {"r3c6": "block"})
    assert gridlens.Cage(at("32 33 34 35"), "+", 29) in blocked.puzzle.cages
    assert (blocked.entered_cells, blocked.doubts[0].cells) == ([], tuple(at("32 33 34 35")))
    assert set(corrected(blocked, {"r3c6": "white"}).puzzle.cages) == set(puzzle.cages)


@pytest.mark.parametrize(
    ("kind", "misread", "repair", "right"),
    [
        ("futoshiki", {"r1c1-r1c2": "<", "r2c3-r3c3": "^"}, doubt("mark", "23 33", "v", "^"), {"r1c1-r1c2": ">"}),
        ("skyscrapers", {"r0c1": 1, "r4c5": 1}, doubt("outside", "44 43 42 41", "4", "1"), {"r0c1": 3}),
        ("kakuro", {"r2c1": "\\5", "r1c3": "12\\"}, doubt("clue", "23 33 43", "11+", "12+"), {"r2c1": "\\4"}),
    ],
)
def test_a_repair_that_made_up_for_a_misread_is_undone_with_it(kind, misread, repair, right):
    puzzle, solution = sample_of(kind)
    answer = corrected(replace(corrected(puzzle, misread), status="unsure", doubts=(repair,)), right)
    assert (answer.status, answer.solution, answer.doubts) == ("solved", solution, ())


def test_naming_a_guessed_rule_confirms_it():
    guessed = unsure(sudoku_with(WINDOKU), doubt("rule", "22", "shading", "windoku"))
    assert not gridlens.solve(guessed, rules=["windoku"]).puzzles[0].doubts


@pytest.mark.parametrize(
    ("kind", "place", "text", "words"),
    [
        ("futoshiki", "r1c1-r2c2", ">", "not side by side"),
        ("futoshiki", "r1c5-r1c6", ">", "not side by side"),
        ("futoshiki", "r1c1-r1c2", "^", "can't stand between r1c1 and r1c2. Give <, >, 'white dot'"),
        ("futoshiki", "r0c1", "3", "as in 'sandwich 12'"),
        ("skyscrapers", "r0c1", "x", "give a number, or nothing"),
        ("skyscrapers", "r0c0", "1", "off the 4×4 board"),
        ("kakuro", "r0c2", "block", "off the 5×6 board"),
    ],
)
def test_a_correction_that_does_not_fit_says_what_would(kind, place, text, words):
    with pytest.raises(GridlensError, match=words):
        corrected(sample_of(kind)[0], {place: text})


@pytest.mark.parametrize("text", ["r1c1-r1c2=<", "r1c1<r1c2", "r1c2 > r1c1"])
def test_the_command_sets_a_sign(text):
    typed = json.dumps(answer_for(TWO_WAYS).to_dict())
    output = CliRunner().invoke(command, ["solve", typed, "--json", "-j1", "--set", text]).stdout
    assert json.loads(output)["puzzles"][0]["solution"] == [[1, 2], [2, 1]]
