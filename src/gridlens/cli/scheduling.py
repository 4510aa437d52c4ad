"""Which items are solved here, and which go to other processes."""

from __future__ import annotations

import os
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import groupby, islice
from typing import TYPE_CHECKING

from gridlens.cli.reports import Report, Reporter
from gridlens.inputs.items import EncodedPicture, Item, PdfPage, TypedPuzzle

if TYPE_CHECKING:
    from gridlens.cli.workers import Pool

# Workers take a while to start, so typed puzzles go to them only once a run has proved long.
SECONDS_BEFORE_WORKERS = 0.5
_QUICK_PUZZLES_PER_BATCH = 50


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reports_in_order(items: Iterable[Item | Report], reporter: Reporter, jobs: int) -> Generator[Report]:
    """A report for each item. Ready reports keep their places. Closing the generator ends the workers."""
    started = time.monotonic()
    pool: Pool[Item, Report] | None = None
    with ExitStack() as stack:
        for index, batch in enumerate(_batches(items, _QUICK_PUZZLES_PER_BATCH if reporter.is_quick else 1)):
            if isinstance(batch, Report):
                yield from pool.drain() if pool else ()
                yield batch
                continue
            first = batch[0]
            is_alone = index == 0 and first.progress == 1
            is_long_run = time.monotonic() - started >= SECONDS_BEFORE_WORKERS
            needs_seeing = isinstance(first.payload, EncodedPicture | PdfPage)
            if jobs > 1 and not first.streamed and not is_alone and (pool or needs_seeing or is_long_run):
                if pool is None:
                    from gridlens.cli.workers import Pool

                    pool = stack.enter_context(closing(Pool(reporter.report, reporter.report_fault, jobs)))
                yield from pool.submit([replace(item, followers=None) for item in batch])
            else:
                yield from pool.drain() if pool else ()
                yield from map(reporter.report, batch)
        yield from pool.drain() if pool else ()


def _batches(items: Iterable[Item | Report], most: int) -> Iterator[list[Item] | Report]:
    for is_quick, run in groupby(items, _is_quick):
        if not is_quick:
            yield from (each if isinstance(each, Report) else [each] for each in run)
        while batch := [each for each in islice(run, most) if isinstance(each, Item)]:
            yield batch


def _is_quick(item: Item | Report) -> bool:
    """Whether it takes so little time that sending it to a worker by itself would cost as much."""
    if isinstance(item, Report) or item.streamed or not isinstance(item.payload, TypedPuzzle):
        return False
    return item.payload.puzzle.kind == "sudoku" and item.payload.puzzle.size <= 9
