"""One sentence that teaches each technique."""

import re

from gridlens.model import Problem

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
    "allowed digits": "When a rule allows a cell only some digits, the cell loses all the others.",
    "related cells": "When a rule ties two cells, a digit leaves one if it goes with no candidate of the other.",
    "rising line": "Where digits must rise along a line, each cell must leave room for those before and after it.",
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


def about(technique: str, problem: Problem) -> str:
    """One sentence that teaches a technique, without the boxes that this problem doesn't have."""
    sentence = GLOSSARY[technique]
    families = {house.family for house in problem.houses}
    if "region" in families:
        return re.sub(r"\bbox\b", "region", sentence.replace("boxes", "regions"))
    if "box" in families:
        return sentence
    return re.sub(r", (columns?) (or|and) box(?:es)?", r" \2 \1", sentence).replace("boxes or cages", "cages")
