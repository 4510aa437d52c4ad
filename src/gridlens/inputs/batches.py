"""Text, split into items. Plain 9×9 Sudoku stay text, in batches: making an item can cost more than solving it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridlens.formats.line import plain_puzzle
from gridlens.formats.reader import read_runs
from gridlens.formats.values import Run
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


def text_items(source: str, chunks: Iterable[list[str]], length: float | None = None) -> Iterator[Item | Batch]:
    """One item for each puzzle or malformed line. `length` estimates a file's characters; a stream has none."""
    characters = lines = 0

    def counted() -> Iterator[list[str]]:
        nonlocal characters, lines
        for chunk in chunks:
            characters, lines = characters + sum(map(len, chunk)) + len(chunk), lines + len(chunk)
            yield chunk

    def progress(line: int) -> float:
        return min(line / max(lines, 1) * characters / length, 1) if length else 0

    for found in read_runs(counted()):
        if isinstance(found, Run):
            numbers = range(found.line, found.line + len(found.texts))
            step = (len(found.texts[0]) + 1) / length if length else 0
            yield Batch(source, found.texts, numbers, progress(numbers[-1]), step, streamed=length is None)
        else:
            yield Item(source, found.content, found.line, progress(found.line), streamed=length is None)


def one_by_one(items: Iterable[Item | Batch]) -> Iterator[Item]:
    for each in items:
        yield from map(each.item, range(len(each.texts))) if isinstance(each, Batch) else [each]
