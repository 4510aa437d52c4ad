"""Puzzles as JSON, in the shape of the lines that `--json` prints."""

import json
import re
from collections.abc import Iterator
from typing import Any, get_args

from gridlens.errors import ErrorCode, GridlensError
from gridlens.formats.symbols import excerpt
from gridlens.formats.unknown_rules import check_fields, unknown_rule
from gridlens.formats.values import TextPuzzle, TypedPuzzle, failure, invalid
from gridlens.model import KINDS, OPERATORS, Cage, Grid, Puzzle, checked_values
from gridlens.outcome import Doubt

SCHEMA = 1
_SYMBOL = re.compile("[A-Za-z]|[0-9]{1,2}")
_PUZZLE_FIELDS = frozenset(["kind", "size", "box", "regions", "diagonal", "givens", "cages", "entries", "alphabet"])
_FINDINGS = frozenset(
    ["solution", "doubts", "clashes", "corners", "mistakes", "unclear", "complete", "hint", "steps", "grade", "traces"]
) | {"lattice"}
"""What our own records add to a puzzle. Some name cells, but none is a rule."""


def puzzle_to_json(puzzle: Puzzle) -> dict[str, Any]:
    """The fields that define a puzzle, as plain lists and numbers. Those that don't apply are absent."""
    fields: dict[str, Any] = {"kind": puzzle.kind, "size": puzzle.size}
    if puzzle.box is not None:
        fields["box"] = list(puzzle.box)
    if puzzle.regions is not None:
        fields["regions"] = [list(row) for row in puzzle.regions]
    if puzzle.diagonal:
        fields["diagonal"] = True
    fields["givens"] = [list(row) for row in puzzle.givens]
    if puzzle.kind in ("killer", "kenken"):
        fields["cages"] = [
            {"cells": [list(cell) for cell in cage.cells], "op": cage.op, "target": cage.target}
            for cage in puzzle.cages
        ]
    return fields


def read_json(text: str, line: int) -> Iterator[TextPuzzle]:
    """The puzzles of a record, of a bare puzzle, or of an array of either, which starts on `line`."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"The JSON breaks off or is malformed at column {error.colno} ({error.msg}). Copy the whole record."
        yield failure(line + error.lineno - 1, message)
    except (ValueError, RecursionError):
        yield failure(line, "The JSON has too long a number or too deep a nesting. Give a line that --json printed.")
    else:
        for record in document if isinstance(document, list) else [document]:
            yield from _read_record(record, line)


def _read_record(record: object, line: int) -> Iterator[TextPuzzle]:
    try:
        listed = _puzzles_of(record)
    except GridlensError as error:
        yield failure(line, error.message, error.code)
        return
    for fields in listed:
        try:
            typed = read_puzzle(fields)
            yield TextPuzzle(line, typed.puzzle, typed.entries, alphabet=typed.alphabet, typed=typed)
        except GridlensError as error:
            yield failure(line, error.message, error.code)


def _puzzles_of(record: object) -> list[Any]:
    if not isinstance(record, dict) or not record.keys() & {"puzzles", "kind", "givens"}:
        raise invalid('The JSON has no "puzzles". Give a line that --json printed.')
    if (schema := _number(record.get("schema", SCHEMA), '"schema"')) != SCHEMA:
        raise GridlensError("unsupported", f"The record has schema {schema}, not {SCHEMA}. Upgrade gridlens.")
    if "puzzles" not in record:
        return [record]
    check_fields(record, ["puzzles"])
    if not record["puzzles"]:
        raise _recorded_error(record.get("error"))
    return _list(record["puzzles"], '"puzzles"')


def _recorded_error(error: object) -> GridlensError:
    """A record's own error is passed on, so that a pipe of commands ends as its first command did."""
    if isinstance(error, dict) and error.get("code") in get_args(ErrorCode) and isinstance(error.get("message"), str):
        return GridlensError(error["code"], f"The record holds an error. {error['message']}")
    return invalid("The record has no puzzles. Remove the line, or read its source again.")


