"""A problem's cells and constraints as bitsets.

A *cell* is a number in reading order, and a *digit* is a value less 1. A *candidate* is `digit * area + cell`, so a
set of candidates is a stack of *planes*, one set of cells for each digit. Plural names hold bitsets.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, combinations
from operator import ne, or_
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from gridlens.model import Allowed, Arithmetic, Cell, Constraint, Different, House, Operator, Problem, Relation
from gridlens.tutor.bitsets import bitset_of, common, members, union

Found = TypeVar("Found")


class OutOfTimeError(Exception):
    """The deadline passed in the middle of a search."""


class Clue(NamedTuple):
    """Cells whose values make a target: a printed cage, or one that totals imply."""

    cells: int
    op: Operator
    target: int
    inverse: int = 0
    """Those of the cells that are subtracted from a sum, or divide a product."""


@dataclass(frozen=True, eq=False)
class Condition:
    """Any constraint that is no house or cage and does more than forbid repeats. Values are tested against it."""

    cells: int
    order: list[int]
    constraint: Constraint


class Need(NamedTuple):
    """What must be met: a cell needs a digit, a house a place for a digit, a clue or almost locked set a filling."""

    scope: int
    """All the candidates that bear on it, gone or not."""
    house: int | None = None
    almost_locked: int = 0
    """The cells of the set."""
    clue: Clue | Condition | None = None


class Square(NamedTuple):
    """Rows and columns that make a Latin square."""

    rows: list[int]
    columns: list[int]
    cells: int
    places: dict[int, tuple[int, int]]
    """For each cell, which of those rows and columns it is in."""


class Bitboard:
    """All that the techniques know of a problem.

    A *cage* is any `Arithmetic`, and cages may overlap. A *house* holds each of its digits once, and has them all
    unless it is as small as a Suguru's region.
    """

    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem = problem
        self.coordinates = problem.board.cells
        self.size = size = problem.board.digits
        self.area = len(self.coordinates)
        self.all_cells, self.all_digits = (1 << self.area) - 1, (1 << size) - 1
        self.shifts = range(0, size * self.area, self.area)
        self.stack = bitset_of(self.shifts)
        """Multiplying a set of cells by this gives all their candidates."""
        self._sort_constraints(problem.constraints)
        self.rows, self.columns, self.regions = map(self._family, ("row", "column", "region"))
        self.blocks = self._family("box") + self.regions
        self.lines = [house for house in range(len(self.houses)) if house not in self.blocks]
        """Every other house, diagonals and windows included."""
        across = [list(range(at * size, at * size + size)) for at in range(size)]
        found = [self.house_cells[line] for line in self.rows + self.columns]
        self.is_square = self.area == size * size and found == [*across, *map(list, zip(*across, strict=True))]
        """Whether its rows and columns make one Latin square, so that `divmod(cell, size)` indexes them."""
        self._find_peers()
        self.clash = [
            (self.stack ^ 1 << shift) << cell | peers << shift
            for shift in self.shifts
            for cell, peers in enumerate(self.peers)
        ]
        """For each candidate, those that can't be true along with it."""
        self.deadline = deadline
        self.seeing = _shared_by(self.peers)
        """The cells that see every one of some cells."""
        self.clashing = _shared_by(self.clash)
        """The candidates that are false whichever of some candidates is true."""
        self.digits_at: Callable[[int], int] = cache(self.digits_of)
        """The same as `digits_of`, for sets that recur."""
        self.memory: dict[Hashable, Any] = {}

    def _sort_constraints(self, constraints: Sequence[Constraint]) -> None:
        numbers = {cell: number for number, cell in enumerate(self.coordinates)}
        self.opening = self.all_cells * self.stack
        """The candidates of the empty board."""
        evident = [each for each in constraints if isinstance(each, Allowed) and each.is_evident]
        for only in evident:
            others = self.all_digits & ~bitset_of(value - 1 for value in only.values)
            self.opening &= ~self.candidates(1 << numbers[only.cells[0]], others)
        self.house_constraints: list[House] = []
        self.cages: dict[Clue, Arithmetic] = {}
        self.conditions: list[Condition] = []
        self.others: list[tuple[int, Constraint]] = []
        """Every constraint that is no house or cage, after its cells."""
        for each in constraints:
            if isinstance(each, House):
                self.house_constraints.append(each)
                continue
            order = [numbers[cell] for cell in each.cells]
            cells = bitset_of(order)
            if isinstance(each, Arithmetic):
                self.cages[Clue(cells, "+" if len(order) == 1 or each.op == "=" else each.op, each.target)] = each
            elif evident and isinstance(each, Different) and self._fills_its_digits(cells):
                self.house_constraints.append(House(each.name, each.cells, "region"))
            elif not (isinstance(each, Allowed) and each.is_evident):
                self.others.append((cells, each))
                is_inequality = isinstance(each, Relation) and each.is_distinct and each.allows is ne
                if not is_inequality and not isinstance(each, Different):
                    self.conditions.append(Condition(cells, order, each))
        self.house_cells = [[numbers[cell] for cell in house.cells] for house in self.house_constraints]
        self.houses = [bitset_of(cells) for cells in self.house_cells]
        self.houses_at: list[list[int]] = [[] for _ in numbers]
        for house, house_cells in enumerate(self.house_cells):
            for cell in house_cells:
                self.houses_at[cell].append(house)
        before = accumulate((cage.cells for cage in self.cages), or_, initial=0)
        self.separate_cages = [cage for cage, taken in zip(self.cages, before, strict=False) if not cage.cells & taken]
        """Those that totals count: all that overlap no earlier one."""
        self.has_plain_sums = all(
            each.op in "+=" and (each.is_distinct or term_of(each) != "cage") for each in self.cages.values()
        )
        """Whether its cages are sums, as a Killer's are, and none is a KenKen's."""
        terms = set(map(term_of, self.cages.values())) or {"cage"}
        self.cage_term = terms.pop() if len(terms) == 1 else "sum"
        """What to call them all."""
        self.clues: list[Clue | Condition] = [*self.cages, *self.conditions]
        self.has_further_rules = (
            bool(self.others) or self.cage_term != "cage" or len(self.separate_cages) < len(self.cages)
        )
        """Whether it has more than houses and a Killer's or KenKen's cages. Such boards often stay wide open."""

    def _fills_its_digits(self, cells: int) -> bool:
        return self.digits_of(cells * self.stack & self.opening).bit_count() == cells.bit_count()

    def _find_peers(self) -> None:
        near = [self.covered(houses) for houses in self.houses_at]
        far = [0] * self.area
        self.touching = [0] * self.area
        """Where there are no rows, the peers that a cell touches."""
        for cells, each in [*((cage.cells, each) for cage, each in self.cages.items()), *self.others]:
            touch = not self.rows and isinstance(each, Relation) and _touch(*each.cells)
            is_near = isinstance(each, Arithmetic) or touch or (not self.houses and isinstance(each, Different))
            for cell in members(cells) if each.is_distinct else ():
                (near if is_near else far)[cell] |= cells
                self.touching[cell] |= (cells ^ 1 << cell) * touch
        self.near_peers = near
        """The peers that a reader needs no word about: those in a house, a cage or a run, and those that touch."""
        self.far_peers = [seen & ~near[cell] & ~(1 << cell) for cell, seen in enumerate(far)]
        self.has_far_peers = any(self.far_peers)
        self.peers = [(seen | far[cell]) & ~(1 << cell) for cell, seen in enumerate(near)]

    @cached_property
    def needs(self) -> list[Need]:
        """That of each cell, then that of each digit in each house."""
        in_houses = [Need(cells << shift, house) for house, cells in enumerate(self.houses) for shift in self.shifts]
        in_cells = [Need(self.stack << cell) for cell in range(self.area)]
        return in_cells + [need for need in in_houses if need.scope & self.opening]

    @cached_property
    def shadows(self) -> list[Callable[[int], int]]:
        """For each cell, the candidates that are false whichever of some digits it has."""
        return [_shared_by(self.clash[cell :: self.area]) for cell in range(self.area)]

    @cached_property
    def squares(self) -> list[Square]:
        found = []
        for start in range(0, min(len(self.rows), len(self.columns)), self.size):
            rows, columns = self.rows[start : start + self.size], self.columns[start : start + self.size]
            crossings = {
                (down, along): self.houses[row] & self.houses[column]
                for down, row in enumerate(rows)
                for along, column in enumerate(columns)
            }
            places = {cell.bit_length() - 1: place for place, cell in crossings.items() if cell.bit_count() == 1}
            found += [Square(rows, columns, bitset_of(places), places)] * (len(places) == self.size**2)
        return found

    def _family(self, family: str) -> list[int]:
        return [number for number, house in enumerate(self.house_constraints) if house.family == family]

    def covered(self, houses: Iterable[int]) -> int:
        return union(map(self.houses.__getitem__, houses))

    def runs(self) -> list[tuple[int, ...]]:
        """Each run of one or more rows, or of columns."""
        families = self.rows, self.columns
        return [tuple(lines[a:b]) for lines in families for a, b in combinations(range(len(lines) + 1), 2)]

    def are_apart(self, houses: Sequence[int]) -> bool:
        """Whether no two share a cell, so that together they hold each digit once for each."""
        return self.covered(houses).bit_count() == len(houses) * self.size

    def candidates(self, cells: int, digits: int) -> int:
        """Each of these digits in each of these cells."""
        return union([cells << digit * self.area for digit in members(digits)])

    def plane(self, candidates: int, digit: int) -> int:
        return candidates >> digit * self.area & self.all_cells

    def cells_of(self, candidates: int) -> int:
        return union([candidates >> shift for shift in self.shifts]) & self.all_cells

    def digits_of(self, candidates: int) -> int:
        return sum([1 << digit for digit, shift in enumerate(self.shifts) if candidates >> shift & self.all_cells])

    def houses_over(self, cells: int) -> list[int]:
        return self.recall(("houses", cells), lambda: [at for at, house in enumerate(self.houses) if house & cells])

    def house_holding(self, cells: int) -> int | None:
        return next((number for number, house in enumerate(self.houses) if not cells & ~house), None)

    def recall(self, key: Hashable, work: Callable[[], Found]) -> Found:
        """The result of `work`, done once for each key. Most of a position is the same as it was a step ago."""
        try:
            found: Found = self.memory[key]
        except KeyError:
            self.check_time()
            found = self.memory[key] = work()
        return found

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTimeError


def term_of(cage: Arithmetic) -> str:
    return cage.term or "cage"


def _touch(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) <= 1 >= abs(one[1] - other[1])


def _shared_by(sets: list[int]) -> Callable[[int], int]:
    return cache(lambda chosen: common(sets[each] for each in members(chosen)))
