"""Text, split into items."""

from collections.abc import Iterable, Iterator

from gridlens.formats.reader import read_runs
from gridlens.formats.values import Run
from gridlens.inputs.batches import Batch
from gridlens.inputs.items import Item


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
