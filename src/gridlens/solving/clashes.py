"""Clues that contradict each other on sight, with no search."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridlens.model import Cage, Cell, Puzzle, cell_name
from gridlens.solving.cages import CageRule
from gridlens.solving.layout import layout_of

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "=": "", "?": ""}


@dataclass(frozen=True)
class Clash:
    """Clues that can't all be right: where they are, and a sentence that says why."""

    cells: tuple[Cell, ...]
    text: str


def find_clashes(puzzle: Puzzle, alphabet: Sequence[str] | None = None) -> tuple[Clash, ...]:
    """Repeats in a house or a Killer cage, and cages that can't reach their targets.

    `alphabet` has the printed symbol of each value from 1, as in "0123456789ABCDEF".
    A puzzle with no clashes may still have no solution.
    """
    symbols = alphabet or [str(value) for value in range(1, puzzle.size + 1)]
    places = [(house.name, house.cells) for house in puzzle.houses]
    if puzzle.kind == "killer":
        places += [(f"the {_cage_name(cage)}", cage.cells) for cage in puzzle.cages]
    repeats: dict[tuple[Cell, ...], Clash] = {}
    for name, cells in places:
        for clash in _repeats(puzzle, name, cells, symbols):
            repeats.setdefault(clash.cells, clash)
    return (*repeats.values(), *_unreachable_cages(puzzle, symbols))


def can_reach(puzzle: Puzzle, cage: Cage) -> bool:
    """Whether the cage could make its target on the puzzle's board, were the board empty."""
    layout = layout_of(puzzle)
    return bool(CageRule([cage], layout, distinct=puzzle.kind == "killer").mask_for(layout.start))


def _repeats(puzzle: Puzzle, name: str, cells: Iterable[Cell], symbols: Sequence[str]) -> Iterator[Clash]:
    holders: dict[int, list[Cell]] = {}
    for row, column in cells:
        if value := puzzle.givens[row][column]:
            holders.setdefault(value, []).append((row, column))
    for value, found in holders.items():
        if len(found) > 1:
            times = "twice" if len(found) == 2 else f"{len(found)} times"
            where = _listed([cell_name(cell) for cell in sorted(found)])
            yield Clash(tuple(sorted(found)), f"{symbols[value - 1]} appears {times} in {name}, at {where}.")


def _unreachable_cages(puzzle: Puzzle, symbols: Sequence[str]) -> Iterator[Clash]:
    for cage in puzzle.cages:
        layout = layout_of(puzzle)
        rule = CageRule([cage], layout, distinct=puzzle.kind == "killer")
        givens = [((r, c), puzzle.givens[r][c]) for r, c in cage.cells if puzzle.givens[r][c]]
        board = layout.start
        for (row, column), value in givens:
            board &= layout.placing[(row * puzzle.size + column) * puzzle.size + value - 1]
        if not can_reach(puzzle, cage):
            count = "one cell" if len(cage.cells) == 1 else f"{len(cage.cells)} cells"
            yield Clash(cage.cells, f"The {_cage_name(cage)} can't reach its target with {count}.")
        # Givens that wipe each other out are a repeat, which is reported as one.
        elif all(board & layout.field_bits[field] for field in rule.fields) and not rule.mask_for(board):
            clues = _listed([f"{symbols[value - 1]} at {cell_name(cell)}" for cell, value in givens])
            yield Clash(cage.cells, f"The {_cage_name(cage)} can't reach its target with {clues}.")


def _cage_name(cage: Cage) -> str:
    return f"{cage.target}{_SIGNS[cage.op]} cage at {cell_name(min(cage.cells))}"


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
