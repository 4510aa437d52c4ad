"""How rules look, in terms of cells. Every drawing works from these, and never from a rule."""

from dataclasses import dataclass

from gridlens.model.board import Cell


@dataclass(frozen=True)
class Shade:
    """A tint behind cells."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Outline:
    """A heavy wall round cells, or a dashed line just inside their edge."""

    cells: tuple[Cell, ...]
    dashed: bool = False


@dataclass(frozen=True)
class Line:
    """A broad, pale line through the centres of cells, behind their digits."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Disc:
    """A pale disc that nearly fills a cell, behind its digit."""

    cell: Cell


@dataclass(frozen=True)
class Text:
    """A clue, in small print at a cell's top left corner."""

    cell: Cell
    text: str


@dataclass(frozen=True)
class Marks:
    """Values in small print along a cell's foot."""

    cell: Cell
    values: tuple[int, ...]


Shape = Shade | Outline | Line | Disc | Text | Marks
