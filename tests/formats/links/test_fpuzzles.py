"""The variant rules, as f-puzzles and its userscripts write them, and as we write them back."""

import json
from dataclasses import replace

import pytest

import gridlens
from gridlens import GridlensError, Puzzle
from gridlens.formats.links.lz_string import compress, decompress
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.model import RULES, make_rule
from tests.formats.links.test_reading import SMALL, WHOLE, fpuzzles, read, read_link, scl
from tests.kinds import sample_of
from tests.ruled import NAMES, at, rules_of

LAYERS = ("line", "circle", "rectangle", "text", "cage")
SITES_OWN_KEYS = """diagonal+ diagonal- extraregion killercage odd even minimum maximum quadruple difference ratio
xv thermometer palindrome arrow betweenline littlekillersum sandwichsum"""


def names(text):
    return [f"R{word[0]}C{word[1]}" for word in text.split()]


def lines(*texts, **fields):
    return [{"lines": [names(text) for text in texts], **fields}]


def rule(name, cells=None, **fields):
    return make_rule(name, **({"cells": at(cells)} if cells else {}), **fields)


def board(size, regions=None, **fields):
    grid = [[{"region": regions(r, c)} if regions else {} for c in range(size)] for r in range(size)]
    return f"https://f-puzzles.com/?load={compress(json.dumps({'size': size, 'grid': grid, **fields}))}"


def written(puzzle, name="fpuzzles"):
    return FORMATS[name].text_of(Export(puzzle))


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"second_cell": {"parity": "Even"}}, [rule("even", "12")]),
        ({"odd": [{"cell": "R1C1"}, {"cell": ""}, {"cells": ["R2C2", "R1C1"]}]}, [rule("odd", "11 22")]),
        ({"thermometer": [*lines("11 11 12", "33", ""), {}, {"lines": None}]}, [rule("thermometer", "11 12")]),
        ({"lockout": lines("11 12", value="2")}, [rule("lockout", "11 12")]),
        ({"renban": lines("11 12 22 11") * 2}, [rule("renban", "11 12 22 11")]),
        ({"whispers": lines("11 12", value="") + lines("21 22", value=3)},
         [rule("whispers", "11 12"), rule("whispers", "21 22", value=3)]),
        ({"germanwhispers": lines("11 12"), "dutchwhispers": lines("21 22")},
         [rule("whispers", "11 12"), rule("whispers", "21 22", value=1)]),
        ({"arrow": [{"cells": ["R1C1"], "lines": []}, *lines("22 33", cells=names("21 22")), *lines("44 43")]},
         [rule("arrow", "22 33", circle=at("21 22")), rule("arrow", "44 43")]),
        ({"littlekillersum": [{"cell": "R0C3", "direction": "dl", "value": 3}, {"cells": names("43 34"), "value": "5"},
                              {"cell": "R0C1", "direction": "DR", "value": "0"}, {"cell": "R0C2", "value": " "}]},
         [rule("little-killer", "12 21", value=3), rule("little-killer", "43 34", value=5)]),
        ({"sandwichsum": [{"cell": "R5C1", "value": 0}, {"cell": "R0C2"}], "xsum": [{"cell": "R0C1", "value": ""}]},
         [rule("sandwich", "41 31 21 11", value=0)]),
        ({"rowindexer": [{"cell": "R1C1"}], "boxindexer": [{"cells": ["R2C2", None, "R2C2"]}, {"cells": []}]},
         [rule("row-indexer", "11"), rule("box-indexer", "22")]),
        ({"xv": [{"cells": names("11 12"), "value": "v"}, {"cells": names("21 22")}], "negative": ["xv", "ratio"]},
         [rule("xv", "11 12", value=5), rule("negative-xv"), rule("negative-ratio")]),
        ({"ratio": [{"cells": names("11 12"), "value": ""}], "nonconsecutive": 1, "antiking": True},
         [rule("ratio", "11 12"), rule("non-consecutive"), rule("anti-king")]),
        ({"quadruple": [{"cells": names("11 12 21 22"), "values": ["2", 1, ""]}, {"cells": names("22"), "values": []}]},
         [rule("quadruple", "11 12 21 22", values=[1, 2])]),
        ({"clone": [{"cells": names("11"), "cloneCells": []}], "killercage": [{"value": "title: Tea"}]}, []),
    ],
)  # fmt: skip
def test_what_editors_leave_behind_is_read_as_it_was_meant(fields, rules):
    found = read_link(fpuzzles(**fields))
    assert (found.error, list(found.puzzle.rules), found.content.unexplained) == (None, rules, ())


def test_a_clue_that_is_no_number_is_noted():
    found = read_link(fpuzzles(sandwichsum=[{"cell": "R0C1", "value": "<5"}]))
    assert (found.puzzle, found.content.unexplained) == (SMALL, ("the sandwich clue '<5'",))


