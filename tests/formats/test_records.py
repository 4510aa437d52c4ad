import json
from dataclasses import replace
from itertools import chain, cycle, islice
from random import Random

import pytest

import gridlens
from gridlens.formats import read_puzzles
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export, TextPuzzle, TypedPuzzle
from gridlens.generating import make_puzzle
from gridlens.model import make_rule
from gridlens.results.plain import puzzle_json
from tests.formats.links.test_reading import share
from tests.kinds import NEW_KINDS, sample_of
from tests.pages import LINE, answer_for
from tests.ruled import rules_of

SUDOKU = answer_for().puzzle
KENKEN, SOLUTION = make_puzzle("kenken", 3, Random(0))


def record(*puzzles, **fields):
    return json.dumps({"schema": 1, "source": "page #1.jpg", "error": None, "puzzles": puzzles, **fields})


def kenken(**fields):
    return puzzle_json(KENKEN) | fields


def test_every_kind_survives_the_round_trip():
    puzzles = [
        make_puzzle(kind, 6, Random(0), diagonal=kind == "sudoku")[0]
        for kind in ("sudoku", "jigsaw", "killer", "kenken")
    ]
    line = record(*map(puzzle_json, puzzles))
    assert list(read_puzzles(["  ", line])) == [TextPuzzle(2, TypedPuzzle(puzzle)) for puzzle in puzzles]


def test_fields_that_do_not_apply_are_absent():
    assert list(kenken()) == ["kind", "size", "givens", "cages"]
    assert list(puzzle_json(make_puzzle("sudoku", 4, Random(0))[0])) == ["kind", "size", "box", "givens"]


