"""SudokuPad: an f-puzzles payload, its own description of a drawing (scl), or packed digits with flags (scf)."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from gridlens.formats.labels import is_on
from gridlens.formats.links import fpuzzles
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.draft import Draft
from gridlens.formats.links.lz_string import decompress
from gridlens.formats.links.payloads import (
    as_text,
    only_an_id,
    plain_digits,
    unknown_rules,
    unpacked_digits,
    whole_number,
)
from gridlens.formats.links.sketches import Sketch
from gridlens.formats.symbols import CELLS, SIZE, excerpt
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.model import Cell, all_cells, cell_name
from gridlens.model.board import moved, step_between

_FORM = re.compile("(fpuz(?:zles)?|scl|ctc|scf)(.*)", re.DOTALL)
_LONGEST_ID = 20
"""After a prefix. No board packs into fewer characters."""
_LAYERS = {"arrows": "drawn arrows", "overlays": "shapes over the board", "underlays": "shapes under the board"}
_FIELDS = {
    *("cells", "regions", "cages", "lines", "metadata", "metaData", "rules", "diagonal+", "diagonal-", "solution"),
    *("settings", "videos", *_LAYERS),
}
_MARKS = ("centremarks", "pencilMarks", "candidates")
_INVISIBLE = re.compile("|none|transparent|#[0-9a-f]{6}00|#[0-9a-f]{3}0", re.IGNORECASE)
_FLAGS = {"x": "diagonal", "w": "windoku"}
_NEGATIVES = ("non-consecutive", "negative-ratio", "negative-xv", "negative-difference")
_TITLE_OR_AUTHOR = re.compile(r"[ta](?:[^*]|\*\*)*+\*?")
# scl abbreviates JSON: short and bare keys, single quotes, `t` and `f`, bare colours, and empty slots.
_KEYS = (
    {"a": "arrows", "ca": "cages", "ce": "cells", "l": "lines", "o": "overlays", "re": "regions", "u": "underlays"}
    | {"c": "color", "c1": "borderColor", "c2": "backgroundColor", "te": "text", "v": "value", "wp": "wayPoints"}
    | {"t": "title", "vd": "videos"}
)
# A closing quote is optional, or each quote of an endless string would be scanned to the end again.
_TOKEN = re.compile(
    r"""(?P<json>"(?:[^"\\]|\\.)*+"?)|'(?P<quoted>(?:[^'\\]|\\.)*+)'?|(?P<word>[#\w.+-]++)(?P<key>(?=:))?"""
    r"|(?P<slot>(?<=,)(?=[,\]])|(?<=\[)(?=,))",
    re.DOTALL,
)


def read(address: Address) -> TypedPuzzle:
    match = _FORM.match(address.code)
    if match and match[1] == "scf":
        return _read_packed_digits(match[2])
    if not match or len(match[2]) <= _LONGEST_ID:
        raise only_an_id("SudokuPad", "Ask for its long link, which starts with fpuzzles or scl, or take a screenshot.")
    if match[1].startswith("fpuz"):
        return fpuzzles.read_payload(match[2], all_marks_are_given=True)
    return _read_drawing(json.loads(_TOKEN.sub(_as_json, decompress(match[2])), object_hook=_spelt_out, strict=False))


def _read_packed_digits(code: str) -> TypedPuzzle:
    """The flags follow the last cell, with or without a `*` before them."""
    digits, end = "", 0
    while len(digits) < CELLS and code[end : end + 1].isalnum():
        digits += unpacked_digits(code[end])
        end += 1
    flags = first_word(_TITLE_OR_AUTHOR.sub("", code[end:])).replace("*", "")
    named, unknown = [_FLAGS[flag] for flag in flags if flag in _FLAGS], set(flags) - _FLAGS.keys()
    return Draft(SIZE, plain_digits(digits), named=named, unknown=[f"the flag {f!r}" for f in sorted(unknown)]).finish()


