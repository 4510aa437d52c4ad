"""Cages as rules on the one-integer board."""

from collections.abc import Sequence

from gridlens.model import Cage, Puzzle
from gridlens.solving.arithmetic import AnyOf, CageShape, Group, Sieve, sieve_for, values_in
from gridlens.solving.layout import Layout, layout_of

_MAX_REMEMBERED = 1000


class CageRule:
    """Narrows a board by one cage. A search meets the same domains often, so it remembers its answers."""

    def __init__(self, readings: Sequence[Cage], layout: Layout, *, distinct: bool) -> None:
        """The cage must meet one of its `readings`, which differ only in their clues."""
        self._layout = layout
        self._cells = [row * layout.size + column for row, column in readings[0].cells]
        self._sieve = _sieve(readings, layout, distinct)
        self._remembered: dict[int, int] = {}
        self.fields = [layout.field_of(cell) for cell in self._cells]
        self.bits = sum(layout.field_bits[field] for field in self.fields)

    def mask_for(self, board: int) -> int:
        """What the cage leaves of `board`, as a mask: 0 if its target is out of reach."""
        own = board & self.bits
        mask = self._remembered.get(own)
        if mask is None:
            if len(self._remembered) >= _MAX_REMEMBERED:
                self._remembered.clear()
            mask = self._remembered[own] = self._work_out_mask(own)
        return mask

    def _work_out_mask(self, own: int) -> int:
        layout, cells, size = self._layout, self._cells, self._layout.size
        domains = [own >> cell * layout.width & layout.every_value for cell in cells]
        narrowed = self._sieve.narrow(domains) if all(domains) else None
        if narrowed is None:
            return 0
        mask = layout.start
        for cell, before, after in zip(cells, domains, narrowed.domains, strict=True):
            for value in values_in(before ^ after):
                mask ^= layout.bits_of[cell * size + value]
        for group, held in narrowed.musts:
            for value in values_in(held):
                holders = [cells[at] * size + value for at in group if narrowed.domains[at] >> value & 1]
                mask &= layout.placing_one_of(holders)
        return mask


def sieve_of(cage: Cage, puzzle: Puzzle) -> Sieve:
    """The arithmetic of one of a puzzle's cages, with its cells in the cage's order."""
    return _sieve([cage], layout_of(puzzle), puzzle.kind == "killer")


def _sieve(readings: Sequence[Cage], layout: Layout, distinct: bool) -> Sieve:
    cells = [row * layout.size + column for row, column in readings[0].cells]
    groups = (tuple(range(len(cells))),) if distinct else _groups_sharing_a_house(cells, layout)
    sieves = [sieve_for(CageShape(layout.size, len(cells), each.op, each.target, groups)) for each in readings]
    return sieves[0] if len(sieves) == 1 else AnyOf(sieves)


def _groups_sharing_a_house(cells: list[int], layout: Layout) -> tuple[Group, ...]:
    """The largest sets of two or more positions in `cells` that lie in one house."""
    by_house: dict[int, list[int]] = {}
    for position, cell in enumerate(cells):
        for house in layout.houses_at[cell]:
            by_house.setdefault(house, []).append(position)
    groups = {frozenset(group) for group in by_house.values() if len(group) > 1}
    return tuple(sorted(tuple(sorted(group)) for group in groups if not any(group < other for other in groups)))