def test_entries_are_kept():
    assert list(read_puzzles([record(kenken(entries=SOLUTION, status="solved"))])) == [
        TextPuzzle(1, TypedPuzzle(KENKEN, SOLUTION))
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("document", [kenken(), [kenken()], json.loads(record(kenken()))])
def test_bare_listed_and_indented_puzzles(document, indent):
    lines = json.dumps(document, indent=indent).splitlines()
    assert [found.puzzle for found in read_puzzles(lines * 2)] == [KENKEN] * 2


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        (record(error={"code": "no_puzzle", "message": "No grid."}), "no_puzzle", "No grid."),
        (record(error={"code": ["odd"], "message": "No grid."}), "invalid_puzzle", "has no puzzles"),
        (record(), "invalid_puzzle", "has no puzzles"),
        (record(kenken())[:60], "invalid_puzzle", "breaks off"),
        ('{"a":' * 100_000, "invalid_puzzle", "too deep"),
        ('{"name": "gridlens"}', "invalid_puzzle", 'no "puzzles"'),
        (record(kenken(), schema=2), "unsupported", "schema 2"),
        (record(7), "invalid_puzzle", "is not one puzzle"),
        (record(kenken(givens=None)), "invalid_puzzle", 'no "givens"'),
        (record(kenken(size="3")), "invalid_puzzle", "whole number"),
        (record(kenken(box=7)), "invalid_puzzle", "two numbers"),
        (record(kenken(givens=[[0, [], 0]] * 3)), "invalid_puzzle", "whole numbers"),
        (record(kenken(size=25)), "too_large", "at most 9×9"),
        (record(kenken(diagonal="no")), "invalid_puzzle", "true or false"),
        (record(kenken(entries=[[4] * 3] * 3)), "invalid_puzzle", "entries have 4"),
        (record(kenken(cages=[{"cells": [[0]], "op": "=", "target": 1}])), "invalid_puzzle", "(row, column) pairs"),
        (record(kenken(cages=[{"cells": [[0, 3]], "op": "=", "target": 1}])), "invalid_puzzle", "off the 3×3 board"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_spares_the_next(line, code, cause):
    bad, good = read_puzzles([line, record(kenken())])
    assert (bad.line, bad.error.code, good.puzzle) == (1, code, KENKEN)
    assert cause in bad.error.message


@pytest.mark.parametrize("alphabet", ["ABC", ["A", "B"], ["A", "B", "B"], [1, 2, 3], ["A", "B", "<b>"], [[], [], []]])
def test_an_alphabet_must_be_one_plain_symbol_for_each_value(alphabet):
    (found,) = read_puzzles([record(kenken(alphabet=alphabet))])
    assert '"alphabet" must be' in found.error.message


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (record(kenken(thermometers=[[[0, 0], [0, 1]]])), "thermometers"),
        (record(kenken(toroidal=True)), "toroidal"),
        (record(kenken(noTouch=True)), "noTouch"),
        (record(kenken(noTouch="yes")), "noTouch"),
        (record(kenken(antiqueen=1)), "antiqueen"),
        (record(kenken(arrow=1)), "arrow"),
        (record(kenken(ratio=True)), "ratio"),
        (record(kenken(type="Kakuro")), "kakuro"),
        (record(kenken(offset=True)), "offset"),
        (record(kenken(region=[[0, 0], [0, 1]])), "region"),
        (record(kenken(type="Odd Even")), "odd"),
        (record(kenken(variant="ratio")), "ratio"),
        (record(kenken(category="Renban")), "renban"),
        (record(kenken(line=["R1C1", "R1C2"])), "line"),
        (record(kenken(whisperLine="R1C1R1C2")), "whisperLine"),
        (record(kenken(magicNumber=[[0, 1]])), "magicNumber"),
        (record(kenken(evenCount=True)), "evenCount"),
        (record(kenken(no_touch="1")), "no_touch"),
        (record(kenken(variantName="kropki")), "variantName"),
        (record(kenken(meta={"id": 1, "fog": True})), "fog"),
        (record(kenken(layout="1122112233443344")), "layout"),
        (record(kenken(type="Thermo")), "thermometer"),
        (record(kenken(rules=[{"rule": "snake"}])), "snake"),
        (record(kenken(lines=[{"wayPoints": [[0.5, 0.5]]}])), "lines"),
        (record(kenken(snakes=[[[0, 0], [0, 1]]])), "snakes"),
        (record(kenken(extras=[{"cells": ["R1C1", "R1C2"]}])), "extras"),
        (record(kenken(options={"antiknight": True})), "options"),
        (record(kenken(variant="anti-queen")), "variant"),
        (record(kenken(), constraints=["anti-knight", "fog"]), "constraints"),
        (record(kenken(kind="nonogram")), "nonogram"),
        (record(kenken(cages=[{"cells": [[0, 0], [0, 1]], "op": "%", "target": 1}])), "%"),
        (record(kenken(cages=[{"cells": [[0, 0]], "op": "=", "target": 1, "unique": False}])), "unique"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_unknown_rule_is_refused_by_name(line, name):
    (found,) = read_puzzles([line])
    assert found.error.code == "unsupported"
    assert repr(name) in found.error.message


@pytest.mark.parametrize("text", ['{{"puzzle": "{}", "type": "kropki"}}', "cells,game type\n{},kropki"])
def test_an_unknown_type_is_mentioned_and_explains_several_solutions(text):
    assert "'kropki'" in gridlens.solve(text.format(LINE)).notes[0]
    with pytest.raises(gridlens.GridlensError, match=r"several solutions.*'kropki'"):
        gridlens.solve(text.format("1" + "." * 80))


def test_labels_and_rules_that_are_off_do_no_harm():
    line = record(kenken(title="Monday", id=7, antiknight=False, arrows=[], variant="classic"), by="me")
    assert list(read_puzzles([line])) == [TextPuzzle(1, TypedPuzzle(KENKEN))]


@pytest.mark.parametrize(
    "own",
    [
        {"verified": False, "notes": [1], "source": {"a": 1, "region": "EU"}},
        {"line": 3, "title": "Windoku", "done": "x", "type": "daily", "hyperlink": "x", "cage_count": 5},
        {"layers": [[], {}], "x": 0, "nonce": "abc", "comment": "r1c1 is easy"},
        {"symmetry": "diagonal", "difficulty": "killer", "level": 1, "puzzleId": 1, "hints": 1},
        {"run": 1, "offset": 120, "ratio": 0.4, "region": "EU", "maximum": 9, "difference": 1, "entropy": 2.5},
        {"week": "odd", "shift": "even", "theme": "Samurai", "script": "Latin", "setter": "Knight", "icon": "arrow"},
        {"paper": "NRC", "volume": "XV", "kakuro": 12, "clones": 3, "pair_sum": 9},
        {"tags": ["daily", "hard"], "meta": {"author": {"name": "X"}, "id": 4}, "diagonals": "N"},
    ],
)
def test_a_programs_own_fields_do_no_harm(own):
    assert list(read_puzzles([record(kenken(**own), **own)])) == [TextPuzzle(1, TypedPuzzle(KENKEN))]


@pytest.mark.parametrize("word", ["run", "Region", "ratio", "offset", "maximum", "latin", "candidates", "clone"])
def test_an_everyday_word_is_no_rule_in_a_table_or_beside_a_line(word):
    texts = [f"{word},puzzle\n3,{LINE}", f"remark,puzzle\n{word},{LINE}", f"mode,puzzle\n{word},{LINE}"]
    texts += [f"{LINE} {word}", f"{LINE};Samurai;odd", f"Sudoku, {word}\n{LINE}"]
    assert [found.puzzle for text in texts for found in read_puzzles(text.split("\n"))] == [SUDOKU] * len(texts)


@pytest.mark.parametrize("kind", NEW_KINDS)
def test_a_record_and_a_share_link_hold_each_kind_with_entries_and_marks(kind):
    puzzle, solution = sample_of(kind)
    *_, played, marked = ((r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c])
    entries = puzzle.board.grid_of(solution[r][c] * ((r, c) == played) for r, c in puzzle.board.cells)
    marks = puzzle.board.grid_of(0b101 * (cell == marked) for cell in puzzle.board.cells)
    text = FORMATS["json"].text_of(Export(puzzle, entries=entries, marks=marks))
    as_floats = json.dumps(json.loads(text, parse_int=float))
    texts = [text, as_floats, share(json.dumps(json.loads(text)["puzzles"][0]))]
    assert [found.content for found in read_puzzles(texts)] == [TypedPuzzle(puzzle, entries, marks=marks)] * 3


def test_the_numbers_of_a_rule_may_be_floats():
    puzzle = replace(SUDOKU, rules=[rule for name in ("quadruple", "sandwich", "arrow") for rule in rules_of(name)])
    text = json.dumps(json.loads(json.dumps(puzzle_json(puzzle)), parse_int=float))
    assert next(read_puzzles([text])).puzzle == puzzle


@pytest.mark.parametrize("options", [{}, {"method": "propagate"}])
def test_every_record_that_we_print_is_read(options):
    results = [gridlens.solve(KENKEN, **options), gridlens.check(KENKEN), gridlens.explain(KENKEN)]
    results.append(gridlens.hint(KENKEN, level=3))
    assert [found.puzzle for found in read_puzzles(json.dumps(each.to_dict()) for each in results)] == [KENKEN] * 4


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ({"type": "diagonal"}, "diagonal"),
        ({"type": "X"}, "diagonal"),
        ({"type": "\uff38"}, "diagonal"),
        ({"style": "Sudoku X"}, "diagonal"),
        ({"variant": "Hyper Sudoku"}, "windoku"),
        ({"type": "Daily 9x9 Windoku"}, "windoku"),
        ({"antiKnight": True}, "anti-knight"),
        ({"rules": ["classic", "anti-knight"]}, "anti-knight"),
    ],
)
def test_a_label_that_names_one_of_our_rules_counts_as_it(label, name):
    expected, ((column, value),) = replace(SUDOKU, rules=(make_rule(name),)), label.items()
    texts = [json.dumps(puzzle_json(SUDOKU) | label), json.dumps({"puzzle": LINE} | label), f"{LINE} {name}"]
    texts += [f"{column},puzzle\n{value},{LINE}"] * (not isinstance(value, list))
    assert [found.puzzle for text in texts for found in read_puzzles(text.split("\n"))] == [expected] * len(texts)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document",
    [
        {"board": SUDOKU.givens},
        {"grid": [[value or None for value in row] for row in SUDOKU.givens], "size": 9},
        {"puzzle": LINE, "solution": SUDOKU.givens, "difficulty": "easy", "id": 1},
        {"puzzle": sum(SUDOKU.givens, ())},
        {"Board": [LINE[at : at + 9] for at in range(0, 81, 9)]},
        {"puzzle": puzzle_json(SUDOKU)},
        {"puzzles": [LINE]},
        [{"mission": LINE}],
        {"puzzle": {"board": SUDOKU.givens, "id": 3}},
        {"success": True, "data": {"puzzle": LINE, "size": "9x9"}},
        {"board": "1" * 81, "puzzle": LINE},
        {"puzzle": "Sunday's puzzle, number 12", "board": LINE},
    ],
)
def test_what_puzzle_services_give(document, indent):
    assert [found.puzzle for found in read_puzzles(json.dumps(document, indent=indent).split("\n"))] == [SUDOKU]


