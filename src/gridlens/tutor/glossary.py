"""One sentence that teaches each technique. `{}` stands for what players call a rule, and "cage" for any sum."""

import re

from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.deduction import Topic

_NAKED = "If {0} cells of a row, column or box share only {0} candidates, its other cells lose those digits."
_HIDDEN = "If {0} digits have only the same {0} places in a row, column or box, those cells hold no others."
_FISH = (
    "If a digit's places in {0} rows lie in just {0} columns, it leaves the rest of those columns, "
    "and likewise with rows and columns exchanged."
)
_FINNED = (
    "If a digit's places in {0} rows lie in just {0} columns but for a few, the fins, it leaves the other cells of "
    "those columns that see every fin, and likewise with rows and columns exchanged."
)
_TWO_LINKS = (
    "If a digit has two places in each of {}, and one place of each sees the other, "
    "then one of the two far ends holds the digit, and no cell that sees both can."
)
_WING = (
    "If {0} cells have {0} digits between them and only one of those could appear twice, that one must appear, "
    "so it leaves the cells that see all its places among them."
)
_CHAIN = "Follow a chain of 'if not this, then that' in which {}: one of the two ends is true."
_SWAP = "must not come down to the same two digits, which could swap and give the puzzle a second solution."

GLOSSARY = {
    "single-cell cage": "A cage of one cell simply holds its clue.",
    "full house": "When a row, column or box has one empty cell left, that cell takes the missing digit.",
    "last cell of a cage": "When a cage has one empty cell left, its clue says what that cell must be.",
    "hidden single": "When a digit has only one place left in a row, column or box, it goes there.",
    "naked single": "When every digit but one is ruled out of a cell, the cell takes that one.",
    "linked grids": "A box that two grids share has each digit once, so what either grid rules out there binds both.",
    "shared neighbour": "If a cell touches all of a digit's places in a region, it can't hold that digit.",
    "allowed digits": "Only some digits suit the {}, and all the others are ruled out.",
    "lonely digits": "A digit is ruled out if the {} allows it no partner at all.",
    "related cells": "Where the {} ties two cells, a digit leaves one if it goes with no candidate of the other.",
    "shared partner": "A digit is ruled out if the {} would need the same partner for it in cells that see each other.",
    "rule blocking": "A digit is ruled out if, by the {}, it would leave a row, column or box no place for another.",
    "rising line": "Digits must rise along the {}, so each cell must leave room for those before and after it.",
    "rising chain": "Follow the {}s that lead on from each other: each cell must leave room for those on either side.",
    "lowest digit": "The lowest digit can't go in a cell that must be greater than another, which may leave one place.",
    "highest digit": "The highest digit can't go in a cell that must be less than another, which may leave one place.",
    "fork": "A cell that is greater, or less, than several cells of one line must leave room for all their digits.",
    "rule limit": "The {} rules some digits out, whatever else is on the board.",
    "rule range": "The sums of the {} are equal, so compare the least that one can be with the most that another can.",
    "rule digits": "Ask what the {} leaves for its empty cells, given the digits that it already has.",
    "rule single": "If the {} can't do without a digit, and only one of its cells can take it, it goes there.",
    "rule candidates": "A digit leaves a cell if the {} could not then be met with the candidates of its other cells.",
    "rule orders": "List the few ways that are left to meet the {}: a digit that none has in a cell leaves it.",
    "rule pointing": "If the {} can't do without a digit, that digit leaves the cells that see all its places there.",
    "facing clues": "List the orders of a line that suit the clues at both its ends, and keep only their digits.",
    "crossing": "A cell's digit is in a combination of both its runs, and often they have only one in common.",
    "unique sum": "Some sums can be made in only one way, as 3 in two cells is 1+2, so those cells hold those digits.",
    "needed digit": "If every combination of a cage has a digit, and only one of its cells can take it, it goes there.",
    "run totals": "If runs across and runs down cover the same cells but one, their totals differ by its digit.",
    "cage single": "List the ways to make a cage's clue: if they all put the same digit in a cell, it goes there.",
    "cage combinations": "List the sets of digits that make a cage's clue: a digit in none of them leaves the cage.",
    "cage arrangement": "A digit leaves a cell of a cage if the cage's other cells could not then make the clue.",
    "cage pointing": "If every way to fill a cage puts a digit in one row, column or box, it leaves the rest of it.",
    "cage range": "Give a cage's other cells their least or their most, and see what that allows in the last one.",
    "cage claiming": "If a row, column or box has a digit only inside one cage, the cage must include it.",
    "cage blocking": (
        "A cage can't be filled in a way that leaves a cell, another cage or a digit nearby with no option at all."
    ),
    "cage pair": "Two cages in a line may be sure to hold a digit between them, which leaves the rest of the line.",
    "cage chain": _CHAIN.format("a digit in a cage also rules out whatever the cage's clue then forbids"),
    "rule chain": _CHAIN.format("a digit also rules out whatever the puzzle's other rules then forbid"),
    "innies": "Whole rows, columns and boxes have a known sum: take away their cages to get the sum of the cells left.",
    "outies": "If some cages cover whole rows, columns or boxes, their excess is the sum of the cells that stick out.",
    "innie-outie difference": (
        "If cages nearly match whole rows, columns or boxes, the two totals give the difference between the cells "
        "that they miss and the cells that stick out."
    ),
    "line sum": "A row, column or box has a known sum, so what its other cages can give limits what one cage must.",
    "line product": "A row or column has a known product, so its cages must share out exactly its factors.",
    "parity": "A line's sum is known, so if all its other cages are surely odd or even, the last one's sum is too.",
    "locked candidates": (
        "If all of a digit's places in one row, column or box are seen by another cell, that cell can't hold the digit."
    ),
    "law of leftovers": (
        "Whole lines hold the same digits as that many regions, so the cells that only the lines have "
        "match the cells that only the regions have."
    ),
    "naked pair": _NAKED.format("two"),
    "naked triple": _NAKED.format("three"),
    "naked quad": _NAKED.format("four"),
    "large naked subset": "If some cells of a row, column or box have only as many candidates, the rest lose those.",
    "naked set": "If some cells of a group with no repeats share only as many candidates, the rest lose those.",
    "hidden pair": _HIDDEN.format("two"),
    "hidden triple": _HIDDEN.format("three"),
    "hidden quad": _HIDDEN.format("four"),
    "large hidden subset": "If some digits have only as many places in a row, column or box, those hold no others.",
    "X-Wing": _FISH.format("two"),
    "swordfish": _FISH.format("three"),
    "jellyfish": _FISH.format("four"),
    "large fish": "If a digit's places in some rows lie in only as many columns, it leaves the rest of those columns.",
    "finned X-Wing": _FINNED.format("two"),
    "finned swordfish": _FINNED.format("three"),
    "finned jellyfish": _FINNED.format("four"),
    "skyscraper": _TWO_LINKS.format("two parallel lines"),
    "two-string kite": _TWO_LINKS.format("a row and a column"),
    "turbot fish": _TWO_LINKS.format("a box and another row, column or box"),
    "empty rectangle": (
        "If a digit's places in a box lie along one row and one column, and a line with two places for it crosses "
        "one of those, then the digit is along the other or at that line's far end."
    ),
    "simple colouring": (
        "Where a digit has two places in a row, column or box, give them opposite colours and carry on: "
        "one colour is all true and the other all false."
    ),
    "XY-Wing": (
        "If each of a cell's two candidates would force the same digit into a cell that it sees, "
        "that digit leaves every cell that sees both of those."
    ),
    "XYZ-Wing": (
        "If a cell with three candidates either holds a digit or forces it into one of two cells that it sees, "
        "the digit leaves every cell that sees all three."
    ),
    "W-Wing": (
        "If two cells with the same two candidates can't both take one of them, "
        "the other digit leaves every cell that sees both."
    ),
    "WXYZ-Wing": _WING.format("four"),
    "VWXYZ-Wing": _WING.format("five"),
    "unique rectangle": f"The four corners of a rectangle within two boxes or cages {_SWAP}",
    "unique loop": f"A loop of cells that has two in each of its rows, columns and boxes {_SWAP}",
    "hidden rectangle": f"Where a digit is tied to the sides of a rectangle, remember that the corners {_SWAP}",
    "bivalue universal grave": (
        "A grid where every cell has two candidates and every digit two places can't have just one solution, "
        "so a candidate that breaks that pattern is true."
    ),
    "X-Chain": "Follow one digit from 'not here' to 'so there', line by line: one of the chain's two ends holds it.",
    "XY-Chain": "Follow cells with two candidates, each forcing the next: one of the chain's two ends holds the digit.",
    "alternating chain": (
        "Follow 'if not this, then that' through cells with two candidates and digits with two places: "
        "one of the two ends is true, so whatever both rule out is false."
    ),
    "grouped chain": _CHAIN.format("a digit's places where a line meets a box count as one"),
    "almost locked sets": (
        "Cells that have one more candidate than their number can do without only one digit, "
        "so if they lose one, they hold all the others."
    ),
    "almost locked chain": (
        "Follow a chain through sets of cells with one candidate to spare, each of which holds all its other digits "
        "once it loses one: one of the two ends is true."
    ),
    "forcing chains": (
        "Try each digit of a cell, or each place of a digit, and follow it: whatever every case rules out is false."
    ),
    "forcing net": "Suppose a digit and fill in all that follows: if that breaks a rule, the digit is wrong.",
    "case analysis": "Suppose a digit and try each way to go on from it: if all of them break a rule, it is wrong.",
}


