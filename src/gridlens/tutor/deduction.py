"""What a technique returns."""

from collections.abc import Callable
from typing import NamedTuple

from gridlens.tutor.position import Position
from gridlens.tutor.words import Words


class Telling(NamedTuple):
    """A deduction in words, and the cells, candidates and links to draw."""

    text: str
    where: str
    """What follows "Look at"."""
    cells: int
    uses: int
    links: tuple[tuple[int, int, bool], ...] = ()


class Deduction(NamedTuple):
    """A step before it is put into words, which most never are."""

    tell: Callable[[Words], Telling]
    """Is given the position as the reader will have it, where the candidates that nothing needs are still there."""
    needs: int
    """The candidates that must be gone for it to hold."""
    remove: int = 0
    place: int | None = None
    claim: Callable[[Position], int] | None = None
    """Where `needs` may name too many: what the same reasoning would remove or place in another position."""
    strain: float = 0.0
    """What its length adds to its technique's rating."""

    def holds(self, position: Position) -> bool:
        if self.claim is None:
            return not self.needs & position.live
        return not (self.remove if self.place is None else 1 << self.place) & ~self.claim(position)

    def applied_to(self, position: Position) -> Position:
        return position.without(self.remove) if self.place is None else position.placing(self.place)