@pytest.mark.parametrize("document", [kenken(), [kenken(), kenken()]])
def test_blank_lines_may_stand_anywhere(document):
    lines = json.dumps(document, indent="\t").replace("\n", "\n\n").split("\n")
    assert [found.puzzle for found in read_puzzles(lines)] == [KENKEN] * (1 + isinstance(document, list))


def test_an_indented_array_streams():
    element = [*(f"  {line}" for line in json.dumps(kenken(), indent=2).splitlines()[:-1]), "  },"]
    assert [found.puzzle for found in islice(read_puzzles(chain(["["], cycle(element))), 3)] == [KENKEN] * 3


def test_a_record_may_be_wrapped_by_hand():
    lines = record(kenken()).replace('"puzzles": [', '"puzzles": [\n').replace(', "cages"', ',\n "cages"').split("\n")
    assert list(read_puzzles(lines)) == [TextPuzzle(1, TypedPuzzle(KENKEN))]


def test_the_grid_of_a_broken_record_is_not_read_alone():
    lines = ["puzzle = {", f'"givens": {[[1, 0, 0, 0]] + [[0] * 4] * 3},', '"thermo": [[0, 1]]', "}"]
    assert not any(found.puzzle for found in read_puzzles(lines))


def test_pencil_marks_go_in_and_out():
    marks = [[0b101, 0, 0], [0, 0, 0], [0, 0, 0b010]]
    line = record(kenken(marks=marks))
    assert gridlens.check(line).puzzles[0].to_dict()["marks"] == marks
    assert json.loads(gridlens.convert(line, "json"))["puzzles"][0]["marks"] == marks


@pytest.mark.parametrize("marks", [[[0] * 3] * 3, [[[1, 2]] * 3] * 3, [[8] * 3] * 3, [1, 2, 3], "12 3", {"r1c1": [1]}])
def test_marks_that_are_empty_or_in_another_form_are_passed_over(marks):
    (answer,) = gridlens.solve(record(kenken(marks=marks))).puzzles
    assert (answer.status, answer.marks, "marks" in answer.to_dict()) == ("solved", None, False)
