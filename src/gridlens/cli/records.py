"""The JSON of solved 9×9 Sudoku, many at a time: one real record is the template for all."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gridlens.cli.reports import json_line
from gridlens.formats.one_line import plain_puzzle
from gridlens.formats.symbols import CELLS
from gridlens.results import Answer, Result, bare_finding, shared_fields


class _Template(NamedTuple):
    head: str
    """What stands before `line` and `ms`."""
    tail: bytes
    givens: list[int]
    """Where in the tail each cell's digit stands."""
    solution: list[int]


def solved_records(source: str, lines: Sequence[int], ms: float, givens: str, solutions: str) -> list[str]:
    """A record for each of `lines`. `givens` and `solutions` have 81 characters for each."""
    template = _template(source)
    head, width, tails = template.head, len(template.tail), bytearray(template.tail * len(lines))
    for places, cells in (template.givens, givens.replace(".", "0")), (template.solution, solutions):
        digits = bytearray(cells, "ascii")
        for cell, place in enumerate(places):
            tails[place::width] = digits[cell::CELLS]  # this cell of every record
    text, time = tails.decode(), str(round(ms, 2))
    starts = range(0, len(text), width)
    return [f'{head}"line":{line},"ms":{time}{text[at : at + width]}' for line, at in zip(lines, starts, strict=True)]


@lru_cache(maxsize=1)
def _template(source: str) -> _Template:
    blank = bare_finding(plain_puzzle("." * CELLS))
    answer = Answer(**shared_fields(blank), solution=blank.entries)
    head, tail = json_line(Result(source=source, line=0, puzzles=(answer,))).split('"line":0,"ms":0.0')

    def places(name: str) -> list[int]:
        return [at for at in range(tail.index(f'"{name}"'), len(tail)) if tail[at] == "0"][:CELLS]

    return _Template(head, tail.encode(), places("givens"), places("solution"))
