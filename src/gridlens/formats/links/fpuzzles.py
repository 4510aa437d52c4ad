"""f-puzzles: LZ-String of JSON. SudokuPad opens the same payload. Each of our rules knows its own key there."""

import json
from typing import Any

from gridlens.formats.labels import is_on, rules_in
from gridlens.formats.links.addresses import Address
from gridlens.formats.links.draft import Draft, region_numbers, rules_in_words
from gridlens.formats.links.lz_string import compress, decompress
from gridlens.formats.links.payloads import as_text, damaged, only_an_id, whole_number
from gridlens.formats.marks import bits_of, values_in
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.formats.writing import Format, NoRoomError
from gridlens.model import RULES, Board, Kind, Puzzle, box_numbers, check_size, default_box
from gridlens.model.rules.cell_marks import Candidates
from gridlens.model.rules.rule import from_fpuzzles_cells

_KINDS: tuple[Kind, ...] = ("sudoku", "jigsaw", "killer")
_DRAWINGS = {"line": "drawn lines", "circle": "drawn circles", "rectangle": "drawn rectangles", "text": "drawn text"}
_FIELDS = {
    *("size", "grid", "diagonal+", "diagonal-", "killercage", "cage", "ruleset", "metadata", "solution", *_DRAWINGS),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage"),
}
_PLAYERS_MARKS = ("centerPencilMarks", "cornerPencilMarks")
_CELL_FIELDS = {
    *("value", "given", "region", "c", "cArray", "highlight", "highlightArray"),
    *("givenPencilMarks", "candidates", *_PLAYERS_MARKS),
}


def read(address: Address) -> TypedPuzzle:
    if not address.code and "id" in address.parameters:
        raise only_an_id("f-puzzles", "Open it, and copy the long link with ?load= that Export gives.")
    return read_payload(address.code, all_marks_are_given=False)


def read_payload(payload: str, *, all_marks_are_given: bool) -> TypedPuzzle:
    fields = json.loads(decompress(payload))
    draft = _read_grid(fields, all_marks_are_given)
    draft.rising, draft.falling = bool(fields.get("diagonal+")), bool(fields.get("diagonal-"))
    draft.rule_text, draft.solution = as_text(fields.get("ruleset")), fields.get("solution")
    draft.add_metadata(fields.get("metadata") or {})
    for cage in fields.get("killercage") or ():
        draft.add_cage(from_fpuzzles_cells(cage.get("cells", ())), cage.get("value"))
    for key in fields:
        if key not in _FIELDS and is_on(fields[key]):
            _add_rules(draft, key, fields[key])
    _add_drawings(draft, fields)
    return draft.finish()


def _read_grid(fields: dict[str, Any], all_marks_are_given: bool) -> Draft:
    check_size("sudoku", size := int(fields["size"]))
    if any(len(row) != size for row in fields["grid"]):
        raise damaged(f"a row doesn't have {size} cells")
    cells = [cell for row in fields["grid"] for cell in row]
    entries = [int(cell.get("value") or 0) for cell in cells]
    draft = Draft(size, [value * bool(cell.get("given")) for cell, value in zip(cells, entries, strict=True)], entries)
    regions = (cell.get("region", usual) for cell, usual in zip(cells, _usual_regions(size), strict=True))
    draft.regions = [None if region in (None, -1) else int(region) for region in regions]
    for at, cell in enumerate(cells):
        is_given = all_marks_are_given and not cell.get("givenPencilMarks")
        draft.add_marks(at, *map(cell.get, _PLAYERS_MARKS if is_given else ["givenPencilMarks"]))
        draft.drawings += ["shaded cells"] * is_on([cell.get("c"), cell.get("cArray")])
        draft.add_unknown(cell, _CELL_FIELDS)
    draft.players_marks = [] if all_marks_are_given else [_players_marks(cell, size) for cell in cells]
    return draft


