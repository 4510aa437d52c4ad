"""f-puzzles: LZ-String of JSON. SudokuPad opens the same payload."""

import json
import re
from collections.abc import Mapping
from typing import Any

from gridlens.formats.links.addresses import Address
from gridlens.formats.links.boards import Draft, on_board, region_numbers
from gridlens.formats.links.lz_string import compress, decompress
from gridlens.formats.links.metadata import add_metadata, add_note, is_note
from gridlens.formats.links.payloads import as_list, as_number, as_object, as_size, as_text, json_object, unknown_keys
from gridlens.formats.links.refusals import damaged, no_kenken, only_an_id
from gridlens.formats.symbols import excerpt
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.model import Cell, Puzzle, all_cells, box_numbers, cell_name, default_box

_FIELDS = {
    *("size", "grid", "diagonal+", "diagonal-", "killercage", "cage", "ruleset", "metadata"),
    *("title", "author", "solution", "id", "disabledlogic", "truecandidatesoptions", "highlightConflicts"),
}
_CELL_FIELDS = {"value", "given", "region", "c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks"}
_RULE_NAMES = {
    "antiking": "the antiking rule",
    "antiknight": "the antiknight rule",
    "arrow": "arrows",
    "betweenline": "between lines (betweenline)",
    "circle": "drawn circles",
    "clone": "clones",
    "difference": "Kropki difference dots",
    "disjointgroups": "disjoint groups (disjointgroups)",
    "even": "even cells",
    "extraregion": "extra regions (extraregion)",
    "givenPencilMarks": "given pencil marks (givenPencilMarks)",
    "line": "drawn lines",
    "littlekillersum": "little killer sums (littlekillersum)",
    "negative": "a negative constraint",
    "nonconsecutive": "the nonconsecutive rule",
    "odd": "odd cells",
    "palindrome": "palindromes",
    "quadruple": "quadruples",
    "ratio": "Kropki ratio dots",
    "rectangle": "drawn rectangles",
    "sandwichsum": "sandwich sums (sandwichsum)",
    "text": "text drawn on the board",
    "thermometer": "thermometers",
}
_CELL_NAME = re.compile("R([0-9]{1,3})C([0-9]{1,3})", re.IGNORECASE)


def read(address: Address) -> TypedPuzzle:
    if not address.code and "id" in address.parameters:
        raise only_an_id("f-puzzles", "Open it, and copy the long link with ?load= that Export gives.")
    return read_payload(address.code)


def read_payload(payload: str) -> TypedPuzzle:
    fields = json_object(decompress(payload))
    size = as_size(fields.get("size"))
    rows = as_list(fields.get("grid"), "rows", size)
    cells = [as_object(cell, "a cell") for row in rows for cell in as_list(row, "cells in a row", size)]
    values = [as_number(cell["value"], "a cell's value") if cell.get("value") else 0 for cell in cells]
    draft = Draft(
        size,
        givens=[value if cell.get("given") else 0 for cell, value in zip(cells, values, strict=True)],
        entries=values,
        regions=list(map(_region, cells, _usual_regions(size))),
        rising=bool(fields.get("diagonal+")),
        falling=bool(fields.get("diagonal-")),
        rules=as_text(fields.get("ruleset")),
        unknown=unknown_keys(fields, _FIELDS, _RULE_NAMES),
    )
    draft.unknown += (name for cell in cells for name in unknown_keys(cell, _CELL_FIELDS, _RULE_NAMES))
    add_metadata(draft, fields.get("metadata"))
    for cage in as_list(fields.get("killercage"), "cages"):
        draft.add_cage(_cells_of(as_object(cage, "a cage"), size), cage.get("value"))
    for outline in as_list(fields.get("cage"), "drawn cages"):
        _add_outline(draft, as_text(as_object(outline, "a drawn cage").get("value")))
    return draft.finish()


def _usual_regions(size: int) -> list[int]:
    return box_numbers(size, default_box(size) or (1, size))


def _region(cell: Mapping[str, object], usual: int) -> int | None:
    region = cell.get("region", usual)
    return None if region is None else as_number(region, "a cell's region")


def _cells_of(cage: Mapping[str, object], size: int) -> list[Cell]:
    cells = []
    for name in map(as_text, as_list(cage.get("cells"), "cage's cells")):
        if not (match := _CELL_NAME.fullmatch(name)):
            raise damaged(f"{excerpt(name)} is not the name of a cell")
        cells.append(on_board(int(match[1]) - 1, int(match[2]) - 1, size))
    return cells


def _add_outline(draft: Draft, label: str) -> None:
    """A bare outline is decoration. One with a clue is a rule for the player, though the site doesn't check it."""
    if is_note(label):
        add_note(draft, label)
    elif label:
        draft.unknown.append(f"a drawn cage with the clue {excerpt(label)}")


def write_link(export: Export) -> str:
    return f"https://www.f-puzzles.com/?load={write_payload(export, 'fpuzzles')}"


def write_payload(export: Export, format_name: str) -> str:
    puzzle, size = export.puzzle, export.puzzle.size
    if puzzle.kind == "kenken":
        raise no_kenken(format_name)
    cells = list(map(_cell_fields, export.cells(), region_numbers(puzzle), _usual_regions(size)))
    fields: dict[str, Any] = {"size": size, "grid": [cells[at : at + size] for at in range(0, len(cells), size)]}
    if puzzle.diagonal:
        fields |= {"diagonal+": True, "diagonal-": True}
    if puzzle.cages:
        fields["killercage"] = [
            {"cells": [cell_name(cell).upper() for cell in cage.cells], "value": str(cage.target)}
            for cage in puzzle.cages
        ]
    fields["ruleset"] = _ruleset(puzzle)
    if export.solution:
        fields["solution"] = [export.solution[row][column] for row, column in all_cells(size)]
    return compress(json.dumps(fields, separators=(",", ":")))


def _cell_fields(cell: tuple[int, int], region: int, usual_region: int) -> dict[str, object]:
    given, entry = cell
    fields: dict[str, object] = {"value": given, "given": True} if given else {"value": entry} if entry else {}
    return fields if region == usual_region else fields | {"region": region}


def _ruleset(puzzle: Puzzle) -> str:
    """Without one, SudokuPad tells the player that the rules are missing."""
    rules = [f"Put the digits 1 to {puzzle.size} once into every row, column and {'box' if puzzle.box else 'region'}."]
    rules += ["Digits do not repeat along the two marked diagonals."] * puzzle.diagonal
    rules += ["The digits in a cage add up to its clue, and do not repeat."] * bool(puzzle.cages)
    return " ".join(rules)
