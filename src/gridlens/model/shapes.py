"""How rules look, in terms of cells. Every drawing works from these, and never from a rule."""

from dataclasses import dataclass
from typing import Literal

from gridlens.model.board import Cell

Colour = Literal["grey", "purple", "green", "blue", "orange", "teal", "yellow", "pink", "red"]
"""As players know the rule, and as its sentence says."""


@dataclass(frozen=True)
class Shade:
    """A tint behind cells."""

    cells: tuple[Cell, ...]
    colour: Colour = "grey"


@dataclass(frozen=True)
class Twins:
    """Two tinted areas whose cells match, in the order given."""

    area: tuple[Cell, ...]
    copy: tuple[Cell, ...]
    colour: Colour = "yellow"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.area + self.copy


@dataclass(frozen=True)
class Outline:
    """A heavy wall round cells, or a dashed line just inside their edge."""

    cells: tuple[Cell, ...]
    dashed: bool = False


@dataclass(frozen=True)
class Tiles:
    """In place of a ruled grid, a box for each cell, with gaps between them."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Blocks:
    """Dark squares where there is no digit."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Line:
    """A pale line through the centres of cells, behind their digits."""

    cells: tuple[Cell, ...]
    colour: Colour = "grey"
    style: Literal["broad", "thin", "arrow"] = "broad"


@dataclass(frozen=True)
class Badge:
    """A pale figure that nearly fills a cell, behind its digit. A ring may stretch over several cells."""

    cells: tuple[Cell, ...]
    form: Literal["bulb", "disc", "square", "ring", "diamond", "arrows in", "arrows out"]
    colour: Colour = "grey"


@dataclass(frozen=True)
class Sign:
    """A small mark where two or four cells meet. A chevron opens towards the first."""

    cells: tuple[Cell, ...]
    form: Literal["white dot", "black dot", "chevron", "text", "circle"]
    text: str = ""


@dataclass(frozen=True)
class Pointer:
    """A clue for the cells that begin one `step` on from it. It stands off the board, or in a block."""

    cell: Cell
    step: Cell
    text: str
    form: Literal["plain", "circle", "square", "arrow", "block"] = "plain"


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


Shape = Shade | Twins | Outline | Tiles | Blocks | Line | Badge | Sign | Pointer | Text | Marks
