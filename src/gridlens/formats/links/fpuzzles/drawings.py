"""The drawings that show a rule which f-puzzles and SudokuPad don't draw themselves, made from its shapes."""

from collections.abc import Iterator
from typing import Any

from gridlens.formats.writing import NoRoomError
from gridlens.model import Board, Rule, cell_name
from gridlens.model.board import step_between
from gridlens.model.rules.rule import to_fpuzzles_cells
from gridlens.model.shapes import Badge, Colour, Line, Outline, Pointer, Shade, Shape, Sign, Twins

_Drawing = tuple[str, dict[str, Any]]
"""The key that lists it, and its fields."""

_DRAWN_BY_THE_SITES = frozenset(
    """falling-diagonal rising-diagonal windoku extra-region cage odd even minimum maximum quadruple difference ratio xv
    thermometer palindrome arrow between-line little-killer""".split()  # noqa: SIM905
)
_ONLY_THE_NUMBER_IS_DRAWN = "sandwich"
_MARKS = {
    "regionsumline": "Region Sum Line", "entropicline": "Entropic Line", "modularline": "Modular Line",
    "doublearrow": "Double Arrow", "zipperline": "Zipper Line", "slowthermometer": "Slow Thermometer", "xsum": "X Sum",
    "rowindexer": "Row Indexer", "columnindexer": "Column Indexer", "boxindexer": "Box Indexer",
}  # fmt: skip
"""The userscripts' names for the keys of several words. They remove a drawing so marked, and draw the rule anew."""
_COLOURS: dict[Colour, str] = {
    "grey": "#CFCFCF", "purple": "#C88CF0", "green": "#67D967", "blue": "#6FB7F0", "orange": "#FFB866",
    "teal": "#33BBBB", "yellow": "#E3D24F", "pink": "#F7A8CF", "red": "#E57373",
}  # fmt: skip
_BLACK, _WHITE, _CLEAR = "#000000", "#FFFFFF", "#FFFFFF00"
_ANGLES = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}


def drawings_of(rule: Rule, board: Board) -> Iterator[_Drawing]:
    key = rule.fpuzzles_key or ""
    for shape in rule.shapes(board) if rule.name not in _DRAWN_BY_THE_SITES else ():
        for layer, fields in _drawn(shape):
            if rule.name != _ONLY_THE_NUMBER_IS_DRAWN or layer != "text":
                yield layer, fields | {"fromConstraint": _MARKS.get(key, key.capitalize())}


def _drawn(shape: Shape) -> list[_Drawing]:
    cells = to_fpuzzles_cells([shape.cell] if hasattr(shape, "cell") else shape.cells)
    match shape:
        case Line(_, colour, style):
            width = 0.4 if style == "broad" else 0.15
            return [("line", {"lines": [cells], "outlineC": _COLOURS[colour], "width": width})]
        case Shade(_, colour):
            return [("cage", _cage(cells, _COLOURS[colour]))]
        case Twins(area, copy, colour):
            return [
                ("cage", _cage(to_fpuzzles_cells(one), _COLOURS[colour]) | {"value": f"={cell_name(min(other))}"})
                for one, other in [(area, copy), (copy, area)]
            ]
        case Outline():
            return [("cage", _cage(cells, _BLACK))]
        case Badge(_, "bulb" | "ring" as form, colour):
            return [("circle", _figure(cells, _COLOURS[colour] if form == "bulb" else _WHITE, _COLOURS[colour], 0.8))]
        case Badge(_, "diamond", colour):
            return [("rectangle", _figure(cells, _WHITE, _COLOURS[colour], 0.6) | {"angle": 45})]
        case Sign(pair, "chevron"):
            return [("text", _text(cells, ">", 0.75) | {"angle": _ANGLES[step_between(*pair)]})]
        case Sign(_, "text", text):
            return [("text", _text(cells, text, 0.45))]
        case Pointer(_, _, text, "plain"):
            return [("text", _text(cells, text, 0.7))]
        case Pointer(_, _, text, "circle" | "square" as frame):
            layer = "circle" if frame == "circle" else "rectangle"
            return [(layer, _figure(cells, _CLEAR, _BLACK, 0.8)), ("text", _text(cells, text, 0.7))]
    raise NoRoomError(f"the drawing at {cells[0].lower()}")


def _cage(cells: list[str], outline: str) -> dict[str, Any]:
    return {"cells": cells, "outlineC": outline, "fontC": _BLACK}


def _figure(cells: list[str], fill: str, outline: str, size: float) -> dict[str, Any]:
    return {"cells": cells, "baseC": fill, "outlineC": outline, "fontC": _BLACK, "width": size, "height": size}


def _text(cells: list[str], text: str, size: float) -> dict[str, Any]:
    return {"cells": cells, "value": text, "fontC": _BLACK, "size": size}