def _as_json(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        escaped = re.sub(r'\\.|"', lambda each: {"\\'": "'", '"': '\\"'}.get(each[0], each[0]), token["quoted"])
        return f'"{escaped}"'
    if token["key"] is not None or re.fullmatch("#[0F]|[0-9a-fA-F]{6}", token[0]):
        return f'"{token[0]}"'
    return {"": "{}", "t": "true", "f": "false"}.get(token[0], token[0])


def _spelt_out(fields: dict[str, Any]) -> dict[str, Any]:
    return {_KEYS.get(key, key): value for key, value in fields.items() if value is not None}


def _read_drawing(fields: dict[str, Any]) -> TypedPuzzle:
    size, cells = len(fields["cells"]), [cell for row in fields["cells"] for cell in row]
    if any(len(row) != size for row in fields["cells"]):
        raise unknown_rules(["a board that is not square"])
    draft = Draft(size, list(map(_given, cells)))
    draft.rule_text, draft.solution = as_text(fields.get("rules")), fields.get("solution")
    draft.rising, draft.falling = bool(fields.get("diagonal+")), bool(fields.get("diagonal-"))
    draft.add_unknown(fields, _FIELDS)
    draft.add_metadata({**fields.get("metadata", {}), **fields.get("metaData", {})})
    for at, cell in enumerate(cells):
        draft.add_marks(at, *map(cell.get, _MARKS))
        draft.add_unknown(cell, ["value", "given", "highlight", *_MARKS])
    owners = {cell: number for number, region in enumerate(fields.get("regions", ())) for cell in _cells_of(region)}
    draft.regions = [owners.get(cell) for cell in all_cells(size)]
    draft.unknown += ["regions that overlap"] * (sum(map(len, fields.get("regions", ()))) > len(owners))
    # Such links keep their outside clues in a frame of further cells.
    draft.unknown += ["cells that are in no box or region"] * (0 < len(owners) < size**2)
    _add_lines(draft, fields.get("lines", []))
    draft.drawings += (words for key, words in _LAYERS.items() if any(map(_is_visible, fields.get(key, ()))))
    for cage in fields.get("cages", ()):
        _add_cage(draft, cage)
    if any(words in draft.drawings for words in _LAYERS.values()):  # they may be the marks that lift it
        draft.unknown += (f"drawn marks beside the {name} rule" for name in draft.named if name in _NEGATIVES)
    return draft.finish()


def _given(cell: Mapping[str, object]) -> int:
    if (text := as_text(cell.get("value"))) and not whole_number(text):
        raise unknown_rules([f"the symbol {excerpt(text)} in a cell"])
    return whole_number(text) or 0


def _is_visible(shape: object) -> bool:
    """Penpa's converter marks the board's place with a transparent rectangle."""
    if not isinstance(shape, dict) or as_text(shape.get("text")):
        return is_on(shape)
    colours = [as_text(shape[key]) for key in ("color", "backgroundColor", "borderColor") if key in shape]
    return is_on(shape) and not (colours and all(map(_INVISIBLE.fullmatch, colours)))


def _cells_of(pairs: list[list[int]]) -> list[Cell]:
    return [(int(row), int(column)) for row, column in pairs]


def _add_lines(draft: Draft, lines: list[dict[str, Any]]) -> None:
    """Only the two from corner to corner have a meaning that we know."""
    size, paths = draft.size, [line.get("wayPoints") for line in lines]
    falling, rising = [[0, 0], [size, size]], [[0, size], [size, 0]]
    has_diagonals = all(ends in paths or ends[::-1] in paths for ends in (falling, rising))
    draft.falling, draft.rising = draft.falling or has_diagonals, draft.rising or has_diagonals
    for line, points in zip(lines, paths, strict=True):
        if points and not (has_diagonals and points in (falling, rising, falling[::-1], rising[::-1])):
            if cells := _cells_along(points, size):
                draft.sketches.append(Sketch("drawn lines", cells, as_text(line.get("color")) or "none"))
            else:
                draft.drawings.append("drawn lines")


def _cells_along(points: list[list[float]], size: int) -> tuple[Cell, ...]:
    """No cells, unless the line keeps to their centres. A straight stretch has only its ends."""
    centres = [at + 0.5 for at in range(size)]
    if not all(isinstance(point, list) and len(point) == 2 and all(at in centres for at in point) for point in points):
        return ()
    corners = [(int(row), int(column)) for row, column in points]
    cells = corners[:1]
    for start, end in pairwise(corners):
        down, across = step_between(start, end)
        if down and across and abs(down) != abs(across):
            return ()
        count = max(abs(down), abs(across))
        cells += (moved(start, (down // count, across // count), times) for times in range(1, count + 1))
    return tuple(cells)


def _add_cage(draft: Draft, cage: Mapping[str, Any]) -> None:
    label, cells = as_text(cage.get("value")), _cells_of(cage.get("cells", []))
    if draft.add_note(label) or not cells or (not label and _is_house_already(draft, cells)):
        return  # some editors list every row, column and diagonal as a hidden cage
    total = whole_number(label or cage.get("sum"))
    if total and cage.get("unique") is False:
        draft.unknown.append(f"a cage in which digits may repeat (at {cell_name(min(cells))})")
    elif label and cage.get("sum") is not None and total != whole_number(cage["sum"]):
        draft.unknown.append(f"a cage whose clue {excerpt(label)} is not its sum")
    elif cage.get("unique", total is not None):
        draft.add_cage(cells, label or total)
    else:
        draft.drawings.append("drawn cages")


def _is_house_already(draft: Draft, cells: list[Cell]) -> bool:
    size, regions = draft.size, draft.regions or ()
    places = [(row, column, regions[row * size + column]) for row, column in cells]
    return len(set(cells)) == size and (
        any(len(set(labels)) == 1 and None not in labels for labels in zip(*places, strict=True))
        or (draft.falling and all(row == column for row, column in cells))
        or (draft.rising and all(row + column == size - 1 for row, column in cells))
    )


def write(export: Export) -> str:
    payload = fpuzzles.write_payload(replace(export, marks=None))  # the site would take them for the setter's
    # Servers and chat programs merge the slashes of a path.
    return f"https://sudokupad.app/fpuzzles{payload.replace('//', '/%2F')}"


FORMAT = replace(fpuzzles.FORMAT, name="sudokupad", title="SudokuPad", writer=write, holds_marks=False)
