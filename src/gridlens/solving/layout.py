"""The whole board in one integer.

An *option* is one value in one cell. A *field* lists options of which exactly one is true: the values of a cell,
or the places of a value in a house. A *board* is an integer with `size` bits for each field, one per option that is
still possible, under a guard bit that stays set until the field is decided. Cell fields come first, in reading order.

An option has a bit in each of its fields, so placing it is one AND with a mask that clears its rivals everywhere.
Subtracting 1 from every field at once clears each field's lowest bit, and borrows the guard of an empty one.
Rivalry must be mutual: an option that is left on a board can then never clear one that has been placed.

Bits are named by `int.bit_length`, the cheapest way to find one. So a field's name is its guard's bit length.
"""

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Self

from gridlens.model import Board, Cell, Grid
from gridlens.solving.sieves import values_in

Groups = tuple[tuple[Cell, ...], ...]

_MAX_REMEMBERED_BITS = 1 << 25


class Masks(dict[int, int]):
    """Masks that are worked out when first asked for, and forgotten if they grow too many."""

    def __init__(self, work_out: Callable[[int], int], length: int) -> None:
        self._work_out, self._room = work_out, _MAX_REMEMBERED_BITS // max(length, 1000)

    def __missing__(self, key: int) -> int:
        if len(self) >= self._room:
            self.clear()
        mask = self[key] = self._work_out(key)
        return mask


class Layout:
    """The masks for one arrangement of houses. Cells are numbered in reading order, and values from 0."""

    def __init__(self, board: Board, houses: Groups, apart: Groups) -> None:
        """Each house holds the values up to its count of cells. `apart` are further groups in which none repeats."""
        self.board = board
        self.size = size = board.digits
        self.width = width = size + 1
        self.number_of = {cell: number for number, cell in enumerate(board.cells)}
        self.houses = [[self.number_of[cell] for cell in house] for house in houses]
        cell_count = len(board.cells)
        field_count = cell_count + sum(map(len, houses))

        self.every_value = (1 << size) - 1
        self.lows = ((1 << field_count * width) - 1) // ((1 << width) - 1)
        self.guards = self.lows << size
        self.option_bits = self.guards - self.lows
        self.cell_bits = self.option_bits & ((1 << cell_count * width) - 1)
        self.house_guards = self.guards >> cell_count * width << cell_count * width
        self.cell_guards = self.guards ^ self.house_guards
        self.has_only_houses = not apart and all(len(house) == size for house in houses)
        """Whether all rivals share a cell or a full house."""
        self.related_guards = 0
        """Those of the cells whose options have other rivals than the same value elsewhere."""

        self.field_bits = {(number + 1) * width: self.every_value << number * width for number in range(field_count)}
        """The option bits of each field."""
        self.option_at = [-1] * (field_count * width + 1)
        """The option that each bit stands for."""
        self.of_cell = [self.every_value << cell * width for cell in range(cell_count)]
        """The bits of each cell's options, in all fields."""
        self.start = self.guards
        self.bits_of: list[int] = []
        """Each option's bit in all of its fields."""
        self.placing: list[int] = []
        """For each option, what is left of a board once it is placed."""
        self.peers = [0] * cell_count
        """For each cell, a bit for every cell that shares a house or a group with it."""
        of_value = self._build_masks([[self.number_of[cell] for cell in group] for group in apart])
        self.of_values = Masks(lambda values: sum(of_value[value] for value in values_in(values)), len(self.option_at))
        """For a set of values, the bits of their options in all fields."""
        self._watch_placing()

    def _build_masks(self, apart: list[list[int]]) -> list[int]:
        """Every jigsaw needs its own, so an option's bits are simply those that its cell and its value share."""
        size, width, of_cell = self.size, self.width, self.of_cell
        first = len(of_cell) * width
        of_value = [(self.lows & self.cell_bits) << value for value in range(size)]
        for value in range(size):
            self.option_at[1 + value : first : width] = range(value, len(of_cell) * size, size)
        counts, guards = [size] * len(of_cell), []
        for house in self.houses:
            end = first + len(house) * width
            lows = (self.lows & (1 << end) - 1) >> first << first
            guards.append(lows << size)
            for place, cell in enumerate(house):
                of_cell[cell] |= lows << place
                of_value[place] |= (1 << width) - 1 << first + place * width
                self.option_at[first + 1 + place : end : width] = range(cell * size, cell * size + len(house))
                counts[cell] = min(counts[cell], len(house))
            first = end

        seen = [0] * len(of_cell)
        for group, bits in zip(self.houses + apart, guards + [0] * len(apart), strict=True):
            members = 0
            for cell in group:
                bits |= of_cell[cell]
                members |= 1 << cell
            for cell in group:
                seen[cell] |= bits
                self.peers[cell] |= members
        everything = self.guards | self.option_bits
        for cell, (own, count, rivals) in enumerate(zip(of_cell, counts, seen, strict=True)):
            rest, rivals = everything ^ own ^ 1 << cell * width + size, rivals | own
            self.start |= own if count == size else own & sum(of_value[:count])
            self.bits_of += [own & bits for bits in of_value[:count]] + [0] * (size - count)
            self.placing += [rest ^ (rivals & bits) for bits in of_value[:count]] + [0] * (size - count)
        return of_value

    def _watch_placing(self) -> None:
        self.placing_one_of = Masks(
            partial(_placing_one_of, self.placing, self.option_at, self.guards), len(self.option_at)
        )
        """For the bits of some options, what is left of a board if one of them is true, whichever it is."""

    def with_own_placing(self) -> Self:
        """A copy to which rivals may be added. A layout is otherwise shared, and never changes."""
        layout = copy(self)
        layout.placing, layout.has_only_houses = list(self.placing), False
        layout._watch_placing()
        return layout

    def board_from(self, givens: Grid, start: int) -> int:
        """`start` with `givens` placed, or 0 if they clash."""
        board, size, placing, placed = start, self.size, self.placing, 0
        for (row, column), cell in self.number_of.items():
            if value := givens[row][column]:
                board &= placing[cell * size + value - 1]
                placed |= 1 << cell * self.width + value - 1
        return board if board & placed == placed else 0

    def grid_from(self, board: int) -> Grid:
        """The values of a board whose cells are all decided."""
        cells, starts = board & self.cell_bits, range(0, len(self.number_of) * self.width, self.width)
        return self.board.grid_of([(cells >> start & self.every_value).bit_length() for start in starts])

    def field_of(self, cell: int) -> int:
        """The name of a cell's field."""
        return (cell + 1) * self.width

    def options_in(self, bits: int) -> list[int]:
        """The options that some bits of a board stand for."""
        return [self.option_at[name] for name in names_in(bits)]

    def fields_with_at_most(self, count: int, board: int) -> int:
        """The guards of the undecided fields that have no more than `count` options."""
        guards, lows, rest = self.guards, self.lows, board
        for _ in range(count):
            rest &= (rest | guards) - lows
        undecided = board & guards
        return undecided ^ (undecided & ((rest | guards) - lows))


def names_in(bits: int) -> Iterable[int]:
    """From the highest down."""
    while bits:
        yield (name := bits.bit_length())
        bits ^= 1 << name - 1


def _placing_one_of(placing: list[int], option_at: list[int], left: int, bits: int) -> int:
    for name in names_in(bits):
        left |= placing[option_at[name]]
    return left