def read_puzzle(value: object) -> TypedPuzzle:
    """One element of a record's `puzzles`, once parsed. Raises `GridlensError`."""
    fields = _object(value, "A puzzle", ("kind", "size", "givens"))
    check_fields(fields, _PUZZLE_FIELDS | _FINDINGS)
    if isinstance(fields["kind"], str) and fields["kind"] not in KINDS:
        raise GridlensError("unsupported", f"The kind {excerpt(fields['kind'])} is unknown. Use {', '.join(KINDS)}.")
    box, regions, entries = fields.get("box"), fields.get("regions"), fields.get("entries")
    if not isinstance(diagonal := fields.get("diagonal") or False, bool):
        raise invalid('"diagonal" must be true or false.')
    puzzle = Puzzle(
        kind=fields["kind"],
        size=_number(fields["size"], '"size"'),
        givens=_grid(fields["givens"], '"givens"'),
        box=None if box is None else _pair(box, '"box"'),
        regions=None if regions is None else _grid(regions, '"regions"'),
        diagonal=diagonal,
        cages=tuple(_cage(cage, number) for number, cage in enumerate(_list(fields.get("cages") or [], '"cages"'), 1)),
    )
    doubts = tuple(_doubt(doubt, puzzle.size) for doubt in _list(fields.get("doubts") or [], '"doubts"'))
    return TypedPuzzle(
        puzzle,
        entries=None if entries is None else checked_values(_grid(entries, '"entries"'), puzzle.size, "entries"),
        alphabet=None if fields.get("alphabet") is None else _alphabet(fields["alphabet"], puzzle.size),
        doubts=doubts,
        # A trusted reading lists its repairs as doubts too.
        unsure=fields.get("status") == "unsure" or (bool(doubts) and fields.get("status") != "solved"),
    )


def doubt_to_json(doubt: Doubt) -> dict[str, Any]:
    fields = {"cells": [[int(row), int(column)] for row, column in doubt.cells], "seen": doubt.seen, "used": doubt.used}
    return fields | {"confidence": round(float(doubt.confidence), 4)} | ({"about": doubt.about} if doubt.about else {})


def _doubt(value: object, size: int) -> Doubt:
    fields = _object(value, "A doubt", ("cells", "seen", "used", "confidence"))
    cells = tuple(_pair(cell, "A cell of a doubt") for cell in _list(fields["cells"], "The cells of a doubt"))
    seen, used, confidence = fields["seen"], fields["used"], fields["confidence"]
    if not cells or not all(0 <= at < size for cell in cells for at in cell):
        raise invalid(f"A doubt needs cells on the {size}×{size} board. Correct it, or delete it.")
    if not all(isinstance(text, str) and text.isprintable() for text in (seen, used)):
        raise invalid('A doubt\'s "seen" and "used" must be text in quotes.')
    if not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
        raise invalid('A doubt\'s "confidence" must be a number from 0 to 1.')
    return Doubt(cells, seen, used, confidence, "rule" if fields.get("about") == "rule" else None)


def _alphabet(value: object, size: int) -> tuple[str, ...]:
    symbols = _list(value, '"alphabet"')
    are_symbols = all(isinstance(symbol, str) and _SYMBOL.fullmatch(symbol) for symbol in symbols)
    if not are_symbols or not len(symbols) == len(set(symbols)) == size:
        raise invalid(f'"alphabet" must be {size} different symbols in quotes, each a letter or a number up to 99.')
    return tuple(symbols)


def _cage(value: object, number: int) -> Cage:
    fields = _object(value, f"Cage {number}", ("cells", "op", "target"))
    check_fields(fields, ["cells"])
    if fields.get("unique") is False:
        raise unknown_rule("unique", "field")
    if isinstance(fields["op"], str) and fields["op"] not in OPERATORS:
        message = f"Cage {number} has the unknown operator {excerpt(fields['op'])}. Use {' '.join(OPERATORS)}."
        raise GridlensError("unsupported", message)
    cells = _list(fields["cells"], f"The cells of cage {number}")
    return Cage(
        tuple(_pair(cell, f"A cell of cage {number}") for cell in cells),
        fields["op"],
        _number(fields["target"], f"The target of cage {number}"),
    )


def _object(value: object, name: str, keys: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise invalid(f"{name} must be an object with {', '.join(keys)}.")
    if missing := [key for key in keys if value.get(key) is None]:
        raise invalid(f'{name} has no "{missing[0]}". It needs {", ".join(keys)}.')
    return value


def _list(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise invalid(f"{name} must be a list.")
    return value


def _number(value: object, name: str) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise invalid(f"{name} must be a whole number with no quotes, not {excerpt(str(value))}.")
    return value


def _pair(value: object, name: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise invalid(f"{name} must be two numbers, for the row and the column.")
    return _number(value[0], name), _number(value[1], name)


def _grid(value: object, name: str) -> Grid:
    row_name, cell_name = f"Each row of {name}", f"Each cell of {name}"
    return tuple(tuple(_number(cell, cell_name) for cell in _list(row, row_name)) for row in _list(value, name))
