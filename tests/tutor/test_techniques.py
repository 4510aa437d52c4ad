"""Each technique on a position whose outcome was worked out beforehand."""

from functools import partial

import pytest

from gridlens.model import make_rule
from gridlens.tutor.glossary import GLOSSARY
from gridlens.tutor.path import RatedDeduction
from gridlens.tutor.table import TECHNIQUES
from gridlens.tutor.telling import step_of
from gridlens.tutor.words import Words
from tests.tutor.samples import ALPHABET
from tests.tutor.sketches import candidates, cells, kakuro, kenken, killer, sketch, suguru

RECTANGLE = "r1c12 r4c1: 12; r4c2: 123"
FORK = "r5c5: 123; r5c1: 14; r1c5: 24; r9c5: 35; r9c1: 45"
REGIONS = (0, 0, 0, 1), (0, 1, 1, 1), (2, 2, 3, 3), (2, 2, 3, 3)
GRAVE = "4 3 6 5 1 2 / 15 15 2 6 3 4 / 56 4 3 1 2 56 / 2 56 1 4 56 3 / 3 16 5 2 4 16 / 16 2 4 3 56 156"


def grave():
    marks = [(f"r{r}c{c}", mark) for r, row in enumerate(GRAVE.split("/"), 1) for c, mark in enumerate(row.split(), 1)]
    givens = ";".join(f"{cell}: {mark}" for cell, mark in marks if len(mark) == 1)
    return sketch(";".join(f"{cell}: {mark}" for cell, mark in marks), givens=givens, size=6)


def ruled(name, where="", values=None, **marks):
    fields = ({"cells": cells(where)} if where else {}) | ({"values": values} if values else {})
    return partial(sketch, rules=(make_rule(name, **fields),), **marks)


def clued(*clues, size=9, kind="sudoku", **marks):
    """Each clue is a rule's name, its cells and its value if it has one."""
    rules = [
        make_rule(name, cells=cells(where), **dict(zip(["value"], value, strict=False)))
        for name, where, *value in clues
    ]
    return partial(sketch, rules=rules, size=size, kind=kind, **marks)


def signs(*pairs, **marks):
    """The greater cell first."""
    return clued(*(("greater-than", pair) for pair in pairs), size=5, kind="futoshiki", **marks)


def seen(count, *more, **marks):
    return clued(("skyscraper", "r1c12345", count), *more, size=5, kind="skyscrapers", **marks)


def lines(rows, columns, fin=""):
    """The places of 5 in some rows. The first row also has the fin."""
    return "; ".join(f"5 in row {row}: r{row}c{columns}{fin if row == rows[0] else ''}" for row in rows)


