"""The items of some inputs, each solved here or by a worker, and their reports in input order."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from typing import Protocol, TypeAlias, TypeVar

from gridlens.inputs.batches import Batch
from gridlens.inputs.items import DecodedPicture, EncodedPicture, Item, PdfPage, TypedPuzzle
from gridlens.inputs.pages import Pages
from gridlens.inputs.sources import STDIN, Source, batched_items_of
from gridlens.workers import Pool, Task

T = TypeVar("T")
_Report = TypeVar("_Report", covariant=True)
Outcomes: TypeAlias = Iterable[T] | Callable[[], Iterable[T]]
"""They are here, or a call waits for them while they are made elsewhere."""

# Workers take a while to start, so typed puzzles go to them only once a run has proved long.
SECONDS_BEFORE_WORKERS = 0.5
TASKS_AHEAD = 4
"""For each worker: how far the others may run past a slow task. It bounds the memory of waiting reports."""
_QUICK_PUZZLES_PER_TASK = 50


class Reporter(Protocol[_Report]):
    """What to make of each item. It is sent to the workers."""

    @property
    def is_quick(self) -> bool: ...

    def report(self, item: Item) -> _Report: ...

    def report_fault(self, item: Item, cause: str) -> _Report: ...


def every_item(sources: Sequence[Source], pages: Pages | None, as_lines: bool = False) -> Iterator[Item | Batch]:
    """Every item, with its progress counted over the whole run.

    `as_lines` sets `in_collection`, for which a text's first puzzle must wait for the second or for the end.
    """
    for index, source in enumerate(sources):
        items, in_collection = batched_items_of(source, pages), False
        is_keyboard = source == STDIN and sys.stdin is not None and sys.stdin.isatty()
        if as_lines and not is_keyboard:
            items, in_collection = _look_ahead(items)
        for item in items:
            item = replace(item, step=item.step / len(sources)) if isinstance(item, Batch) else item
            yield replace(item, progress=(index + item.progress) / len(sources), in_collection=in_collection)


def _look_ahead(items: Iterator[Item | Batch]) -> tuple[Iterator[Item | Batch], bool]:
    """The same items, and whether they are a collection."""
    first = next(items)
    if isinstance(first, Batch) and len(first.texts) > 1:
        return chain([first], items), True
    is_text = isinstance(first, Batch) or isinstance(first.payload, TypedPuzzle) or first.line is not None
    second = list(islice(items, 1 if is_text else 0))
    return chain([first], second, items), bool(second)


def in_order(work: Iterable[Outcomes[T]], ahead: int) -> Iterator[T]:
    """Up to `ahead` calls are kept waiting. Outcomes that are here are given before more work is asked for."""
    waiting: deque[Callable[[], Iterable[T]]] = deque()
    for each in chain(work, [()]):
        if callable(each):
            waiting.append(each)
        while len(waiting) > (ahead if callable(each) else 0):
            yield from waiting.popleft()()
        if not callable(each):
            yield from each


def reports_in_order(items: Iterable[Item | T], reporter: Reporter[T], jobs: int) -> Generator[T]:
    """A report for each item. Ready reports keep their places. Closing the generator ends the workers."""
    with closing(Pool(jobs)) as pool:
        yield from in_order(_placed(items, reporter, pool), ahead=TASKS_AHEAD * jobs)


def _placed(items: Iterable[Item | T], reporter: Reporter[T], pool: Pool) -> Iterator[Outcomes[T]]:
    started, wants_workers = time.monotonic(), False
    for index, group in enumerate(_groups(items, _QUICK_PUZZLES_PER_TASK if reporter.is_quick else 1)):
        if not isinstance(group, list):
            yield [group]
            continue
        first = group[0]
        wants_workers |= isinstance(first.payload, EncodedPicture | DecodedPicture | PdfPage)
        wants_workers |= time.monotonic() - started >= SECONDS_BEFORE_WORKERS
        is_alone = index == 0 and first.progress == 1
        if wants_workers and pool.size > 1 and not first.streamed and not is_alone:
            yield _send(group, reporter, pool)
        else:
            yield map(reporter.report, group)


def _report_each(reporter: Reporter[T], items: list[Item]) -> list[T]:
    return list(map(reporter.report, items))


def _send(group: list[Item], reporter: Reporter[T], pool: Pool) -> Callable[[], list[T]]:
    future = pool.submit(Task(partial(_report_each, reporter, group)))

    def wait() -> list[T]:
        try:
            return list(future.result())
        except OSError as error:  # its process died, or never started
            if len(group) == 1:
                return [reporter.report_fault(group[0], str(error))]
            return [report for item in group for report in _send([item], reporter, pool)()]

    return wait


def _groups(items: Iterable[Item | T], most: int) -> Iterator[list[Item] | T]:
    for is_quick, run in groupby(items, _is_quick):
        if not is_quick:
            yield from ([each] if isinstance(each, Item) else each for each in run)
        while group := [each for each in islice(run, most) if isinstance(each, Item)]:
            yield group


def _is_quick(item: object) -> bool:
    """Whether it takes so little time that sending it to a worker by itself would cost as much."""
    if not isinstance(item, Item) or item.streamed or not isinstance(item.payload, TypedPuzzle):
        return False
    return item.payload.puzzle.kind == "sudoku" and item.payload.puzzle.size <= 9