_TITLES = {
    **dict.fromkeys(("allowed digits", "lonely digits", "related cells", "shared partner", "rising line"), "{}"),
    **dict.fromkeys(("rule limit", "rule single", "rule range", "rule digits", "rule candidates", "rule orders"), "{}"),
    "rising chain": "{} chain",
    "fork": "{} fork",
    "rule pointing": "{} pointing",
    "rule blocking": "{} blocking",
}
"""The techniques that take their name from a rule."""
_WITHOUT_ROWS = {
    "in one row, column or box, it leaves the rest of it": "in sight of a cell, that cell can't hold it",
    "a box and another row, column or box": "two boxes",
    "row, column or box": "box",
    "line by line": "box by box",
}


def topic(technique: str, board: Bitboard, term: str = "") -> Topic:
    """In the board's own words, and without the houses that it doesn't have."""
    return board.recall(("topic", technique, term), lambda: _topic(technique, board, term))


def _topic(technique: str, board: Bitboard, term: str) -> Topic:
    title, lesson = technique, _with_houses(GLOSSARY[technique], board)
    if technique in _TITLES:
        return Topic(_TITLES[technique].format(term) if term else technique, lesson.format(term or "rule"))
    if technique == "skyscraper" and any(technique in each.constraint.term for each in board.conditions):
        title = "sashimi X-Wing"  # Its other name, since the puzzle has real ones.
    noun = term or board.cage_term
    return Topic(*(_with_noun(text, noun) for text in (title, lesson)))


def _with_noun(text: str, noun: str) -> str:
    if " or " in noun:
        text = text.replace("cages", "sums")
    return re.sub(r"\b([Aa]) (?=[aeioX])", r"\1n ", text.replace("cage", noun)) if noun != "cage" else text


def _with_houses(sentence: str, board: Bitboard) -> str:
    families = {house.family for house in board.house_constraints}
    for words, plainer in _WITHOUT_ROWS.items() if "row" not in families else ():
        sentence = sentence.replace(words, plainer)
    if "region" in families or not families:
        noun = "region" if families else "cage"
        return re.sub(r"\bbox\b", noun, sentence.replace("boxes", f"{noun}s"))
    if "box" in families:
        return sentence
    return re.sub(r", (columns?) (or|and) box(?:es)?", r" \2 \1", sentence).replace("boxes or cages", "cages")
