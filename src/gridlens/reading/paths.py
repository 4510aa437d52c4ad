"""Follow stretches of line from bulbs and rings, and make thermometers and arrows of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from gridlens.model import Board, Cell
from gridlens.model.board import moved, step_between
from gridlens.model.rules.lines import LineRule, Thermometer
from gridlens.model.rules.sum_lines import Arrow

_STARTS = ("circle", "ring")


@dataclass(frozen=True)
class Paths:
    rules: tuple[LineRule, ...]
    loose: int
    """How many stretches and arrowheads belong to none of them."""
    touched: frozenset[Cell]

    @property
    def stray_cells(self) -> set[Cell]:
        return set(self.touched).difference(*(rule.cells for rule in self.rules))


def follow(links: Iterable[tuple[Cell, ...]], figures: Mapping[Cell, str], board: Board) -> Paths:
    """A line may branch, cross another, and swing out beyond the board, where it meets no cell."""
    around: dict[Cell, list[Cell]] = defaultdict(list)
    for one, other in links:
        around[one].append(other)
        around[other].append(one)
    heads = {cell for cell, figure in figures.items() if figure == "arrowhead"}
    rules: list[LineRule] = []
    used: set[frozenset[Cell]] = set()
    for start in sorted(cell for cell in around if figures.get(cell) in _STARTS):
        for path in _walk([start], around, figures, set()):
            cells = tuple(cell for cell in path if cell in board)
            # A ring with no arrowhead anywhere is a hollow bulb.
            is_arrow, is_thermometer = path[-1] in heads, figures[start] == "circle" or not heads
            if (
                len(set(cells)) == len(cells) > 1
                and figures.get(path[-1]) not in _STARTS
                and (is_arrow or is_thermometer)
            ):
                rules.append(Arrow(cells) if is_arrow else Thermometer(cells))
                used.update(frozenset(path[at : at + 2]) for at in range(len(path) - 1))
    stretches = sum(map(len, around.values())) // 2
    unreached = heads - {rule.cells[-1] for rule in rules if isinstance(rule, Arrow)}
    return Paths(tuple(rules), stretches - len(used) + len(unreached), frozenset(around))


def _walk(
    path: list[Cell], around: Mapping[Cell, list[Cell]], figures: Mapping[Cell, str], passed: set[frozenset[Cell]]
) -> Iterator[list[Cell]]:
    """Every way on from the end of `path` to where its line ends."""
    here = path[-1]
    onward = [cell for cell in around[here] if frozenset((here, cell)) not in passed]
    if len(path) > 1:
        ahead = moved(here, step_between(path[-2], here))
        if figures.get(here) in (*_STARTS, "arrowhead"):
            onward = []
        elif len(around[here]) == 4 and ahead in onward:
            onward = [ahead]
    passed.update(frozenset((here, cell)) for cell in onward)
    if not onward:
        yield path
    for cell in onward:
        yield from _walk([*path, cell], around, figures, passed)
