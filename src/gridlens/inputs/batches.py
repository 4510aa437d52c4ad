"""Plain 9×9 Sudoku, kept as text: making an item of one can cost more than solving it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridlens.formats.line import plain_puzzle
from gridlens.inputs.items import Item, TypedPuzzle


@dataclass(frozen=True)
class Batch:
    """It stands for an item of each of its `texts`. The other fields are those of the last such item."""

    source: str
    texts: Sequence[str]
    """Each starts with its 81 cells."""
    lines: Sequence[int]
    progress: float
    step: float
    """What each puzzle adds to the progress."""
    streamed: bool
    in_collection: bool = False

    def item(self, at: int) -> Item:
        typed, left = TypedPuzzle(plain_puzzle(self.texts[at])), len(self.texts) - 1 - at
        progress = max(self.progress - left * self.step, 0)
        return Item(self.source, typed, self.lines[at], progress, self.streamed and not left, self.in_collection)


def one_by_one(items: Iterable[Item | Batch]) -> Iterator[Item]:
    for each in items:
        yield from map(each.item, range(len(each.texts))) if isinstance(each, Batch) else [each]
