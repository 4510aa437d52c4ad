"""Clues that contradict each other on sight, with no search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridlens.model import Arithmetic, Cage, Cell, Constraint, Different, Problem, Puzzle, cell_name, number_alphabet
from gridlens.phrases import listed
from gridlens.solving.layout import Layout
from gridlens.solving.narrowing import Narrower, plan_of


@dataclass(frozen=True)
class Clash:
    """Clues that can't all be right: where they are, and a sentence that says why."""

    cells: tuple[Cell, ...]
    text: str


def find_clashes(puzzle: Problem, alphabet: Sequence[str] | None = None) -> tuple[Clash, ...]:
    """Repeats, givens that break a rule, and cages that can't reach their targets.

    `alphabet` has the printed symbol of each value from 1, as in "0123456789ABCDEF".
    A puzzle with no clashes may still have no solution.
    """
    symbols, layout = alphabet or number_alphabet(puzzle.board.digits), plan_of(puzzle).layout
    broken: dict[tuple[Cell, ...], Clash] = {}
    unreachable: list[Clash] = []
    for constraint in puzzle.constraints:
        givens = {(r, c): puzzle.givens[r][c] for r, c in constraint.cells if puzzle.givens[r][c]}
        for clash in _broken_by(givens, constraint, symbols):
            broken.setdefault(clash.cells, clash)
        if isinstance(constraint, Arithmetic):
            unreachable += _out_of_reach(givens, constraint, layout, symbols)
    return (*broken.values(), *unreachable)


def can_reach(puzzle: Puzzle, cage: Cage) -> bool:
    """Whether the cage could make its target on the puzzle's board, were the board empty."""
    layout = plan_of(puzzle).layout
    return bool(Narrower([puzzle.constraint_of(cage)], layout).mask_for(layout.start))


def _broken_by(givens: dict[Cell, int], constraint: Constraint, symbols: Sequence[str]) -> Iterator[Clash]:
    if not isinstance(constraint, Different | Arithmetic):
        if len(givens) == len(constraint.cells) and not constraint.holds(list(givens.values())):
            verb = "breaks" if len(givens) == 1 else "break"
            yield Clash(tuple(sorted(givens)), f"{_clues(givens, symbols)} {verb} {constraint.name}.")
    elif constraint.is_distinct:
        for value in dict.fromkeys(givens.values()):
            cells = tuple(sorted(cell for cell in givens if givens[cell] == value))
            if len(cells) > 1:
                times, where = "twice" if len(cells) == 2 else f"{len(cells)} times", listed(map(cell_name, cells))
                yield Clash(cells, f"{symbols[value - 1]} appears {times} in {constraint.name}, at {where}.")


def _out_of_reach(givens: dict[Cell, int], cage: Arithmetic, layout: Layout, symbols: Sequence[str]) -> Iterator[Clash]:
    narrower, board = Narrower([cage], layout), layout.start
    for cell, value in givens.items():
        board &= layout.placing[layout.number_of[cell] * layout.size + value - 1]
    start = f"{cage.name[0].upper()}{cage.name[1:]} can't reach its target with"
    if not narrower.mask_for(layout.start):
        yield Clash(cage.cells, f"{start} {'one cell' if len(cage.cells) == 1 else f'{len(cage.cells)} cells'}.")
    # Givens that wipe each other out are a repeat, which is reported as one.
    elif all(board & layout.field_bits[field] for field in narrower.fields) and not narrower.mask_for(board):
        yield Clash(cage.cells, f"{start} {_clues(givens, symbols)}.")


def _clues(givens: dict[Cell, int], symbols: Sequence[str]) -> str:
    return listed(f"{symbols[value - 1]} at {cell_name(cell)}" for cell, value in givens.items())
