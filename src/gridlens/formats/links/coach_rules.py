"""The constraints of sudoku.coach. Each has a type, settings, and segments with cells and parameters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gridlens.formats.labels import is_on
from gridlens.formats.links.draft import Draft
from gridlens.formats.links.payloads import as_text, whole_number
from gridlens.formats.symbols import excerpt
from gridlens.model import Board, Cell, Rule, make_rule, neighbours
from gridlens.model.board import moved
from gridlens.model.rules.houses import rectangle
from gridlens.model.rules.negatives import NegativeDots, NegativeRatio, NonConsecutive
from gridlens.model.rules.outside import Sandwich
from gridlens.model.rules.pairs import Ratio

_ALIKE = {
    "thermometer": "thermometer", "betweenLine": "between-line", "lockoutLine": "lockout", "arrow": "arrow",
    "entropicLine": "entropic-line", "modularLine": "modular-line", "region": "extra-region",
    "odd": "odd", "even": "even", "minimum": "minimum", "maximum": "maximum",
}  # fmt: skip
"""Each segment is our rule on the same cells."""
_JOINED = {"renban": "renban", "palindromeLine": "palindrome", "regionSumLine": "region-sum"}
"""Segments that share a cell are one line."""
_SIZES = {"lockoutLine": (8, 9), "entropicLine": (9,)}
"""The site keeps the numbers of a 9×9 on every board, so only here does it mean what we do."""
_PAIRS = ("difference", "ratio", "twoCellSum", "greaterLess")
_OTHERS = ("whisper", "pillArrow", "quadruple", "sandwich", "littleKiller", "nonconsecutive")
_NEGATIVES: dict[str, NegativeDots] = {"difference": NonConsecutive(), "ratio": NegativeRatio()}
_DRAWINGS = {"cosmeticLine": "drawn lines", "cosmeticText": "drawn text", "cosmeticCage": "drawn cages"}


class _Segment(NamedTuple):
    cells: list[Cell]
    parameters: dict[str, Any]


class _UnknownError(Exception):
    """Says what has no counterpart among our rules."""


def add_constraints(draft: Draft, constraints: Sequence[dict[str, Any]]) -> None:
    negatives = []
    for constraint in constraints:
        sort, settings = constraint["type"], constraint.get("settings") or {}
        is_negative = is_on(settings.get("negativeConstraint"))
        if sort == "nonconsecutive" or (is_negative and sort in _NEGATIVES):
            negatives.append(_NEGATIVES.get(sort, NonConsecutive()))
        elif is_negative:
            draft.unknown.append(f"the negative rule {excerpt(sort)}")
        try:
            _add(draft, sort, settings, constraint.get("segments") or [])
        except _UnknownError as error:
            draft.unknown.append(str(error))
    if NegativeRatio() in negatives and any(type(rule) is Ratio and rule.value != 2 for rule in draft.rules):
        draft.unknown.append("a negative rule for the ratio 2 beside other ratios")
    # There, only a dot of its own colour lifts a negative rule.
    draft.rules += [replace(rule, strict=rule.is_stricter_among(draft.board, draft.rules)) for rule in negatives]


def _add(draft: Draft, sort: str, settings: dict[str, Any], listed: list[dict[str, Any]]) -> None:
    if sort.startswith("cosmetic"):
        draft.drawings += [_DRAWINGS.get(sort, "drawn shapes")] * bool(listed)
        return
    segments = [
        _Segment([_cell(place, draft.size) for place in each.get("cells") or ()], each.get("parameters") or {})
        for each in listed
    ]
    if sort == "diagonalPositive":
        draft.rising = True
    elif sort == "diagonalNegative":
        draft.falling = True
    elif sort == "cage":
        for cells, clue in segments:
            draft.unknown += (f"a cage with {excerpt(name)}" for name in clue if name != "sum" and clue[name])
            draft.add_cage(cells, clue.get("sum"))
    elif segments and draft.size not in _SIZES.get(sort, [draft.size]):
        raise _UnknownError(f"the site's {sort} on a {draft.board} board")
    elif sort in _JOINED:
        for line in _joined([cells for cells, _ in segments if len(cells) > 1], may_branch=sort == "renban"):
            once = list(dict.fromkeys(line))  # the site counts each cell once, though it knows a loop of region sums
            loop = once + line[:1] * (sort == "regionSumLine" and line[0] == line[-1])
            draft.rules.append(make_rule(_JOINED[sort], cells=line if sort == "renban" else loop))
    elif any(cells or parameters for cells, parameters in segments):
        draft.rules += (rule for segment in segments for rule in _rules_of(sort, settings, segment, draft.board))
    elif sort not in (*_ALIKE, *_PAIRS, *_OTHERS):
        draft.add_unknown({sort: True})


def _cell(place: int | list[int], size: int) -> Cell:
    """Off the board, it is x and y."""
    return (int(place[1]), int(place[0])) if isinstance(place, list) else divmod(int(place), size)


def _rules_of(sort: str, settings: dict[str, Any], segment: _Segment, board: Board) -> Iterator[Rule]:
    cells, parameters = segment
    if sort in _PAIRS:
        yield _pair(sort, segment)
    elif sort in _ALIKE:
        yield from [make_rule(_ALIKE[sort], cells=cells)] if cells else []
    elif sort == "whisper":
        yield make_rule("whispers", cells=cells, value=_number(settings.get("difference", 5), sort))
    elif sort == "pillArrow":
        yield make_rule("arrow", cells=cells[1:], circle=sorted(cells[:2]))
    elif sort == "quadruple":
        values = [int(digit, 36) for digit in as_text(parameters.get("digits")) if digit.isalnum()]
        yield from [make_rule(sort, cells=rectangle(cells[0], 2, 2), values=values)] if values else []
    elif sort == "sandwich":
        at, end = int(parameters["index"]), board.rows
        place = {"top": (-1, at), "bottom": (end, at), "left": (at, -1), "right": (at, end)}[parameters["side"]]
        if clue := as_text(parameters.get("value")):
            yield Sandwich.beside(place, _number(clue, sort), board)
    elif sort == "littleKiller":
        steps = [(1, -1), (-1, 1)] if parameters.get("positive") else [(1, 1), (-1, -1)]
        diagonal = max(board.ray(moved(cells[0], step), step) for step in steps)
        if is_on(clue := as_text(parameters.get("value"))):
            yield make_rule("little-killer", cells=diagonal, value=_number(clue, sort))
    else:
        raise _UnknownError(f"the rule {excerpt(sort)}")


def _pair(sort: str, segment: _Segment) -> Rule:
    cells, parameters = segment
    if cells[1] not in neighbours(cells[0]):
        raise _UnknownError(f"a {sort} clue between cells that share no edge")
    if sort == "greaterLess":
        return make_rule("greater-than", cells=cells[::-1])
    if sort == "twoCellSum":
        total = _number(parameters.get("sum"), sort)
        return make_rule("xv" if total in (5, 10) else "pair-sum", cells=cells, value=total)
    clue = as_text(parameters.get(sort))
    return make_rule(sort, cells=cells, **({"value": _number(clue, sort)} if clue else {}))


def _number(clue: object, sort: str) -> int:
    if (number := whole_number(clue)) is None:
        raise _UnknownError(f"the {sort} clue {excerpt(as_text(clue))}")
    return number


def _joined(segments: list[list[Cell]], *, may_branch: bool) -> list[list[Cell]]:
    """A branch is walked out and back."""
    lines: list[list[Cell]] = []
    for line in segments:
        for earlier in [each for each in lines if not set(each).isdisjoint(line)]:
            lines.remove(earlier)
            line = _join(earlier, line, may_branch)
        lines.append(line)
    return lines


def _join(first: list[Cell], second: list[Cell], may_branch: bool) -> list[Cell]:
    if first[-1] == second[0]:
        return first + second[1:]
    if not may_branch:
        raise _UnknownError("a line that branches or crosses another of its sort")
    shared = next(cell for cell in second if cell in first)
    at, fork = first.index(shared), second.index(shared)
    arms = [arm for arm in (second[fork:], second[fork::-1]) if not set(arm) <= set(first)]
    return first[:at] + [cell for arm in arms for cell in arm + arm[-2:0:-1]] + first[at:]
