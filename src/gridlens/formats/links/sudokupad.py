"""SudokuPad: an f-puzzles payload, its own description of a drawing (scl), or packed digits with flags (scf)."""

import re
from collections.abc import Mapping
from typing import Any

from gridlens.formats.links import fpuzzles
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.boards import Draft, on_board
from gridlens.formats.links.lz_string import decompress
from gridlens.formats.links.metadata import add_metadata, add_note, is_note
from gridlens.formats.links.payloads import (
    as_list,
    as_number,
    as_object,
    as_size,
    as_text,
    plain_digits,
    unknown_keys,
    unpacked_digits,
    whole_number,
)
from gridlens.formats.links.refusals import only_an_id, unknown_rules
from gridlens.formats.links.short_json import read_short_json
from gridlens.formats.symbols import CELLS, SIZE, excerpt
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.model import Cell, all_cells, cell_name

_FORM = re.compile("(fpuz(?:zles)?|scl|ctc|scf)(.*)", re.DOTALL)
_LONGEST_ID = 20
"""After a prefix. No board packs into fewer characters."""
_FIELDS = {
    *("cells", "regions", "cages", "lines", "metadata", "metaData", "rules", "diagonal+", "diagonal-"),
    *("id", "cellSize", "title", "author", "solution", "settings", "videos", "duration"),
}
_CELL_FIELDS = {"value", "given", "centremarks", "pencilMarks", "candidates"}
_RULE_NAMES = {
    "arrows": "drawn arrows",
    "overlays": "shapes or text drawn over the board",
    "underlays": "shapes or shading drawn under the board",
    "foglight": "fog",
    "global": "a rule for the whole board, such as antiknight",
    "windoku": "Windoku's extra regions",
}
_TITLE_OR_AUTHOR = re.compile(r"[ta](?:[^*]|\*\*)*+\*?")


def read(address: Address) -> TypedPuzzle:
    match = _FORM.match(address.code)
    if match and match[1] == "scf":
        return _read_packed_digits(match[2])
    if not match or len(match[2]) <= _LONGEST_ID:
        raise only_an_id("SudokuPad", "Ask for its long link, which starts with fpuzzles or scl, or take a screenshot.")
    if match[1].startswith("fpuz"):
        return fpuzzles.read_payload(match[2])
    return _read_drawing(read_short_json(decompress(match[2])))


def write_link(export: Export) -> str:
    # Servers and chat programs merge the slashes of a path.
    return f"https://sudokupad.app/fpuzzles{fpuzzles.write_payload(export, 'sudokupad').replace('//', '/%2F')}"


def _read_packed_digits(code: str) -> TypedPuzzle:
    """The flags follow the last cell, with or without a `*` before them."""
    digits, end = "", 0
    while len(digits) < CELLS and code[end : end + 1].isalnum():
        digits += unpacked_digits(code[end])
        end += 1
    flags = first_word(_TITLE_OR_AUTHOR.sub("", code[end:])).replace("*", "")
    draft = Draft(SIZE, plain_digits(digits), rising="x" in flags, falling="x" in flags)
    draft.unknown += (
        _RULE_NAMES["windoku"] if flag == "w" else f"the flag {flag!r}" for flag in flags.replace("x", "")
    )
    return draft.finish()


def _read_drawing(fields: dict[str, Any]) -> TypedPuzzle:
    rows = [as_list(row, "cells") for row in as_list(fields.get("cells"), "rows")]
    size = as_size(len(rows))
    if any(len(row) != size for row in rows):
        raise unknown_rules(["a board that is not square"])
    cells = [as_object(cell, "a cell") for row in rows for cell in row]
    draft = Draft(
        size,
        givens=list(map(_given, cells)),
        rising=bool(fields.get("diagonal+")),
        falling=bool(fields.get("diagonal-")),
        rules=as_text(fields.get("rules")),
        unknown=unknown_keys(fields, _FIELDS, _RULE_NAMES),
    )
    draft.unknown += (name for cell in cells for name in unknown_keys(cell, _CELL_FIELDS, {}))
    add_metadata(draft, fields.get("metadata"))
    add_metadata(draft, fields.get("metaData"))
    _add_regions(draft, as_list(fields.get("regions"), "regions"))
    for line in as_list(fields.get("lines"), "lines"):
        _add_line(draft, as_object(line, "a line").get("wayPoints"))
    for cage in as_list(fields.get("cages"), "cages"):
        _add_cage(draft, as_object(cage, "a cage"))
    return draft.finish()


def _given(cell: Mapping[str, object]) -> int:
    if not (text := as_text(cell.get("value"))):
        return 0
    if not (value := whole_number(text)):
        raise unknown_rules([f"the symbol {excerpt(text)} in a cell"])
    return value


def _cells_of(pairs: object, size: int) -> list[Cell]:
    places = (as_list(pair, "numbers for a cell", 2) for pair in as_list(pairs, "cells"))
    return [on_board(as_number(row, "a row"), as_number(column, "a column"), size) for row, column in places]


def _add_regions(draft: Draft, regions: list[object]) -> None:
    owners: dict[Cell, int] = {}
    for number, region in enumerate(regions):
        for cell in _cells_of(region, draft.size):
            if owners.setdefault(cell, number) != number:
                raise unknown_rules([f"regions that overlap (at {cell_name(cell)})"])
    draft.regions = [owners.get(cell) for cell in all_cells(draft.size)]


def _add_line(draft: Draft, points: object) -> None:
    """Only a line from corner to corner has a meaning that we know."""
    size = draft.size
    if points in ([[0, 0], [size, size]], [[size, size], [0, 0]]):
        draft.falling = True
    elif points in ([[0, size], [size, 0]], [[size, 0], [0, size]]):
        draft.rising = True
    else:
        draft.unknown.append("drawn lines, such as thermometers")


def _add_cage(draft: Draft, cage: Mapping[str, object]) -> None:
    label, cells = as_text(cage.get("value")), _cells_of(cage.get("cells"), draft.size)
    if is_note(label):
        add_note(draft, label)
    elif cells and _is_house_already(draft, cells) and not label:
        return  # some editors list every row, column and diagonal as a hidden cage
    elif cells and cage.get("unique") is False:
        draft.unknown.append(f"a cage in which digits may repeat (at {cell_name(min(cells))})")
    elif label and cage.get("sum") is not None and whole_number(label) != whole_number(cage["sum"]):
        draft.unknown.append(f"a cage whose clue {excerpt(label)} is not its sum")
    else:
        draft.add_cage(cells, label or cage.get("sum"))


def _is_house_already(draft: Draft, cells: list[Cell]) -> bool:
    size, regions = draft.size, draft.regions or ()
    if len(set(cells)) != size:
        return False
    places = [(row, column, regions[row * size + column]) for row, column in cells]
    return (
        any(len(set(labels)) == 1 for labels in zip(*places, strict=True))
        or (draft.falling and all(row == column for row, column in cells))
        or (draft.rising and all(row + column == size - 1 for row, column in cells))
    )
