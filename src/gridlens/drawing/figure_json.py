"""A board without its digits, as JSON for the page."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from gridlens.drawing.figure import DigitStyle, rule_primitives
from gridlens.drawing.legend import shapes_of, stated_rules, symbols_of
from gridlens.drawing.pointers import margins_of
from gridlens.drawing.shape_words import said_of_cells
from gridlens.model import Problem
from gridlens.model.shapes import Marks
from gridlens.results.schema import FigureJson


def figure_json(problem: Problem, alphabet: Sequence[str] | None = None) -> FigureJson:
    """A primitive is a list: its type, then its fields."""
    board, symbols = problem.board, symbols_of(problem, alphabet)
    numbers = {cell: number for number, cell in enumerate(product(range(board.rows), range(board.columns)))}
    shapes = [(type(each).__name__.lower(), *each[:6]) for each in rule_primitives(problem, symbols)]  # less any halo
    holes, said = sorted(numbers[cell] for cell in board.holes), said_of_cells(problem, symbols)
    return {
        "board": {"rows": board.rows, "columns": board.columns, "digits": board.digits, "holes": holes},
        "margins": _plain(margins_of(problem)),
        "primitives": _plain(tuple(shapes)),
        "digits": {name: _plain(value) for name, value in DigitStyle.of(problem)._asdict().items()},
        "words": stated_rules(problem, symbols),
        "sentences": list(problem.sentences),
        "spoken": ["; ".join(said.get(cell, ())) for cell in numbers],
        "footed": sorted({numbers[each.cell] for each in shapes_of(problem, Marks)}),
        "distinct": [[numbers[cell] for cell in each.cells] for each in problem.constraints if each.is_distinct],
    }


def _plain(value: object) -> Any:
    if isinstance(value, complex):
        return _plain((value.real, value.imag))
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return round(value, 3) if isinstance(value, float) else value