PLACEMENTS = [
    ("full house", partial(sketch, givens="r1c1: 1; r1c2: 2; r1c3: 3", size=4), "r1c4: 4", "last empty cell of row 1"),
    ("hidden single", partial(sketch, givens="r2c4 r3c7 r4c1 r7c2: 5"), "r1c3: 5", "5s in r2c4, r3c7, r4c1 and r7c2"),
    (
        "naked single",
        partial(sketch, "r5c5: 7", givens="r5c1: 2"),
        "r5c5: 7",
        "row 5 has 2, and step 1 ruled out the rest",
    ),
    (
        "hidden single",
        ruled("anti-knight", givens="r2c4 r7c1 r1c7: 5"),
        "r3c3: 5",
        "Note that r3c2 is a knight's move from the 5 in r2c4.",
    ),
    (
        "naked single",
        ruled("cage", "r5c5 r1c1", givens="r1c1: 2", only="r5c5: 7"),
        "r5c5: 7",
        "Note that r5c5 sees the 2 in r1c1 because of the cage at r1c1.",
    ),
    (
        "hidden single",
        ruled("cage", "r1c1 r4c4 r7c7", only="r1c1 r4c4: 12; r7c7: 123"),
        "r7c7: 3",
        "The three empty cells of the cage at r1c1 have only 1, 2 and 3",
    ),
    ("cage single", partial(killer, "17+ r1c12", givens="r5c1: 9"), "r1c1: 8", "r1c1 can't be 9 (column 1 has 9)"),
    ("cage single", partial(killer, "17+ r1c12", givens="r5c1: 9"), "r1c2: 9", "so r1c2 is 9"),
    ("cage single", partial(killer, "14+ r1c12", givens="r1c9: 9; r5c1: 8"), "r1c1: 6", "As r1c1 and r1c2 can't be 9,"),
    ("cage single", partial(kenken, "2/ r1c12", givens="r1c6: 6; r5c2: 2"), "r1c1: 2", "or 4÷2, and each needs 2."),
    (
        "hidden single",
        partial(sketch, places="5 in row 1: r1c1", givens="r1c4: 1; r1c5: 2; r1c6: 3; r1c7: 4; r1c8: 6; r1c9: 7"),
        "r1c1: 5",
        "step 1 took it from r1c2 and r1c3",
    ),
    ("cage single", partial(kenken, "4+ r1c12 r2c1"), "r1c1: 2", "as (2, 1, 1)"),
    ("cage single", partial(killer, "12+ r1c123", givens="r1c3: 9; r5c1: 1"), "r1c1: 2", "The 3 that the 12 cage"),
    ("rising line", ruled("thermometer", "r1c123", givens="r1c1: 4; r1c3: 6"), "r1c2: 5", "r1c1 is 4, and r1c3 is 6"),
    ("single-cell cage", partial(kenken, "3= r1c1"), "r1c1: 3", "a cage of its own"),
    ("last cell of a cage", partial(kenken, "2- r1c12", givens="r1c1: 1"), "r1c2: 3", "3−1 = 2"),
    ("innies", partial(kenken, "7+ r1c123", size=4), "r1c4: 3", "Row 1 adds up to 10. Count 7 for the cage inside"),
    ("innies", partial(kenken, "20* r1c12", "6+ r1c345"), "r1c6: 6", "9 for the 20× cage at r1c1 (4+5)"),
    ("outies", partial(kenken, "3+ r1c12", "9+ r1c34 r2c4", size=4), "r2c4: 2", "sticks out, so it is 12 − 10"),
    ("line product", partial(kenken, "240* r1c12345"), "r1c6: 3", "Row 1 multiplies to 720"),
    ("crossing", partial(kakuro, "16 r2c23", "17 r23c2"), "r2c2: 9", "can only be 8+9. They cross at r2c2"),
    ("crossing", partial(kakuro, "16 r2c23", "15 r2345c2", givens="r5c2: 4"), "r2c2: 7", "has 4, and the remaining 11"),
    ("needed digit", partial(kakuro, "23 r2c234", only="r2c23: 68"), "r2c4: 9", "r2c2 and r2c3 can't be 9"),
    ("run totals", partial(kakuro, "10 r2c23", "15 r3c234", "9 r23c2", "11 r23c3"), "r3c4: 5", "25 − 20 = 5"),
    ("last cell of a cage", partial(kakuro, "9 r2c23", givens="r2c2: 4"), "r2c3: 5", "of the 9 run across from r2c2"),
    ("full house", partial(suguru, "011 211 222"), "r1c1: 1", "r1c1 is a region of its own, so it is 1"),
    ("hidden single", partial(suguru, "000 111 112", givens="r2c1: 2"), "r1c3: 2", "the 2 in r2c1 touches the other"),
    (
        "naked single",
        partial(suguru, "000 111 112", givens="r2c1: 2; r2c2: 1"),
        "r1c1: 3",
        "its region has only three cells, and it touches 1 and 2",
    ),
    ("lowest digit", signs("r1c12", "r1c32", "r12c4", givens="r3c5: 1"), "r1c2: 1", "r1c3 greater than r1c2"),
    ("highest digit", signs("r1c21", "r1c23", "r21c4", givens="r3c5: 5"), "r1c2: 5", "r1c1 must be less than r1c2"),
    ("rising line", ruled("thermometer", "r1c12345", givens="r1c3: 3"), "r1c1: 1", "r1c1 < r1c2 < r1c3. r1c3 is 3"),
    ("related cells", signs("r1c21", givens="r1c2: 3; r4c1: 1"), "r1c1: 2", "It can't be 1 (column 1 has 1)"),
    (
        "rule single",
        ruled("quadruple", "r12c12", [7], givens="r1c9 r5c1: 7"),
        "r2c2: 7",
        "It needs 7, and r1c1, r1c2 and r2c1 can't be 7 (row 1 has 7, column 1 has 7)",
    ),
    ("rule limit", seen(1), "r1c1: 5", "The first must hide all the others"),
    ("rule limit", seen(5), "r1c3: 3", "they rise in order"),
    ("rule digits", clued(("arrow", "r1c1 r2c2 r3c4"), givens="r1c1: 7; r2c2: 3"), "r3c4: 4", "r1c1 = r2c2 + r3c4"),
    ("bivalue universal grave", grave, "r6c6: 6", "never has exactly one solution"),
]

