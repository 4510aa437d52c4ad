"""Reads the JSON of f-puzzles, as the site, its userscripts and other editors have written it over the years."""

import json
import re
from itertools import groupby
from typing import Any

from gridlens.errors import GridlensError
from gridlens.formats.labels import is_on
from gridlens.formats.links.addresses import Address
from gridlens.formats.links.draft import Draft, usual_regions
from gridlens.formats.links.lz_string import decompress
from gridlens.formats.links.payloads import as_text, damaged, only_an_id, whole_number
from gridlens.formats.links.sketches import Sketch
from gridlens.formats.marks import bits_of
from gridlens.formats.symbols import excerpt
from gridlens.formats.values import TypedPuzzle
from gridlens.model import RULES, Cell, Rule, check_size, rule_named
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.lines import Whispers
from gridlens.model.rules.outside import Sandwich
from gridlens.model.rules.pairs import XV
from gridlens.model.rules.rule import from_fpuzzles_cells

_DRAWINGS = {"line": "drawn lines", "circle": "drawn circles", "rectangle": "drawn rectangles", "text": "drawn text"}
_OLDER_MARKS = ("isNewConstraint", "isLLConstraint", "fromRangskSolver")
_FIELDS = {
    *("size", "grid", "diagonal+", "diagonal-", "killercage", "cage", "ruleset", "metadata", "solution", *_DRAWINGS),
    *("disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage"),
}
_PLAYERS_MARKS = ("centerPencilMarks", "cornerPencilMarks")
_CELL_FIELDS = {
    *("value", "given", "region", "c", "cArray", "highlight", "highlightArray", "parity"),
    *("givenPencilMarks", "candidates", *_PLAYERS_MARKS),
}
_DUTCH_WHISPERS = "dutchwhispers"
_CAGE_RULES = {"fog": re.compile("FOW|FOGLIGHT"), "a digital root": re.compile(r"DR\d", re.IGNORECASE)}


def read(address: Address) -> TypedPuzzle:
    if not address.code and "id" in address.parameters:
        raise only_an_id("f-puzzles", "Open it, and copy the long link with ?load= that Export gives.")
    return read_payload(address.code, all_marks_are_given=False)


def read_payload(payload: str, *, all_marks_are_given: bool) -> TypedPuzzle:
    fields = json.loads(decompress(payload))
    draft = _read_grid(fields, all_marks_are_given)
    draft.rising, draft.falling = is_on(fields.get("diagonal+")), is_on(fields.get("diagonal-"))
    draft.rule_text, draft.solution = as_text(fields.get("ruleset")), fields.get("solution")
    draft.add_metadata(fields.get("metadata") or {})
    for cage in fields.get("killercage") or ():
        if not _add_label(draft, cage):
            draft.add_cage(_cells_of(cage), cage.get("value"))
    for key in fields:
        if key not in _FIELDS and is_on(fields[key]):
            _add_rules(draft, key, fields[key])
    _add_drawings(draft, fields)
    return draft.finish()


def _read_grid(fields: dict[str, Any], all_marks_are_given: bool) -> Draft:
    check_size("sudoku", size := int(fields.get("size") or len(fields["grid"])))
    if any(len(row) != size for row in fields["grid"]):
        raise damaged(f"a row doesn't have {size} cells")
    cells = [cell or {} for row in fields["grid"] for cell in row]
    entries = [int(cell.get("value") or 0) for cell in cells]
    draft = Draft(size, [value * bool(cell.get("given")) for cell, value in zip(cells, entries, strict=True)], entries)
    if any("region" in cell for cell in cells):
        regions = (cell.get("region", usual) for cell, usual in zip(cells, usual_regions(size), strict=True))
        draft.regions = [None if region in (None, -1, "-1", "") else int(region) for region in regions]
    shaded: list[Cell] = []
    parities: dict[str, list[Cell]] = {}
    for at, cell in enumerate(cells):
        is_given = all_marks_are_given and not cell.get("givenPencilMarks")
        draft.add_marks(at, *map(cell.get, _PLAYERS_MARKS if is_given else ["givenPencilMarks"]))
        draft.add_unknown(cell, _CELL_FIELDS)
        if is_on([cell.get("c"), cell.get("cArray")]) and str(cell.get("c")).upper() != "#FFFFFF":
            shaded.append(divmod(at, size))
        if is_on(cell.get("parity")):  # where the site first kept odd and even
            parities.setdefault(cell["parity"].lower(), []).append(divmod(at, size))
    draft.rules += ({"odd": Odd, "even": Even}[parity](tuple(at)) for parity, at in parities.items())
    draft.sketches.append(Sketch("shaded cells", tuple(shaded)))
    draft.players_marks = [] if all_marks_are_given else [_players_marks(cell, size) for cell in cells]
    return draft


