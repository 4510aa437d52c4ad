"""What a technique returns."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gridlens.tutor.bitsets import union
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words


class Topic(NamedTuple):
    """What a step is called, and a sentence that teaches it."""

    title: str
    lesson: str


class Telling(NamedTuple):
    """A deduction in words, and the cells, candidates and links to draw."""

    text: str
    where: str
    """What follows "Look at"."""
    cells: int
    uses: int
    links: tuple[tuple[int, int, bool], ...] = ()
    names_sources: bool = False
    """Whether the text itself says which steps it leans on."""
    term: str = ""
    """What players call the rule that it is about."""
    topic: Topic | None = None
    """In place of its technique's."""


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

    def leans_on(self, position: Position, removals: Mapping[int, int]) -> list[int]:
        """The keys of those sets of gone candidates that it can't do without. The first are the first to be spared."""
        kept = {key: gone for key, removed in removals.items() if (gone := removed & self.needs)}
        for key, gone in list(kept.items()):
            own = gone & ~union(other for at, other in kept.items() if at != key)
            if not own:
                del kept[key]
            elif self.claim and self.holds(relaxed := position.restoring(own)):
                position = relaxed
                del kept[key]
        return list(kept)

    def applied_to(self, position: Position) -> Position:
        return position.without(self.remove) if self.place is None else position.placing(self.place)
