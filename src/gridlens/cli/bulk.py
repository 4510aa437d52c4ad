"""Which puzzles go to the compiled kernel, and the threads that run it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from gridlens.cli.batches import Batch, answer_batch
from gridlens.cli.exits import run_abandonably
from gridlens.cli.reports import Report, Reporter
from gridlens.formats import puzzle_to_line
from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.model import is_plain
from gridlens.pipeline import keep_answer
from gridlens.solving.bulk import has_kernel, load_kernel

FEWEST_IN_A_FILE = 2000
"""The engine solves about so many in the time that loading the kernel takes."""
FEWEST_IN_A_STREAM = 500
"""A stream's length is unknown, and a full pipe holds not many more."""
_FEWEST_TO_ESTIMATE = 20
_LEAST_TIME_LIMIT = 1.0
"""The kernel has no clock, but gives up on a puzzle well within this."""
_FULL_BATCH = 500
_SMALLEST_SHARE = 50
_BATCHES_AHEAD = 2
"""For each thread. It bounds the memory of waiting answers."""


def suits_kernel(reporter: Reporter) -> bool:
    """Whether solutions are all that is asked for."""
    draws = reporter.answer_format or reporter.with_stages
    return reporter.task is keep_answer and not draws and reporter.settings.time_limit >= _LEAST_TIME_LIMIT


def answer_in_bulk(items: Iterator[Item], as_json: bool, jobs: int) -> Iterator[Item | Report]:
    """The same items in order, but once a run proves long, reports in place of those that the kernel settles."""
    seen = 0
    for item in items:
        if _is_for_kernel(item, as_json):
            seen += 1
            if _is_long_run(item, seen):
                rest = chain([item], items)
                yield from _answer_in_order(_gather(rest, as_json, jobs), as_json, jobs) if _start_kernel() else rest
                return
        yield item


def _is_for_kernel(item: Item, as_json: bool) -> bool:
    typed = item.payload
    if not isinstance(typed, TypedPuzzle) or item.line is None or not (as_json or item.in_collection):
        return False
    return is_plain(typed.puzzle) and typed.is_bare


def _is_long_run(item: Item, seen: int) -> bool:
    arrived = seen + (len(item.followers.texts) if item.followers else 0)
    if _is_streamed(item):
        return arrived >= FEWEST_IN_A_STREAM
    return arrived >= _FEWEST_TO_ESTIMATE and seen >= FEWEST_IN_A_FILE * item.progress


def _is_streamed(item: Item) -> bool:
    return (item.followers or item).streamed


def _start_kernel() -> bool:
    if not has_kernel():
        return False
    run_abandonably(load_kernel)
    return load_kernel() is not None


def _gather(items: Iterable[Item], as_json: bool, jobs: int) -> Iterator[Item | Batch]:
    """The kernel's puzzles in batches, and the other items in their places."""
    batch: Batch | None = None
    for item in items:
        is_for_kernel = _is_for_kernel(item, as_json)
        if batch and not (is_for_kernel and item.source == batch.source):
            yield batch
            batch = None
        if not is_for_kernel:
            yield item
            continue
        assert isinstance(item.payload, TypedPuzzle)
        assert item.line is not None
        texts = [puzzle_to_line(item.payload.puzzle.givens), *(item.followers.take() if item.followers else ())]
        batch = batch or Batch(item.source)
        batch.add(texts, item.line, item.progress)
        batch.streamed = _is_streamed(item)
        if batch.streamed or len(batch.texts) >= _FULL_BATCH:
            # A stream's batch is finished before more is read, so it alone must keep every thread busy.
            yield from batch.split(max(len(batch.texts) // jobs + 1, _SMALLEST_SHARE)) if batch.streamed else [batch]
            batch = None
    if batch:
        yield batch


def _answer_in_order(work: Iterable[Item | Batch], as_json: bool, jobs: int) -> Iterator[Item | Report]:
    from concurrent.futures import Future, ThreadPoolExecutor  # which a single puzzle needn't pay for

    waiting: deque[Future[list[Item | Report]] | list[Item | Report]] = deque()

    def oldest() -> list[Item | Report]:
        answers = waiting.popleft()
        return answers if isinstance(answers, list) else answers.result()

    threads = ThreadPoolExecutor(jobs)
    try:
        for each in work:
            if isinstance(each, Item):
                waiting.append([each])
            elif jobs == 1 or each.streamed:
                waiting.append(answer_batch(each, as_json))
            else:
                waiting.append(threads.submit(answer_batch, each, as_json))
            while waiting and (each.streamed or isinstance(waiting[0], list) or len(waiting) > jobs * _BATCHES_AHEAD):
                yield from oldest()
        while waiting:
            yield from oldest()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