def _players_marks(cell: dict[str, Any], size: int) -> int:
    lists = [each for each in map(cell.get, _PLAYERS_MARKS) if isinstance(each, list)]
    marks = {whole_number(mark) for each in lists for mark in each}
    # A setter's marks are shown by repeating them as the player's.
    is_setters = cell.get("givenPencilMarks") and all(each in ([], cell["givenPencilMarks"]) for each in lists)
    return 0 if is_setters else bits_of(value for value in range(1, size + 1) if value in marks)


def _sorts_under(key: str) -> list[type[Rule]]:
    """Some userscripts have keys of their own for lines, such as `germanwhispers`."""
    named = Whispers if key == _DUTCH_WHISPERS else rule_named(key)
    keyed = [sort for sort in RULES.values() if sort.fpuzzles_key == key]
    return keyed or ([named] if named and named.placement == "line" else [])


def _add_rules(draft: Draft, key: str, value: Any) -> None:
    sorts = _sorts_under(key)
    if not sorts or not isinstance(value, list):
        draft.add_unknown({key: value})  # a key that is only switched on names its rule
    elif key == "negative":
        unread = [each for each in value if not _add_first(draft, sorts, [each])]
        draft.unknown += (f"the negative rule {excerpt(each)}" for each in unread)
    else:
        usual = {"value": (draft.size - 1) // 2} if key == _DUTCH_WHISPERS else {}
        entries = [tidy for entry in value if entry and (tidy := _tidied(draft, sorts[-1], usual | entry))]
        # Where rules share a key, our own links tell which one an entry is.
        for name, alike in groupby(entries, lambda entry: entry.get("rule")):
            if not _add_first(draft, [sort for sort in sorts if sort.name == name] or sorts, list(alike)):
                draft.add_unknown({key: value})


def _add_first(draft: Draft, sorts: list[type[Rule]], value: object) -> bool:
    for sort in sorts:
        if (rules := sort.from_fpuzzles(value, draft.board)) is not None:
            draft.rules += rules
            return True
    return False


def _tidied(draft: Draft, sort: type[Rule], entry: dict[str, Any]) -> dict[str, Any] | None:
    """Without what slips of the mouse and of the keyboard leave behind. None if nothing of it can be read."""
    names = None if sort.placement == "side" and "cell" in entry else entry.get("cells")
    cells = [name for name in names or [entry.get("cell")] if as_text(name)]
    lines = [[name for name, _ in groupby(filter(as_text, line))] for line in entry.get("lines") or ()]
    clue = as_text(entry.get("value"))
    implied = {"lockout": draft.size // 2, "modular-line": 3}.get(sort.name, 0)
    if whole_number(clue) in (0, implied) and sort is not Sandwich:
        clue = ""
    is_number = whole_number(clue) is not None and (sort.placement != "line" or sort is Whispers)
    if clue and not (clue.upper() in ("X", "V") if sort is XV else is_number):
        # Without its dot, a pair would fall under a negative rule.
        words = draft.unknown if sort.placement in ("pair", "line") else draft.drawings
        words.append(f"the {sort.name} clue {excerpt(clue)}")
        return None
    values = [whole_number(each) for each in entry.get("values") or () if is_on(each)]
    draft.drawings += [f"a {sort.name} clue that is no number"] * (None in values)
    tidy = {"cells": list(dict.fromkeys(cells)), "lines": lines, "value": clue, "values": list(filter(None, values))}
    return entry | tidy if cells or lines else None


def _cells_of(entry: dict[str, Any]) -> tuple[Cell, ...]:
    return from_fpuzzles_cells(filter(as_text, entry.get("cells") or ()))


def _add_label(draft: Draft, cage: dict[str, Any]) -> bool:
    """Says whether the cage is only there for a label that is no sum."""
    label = as_text(cage.get("value"))
    rules = [words for words, form in _CAGE_RULES.items() if form.fullmatch(label)]
    draft.unknown += rules
    return bool(rules) or draft.add_note(label)


def _add_drawings(draft: Draft, fields: dict[str, Any]) -> None:
    """Userscripts export their rules twice: under their key, and as drawings that are marked as theirs."""
    keyed = {sort for key in fields if is_on(fields[key]) for sort in _sorts_under(key)}
    for key, words in (_DRAWINGS | {"cage": "drawn cages"}).items():
        for drawing in filter(is_on, fields.get(key) or ()):
            mark = as_text(drawing.get("fromConstraint")).lower().replace(" ", "")
            is_marked = not keyed.isdisjoint(_sorts_under(mark))
            is_older = any(map(drawing.get, _OLDER_MARKS)) and any(sort.placement == "line" for sort in keyed)
            if is_marked or is_older or (key == "cage" and _add_label(draft, drawing)):
                continue
            colour = as_text(drawing.get("outlineC")) or "none"
            try:
                lines = [Sketch(words, from_fpuzzles_cells(line), colour) for line in drawing.get("lines") or ()]
                draft.sketches += [*lines, Sketch(words, _cells_of({"cells": [drawing.get("cell")]} | drawing))]
            except (GridlensError, TypeError):  # some editors draw between the cells, or far outside them
                draft.drawings.append(words)
