"""Text, split into items."""

from collections.abc import Iterable, Iterator

from gridlens.formats import read_puzzles
from gridlens.inputs.items import Item, TypedPuzzle


def text_items(source: str, lines: Iterable[str], length: float | None = None) -> Iterator[Item]:
    """One item for each puzzle or malformed line. `length` estimates a file's characters; a stream has none."""
    consumed = 0

    def counted() -> Iterator[str]:
        nonlocal consumed
        for line in lines:
            consumed += len(line) + 1
            yield line

    for found in read_puzzles(counted()):
        payload = TypedPuzzle(found.puzzle, found.entries, found.alphabet) if found.puzzle else found.error
        assert payload is not None
        progress = min(consumed / length, 1) if length else 0
        yield Item(source, payload, found.line, progress, streamed=length is None)
