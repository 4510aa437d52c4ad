"""Long runs of plain 9×9 Sudoku, answered by the compiled kernel in the very words that the engine's reports have."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, groupby

from gridlens.api.scheduling import Outcomes, in_order
from gridlens.api.values import Result
from gridlens.cli.exits import ALL_SOLVED, NOT_SOLVED, run_abandonably
from gridlens.cli.reports import Report, json_line
from gridlens.formats.line import plain_puzzle
from gridlens.formats.symbols import puzzle_to_line
from gridlens.inputs.batches import Batch, one_by_one
from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.model import is_plain
from gridlens.results import bare_answer
from gridlens.solving.bulk import has_kernel, load_kernel, solve_lines

LEAST_TIME_LIMIT = 1.0
"""The kernel has no clock, but gives up on a puzzle well within this."""
FEWEST_IN_A_FILE = 2000
"""The engine solves about so many in the time that loading the kernel takes."""
FEWEST_IN_A_STREAM = 500
"""A stream's length is unknown, and a full pipe holds not many more."""
_FEWEST_TO_ESTIMATE = 20
_FULL_BATCH = 500
_SMALLEST_SHARE = 50
_CELLS = 81
_WORDS = {0: "none", 2: "multiple"}
"""By the count of solutions."""


def answer_in_bulk(items: Iterator[Item | Batch], as_json: bool, jobs: int) -> Iterator[Item | Report]:
    """The items in order, but once a run proves long, reports in place of those that the kernel settles."""
    seen = 0
    for each in items:
        if batch := _as_batch(each, as_json):
            seen += len(batch.texts)
            fewest = max(_FEWEST_TO_ESTIMATE, FEWEST_IN_A_FILE * batch.progress)
            if seen >= (FEWEST_IN_A_STREAM if batch.streamed else fewest):
                rest = chain([each], items)
                answers = in_order(_on_threads(_gather(rest, as_json), as_json, jobs), ahead=2 * jobs)
                yield from answers if has_kernel() and run_abandonably(load_kernel) else one_by_one(rest)
                return
        yield from one_by_one([each])


def _as_batch(each: Item | Batch, as_json: bool) -> Batch | None:
    """None unless the kernel can say all that is to be said of it."""
    if not (as_json or each.in_collection):
        return None
    if isinstance(each, Batch):
        return each
    typed = each.payload
    if not (isinstance(typed, TypedPuzzle) and each.line and typed.is_bare and is_plain(typed.puzzle)):
        return None
    text = puzzle_to_line(typed.puzzle.givens)
    return Batch(each.source, [text], [each.line], each.progress, 0, each.streamed, each.in_collection)


def _gather(items: Iterable[Item | Batch], as_json: bool) -> Iterator[Item | Batch]:
    """Small batches joined, and the other items in their places."""
    held: Batch | None = None
    for each in items:
        batch = _as_batch(each, as_json)
        if held and batch and batch.source == held.source:
            batch = replace(batch, texts=[*held.texts, *batch.texts], lines=[*held.lines, *batch.lines])
        elif held:
            yield held
        held = batch if batch and not batch.streamed and len(batch.texts) < _FULL_BATCH else None
        if not held:
            yield from [batch] if batch else one_by_one([each])
    if held:
        yield held


def _on_threads(work: Iterable[Item | Batch], as_json: bool, jobs: int) -> Iterator[Outcomes[Item | Report]]:
    from concurrent.futures import ThreadPoolExecutor  # which a single puzzle needn't pay for

    with ThreadPoolExecutor(jobs) as threads:
        for each in work:
            if isinstance(each, Item):
                yield [each]
                continue
            # A stream's batch is finished before more is read, so it alone must keep every thread busy.
            share = max(len(each.texts) // jobs + 1, _SMALLEST_SHARE) if each.streamed else len(each.texts)
            for start in range(0, len(each.texts), share):
                texts, lines = each.texts[start : start + share], each.lines[start : start + share]
                ends_stream = each.streamed and start + share >= len(each.texts)
                answer = partial(_answer, replace(each, texts=texts, lines=lines, streamed=ends_stream), as_json)
                yield answer() if jobs == 1 or ends_stream else threads.submit(answer).result


def _answer(batch: Batch, as_json: bool) -> list[Item | Report]:
    """A report for each stretch of puzzles that the kernel settles, and an item for each that needs the engine.

    JSON needs it wherever the count isn't 1: to name the clashes, and to choose the same one of several solutions.
    """
    started = time.perf_counter()
    givens = [text[:_CELLS] for text in batch.texts]
    counts, digits = solve_lines(givens)
    ms = (time.perf_counter() - started) * 1000 / len(givens)
    if as_json:
        texts, settled = _records(batch, ms, "".join(givens).replace(".", "0"), digits), {1}
    else:
        texts = [_WORDS.get(count) or digits[at * _CELLS : (at + 1) * _CELLS] for at, count in enumerate(counts)]
        settled = {1, *_WORDS}

    answers: list[Item | Report] = []
    end = 0
    for is_settled, stretch in groupby(counts, settled.__contains__):
        start, end = end, end + len(list(stretch))
        if is_settled:
            code = ALL_SOLVED if counts.count(1, start, end) == end - start else NOT_SOLVED
            text = "\n".join(texts[start:end])
            answers.append(Report(text=text, exit_code=code, progress=batch.progress, count=end - start))
        else:
            answers += map(batch.item, range(start, end))
    return answers


def _records(batch: Batch, ms: float, givens: str, solutions: str) -> list[str]:
    """The JSON of each puzzle, as if it were solved. `givens` and `solutions` have 81 digits for each."""
    head, tail, all_places = _template(batch.source)
    width, tails = len(tail), bytearray(tail * len(batch.lines))
    for places, cells in zip(all_places, (givens, solutions), strict=True):
        digits = bytearray(cells, "ascii")
        for cell, place in enumerate(places):
            tails[place::width] = digits[cell::_CELLS]  # this cell of every record
    text, mean, starts = tails.decode(), str(round(ms, 2)), range(0, len(tails), width)
    return [f'{head}"line":{n},"ms":{mean}{text[at : at + width]}' for n, at in zip(batch.lines, starts, strict=True)]


@lru_cache(maxsize=1)
def _template(source: str) -> tuple[str, bytes, list[list[int]]]:
    """A real record, before and after its `line` and `ms`, and where in the latter the givens and solution stand."""
    blank = plain_puzzle("." * _CELLS)
    answer = bare_answer(blank, blank.givens)
    head, tail = json_line(Result(source=source, line=1, puzzles=(answer,)).to_dict()).split('"line":1,"ms":0.0')
    starts = tail.index('"givens"'), tail.index('"solution"')
    return head, tail.encode(), [[at for at in range(start, len(tail)) if tail[at] == "0"][:_CELLS] for start in starts]
