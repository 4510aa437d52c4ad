"""Fuzz the link readers with atheris.

    python -m fuzz.links -max_total_time=60 [other libFuzzer options]

An input's first byte picks a form. The rest is packed as that form packs it, so that changes reach the readers behind
the compression. Reading must never raise, and a puzzle that was read must survive each link format that takes it.
"""

import json
import sys
import tempfile
import zlib
from base64 import b32hexencode, urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["gridlens.formats"], exclude=["gridlens.formats.links.lz_string"]):
    from gridlens import GridlensError, Puzzle, generate
    from gridlens.formats import read_puzzles
    from gridlens.formats.links.lz_string import compress, decompress
    from gridlens.formats.table import FORMATS
    from gridlens.formats.values import Export
    from gridlens.model import Rule, make_rule
    from gridlens.results.plain import puzzle_json

_LINK_FORMATS = [each for each in FORMATS.values() if each.is_link]
_FORMS: list[Callable[[str], str]] = [
    lambda text: text,
    lambda text: f"f-puzzles.com/?load={compress(text)}",
    lambda text: f"sudokupad.app/scl{compress(text)}",
    lambda text: f"SCv7_32_{b32hexencode(zlib.compress(text.encode())).decode().rstrip('=')}",
    lambda text: f"#p1={urlsafe_b64encode(zlib.compress(text.encode())).decode()}",
]
_DRAWING = (
    "{metadata:{rules:'Digits can\\'t repeat.'},ce:[[{v:1},],[,]],re:[[[0,0],[0,1]],[[1,0],[1,1]]],"
    "l:[{c:#0,wp:[[0,0],[2,2]]},{wp:[[0,2],[2,0]]}],ca:[{v:'title: A'},{unique:t,sum:3,ce:[[0,0],[1,0]],v:3}]}"
)
_COACH = {
    "gridSize": 2,
    "givenDigits": "1000",
    "userDigits": "0200",
    "regions": [0, 0, 1, 1],
    "givenConstraints": [
        {"type": "cage", "segments": [{"cells": [0, 2], "parameters": {"sum": 3}}]},
        {"type": "renban", "segments": [{"cells": [0, 1]}, {"cells": [0, 2]}]},
        {"type": "ratio", "segments": [{"cells": [0, 1]}], "settings": {"negativeConstraint": True}},
        {"type": "littleKiller", "segments": [{"cells": [[2, -1]], "parameters": {"positive": True, "value": 3}}]},
        {"type": "sandwich", "segments": [{"parameters": {"side": "top", "index": 1, "value": 0}}]},
    ],
}
_ODD_VALUES: list[object] = [None, True, -1, 0, 17, 1e999, 10**30, "", "R9C9", "rules: x", [], [[]], {}, {"a": 1}]


def check(data: bytes) -> None:
    if len(data) < 3:
        return
    text = _with_odd_value(data[3:].decode(errors="replace"), data[1], data[2])
    link = _FORMS[data[0] % len(_FORMS)](text)
    found = next(read_puzzles([link]))
    if found.puzzle is None:
        return
    for target in _LINK_FORMATS:
        with suppress(GridlensError):
            again = next(read_puzzles([target.text_of(Export(found.puzzle)) or ""])).puzzle
            assert again and _rules_of(again) == _rules_of(found.puzzle), target.title


def _with_odd_value(text: str, place: int, choice: int) -> str:
    """JSON with one value replaced, since changed bytes seldom leave it well formed."""
    with suppress(ValueError, RecursionError):
        slots: list[tuple[Any, Any]] = [([json.loads(text)], 0)]
        for holder, key in slots:
            if isinstance(inner := holder[key], dict | list):
                slots += [(inner, each) for each in (inner if isinstance(inner, dict) else range(len(inner)))]
        if 0 < place < len(slots):
            holder, key = slots[place]
            holder[key] = _ODD_VALUES[choice % len(_ODD_VALUES)]
            return json.dumps(slots[0][0][0])
    return text


def _rules_of(puzzle: Puzzle) -> object:
    """Without those that may be regrouped, or are dropped since they say nothing."""
    houses = {frozenset(house.cells) for house in puzzle.houses}
    regrouped = ("cage", "candidates", "odd", "even", "minimum", "maximum", "extra-region", "windoku")
    further = {
        rule for rule in puzzle.rules if rule.name not in regrouped and len(set(getattr(rule, "cells", ()))) != 1
    }
    return puzzle.givens, houses, {(frozenset(cage.cells), cage.target) for cage in puzzle.cages}, further


def _seeds() -> list[tuple[int, str]]:
    rules: tuple[Rule, ...]
    rules = make_rule("windoku"), make_rule("thermometer", cells=[(0, 0), (0, 1)]), make_rule("anti-knight")
    rules += make_rule("lockout", cells=[(1, 1), (2, 2), (3, 3)]), make_rule("greater-than", cells=[(0, 0), (1, 0)])
    rules += make_rule("x-sum", cells=[(0, at) for at in range(4)], value=5), make_rule("odd", cells=[(2, 1)])
    small = replace(generate("killer", size=4, seed=1).puzzle, rules=rules)
    payload = (FORMATS["fpuzzles"].text_of(Export(small)) or "").partition("=")[2]
    seeds = [(1, decompress(payload)), (2, _DRAWING), (3, json.dumps(_COACH)), (4, json.dumps(puzzle_json(small)))]
    seeds += [(0, f"sudokupad.app/scf{'o' * 13}1K*xtA**B*aC"), (0, f"sudoku.coach/en/solver/{'0' * 81}")]
    seeds += [(0, f"sudokuwiki.org/jigsaw.aspx?bd={'03' + '00' * 80}&jigmap={'123456789' * 9}")]
    for kind in ("sudoku", "jigsaw", "killer"):
        export = Export(generate(kind, difficulty="easy", seed=1).puzzle)
        for target in _LINK_FORMATS:
            with suppress(GridlensError):
                seeds.append((0, target.text_of(export) or ""))
    return seeds


def main() -> None:
    with tempfile.TemporaryDirectory() as corpus:
        for number, (form, text) in enumerate(_seeds()):
            Path(corpus, str(number)).write_bytes(bytes([form, 0, 0]) + text.encode())
        atheris.Setup([*sys.argv, "-timeout=2", corpus], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