ELIMINATIONS = [
    ("locked candidates", partial(sketch, places="5 in box 1: r1c12"), "r1c456789: 5", "also the 5 of row 1"),
    ("locked candidates", partial(sketch, places="5 in row 1: r1c12"), "r23c123: 5", "also the 5 of box 1"),
    ("locked candidates", partial(sketch, places="5 in row 1: r1c15", diagonal=True), "r5c5: 5", "r5c5 sees each"),
    ("law of leftovers", partial(sketch, "r1c4: 12", size=4, kind="jigsaw", regions=REGIONS), "r2c1: 34", "must match"),
    ("naked pair", partial(sketch, "r1c15: 12"), "r1c2346789: 12", "only the candidates 1 and 2"),
    ("naked triple", partial(sketch, "r1c1: 12; r1c5: 23; r1c9: 13"), "r1c234678: 123", "The three cells"),
    ("naked quad", partial(sketch, "r1c1459: 1234"), "r1c23678: 1234", "The four cells"),
    ("large naked subset", partial(sketch, "r1c12569: 1234A", size=12), "r1c3478ABC: 1234A", "1, 2, 3, 4 and A"),
    ("hidden pair", partial(sketch, places="12 in row 1: r1c15"), "r1c15: 3456789", "1 and 2 can only go in r1c1 and"),
    ("hidden triple", partial(sketch, places="123 in row 1: r1c159"), "r1c159: 456789", "The three digits"),
    ("hidden quad", partial(sketch, places="1234 in row 1: r1c1459"), "r1c1459: 56789", "The four digits"),
    ("large hidden subset", partial(sketch, places="12345 in row 1: r1c12569", size=12), "r1c12569: 6789ABC", "five"),
    (
        "X-Wing",
        partial(sketch, places=lines("15", "15")),
        "r2346789c15: 5",
        "In rows 1 and 5, 5 can only go in columns",
    ),
    (
        "X-Wing",
        partial(kenken, places="5 in column 1: r12c1; 5 in column 2: r12c2"),
        "r12c3456: 5",
        "In columns 1 and 2",
    ),
    ("swordfish", partial(sketch, places=lines("159", "159")), "r234678c159: 5", "columns 1, 5 and 9"),
    ("jellyfish", partial(sketch, places=lines("1459", "1259")), "r23678c1259: 5", "rows 1, 4, 5 and 9"),
    ("large fish", partial(sketch, places=lines("12457", "12569"), size=12), "r3689ABCc12569: 5", "rows 1, 2, 4, 5"),
    ("finned X-Wing", partial(sketch, places=lines("15", "15", fin="6")), "r23c5: 5", "the fin r1c6"),
    ("finned swordfish", partial(sketch, places=lines("159", "159", fin="6")), "r23c5: 5", "the fin r1c6"),
    ("finned jellyfish", partial(sketch, places=lines("1459", "1259", fin="46")), "r23c5: 5", "the fins r1c4 and r1c6"),
    ("skyscraper", partial(sketch, places="5 in row 1: r1c15; 5 in row 5: r5c16"), "r23c6 r46c5: 5", "r1c1 sees r5c1"),
    ("two-string kite", partial(sketch, places="5 in row 1: r1c27; 5 in column 1: r27c1"), "r7c7: 5", "r1c2 sees r2c1"),
    ("turbot fish", partial(sketch, places="5 in box 1: r1c1 r2c2; 5 in row 7: r7c27"), "r1c7: 5", "r7c2 sees r2c2"),
    ("empty rectangle", partial(sketch, places="5 in box 1: r1c23 r23c1; 5 in row 7: r7c17"), "r1c7: 5", "in box 1"),
    (
        "simple colouring",
        partial(sketch, places="5 in row 1: r1c15; 5 in column 5: r15c5; 5 in row 5: r5c25"),
        "r23c2 r46c1: 5",
        "either r1c1 and r5c5 are all 5, or r1c5 and r5c2 are",
    ),
    (
        "simple colouring",
        partial(sketch, places="5 in row 1: r1c15; 5 in column 5: r15c5; 5 in row 5: r5c25; 5 in column 2: r25c2"),
        "r1c1 r2c2 r5c5: 5",
        "But r1c1 sees r2c2",
    ),
    ("XY-Wing", partial(sketch, "r1c1: 12; r1c5: 13; r5c1: 23"), "r5c5: 3", "If it is 1, r1c5 is 3"),
    ("XYZ-Wing", partial(sketch, "r1c1: 123; r1c5: 13; r2c2: 23"), "r1c23: 3", "One of r1c1, r1c5 and r2c2"),
    ("W-Wing", partial(sketch, "r1c1 r5c5: 12", "1 in row 9: r9c15"), "r1c5 r5c1: 2", "only places for 1 in row 9"),
    (
        "WXYZ-Wing",
        partial(sketch, "r1c1: 12; r5c1: 23; r5c5: 134; r5c9: 34"),
        "r1c5: 1",
        "share 1, 3 and 4, with the 1 in r5c5. So r1c1 or r5c5 is 1",
    ),
    ("VWXYZ-Wing", partial(sketch, "r1c1: 12; r5c1: 23; r5c5: 145; r5c8: 34; r5c9: 45"), "r1c5: 1", "1, 3, 4 and 5"),
    ("unique rectangle", partial(sketch, RECTANGLE), "r4c2: 12", "Only r4c2 has another candidate"),
    (
        "unique rectangle",
        partial(sketch, "r1c12: 12; r4c12: 123"),
        "r4c3456789 r56c123: 3",
        "one of r4c1 and r4c2 is 3",
    ),
    ("unique rectangle", partial(sketch, "r1c12: 12; r4c1: 123; r4c2: 124; r4c9: 34"), "r4c345678: 34", "with r4c9"),
    ("unique rectangle", partial(sketch, "r1c12: 12", "1 in row 4: r4c12"), "r4c12: 2", "the 1 of row 4"),
    ("unique rectangle", partial(killer, "3+ r1c12", only=RECTANGLE), "r4c2: 12", "could swap"),
    ("unique loop", partial(sketch, "r1c12 r4c23 r7c3: 12; r7c1: 123"), "r7c1: 12", "r1c1, r1c2, r4c2, r4c3, r7c1"),
    (
        "hidden rectangle",
        partial(sketch, "r1c1: 12", "1 in row 4: r4c12; 1 in column 2: r14c2"),
        "r4c2: 2",
        "2 in r4c2 would put 1 in r1c2 and r4c1, and 2 in r1c1",
    ),
    (
        "X-Chain",
        partial(sketch, places="5 in row 1: r1c15; 5 in row 5: r5c59; 5 in row 9: r9c29"),
        "r23c2 r78c1: 5",
        "Then r5c5 is not 5, so the 5 of row 5 is in r5c9",
    ),
    (
        "XY-Chain",
        partial(sketch, "r1c1: 12; r1c5: 23; r5c5: 34; r5c9: 14"),
        "r1c9 r5c1: 1",
        "r5c5 is not 3, so it is 4",
    ),
    (
        "alternating chain",
        partial(sketch, "r1c1: 12; r9c5: 23; r9c9: 13", "2 in row 5: r5c15"),
        "r1c9 r9c1: 1",
        "So r1c1 or r9c9 is 1, and r1c9 and r9c1 can't be 1",
    ),
    ("grouped chain", partial(sketch, "r1c1 r6c6: 12", "2 in row 5: r5c145"), "r1c6 r6c1: 1", "is in r5c4 or r5c5"),
    ("almost locked sets", partial(sketch, "r1c1: 12; r1c2: 23; r5c1: 14; r5c2: 34"), "r2346789c2: 3", "must share"),
    (
        "almost locked chain",
        partial(sketch, "r1c1: 12; r1c2: 23; r5c1: 15; r5c5: 56; r9c5: 46; r9c6: 34"),
        "r1c6 r9c2: 3",
        "r9c5 and r9c6 must share 3 and 4, with the 3 in r9c6",
    ),
    ("forcing chains", partial(sketch, FORK), "r1c1: 4", "r5c5 is 1, 2 or 3. If r5c5 is 1"),
    ("forcing net", partial(sketch, FORK), "r1c1: 4", "Suppose r1c1 is 4"),
    ("case analysis", partial(sketch, "r1c1: 14; r1c234: 123"), "r1c1: 1", "Both cases fail"),
    ("allowed digits", ruled("candidates", "r1c1", [1, 2, 3, 4, 5, 6]), "r1c1: 789", "list in r1c1 allows only 1 to 6"),
    (
        "related cells",
        ruled("thermometer", "r1c12", only="r1c1: 35"),
        "r1c2: 123",
        "less than r1c2. r1c1 is at least 3",
    ),
    ("lonely digits", ruled("thermometer", "r1c12"), "r1c1: 9; r1c2: 1", "less than r1c2, so r1c1 can't be 9"),
    (
        "rising line",
        ruled("thermometer", "r1c1234", givens="r1c2: 6"),
        "r1c1: 789; r1c3: 123459; r1c4: 123457",
        "r1c1 < r1c2 < r1c3 < r1c4. r1c2 is 6, so r1c3 is 7 or 8",
    ),
    ("rising line", signs("r1c21", "r21c2"), "r1c1: 45; r1c2: 15; r2c2: 12", "make a chain: r1c1 < r1c2 < r2c2"),
    ("rising line", clued(("slow-thermometer", "r3c23 r4c4")), "r3c2: 9; r3c3 r4c4: 1", "r3c2 < r3c3 ≤ r4c4"),
    ("allowed digits", ruled("even", "r1c1 r5c5"), "r1c1 r5c5: 13579", "the same goes for r5c5, so none of them"),
    ("fork", signs("r1c21", "r1c23"), "r1c2: 12", "r1c2 is greater than r1c1 and r1c3, which share row 1"),
    ("lonely digits", clued(("whispers", "r1c123")), "r1c123: 5", "for its other pairs. Nothing goes with 5"),
    ("related cells", ruled("non-consecutive", givens="r1c1: 5"), "r1c2 r2c1: 46", "goes for r1c1 with r2c1"),
    ("related cells", ruled("non-consecutive", only="r1c1: 45"), "r1c2 r2c1: 45", "can't be equal. r1c1 is 4 or 5"),
    ("shared partner", clued(("whispers", "r1c123")), "r1c2: 46", "only 9 would be left for both r1c1 and r1c3"),
    ("rule blocking", ruled("non-consecutive", places="5 in row 1: r1c13"), "r1c2: 46", "Either way"),
    ("rule limit", seen(3), "r1c1: 45; r1c2: 5", "the nearest 2 are at most 3 and 4"),
    ("rule digits", seen(2, givens="r1c5: 5"), "r1c1: 123; r1c234: 4", "Too many skyscrapers would be seen"),
    ("rule digits", clued(("sandwich", "r1c123456789", 35)), "r1c19: 2345678; r1c2345678: 19", "9 in r1c1 and r1c9"),
    (
        "rule digits",
        clued(("x-sum", "r1c123456789", 6)),
        "r1c1: 1456789; r1c2: 356789; r1c3: 4; r1c456789: 2",
        "can only be 2+4 or 3+1+2",
    ),
    ("rule digits", clued(("between-line", "r1c1 r2c4 r3c7")), "r2c4: 19", "r2c4 must lie between r1c1 and r3c7, so"),
    ("rule candidates", clued(("renban", "r1c123"), only="r1c1: 12"), "r1c23: 56789", "can only be 1 to 3 or 2 to 4"),
    ("rule orders", seen(4, only="r1c1: 2"), "r1c2: 245; r1c3: 25; r1c4: 23; r1c5: 234", "only 21345, 23145, 23415 or"),
    (
        "facing clues",
        seen(4, ("skyscraper", "r1c54321", 2)),
        "r1c1: 345; r1c2: 145; r1c3: 125; r1c4: 1234; r1c5: 5",
        "and the 4",
    ),
    ("rule range", clued(("arrow", "r1c1234")), "r1c1: 12345; r1c234: 789", "is at least 1+2+3 = 6"),
    ("rule pointing", clued(("renban", "r1c12345")), "r1c6789: 5", "5 must then be in r1c1, r1c2"),
    ("unique sum", partial(kakuro, "7 r2c234"), "r2c234: 356789", "The 7 run across from r2c2 can only be 1+2+4"),
    ("cage combinations", partial(kakuro, "11 r2c234"), "r2c234: 9", "would overshoot with 9"),
    ("naked set", partial(kakuro, "20 r2c2345", only="r2c23: 12"), "r2c45: 12", "In the 20 run across from r2c2"),
    ("locked candidates", partial(suguru, "001 111 122"), "r2c12: 1", "r2c1 and r2c2 touch each of those"),
    ("naked set", ruled("cage", "r1c1 r4c4 r7c7", only="r1c1 r4c4: 12"), "r7c7: 12", "In the cage at r1c1, r1c1 and"),
    (
        "XY-Wing",
        ruled("anti-knight", only="r3c3: 12; r4c5: 13; r9c3: 23"),
        "r45c3 r89c5: 3",
        "If it is 1, r4c5 is 3 (r4c5 is a knight's move from r3c3).",
    ),
    (
        "forcing net",
        ruled("anti-knight", only="r3c3: 12; r4c5: 13; r4c9: 34; r3c9: 14"),
        "r3c3: 1",
        "r4c5 is not 1 (r4c5 is a knight's move from r3c3)",
    ),
    (
        "rule chain",
        ruled("thermometer", "r12c1", only="r1c1: 15; r2c1: 36; r1c5: 12; r2c5: 26"),
        "r3456789c5 r123c46: 2",
        "the thermometer at r1c1 (r1c1 must be less than r2c1) means that r2c1 is not 3",
    ),
    (
        "forcing net",
        ruled("thermometer", "r12c1", only="r1c1: 15; r2c1: 36; r2c5: 67; r2c6: 67"),
        "r1c1: 5",
        "the thermometer at r1c1 (r1c1 must be less than r2c1) means that r2c1 can't be 3",
    ),
    ("cage combinations", partial(kenken, "11+ r1c12"), "r1c12: 1234", "can only be 5+6"),
    ("cage combinations", partial(kenken, "3- r1c123"), "r1c123: 345", "can only be 6−2−1"),
    ("cage combinations", partial(kenken, "1/ r1c123"), "r1c123: 145", "can only be 6÷3÷2"),
    ("cage combinations", partial(kenken, "6? r1c12", size=4), "r1c12: 1", "can only be 2×3 or 2+4"),
    ("cage combinations", partial(killer, "29+ r1c1234567"), "r1c1234567: 79", "1+2+3+4+5+6+8"),
    (
        "cage combinations",
        partial(killer, "6+ r1c12", only="r1c1: 1356"),
        "r1c1: 36; r1c2: 2346789",
        "r1c1 can't be 2 or 4",
    ),
    ("cage arrangement", partial(kenken, "4+ r1c12 r2c1"), "r1c1: 13456; r1c2 r2c1: 23456", "as (2, 1, 1)"),
    ("cage pointing", partial(kenken, "20* r1c12"), "r1c3456: 45", "That puts 4 and 5 in row 1"),
    ("cage pointing", partial(killer, "8+ r1c123"), "r23c123: 1", "Each way puts 1 in box 1"),
    ("cage range", partial(killer, "8+ r1c123"), "r1c1: 789", "r1c2 and r1c3 give at least 1+1 = 2"),
    (
        "cage range",
        partial(kenken, "78+ r1c123456789 r2c1234", size=9, only="r1c23456789: 12345; r2c1234: 89"),
        "r1c1: 1",
        "fall short of 78",
    ),
    ("cage claiming", partial(kenken, "7+ r1c12", places="1 in row 1: r1c12"), "r1c12: 2345", "only 1+6 for the"),
    ("cage blocking", partial(kenken, "5+ r1c12", only="r1c6: 14"), "r1c12: 1456", "must leave a digit for r1c6"),
    ("cage blocking", partial(kenken, "5+ r1c12", "6+ r1c34"), "r1c12: 1456", "which is 1+5 or 2+4"),
    ("cage blocking", partial(kenken, "5+ r1c12", "6+ r1c34"), "r1c12: 1456", "shares row 1 with another cage"),
    (
        "cage blocking",
        partial(killer, "5+ r1c12", places="1 in column 3: r23c3"),
        "r1c12: 1456789",
        "the 1 of column 3",
    ),
    ("cage pair", partial(kenken, "5+ r1c12", "7+ r1c34"), "r1c56: 12", "1 and 2 are in their part of row 1"),
    ("innies", partial(killer, "28+ r1c1234567"), "r1c89: 1234567", "That leaves 17 for r1c8 and r1c9"),
    ("outies", partial(kenken, "10+ r1c1234", "14+ r12c56"), "r2c56: 3456", "The extra 3 comes from r2c5 and r2c6"),
    ("innie-outie difference", partial(kenken, "10+ r1c1234", "7+ r12c5"), "r1c6: 1234; r2c5: 3456", "r1c6 − r2c5 = 4"),
    ("parity", partial(kenken, "1- r1c12", "2- r1c34", "2/ r1c56"), "r1c56: 1356", "So the rest is even"),
    ("line sum", partial(kenken, "3/ r1c12", "4- r1c34", "1- r1c56"), "r1c56: 1", "5, 7, 9 or 11, but never 3"),
    (
        "line product",
        partial(kenken, "4- r1c12", "3/ r1c34", "1- r1c56"),
        "r1c56: 126",
        "To make 720, it can be 12 or 20",
    ),
    (
        "cage chain",
        partial(kenken, "7+ r12c1", only="r1c1: 12; r2c1: 56; r1c5: 13; r2c5: 35"),
        "r3456c5: 3",
        "the 7+ cage at r1c1 means that",
    ),
]


