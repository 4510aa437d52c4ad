"""Text, split into items."""

from collections.abc import Iterable, Iterator

from gridlens.formats.decoding import DecodedLines
from gridlens.formats.one_line import group_plain_lines
from gridlens.formats.reader import read_runs
from gridlens.formats.values import Run
from gridlens.inputs.batches import Batch
from gridlens.inputs.items import Item, TypedPuzzle


def text_items(source: str, lines: Iterable[str], length: float | None = None) -> Iterator[Item | Batch]:
    """One item for each puzzle or malformed line. `length` estimates a file's characters; a stream has none."""
    consumed = 0

    def counted() -> Iterator[str | list[str]]:
        nonlocal consumed
        for each in _grouped(lines):
            consumed += len(each) + 1 if isinstance(each, str) else sum(map(len, each)) + len(each)
            yield each

    def progress() -> float:
        return min(consumed / length, 1) if length else 0

    for found in read_runs(counted()):
        if isinstance(found, Run):
            numbers = range(found.line, found.line + len(found.texts))
            step = (len(found.texts[0]) + 1) / length if length else 0
            yield Batch(source, found.texts, numbers, progress(), step, streamed=length is None)
            continue
        typed = TypedPuzzle(found.puzzle, found.entries, found.alphabet) if found.puzzle else None
        payload = found.typed or typed or found.error
        assert payload is not None
        yield Item(source, payload, found.line, progress(), streamed=length is None)


def _grouped(lines: Iterable[str]) -> Iterable[str | list[str]]:
    """A run never reaches past the lines that have arrived, so a slow pipe is not waited for."""
    if isinstance(lines, DecodedLines):
        return (each for chunk in lines.chunks for each in group_plain_lines(chunk))
    return lines
