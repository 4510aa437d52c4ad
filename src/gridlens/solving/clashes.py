"""Clues that contradict each other on sight, with no search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridlens.model import (
    Allowed,
    Arithmetic,
    Cage,
    Cell,
    Constraint,
    Different,
    Problem,
    Puzzle,
    Relation,
    cell_name,
    number_alphabet,
)
from gridlens.phrases import listed
from gridlens.solving.narrowing import sieve_of
from gridlens.solving.plan import Plan, only_forbids_repeats, plan_of

_MAX_SIFTED_CELLS = 3000
"""Nothing else limits the time. After this many, only the constraints whose cells are all given are tested."""


@dataclass(frozen=True)
class Clash:
    """Clues that can't all be right: where they are, and a sentence that says why."""

    cells: tuple[Cell, ...]
    text: str


def find_clashes(puzzle: Problem, alphabet: Sequence[str] | None = None) -> tuple[Clash, ...]:
    """Repeats, givens that break a rule, and cages or other clues that can't be met.

    `alphabet` has the printed symbol of each value from 1, as in "0123456789ABCDEF".
    A puzzle with no clashes may still have no solution.
    """
    symbols, sifter = alphabet or number_alphabet(puzzle.board.digits), _Sifter(plan_of(puzzle))
    clashes: dict[tuple[Cell, ...], Clash] = {}
    sources: dict[str, list[Constraint]] = defaultdict(list)
    for constraint in puzzle.constraints:
        givens = _givens_in([constraint], puzzle)
        for clash in (
            _repeats(givens, constraint, symbols)
            if constraint.is_distinct and not isinstance(constraint, Relation)
            else ()
        ):
            clashes.setdefault(clash.cells, clash)
        if broken := _broken_outright(givens, constraint, puzzle, symbols):
            clashes.setdefault(broken.cells, broken)
        if not only_forbids_repeats(constraint):
            sources[constraint.name].append(constraint)
    unmet: list[Clash] = []
    for constraints in sources.values():
        givens = _givens_in(constraints, puzzle)
        if not sifter.can_meet(constraints, givens) and not any(givens.keys() >= set(cells) for cells in clashes):
            unmet.append(_unmet(constraints, givens, sifter, symbols))
    return (*clashes.values(), *unmet)


def can_reach(puzzle: Puzzle, cage: Cage) -> bool:
    """Whether the cage could make its target on the puzzle's board, were the board empty."""
    return _Sifter(plan_of(puzzle)).can_meet([puzzle.constraint_of(cage)], {})


class _Sifter:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._cells_left = plan, _MAX_SIFTED_CELLS

    def can_meet(self, constraints: Sequence[Constraint], givens: dict[Cell, int]) -> bool:
        """False if these givens rule it out, however far apart they stand, as on a thermometer."""
        domains = {cell: 1 << value - 1 for cell, value in givens.items()}
        every_value, before = self._plan.layout.every_value, None
        while domains != before:
            before = dict(domains)
            for each in constraints:
                own = tuple([domains.get(cell, every_value) for cell in each.cells])
                self._cells_left -= len(own)
                if self._cells_left < 0:
                    return all(
                        each.holds([givens[cell] for cell in each.cells])
                        for each in constraints
                        if givens.keys() >= set(each.cells)
                    )
                if not (narrowed := sieve_of(each, self._plan)(own)):
                    return False
                domains.update(zip(each.cells, narrowed.domains, strict=True))
            if len(constraints) == 1:
                break
        return True


def _givens_in(constraints: Sequence[Constraint], puzzle: Problem) -> dict[Cell, int]:
    return {(r, c): puzzle.givens[r][c] for each in constraints for r, c in each.cells if puzzle.givens[r][c]}


def _repeats(givens: dict[Cell, int], constraint: Constraint, symbols: Sequence[str]) -> Iterator[Clash]:
    if len(set(givens.values())) == len(givens):
        return
    for value in dict.fromkeys(givens.values()):
        cells = tuple(sorted(cell for cell in givens if givens[cell] == value))
        if len(cells) > 1:
            times, where = "twice" if len(cells) == 2 else f"{len(cells)} times", listed(map(cell_name, cells))
            yield Clash(cells, f"{symbols[value - 1]} appears {times} in {constraint.name}, at {where}.")


def _broken_outright(
    givens: dict[Cell, int], constraint: Constraint, puzzle: Problem, symbols: Sequence[str]
) -> Clash | None:
    """A rule for the whole board may be broken in several places, and each is named."""
    count, digits = len(constraint.cells), puzzle.board.digits
    if isinstance(constraint, Different) and count > digits:
        text = f"has {count} cells that must differ, but there are only {digits} numbers"
        return Clash(constraint.cells, f"{_capital(constraint.name)} {text}.")
    is_small = isinstance(constraint, Allowed | Relation)
    if is_small and len(givens) == count and not constraint.holds(list(givens.values())):
        return _breaking(givens, constraint, symbols)
    return None


def _unmet(constraints: list[Constraint], givens: dict[Cell, int], sifter: _Sifter, symbols: Sequence[str]) -> Clash:
    first, cells = constraints[0], tuple(dict.fromkeys(cell for each in constraints for cell in each.cells))
    if givens and not sifter.can_meet(constraints, {}):
        givens = {}
    if isinstance(first, Arithmetic):
        means = _clues(givens, symbols) if givens else "one cell" if len(cells) == 1 else f"{len(cells)} cells"
        return Clash(cells, f"{_capital(first.name)} can't reach its target with {means}.")
    if not givens:
        return Clash(cells, f"No numbers can satisfy {first.name}.")
    for cell in list(givens):
        fewer = {other: value for other, value in givens.items() if other != cell}
        if not sifter.can_meet(constraints, fewer):
            givens = fewer
    return _breaking(givens, first, symbols)


def _breaking(givens: dict[Cell, int], constraint: Constraint, symbols: Sequence[str]) -> Clash:
    verb = "breaks" if len(givens) == 1 else "break"
    text = f"{_clues(givens, symbols)} {verb} {constraint.name}"
    if isinstance(constraint, Allowed) and constraint.is_evident and max(constraint.values) == len(constraint.values):
        text += f", which counts only to {symbols[len(constraint.values) - 1]}"
    return Clash(tuple(sorted(givens)), f"{text}.")


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]


def _clues(givens: dict[Cell, int], symbols: Sequence[str]) -> str:
    return listed(f"{symbols[value - 1]} at {cell_name(cell)}" for cell, value in givens.items())
