"""Text, split into items."""

from collections.abc import Callable, Iterable, Iterator

from gridlens.formats import read_puzzles
from gridlens.inputs.items import Item, TypedPuzzle


def text_items(source: str, lines: Iterable[str], progress: Callable[[], float] | None = None) -> Iterator[Item]:
    """One item for each puzzle or malformed line. Only a file on disk has a `progress`."""
    for found in read_puzzles(lines):
        payload = TypedPuzzle(found.puzzle, found.entries) if found.puzzle else found.error
        assert payload is not None
        yield Item(source, payload, found.line, progress() if progress else 0.0, streamed=progress is None)
