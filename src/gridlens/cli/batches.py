"""A batch of plain 9×9 Sudoku, answered by the kernel in the very words that the engine's reports would have."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from gridlens.cli.exits import ALL_SOLVED, NOT_SOLVED
from gridlens.cli.records import solved_records
from gridlens.cli.reports import Report
from gridlens.formats.one_line import plain_puzzle
from gridlens.formats.symbols import CELLS
from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.solving.bulk import solve_lines

_WORDS = {0: "none", 2: "multiple"}
"""By the count of solutions."""


@dataclass
class Batch:
    source: str
    texts: list[str] = field(default_factory=list)
    """Plain lines, which may end in a rating or a solution."""
    lines: list[int] = field(default_factory=list)
    progress: float = 0
    streamed: bool = False
    """The next puzzle may be long in coming."""

    def add(self, texts: Sequence[str], first_line: int, progress: float) -> None:
        self.texts += texts
        self.lines += range(first_line, first_line + len(texts))
        self.progress = progress

    def split(self, size: int) -> Iterator["Batch"]:
        for start in range(0, len(self.texts), size):
            part, is_last = slice(start, start + size), start + size >= len(self.texts)
            yield replace(self, texts=self.texts[part], lines=self.lines[part], streamed=self.streamed and is_last)


def answer_batch(batch: Batch, as_json: bool) -> list[Item | Report]:
    """A report for each stretch of puzzles that the kernel settles, and an item for each that needs the engine.

    JSON needs it wherever the count isn't 1: to name the clashes, and to choose the same one of several solutions.
    """
    started = time.perf_counter()
    givens = [text[:CELLS] for text in batch.texts]
    counts, digits = solve_lines(givens)
    ms = (time.perf_counter() - started) * 1000 / len(givens)
    if as_json:
        texts, settled = solved_records(batch.source, batch.lines, ms, "".join(givens), digits), {1}
    else:
        texts = [_WORDS.get(count) or digits[at * CELLS : (at + 1) * CELLS] for at, count in enumerate(counts)]
        settled = {1, *_WORDS}

    answers: list[Item | Report] = []
    end = 0
    for is_settled, stretch in groupby(counts, settled.__contains__):
        start, end = end, end + len(list(stretch))
        if is_settled:
            code = ALL_SOLVED if counts.count(1, start, end) == end - start else NOT_SOLVED
            text = "\n".join(texts[start:end])
            answers.append(
                Report(text=text, notes=(), exit_code=code, progress=batch.progress, stem="", count=end - start)
            )
        else:
            answers += (_item(batch, at, as_json) for at in range(start, end))
    return answers


def _item(batch: Batch, at: int, as_json: bool) -> Item:
    typed = TypedPuzzle(plain_puzzle(batch.texts[at]))
    streamed = batch.streamed and at == len(batch.texts) - 1
    return Item(batch.source, typed, batch.lines[at], batch.progress, streamed, in_collection=not as_json)