def test_boards_without_boxes():
    cage = {"cells": names("11 12"), "value": "3"}
    assert read(board(5)) == Puzzle(kind="latin", size=5)
    assert read(board(4, lambda r, c: 0)) == read(board(4, lambda r, c: -1)) == Puzzle(kind="latin", size=4)
    assert read(board(7, killercage=[cage])) == Puzzle(kind="latin", size=7, rules=[rule("cage", "11 12", total=3)])
    assert read(board(4, lambda r, c: 2 if r + c < 2 else None)).rules == (rule("region", "11 12 21"),)
    assert read(board(5, skyscraper=[{"cell": "R0C1", "value": "2"}])).kind == "skyscrapers"
    assert "disjoint-groups" in read(board(5, disjointgroups=True)).message


@pytest.mark.parametrize(
    ("drawings", "notes"),
    [
        ({"line": lines("11 12 23", "41", fromConstraint="Renban") + lines("44 33", isNewConstraint=True)}, ()),
        ({"line": lines("23 12", "11 12 23"), "text": [{"cells": names("32 31"), "value": "<"}]}, ()),
        ({"cage": [{"cells": names("11 12 23")}], "circle": [{"cells": ["R3C1"]}]}, ()),
        ({"line": lines("11 12 13")}, ("drawn lines",)),
        ({"line": lines("11 21", fromConstraint="Nabner")}, ("drawn lines",)),
        ({"circle": [{"cells": ["R1C2"]}]}, ("drawn circles",)),
        ({"text": [{"cell": "R4C4"}], "line": [{"lines": [["R-1C1.5", None]]}]}, ("drawn lines", "drawn text")),
    ],
)
def test_only_drawings_that_repeat_no_rule_are_noted(drawings, notes):
    link = fpuzzles(renban=lines("11 12 23"), thermometer=lines("31 32"), **drawings)
    assert read_link(link).content.unexplained == notes


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"ruleset": "Renban and palindromes.", "solution": WHOLE}, [rule("renban", "11 12 13")]),
        ({"ruleset": "Renban."}, []),
        ({"ruleset": "Purple lines rise.", "solution": WHOLE}, []),
        ({"ruleset": "Renban and thermos.", "solution": WHOLE}, []),
        ({"ruleset": "Palindromes.", "solution": WHOLE}, []),
    ],
)
def test_a_drawn_line_is_a_rule_only_if_the_words_and_the_solution_leave_no_doubt(fields, rules):
    assert list(read(fpuzzles(line=lines("11 12 13", outlineC="#F0F"), **fields)).rules) == rules
    drawn = f"l:[{{c:#0,wp:[[0.5,0.5],[0.5,2.5]]}}],rules:'{fields['ruleset']}',solution:'{fields.get('solution', '')}'"
    assert list(read(scl(drawn)).rules) == rules


@pytest.mark.parametrize("name", NAMES)
def test_each_rule_is_visible_on_the_sites_and_leaves_no_note(name):
    puzzle = Puzzle(kind="sudoku", size=9, rules=rules_of(name))
    link = written(puzzle)
    fields = json.loads(decompress(link.partition("=")[2]))
    drawings = [each for layer in LAYERS for each in fields.get(layer, ())]
    if RULES[name].placement != "board" and name != "candidates":
        assert drawings or RULES[name].fpuzzles_key in SITES_OWN_KEYS.split()
    assert all(each["fromConstraint"] for each in drawings)
    assert puzzle.sentences[-1] in fields["ruleset"]
    assert read_link(link).content.unexplained == ()


@pytest.mark.parametrize("site", ["fpuzzles", "sudokupad"])
def test_all_rules_together_and_the_boards_without_boxes_come_back(site):
    every = [each for name in NAMES if "diagonal" not in name for each in rules_of(name)]
    regions = Puzzle(kind="latin", size=9, rules=(*rules_of("region"), *rules_of("cage"), *rules_of("odd")))
    samples = [sample_of(kind)[0] for kind in ("futoshiki", "skyscrapers", "latin")]
    rows = Puzzle(kind="jigsaw", size=5, regions=[[row] * 5 for row in range(5)])
    for puzzle in [Puzzle(kind="sudoku", size=9, rules=every), regions, rows, *samples]:
        found = read_link(written(puzzle, site))
        assert (set(found.puzzle.all_rules), found.puzzle.givens) == (set(puzzle.all_rules), puzzle.givens)
        assert (found.content.unexplained, found.content.rule_text) == ((), "")


def test_a_sign_points_at_the_smaller_cell():
    link = written(replace(SMALL, rules=[rule("greater-than", "12 22")]))
    fields = json.loads(decompress(link.partition("=")[2]))
    assert (fields["thermometer"][0]["lines"], fields["text"][0]["angle"]) == ([["R2C2", "R1C2"]], 90)


def test_a_strict_negative_rule_is_refused_only_where_it_matters():
    strict = make_rule("non-consecutive", strict=True)
    harmless = replace(SMALL, rules=[strict, rule("ratio", "11 12", value=3)])
    assert make_rule("non-consecutive") in read(written(harmless)).rules
    with pytest.raises(GridlensError, match="strict non-consecutive"):
        gridlens.convert(replace(SMALL, rules=[strict, rule("ratio", "11 12")]), "fpuzzles")
