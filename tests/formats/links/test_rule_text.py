import pytest

from gridlens.formats.links.rule_text import unknown_in_rules


@pytest.mark.parametrize(
    "rules",
    [
        "Normal sudoku rules apply.",
        "Standard Killer Sudoku rules apply!",
        "Classic sudoku. Have fun, and thanks to Kim for testing :)",
        "Place the digits 1-9 in each row, column and 3x3 box exactly once.",
        "Fill the grid with the numbers from 1 to 9 so that no digit repeats in any row, column, or box.",
        "Every row, column and region contains the digits 1 to 9 without repetition.",
        "- Digits in a cage don't repeat and sum to the small clue in its top-left corner (if given).",
        "In cages, digits must sum to the total shown. Digits cannot repeat within a cage.",
        "Digits may not repeat along the two marked diagonals.",
        "Digits can't repeat in a row, column, box, cage or diagonal.",
        "Es gelten die normalen Sudoku-Regeln. Viel Spaß!",
    ],
)
def test_the_rules_that_we_know_pass(rules):
    assert unknown_in_rules(rules, 9, diagonals=True, cages=True) == []


@pytest.mark.parametrize(
    "rule",
    [
        "Anti-knight",
        "Adjacent digits differ by at least 2",
        "Normal sudoku rules do not apply",
        "Digits may repeat in cages",
        "Digits can repeat in cages and do not repeat in rows",
        "Digits in cages do not sum to the clue",
        "The cages show the product of their digits",
        "Each cage sums to one more than its clue",
        "All cages have the same sum",
        "Use the digits 0-8",
        "The shaded cells contain the digits 1 to 9",
        "The corner cells contain different digits",
        "The digits in the top row sum to 9",
        "Digits do not repeat along the diagonals",
        "r1c1 > r2c2",
        "Benachbarte Ziffern haben nicht den Abstand eins",
        "隣り合うマスの差は2以上",
    ],
)
def test_any_other_rule_is_named(rule):
    (name,) = unknown_in_rules(f"Normal sudoku rules apply. {rule}.", 9, diagonals=False, cages=True)
    assert rule.lower() in name.lower()
