"""Writes the JSON of f-puzzles."""

import json
from dataclasses import replace
from typing import Any

from gridlens.formats.links.draft import region_numbers, rules_in_words, usual_regions
from gridlens.formats.links.fpuzzles.drawings import drawings_of
from gridlens.formats.links.lz_string import compress
from gridlens.formats.marks import values_in
from gridlens.formats.values import Export
from gridlens.formats.writing import Format, NoRoomError
from gridlens.model import RULES, Kind, Puzzle, Rule, default_box
from gridlens.model.rules.cell_marks import Candidates
from gridlens.model.rules.extra_houses import Region, Windoku
from gridlens.model.rules.negatives import NegativeDots
from gridlens.model.rules.outside import OutsideClue, Sandwich
from gridlens.model.rules.pairs import GreaterThan

_KINDS: tuple[Kind, ...] = ("sudoku", "jigsaw", "killer", "futoshiki", "skyscrapers", "latin")
_BORROWING_A_KEY = (Windoku, Region, GreaterThan)
"""The sites take them for another rule that says the same. Their name beside it is for reading them back."""


def write_payload(export: Export) -> str:
    puzzle, size = export.puzzle, export.puzzle.size
    regions, rest = _regions_of(puzzle)
    usual = usual_regions(size) if default_box(size) else [-1] * size**2  # or rows would be read as no regions
    cells = list(map(_cell_fields, export.cells(), regions, usual))
    for cell, marks in zip(cells, export.marks_in_order(), strict=True):
        cell |= {"centerPencilMarks": values_in(marks)} if marks else {}
    fields: dict[str, Any] = {"size": size, "grid": [cells[at : at + size] for at in range(0, len(cells), size)]}
    if puzzle.diagonal:
        fields |= {"diagonal+": True, "diagonal-": True}
    if any(cage.target == 0 for cage in puzzle.cages):
        raise NoRoomError("a sum of 0")
    for rule in rest.all_rules:
        _write_rule(rule, puzzle, fields)
    fields["ruleset"] = rules_in_words(puzzle)  # without it, SudokuPad tells the player that the rules are missing
    if export.solution:
        fields["solution"] = [value for row in export.solution for value in row]
    return compress(json.dumps(fields, separators=(",", ":")))


def _regions_of(puzzle: Puzzle) -> tuple[list[int | None], Puzzle]:
    """Each cell's region, and the puzzle without the rules that these stand for."""
    if puzzle.box or puzzle.regions:
        return [*region_numbers(puzzle)], puzzle
    regions = [rule for rule in puzzle.rules if isinstance(rule, Region)]
    numbers = {cell: number for number, region in enumerate(regions) for cell in region.cells}
    sizes = [len(region.cells) for region in regions]
    if len(numbers) < sum(sizes) or max([len(regions), *sizes]) > puzzle.size:
        numbers, regions = {}, []
    rest = replace(puzzle, rules=tuple(rule for rule in puzzle.rules if rule not in regions))
    return list(map(numbers.get, puzzle.board.cells)), rest


def _write_rule(rule: Rule, puzzle: Puzzle, fields: dict[str, Any]) -> None:
    if isinstance(rule, NegativeDots) and rule.strict and rule.is_stricter_among(puzzle.board, puzzle.rules):
        raise NoRoomError(f"the strict {rule.name} rule, since there a dot of either colour lifts it")
    if isinstance(rule, OutsideClue) and not rule.value and not isinstance(rule, Sandwich):
        raise NoRoomError(f"the {rule.name} clue 0")
    if isinstance(rule, Candidates):
        _write_candidates(rule, fields["grid"])
    elif key := rule.fpuzzles_key:
        value = rule.to_fpuzzles(puzzle.board)
        if isinstance(value, list):
            name = {"rule": rule.name} if isinstance(rule, _BORROWING_A_KEY) else None
            fields.setdefault(key, []).extend(entry | name if name else entry for entry in value)
        else:
            fields[key] = value
        for layer, drawing in drawings_of(rule, puzzle.board):
            fields.setdefault(layer, []).append(drawing)


def _write_candidates(rule: Candidates, grid: list[list[dict[str, Any]]]) -> None:
    for row, column in rule.cells:
        cell = grid[row][column]
        marks = [value for value in rule.values if value in cell.get("givenPencilMarks", rule.values)]
        if not marks or (cell.get("given") and cell["value"] not in marks):
            raise NoRoomError("candidates that contradict a given or each other")
        cell["givenPencilMarks"] = cell["centerPencilMarks"] = marks  # the second is what the sites show


def _cell_fields(cell: tuple[int, int], region: int | None, usual_region: int) -> dict[str, object]:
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
