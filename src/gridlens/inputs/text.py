"""Text, split into items."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count

from gridlens.formats.decoding import DecodedLines
from gridlens.formats.one_line import group_plain_lines, plain_puzzle
from gridlens.formats.reader import read_runs
from gridlens.formats.values import Run
from gridlens.inputs.items import Followers, Item, TypedPuzzle


def text_items(source: str, lines: Iterable[str], length: float | None = None) -> Iterator[Item]:
    """One item for each puzzle or malformed line. `length` estimates a file's characters; a stream has none."""
    consumed = 0

    def counted() -> Iterator[str | list[str]]:
        nonlocal consumed
        for each in _grouped(lines):
            consumed += len(each) + 1 if isinstance(each, str) else sum(map(len, each)) + len(each)
            yield each

    def progress(unread: int = 0) -> float:
        return min(max(consumed - unread, 0) / length, 1) if length else 0

    def run_items(run: Run) -> Iterator[Item]:
        followers, numbers = Followers(deque(run.texts), streamed=length is None), count(run.line)
        while followers.texts:
            text = followers.texts.popleft()
            typed, left = TypedPuzzle(plain_puzzle(text)), len(followers.texts)
            if left:
                yield Item(source, typed, next(numbers), progress(left * (len(text) + 1)), followers=followers)
            else:
                yield Item(source, typed, next(numbers), progress(), followers.streamed)

    for found in read_runs(counted()):
        if isinstance(found, Run):
            yield from run_items(found)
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
