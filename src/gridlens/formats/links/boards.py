"""From the parts that a link lists to a puzzle of one of our kinds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from gridlens.formats.links.payloads import as_text, whole_number
from gridlens.formats.links.refusals import damaged, unknown_rules
from gridlens.formats.links.rule_text import unknown_in_rules
from gridlens.formats.symbols import excerpt
from gridlens.formats.values import TypedPuzzle
from gridlens.model import (
    Cage,
    Cell,
    Puzzle,
    box_numbers,
    box_shapes,
    cell_name,
    checked_values,
    grid_from_values,
)


@dataclass
class Draft:
    """A reader fills it in. Cells are in reading order."""

    size: int
    givens: Sequence[int]
    entries: Sequence[int] = ()
    regions: Sequence[Hashable] | None = None
    """Each cell's label, with None for a cell in no region. Without them, the boxes are the usual ones."""
    rising: bool = False
    falling: bool = False
    cages: list[Cage] = field(default_factory=list)
    rules: str = ""
    """As the setter worded them."""
    unknown: list[str] = field(default_factory=list)
    """The name of each rule that no puzzle of ours can hold."""

    def add_cage(self, cells: Iterable[Cell], label: object) -> None:
        if not (members := tuple(dict.fromkeys(cells))):
            return
        if (total := whole_number(label)) is not None:
            self.cages.append(Cage(members, "+" if len(members) > 1 else "=", total))
        else:
            clue = f"with the clue {excerpt(as_text(label))}" if as_text(label) else "without a sum"
            self.unknown.append(f"a cage {clue} (at {cell_name(min(members))})")

    def finish(self) -> TypedPuzzle:
        """Raises `GridlensError` with the name of every rule that would be lost."""
        size, diagonal = self.size, self.rising and self.falling
        unknown = self.unknown + self._odd_shapes()
        if unknown := unknown or unknown_in_rules(self.rules, size, diagonals=diagonal, cages=bool(self.cages)):
            raise unknown_rules(unknown)
        labels = None if self.regions is None else numbered_in_order(self.regions)
        box = next((shape for shape in box_shapes(size) if labels == box_numbers(size, shape)), None)
        regions = grid_from_values(labels, size) if labels and not box else None
        puzzle = Puzzle(
            kind="killer" if self.cages else "jigsaw" if regions else "sudoku",
            size=size,
            givens=grid_from_values(self.givens, size),
            box=box,
            regions=regions,
            diagonal=diagonal,
            cages=tuple(self.cages),
        )
        entries = [0 if given else entry for given, entry in zip(self.givens, self.entries, strict=False)]
        return TypedPuzzle(
            puzzle, checked_values(grid_from_values(entries, size), size, "entries") if any(entries) else None
        )

    def _odd_shapes(self) -> list[str]:
        odd = []
        if self.rising != self.falling:
            odd.append(f"a rule for the {'rising' if self.rising else 'falling'} diagonal alone")
        if self.regions is not None:
            counts = Counter(self.regions)
            if None in counts:
                odd.append("cells that are in no box or region")
            elif set(counts.values()) != {self.size}:
                odd.append(f"regions that don't have {self.size} cells each")
        caged = Counter(cell for cage in self.cages for cell in cage.cells)
        if shared := [cell for cell, count in caged.items() if count > 1]:
            odd.append(f"cages that overlap (at {cell_name(min(shared))})")
        return odd


def on_board(row: int, column: int, size: int) -> Cell:
    if not (0 <= row < size and 0 <= column < size):
        raise damaged(f"{cell_name((row, column))} is off the {size}×{size} board")
    return row, column


def numbered_in_order(labels: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def region_numbers(puzzle: Puzzle) -> list[int]:
    """Each cell's box or region, from 0."""
    if puzzle.box:
        return box_numbers(puzzle.size, puzzle.box)
    return numbered_in_order(label for row in puzzle.regions or () for label in row)
