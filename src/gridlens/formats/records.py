"""Puzzles as JSON: our own records, and the simple objects that puzzle services give."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from typing import Any, get_args

from gridlens.errors import ErrorCode, GridlensError
from gridlens.formats.csv_table import PUZZLE_NAME, SOLUTION_NAME, clues_among, key_of
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.labels import with_fields
from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, FieldReader, TextPuzzle, TypedPuzzle, attempt, failure
from gridlens.formats.writing import EVERYTHING, Format
from gridlens.model import (
    KINDS,
    OPERATORS,
    Board,
    Cage,
    Cell,
    Grid,
    Puzzle,
    Rule,
    checked_values,
    make_rule,
    number_alphabet,
)
from gridlens.model.checks import invalid, plain_cells, whole_number
from gridlens.results import Digit, Doubt, Subject
from gridlens.results.doubts import ON_DIGITS
from gridlens.results.plain import doubt_json, puzzle_json
from gridlens.results.schema import SCHEMA

_KNOWN = frozenset(
    """kind size columns box regions diagonal givens cages rules entries alphabet marks status doubts solution clashes
    corners mistakes unclear complete hint steps grade traces verdict lattice tile text schema source error notes
    selected history figure preview stages success ok""".split()  # noqa: SIM905
)
"""The fields of a puzzle, what our records add to it, a player's state, and a service's word that all went well."""
_WRAPPERS = ("puzzle", "sudoku", "board", "grid", "game", "data", "result")
# Keys in single quotes or none are not JSON, but the error should say so.
_KEY = r"""(?:["'“][^"'”]*+(?:["'”]\s*+(?::|$)|$)|\w++\s*+:)"""
_START = re.compile(rf"""[\s,]*+(?:(?:\w++ *+= *+)?(?:\[\s*+)?\{{\s*+{_KEY}|["']\w++["']\s*+:\s*+\[)""")
"""A field without its record counts too, lest its grid be read without the rules beside it."""
_GOES_ON = re.compile(r"""\s*+(?:["'“\[\]{},:]|-?[\d.]{1,20}\s*+(?:[,\]}]|$)|true|false|null|$)""")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def read(lines: Lines, first: Line, read_field: FieldReader) -> Iterator[TextPuzzle]:
    """A record, a bare puzzle, or an array of either. The records of an indented array come one by one."""
    opening = first.raw.strip(" \t,")
    for following in islice(lines.ahead(1), 8 if opening and not opening.strip("[{ ") else 0):
        opening += following.raw
        if opening.strip("[{ \t"):
            break
    if not _START.match(opening):
        return
    if first.raw.strip() == "[":
        lines.take()
        return
    try:
        document = json.loads(_take_value(lines))
    except json.JSONDecodeError as error:
        message = f"The JSON breaks off or is malformed at column {error.colno} ({error.msg}). Copy the whole record."
        yield failure(first.number + error.lineno - 1, message)
    except (ValueError, RecursionError):
        yield failure(first.number, "The JSON has too long a number or too deep a nesting. Give a puzzle's record.")
    else:
        for record in document if isinstance(document, list) else [document]:
            listed = record.get("puzzles") if isinstance(record, dict) else None
            for each in listed if listed and isinstance(listed, list) else [record]:
                yield attempt(first.number, _read_in_record, each, record, read_field)


def _take_value(lines: Lines) -> str:
    """Up to the bracket that closes it. One that was cut short must not swallow the next."""
    texts: list[str] = []
    depth = length = 0
    last = ""
    for line in lines.ahead():
        is_next = line.raw.startswith('{"schema"') or (line.raw.startswith("{") and not last.endswith(("[", "},", ":")))
        if texts and (depth <= 0 or is_next or length > MAX_LINE_LENGTH or not _GOES_ON.match(line.raw)):
            break
        bare = _STRING.sub("", line.raw)
        depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        length, last = length + len(line.raw) + 1, line.raw.rstrip() or last
        # It may also close an array that opened on a line of its own.
        texts.append(last.removesuffix("]") if depth < 0 else line.raw)
        if depth <= 0:
            break
    lines.take(len(texts))
    return "\n".join(texts).strip(" \t\n,")


def _read_in_record(value: object, record: object, read_field: FieldReader) -> TypedPuzzle:
    outer = record if isinstance(record, dict) else {}
    if (schema := whole_number(_whole(outer.get("schema", SCHEMA)), "schema")) != SCHEMA:
        raise GridlensError("unsupported", f"The record has schema {schema}, not {SCHEMA}. Upgrade gridlens.")
    if value is not record:
        typed = _read_any(value if isinstance(value, dict) else {"puzzle": value}, read_field)
        others = {name: each for name, each in outer.items() if name not in ("puzzles", "source", "error", "notes")}
        return with_fields(replace(typed, unsure=typed.unsure or outer.get("status") == "unsure"), others)
    if "puzzles" not in outer:
        return _read_any(outer, read_field)
    # A record's own error is passed on, so that a pipe of commands ends as its first command did.
    error = outer.get("error")
    if isinstance(error, dict) and error.get("code") in get_args(ErrorCode) and isinstance(error.get("message"), str):
        raise GridlensError(error["code"], f"The record holds an error. {error['message']}")
    raise invalid("The record has no puzzles. Remove the line, or read its source again.")


def _read_any(fields: dict[str, Any], read_field: FieldReader) -> TypedPuzzle:
    """Other programs give just a grid or a line, under the names that a table's column may have."""
    while "givens" not in fields and (wrapper := next((n for n in _WRAPPERS if type(fields.get(n)) is dict), None)):
        fields = {name: each for name, each in fields.items() if name != wrapper} | fields[wrapper]
    if fields.keys() >= {"kind", "givens"}:
        return read_puzzle(fields)
    texts = [(name, _as_text(value)) for name, value in fields.items() if PUZZLE_NAME.fullmatch(key_of(name)) and value]
    if not texts:
        raise invalid('The JSON has no "puzzles", "givens", "board" or "puzzle". Give a record with one of them.')
    name, text = clues_among(texts)
    typed = read_field(text)
    others = {key: each for key, each in fields.items() if key != name and (key != "size" or type(each) is int)}
    further = read_puzzle(dict(puzzle_json(typed.puzzle)) | _kind_of(others) | others)
    return replace(
        typed,
        puzzle=further.puzzle,
        entries=further.entries or typed.entries,
        marks=further.marks or typed.marks,
        doubts=further.doubts + typed.doubts,
        unsure=further.unsure or typed.unsure,
        unexplained=further.unexplained + typed.unexplained,
    )


def _kind_of(fields: dict[str, Any]) -> dict[str, Any]:
    if fields.get("regions"):
        return {"kind": "killer" if fields.get("cages") else "jigsaw", "box": None}
    return {"kind": "killer"} if fields.get("cages") else {}


def _as_text(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        is_rows = all(isinstance(each, str) and len(each) > 2 for each in value)
        return ("\n" if is_rows else ",").join(str(each or 0) for each in value)
    return value if isinstance(value, str) else json.dumps(value)


def read_puzzle(value: object) -> TypedPuzzle:
    """One element of a record's `puzzles`, once parsed. Raises `GridlensError`."""
    fields = _object(value, "A puzzle", ("kind", "size", "givens"))
    if isinstance(fields["kind"], str) and fields["kind"] not in KINDS:
        raise GridlensError("unsupported", f"The kind {excerpt(fields['kind'])} is unknown. Use {', '.join(KINDS)}.")
    box, entries, rules = _whole(fields.get("box")), _whole(fields.get("entries")), fields.get("rules")
    if box is not None and not isinstance(box, tuple):
        raise invalid('"box" must be two numbers, for its rows and its columns.')
    if not isinstance(diagonal := fields.get("diagonal") or False, bool):
        raise invalid('"diagonal" must be true or false.')
    others = {
        name: each for name, each in fields.items() if name not in _KNOWN and not SOLUTION_NAME.fullmatch(key_of(name))
    }
    if not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
        others["rules"], rules = rules, []  # mere labels
    cages = _list(fields.get("cages") or [], '"cages"')
    puzzle = Puzzle(
        kind=fields["kind"],
        size=_whole(fields["size"]),
        columns=_whole(fields.get("columns")),
        givens=_whole(fields["givens"]),
        box=box,
        regions=_whole(fields.get("regions")),
        diagonal=diagonal,
        cages=tuple(_cage(cage, number) for number, cage in enumerate(cages, 1)),
        rules=tuple(map(_rule, rules)),
    )
    for cage in cages:
        further = {name: each for name, each in cage.items() if name not in ("cells", "op", "target")}
        others |= further | {"unique": further["unique"] is False} if "unique" in further else further
    alphabet = None if fields.get("alphabet") is None else _alphabet(fields["alphabet"], puzzle.board.digits)
    symbols = alphabet or number_alphabet(puzzle.board.digits)
    doubts = tuple(_doubt(doubt, puzzle, symbols) for doubt in _list(fields.get("doubts") or [], '"doubts"'))
    typed = TypedPuzzle(
        puzzle,
        entries=None if entries is None else checked_values(entries, puzzle.board, "entries"),
        marks=_marks(_whole(fields.get("marks")), puzzle.board),
        alphabet=alphabet,
        doubts=doubts,
        # A trusted reading lists its repairs as doubts too.
        unsure=fields.get("status") == "unsure" or (bool(doubts) and fields.get("status") != "solved"),
    )
    return with_fields(typed, others)


def _marks(rows: object, board: Board) -> Grid | None:
    """Other programs keep pencil marks under this name in forms of their own, which mustn't cost the puzzle."""
    shape = [board.columns] * board.rows
    if not isinstance(rows, tuple) or [isinstance(row, tuple) and len(row) for row in rows] != shape:
        return None
    cells = [cell for row in rows for cell in row]
    return rows if all(type(cell) is int and 0 <= cell < 2**board.digits for cell in cells) and any(cells) else None


def _doubt(value: object, puzzle: Puzzle, alphabet: tuple[str, ...]) -> Doubt:
    fields = _object(value, "A doubt", ("cells", "seen", "used", "confidence"))
    cells = plain_cells(fields["cells"], "A doubt")
    seen, used, confidence = fields["seen"], fields["used"], fields["confidence"]
    if not cells or not all(cell in puzzle.board or cell in puzzle.board.holes for cell in cells):
        raise invalid(f"A doubt needs cells on the {puzzle.board} board. Correct it, or delete it.")
    if not all(isinstance(text, str) and text.isprintable() for text in (seen, used)):
        raise invalid('A doubt\'s "seen" and "used" must be text in quotes.')
    if not isinstance(confidence, int | float) or not 0 <= confidence <= 1:
        raise invalid('A doubt\'s "confidence" must be a number from 0 to 1.')
    about = fields["about"] if fields.get("about") in get_args(Subject) else _subject_of(cells, seen, used, puzzle)
    if len(cells) > {"mark": 2, "block": 1}.get(about, len(cells)) or (about == "outside" and len(cells) < 2):
        raise invalid(f'A doubt about "{about}" has the wrong number of cells. Correct it, or delete it.')
    others = tuple(map(_other_reading, _list(fields.get("others") or [], '"others"')))
    # The text is what a person edits, and all that the first release stored.
    values = puzzle.board.values if about in ON_DIGITS else ()
    digits = {digit.text(alphabet): digit for at in values for digit in (Digit(at), Digit(at, is_entry=True))}
    return Doubt(cells, seen, used, confidence, about, others, digits.get(seen, Digit()), digits.get(used, Digit()))


def _other_reading(value: object) -> tuple[str, float]:
    text, confidence = itemgetter("text", "confidence")(_object(value, "Another reading", ("text", "confidence")))
    if not (
        isinstance(text, str) and text.isprintable() and isinstance(confidence, int | float) and 0 <= confidence <= 1
    ):
        raise invalid('Each of a doubt\'s "others" needs a text, and a confidence from 0 to 1. Delete them.')
    return text, confidence


def _subject_of(cells: tuple[Cell, ...], seen: str, used: str, puzzle: Puzzle) -> Subject:
    """For a record that doesn't say. A cage of one cell may hold a digit as well as its clue."""
    if len(cells) > 1:
        return "wall" if {seen, used} <= {"wall", "open"} else "clue"
    is_digit = puzzle.givens[cells[0][0]][cells[0][1]] or not used or "entry" in seen + used
    return "clue" if not is_digit and any(cage.cells == cells for cage in puzzle.cages) else "digit"


def _alphabet(value: object, size: int) -> tuple[str, ...]:
    symbols = _list(value, '"alphabet"')
    are_symbols = all(isinstance(symbol, str) and re.fullmatch("[A-Za-z]|[0-9]{1,2}", symbol) for symbol in symbols)
    if not are_symbols or not len(symbols) == len(set(symbols)) == size:
        raise invalid(f'"alphabet" must be {size} different symbols in quotes, each a letter or a number up to 99.')
    return tuple(symbols)


def _rule(fields: dict[str, Any]) -> Rule:
    return make_rule(fields.get("rule", ""), **{name: _whole(each) for name, each in fields.items() if name != "rule"})


def _cage(value: object, number: int) -> Cage:
    fields = _object(value, f"Cage {number}", ("cells", "op", "target"))
    if isinstance(fields["op"], str) and fields["op"] not in OPERATORS:
        message = f"Cage {number} has the unknown operator {excerpt(fields['op'])}. Use {' '.join(OPERATORS)}."
        raise GridlensError("unsupported", message)
    return Cage(_whole(fields["cells"]), fields["op"], _whole(fields["target"]))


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


def _whole(value: Any, depth: int = 3) -> Any:
    """Some programs write 5 as 5.0. The model names whatever else is wrong with a value."""
    if isinstance(value, list) and depth:
        return tuple(_whole(each, depth - 1) for each in value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write(export: Export) -> str:
    fields: dict[str, Any] = {**puzzle_json(export.puzzle), "entries": export.entries or export.puzzle.board.empty_grid}
    if export.marks:
        fields["marks"] = export.marks
    if export.alphabet:
        fields["alphabet"] = export.alphabet
    if export.status or export.solution or export.doubts:
        fields["status"] = export.status or ("solved" if export.solution else "unsure")
        fields["doubts"] = [doubt_json(doubt) for doubt in export.doubts]
    if export.solution:
        fields["solution"] = export.solution
    if export.grade:
        fields["grade"] = dict(zip(("score", "label"), export.grade, strict=True))
    if export.seed is not None:
        fields["seed"] = export.seed
    return json.dumps({"schema": SCHEMA, "error": None, "puzzles": [fields]}, separators=(",", ":"))


FORMAT = Format(
    "json",
    "JSON",
    EVERYTHING,
    write,
    (".json", ".jsonl"),
    "application/json",
    kinds_with_entries=KINDS,
    holds_marks=True,
    lists_solution=True,
)