def steps(name, position):
    moves = [
        RatedDeduction(each, found, position)
        for each in TECHNIQUES
        if each.name == name
        for found in each.find(position)
    ]
    return [step_of(move, Words(position, ALPHABET, sources={1: ~position.live})) for move in moves]


def effects(found, field, expected):
    texts = [step.text for step in found if set(getattr(step, field)) == candidates(expected)]
    assert texts, [step.text for step in found]
    return " ".join(texts)


@pytest.mark.parametrize(("name", "build", "placed", "phrase"), PLACEMENTS)
def test_a_technique_places(name, build, placed, phrase):
    assert phrase in effects(steps(name, build()), "place", placed)


@pytest.mark.parametrize(("name", "build", "removed", "phrase"), ELIMINATIONS)
def test_a_technique_removes(name, build, removed, phrase):
    assert phrase in effects(steps(name, build()), "remove", removed)


@pytest.mark.parametrize(
    "build",
    [
        partial(sketch, RECTANGLE, diagonal=True),
        partial(sketch, "r1c14 r4c1: 12; r4c4: 123"),
        partial(killer, "9+ r12c1", only=RECTANGLE),
        partial(kenken, "2/ r1c23", only=RECTANGLE),
        partial(sketch, "r1c13 r2c1: 12; r2c3: 123", size=4, kind="jigsaw", regions=REGIONS),
        ruled("anti-knight", only=RECTANGLE),
        ruled("thermometer", "r1c12", only=RECTANGLE),
        ruled("cage", "r1c1 r2c4", only=RECTANGLE),
    ],
    ids=["diagonal", "four boxes", "killer cage", "kenken cage", "regions", "knight", "thermometer", "bare cage"],
)
def test_a_rectangle_is_not_deadly_if_some_rule_would_notice_the_swap(build):
    assert steps("unique rectangle", build()) == steps("hidden rectangle", build()) == []


