"""The whole board in one integer.

An *option* is one value in one cell. A *field* lists options of which exactly one is true: the values of a cell,
or the places of a value in a house. A *board* is an integer with `size` bits for each field, one per option that is
still possible, under a guard bit that stays set until the field is decided. Cell fields come first, in reading order.

An option has a bit in each of its fields, so placing it is one AND with a mask that clears its rivals everywhere.
Subtracting 1 from every field at once clears each field's lowest bit, and borrows the guard of an empty one.

Bits are named by `int.bit_length`, the cheapest way to find one. So a field's name is its guard's bit length.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import permutations, product
from operator import or_

from gridlens.model import Board, Cell, Grid

Groups = tuple[tuple[Cell, ...], ...]


class Layout:
    """The masks for one arrangement of houses. Cells are numbered in reading order, and values from 0."""

    def __init__(self, board: Board, houses: Groups, apart: Groups) -> None:
        """`apart` are further groups in which no value repeats."""
        self.board = board
        self.size = size = board.digits
        self.width = width = size + 1
        self.number_of = {cell: number for number, cell in enumerate(board.cells)}
        self.houses = [[self.number_of[cell] for cell in house] for house in houses]
        cells = range(len(board.cells))
        field_count = len(cells) + len(houses) * size

        self.every_value = (1 << size) - 1
        self.start = (1 << field_count * width) - 1
        self.lows = self.start // ((1 << width) - 1)
        self.guards = self.lows << size
        self.option_bits = self.start ^ self.guards
        self.cell_bits = self.option_bits & ((1 << len(cells) * width) - 1)
        self.house_guards = self.guards >> len(cells) * width << len(cells) * width

        self.field_bits = {(number + 1) * width: self.every_value << number * width for number in range(field_count)}
        """The option bits of each field."""
        self.option_at = [-1] * (field_count * width + 1)
        """The option that each bit stands for."""
        for value in range(size):
            self.option_at[1 + value : len(cells) * width : width] = range(value, len(cells) * size, size)
        self.houses_at: list[set[int]] = [set() for _ in cells]
        """The houses that hold each cell."""
        for number, house in enumerate(self.houses):
            first = self._house_start(number) + 1
            for place, cell in enumerate(house):
                self.houses_at[cell].add(number)
                self.option_at[first + place : first + size * width : width] = range(cell * size, (cell + 1) * size)

        self.bits_of: list[int] = []
        """Each option's bit in all of its fields."""
        self.placing: list[int] = []
        """For each option, what is left of a board once it is placed."""
        self._build_masks()
        pairs = {pair for group in apart for pair in permutations([self.number_of[cell] * size for cell in group], 2)}
        for (one, other), value in product(pairs, range(size)):
            self.placing[one + value] &= ~self.bits_of[other + value]

    def _house_start(self, number: int) -> int:
        """The position of the lowest bit of a house's fields."""
        return (len(self.number_of) + number * self.size) * self.width

    def _build_masks(self) -> None:
        """Every jigsaw needs its own, so they are worked out for the first value and shifted for the others.

        The next value lies one bit higher in a cell's field, and one field higher in a house's.
        """
        size, width = self.size, self.width
        in_cells = [1 << cell * width for cell in self.number_of.values()]
        in_houses = [0] * len(in_cells)
        for number, house in enumerate(self.houses):
            for position, cell in enumerate(house, self._house_start(number)):
                in_houses[cell] |= 1 << position
        peers_in_cells = [sum(in_cells[cell] for cell in house) for house in self.houses]
        peers_in_houses = [
            sum(in_houses[cell] for cell in house) | 1 << self._house_start(number) + size
            for number, house in enumerate(self.houses)
        ]
        shifts = [(value, value * width) for value in range(size)]
        for in_cell, in_house, numbers in zip(in_cells, in_houses, self.houses_at, strict=True):
            own = [in_cell << bit | in_house << field for bit, field in shifts]
            cell_rivals = house_rivals = 0
            for number in numbers:
                cell_rivals |= peers_in_cells[number]
                house_rivals |= peers_in_houses[number]
            whole_cell = reduce(or_, own, in_cell << size)
            self.bits_of += own
            self.placing += [
                self.start ^ bits ^ (cell_rivals << bit | house_rivals << field | whole_cell)
                for bits, (bit, field) in zip(own, shifts, strict=True)
            ]

    def board_from(self, givens: Grid) -> int:
        """The board with `givens` placed, or 0 if two of them clash."""
        board, size, placing, placed = self.start, self.size, self.placing, 0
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
        options = []
        while bits:
            top = bits.bit_length()
            options.append(self.option_at[top])
            bits ^= 1 << top - 1
        return options

    def fields_with_at_most(self, count: int, board: int) -> int:
        """The guards of the undecided fields that have no more than `count` options."""
        guards, lows, rest = self.guards, self.lows, board
        for _ in range(count):
            rest &= (rest | guards) - lows
        undecided = board & guards
        return undecided ^ (undecided & ((rest | guards) - lows))

    def placing_one_of(self, options: Iterable[int]) -> int:
        """What is left of a board if one of `options` is true, whichever it is."""
        left = self.guards
        for option in options:
            left |= self.placing[option]
        return left