def _players_marks(cell: dict[str, Any], size: int) -> int:
    lists = [each for each in map(cell.get, _PLAYERS_MARKS) if isinstance(each, list)]
    marks = {whole_number(mark) for each in lists for mark in each}
    # A setter's marks are shown by repeating them as the player's.
    is_setters = cell.get("givenPencilMarks") and all(each in ([], cell["givenPencilMarks"]) for each in lists)
    return 0 if is_setters else bits_of(value for value in range(1, size + 1) if value in marks)


def _usual_regions(size: int) -> list[int]:
    return box_numbers(size, default_box(size) or (1, size))


def _add_rules(draft: Draft, key: str, value: object) -> None:
    board = Board(draft.size, draft.size, draft.size)
    sorts = (sort for sort in RULES.values() if sort.fpuzzles_key == key)
    for sort in sorts:
        if (rules := sort.from_fpuzzles(value, board)) is not None:
            draft.rules += rules
            return
    if key == "negative" and isinstance(value, list) and len(value) > 1:
        for each in value:
            _add_rules(draft, key, [each])
    else:
        draft.add_unknown({key: value})


def _add_drawings(draft: Draft, fields: dict[str, Any]) -> None:
    """Editors export some rules twice: under their key, and as drawings that are marked with their name."""
    applied = {rule.name for rule in draft.rules}
    for key, words in _DRAWINGS.items():
        for drawing in fields.get(key) or ():
            if is_on(drawing) and applied.isdisjoint(rules_in(as_text(drawing.get("fromConstraint")))[0]):
                draft.drawings.append(words)
    for outline in fields.get("cage") or ():
        if not draft.add_note(as_text(outline.get("value"))) and outline.get("cells"):
            draft.drawings.append("drawn cages")


def write_payload(export: Export) -> str:
    puzzle, size = export.puzzle, export.puzzle.size
    cells = list(map(_cell_fields, export.cells(), region_numbers(puzzle), _usual_regions(size)))
    for cell, marks in zip(cells, export.marks_in_order(), strict=True):
        cell |= {"centerPencilMarks": values_in(marks)} if marks else {}
    fields: dict[str, Any] = {"size": size, "grid": [cells[at : at + size] for at in range(0, len(cells), size)]}
    if puzzle.diagonal:
        fields |= {"diagonal+": True, "diagonal-": True}
    _write_rules(puzzle, fields)
    fields["ruleset"] = rules_in_words(puzzle)  # without it, SudokuPad tells the player that the rules are missing
    if export.solution:
        fields["solution"] = [value for row in export.solution for value in row]
    return compress(json.dumps(fields, separators=(",", ":")))


def _write_rules(puzzle: Puzzle, fields: dict[str, Any]) -> None:
    if any(cage.target == 0 for cage in puzzle.cages):
        raise NoRoomError("a sum of 0")
    for rule in puzzle.all_rules:
        if isinstance(rule, Candidates):
            for row, column in rule.cells:
                cell = fields["grid"][row][column]
                marks = [value for value in rule.values if value in cell.get("givenPencilMarks", rule.values)]
                if not marks or (cell.get("given") and cell["value"] not in marks):
                    raise NoRoomError("candidates that contradict a given or each other")
                cell["givenPencilMarks"] = cell["centerPencilMarks"] = marks  # the second is what the sites show
        elif key := rule.fpuzzles_key:
            value = rule.to_fpuzzles(puzzle.board)
            fields[key] = [*fields.get(key, []), *value] if isinstance(value, list) else value


def _cell_fields(cell: tuple[int, int], region: int, usual_region: int) -> dict[str, object]:
    given, entry = cell
    fields: dict[str, object] = {"value": given, "given": True} if given else {"value": entry} if entry else {}
    return fields if region == usual_region else fields | {"region": region}


FORMAT = Format(
    "fpuzzles",
    "f-puzzles",
    [*_KINDS, "box", "regions", "diagonal", Candidates.name, *(name for name in RULES if RULES[name].fpuzzles_key)],
    lambda export: f"https://www.f-puzzles.com/?load={write_payload(export)}",
    is_link=True,
    kinds_with_entries=_KINDS,
    holds_marks=True,
)
