"""The state of a board between two steps."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from gridlens.model import Grid
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, union

View = TypeVar("View")


class Position:
    """Never changed: each move makes a new one."""

    __slots__ = ("_views", "board", "empty", "live", "options", "placed", "planes", "possible")

    def __init__(self, board: Bitboard, live: int, placed: int, options: list[int]) -> None:
        self.board = board
        self.live = live
        """The candidates of the empty cells."""
        self.placed = placed
        self.possible = live | placed
        self.options = options
        """For each cell its candidate digits, none if it is filled."""
        self.planes = [live >> shift & board.all_cells for shift in board.shifts]
        """For each digit the cells where it is a candidate."""
        self.empty = union(self.planes)
        self._views: dict[Hashable, Any] = {}

    @classmethod
    def start(cls, board: Bitboard, *grids: Grid) -> "Position":
        """The values of the grids, and every candidate that none of them sees."""
        values = ((cell, grid[r][c]) for grid in grids for cell, (r, c) in enumerate(board.coordinates))
        placed = bitset_of((value - 1) * board.area + cell for cell, value in values if value)
        blank = cls(board, board.all_cells * board.stack, placed, [(1 << board.size) - 1] * board.area)
        return blank.without(~board.opening | placed | union(board.clash[candidate] for candidate in members(placed)))

    def without(self, candidates: int) -> "Position":
        return self._toggling(candidates & self.live, self.placed)

    def restoring(self, candidates: int) -> "Position":
        """As if the steps that removed these had not been taken."""
        return self._toggling(candidates & ~self.live, self.placed)

    def placing(self, candidate: int) -> "Position":
        struck = (self.board.clash[candidate] | 1 << candidate) & self.live
        return self._toggling(struck, self.placed | 1 << candidate)

    def _toggling(self, candidates: int, placed: int) -> "Position":
        options, area = self.options.copy(), self.board.area
        for candidate in members(candidates):
            options[candidate % area] ^= 1 << candidate // area
        return Position(self.board, self.live ^ candidates, placed, options)

    def within(self, cells: int) -> int:
        """The candidates of these cells."""
        return cells * self.board.stack & self.live

    def gone_from(self, cells: int) -> int:
        """The candidates that these cells have lost."""
        return cells * self.board.stack & ~self.live

    def digits_at(self, cell: int) -> int:
        """A cell's candidate digits, or the one that it has."""
        return self.options[cell] or self.board.digits_at(self.placed >> cell & self.board.stack)

    def values_in(self, cells: int) -> list[int]:
        """The values, from 1, of those of the cells that are filled."""
        return [each // self.board.area + 1 for each in members(cells * self.board.stack & self.placed)]

    def far_blockers(self, candidates: int) -> list[tuple[int, int]]:
        """For each of these that only a far peer's digit rules out of an empty cell: the cell, and that peer."""
        board, pairs = self.board, []
        for candidate in members(candidates & self.empty * board.stack if board.has_far_peers else 0):
            digit, cell = divmod(candidate, board.area)
            copies = board.plane(self.placed, digit) & board.peers[cell]
            if copies and not copies & board.near_peers[cell]:
                pairs.append((cell, first(copies)))
        return pairs

    def view(self, build: Callable[..., View], *details: Hashable) -> View:
        """`build(self, *details)`, worked out once for all the techniques that share it."""
        built: View | None = self._views.get((build, details))
        if built is None:
            built = self._views[build, details] = build(self, *details)
        return built