@pytest.mark.parametrize(
    ("name", "build", "title", "lesson"),
    [
        ("rule range", clued(("arrow", "r1c1234")), "arrow", "The sums of the arrow are equal"),
        ("rising line", signs("r1c21", "r21c2"), "sign chain", "Follow the signs"),
        ("rule limit", seen(1), "skyscraper clue", "Beside a clue of 1"),
        ("cage combinations", partial(kakuro, "11 r2c234"), "run combinations", "make a run's clue"),
        (
            "last cell of a cage",
            clued(("xv", "r1c12", 10), givens="r1c1: 3"),
            "last cell of an X or V",
            "When an X or V",
        ),
        ("locked candidates", partial(suguru, "001 111 122"), "shared neighbour", "places in a region"),
        ("full house", partial(suguru, "011 211 222"), "full house", "When a region has"),
    ],
)
def test_a_step_is_named_and_taught_in_its_players_words(name, build, title, lesson):
    step = steps(name, build())[0]
    assert step.technique == title
    assert lesson in step.lesson


def test_every_technique_has_a_position_and_a_lesson():
    names = {each.name for each in TECHNIQUES}
    assert (
        {case[0] for case in PLACEMENTS + ELIMINATIONS}
        == names
        == set(GLOSSARY) - {"linked grids", "shared neighbour", "rising chain"}
    )
    assert all(GLOSSARY[name].endswith(".") and ". " not in GLOSSARY[name] for name in names)


def test_the_table_is_easiest_first_and_ends_with_the_trials():
    assert [each.rating for each in TECHNIQUES] == sorted(each.rating for each in TECHNIQUES)
    assert [each for each in TECHNIQUES if each.is_trial] == list(TECHNIQUES[-3:])
