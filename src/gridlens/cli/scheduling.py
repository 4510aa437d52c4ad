"""Which items are solved here, and which go to other processes."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from gridlens.cli.reports import Report, Reporter
from gridlens.inputs.items import EncodedPicture, Item, PdfPage

if TYPE_CHECKING:
    from gridlens.cli.workers import Pool

# Typed puzzles take about a millisecond each: workers pay only on a long run, and only in batches.
_SECONDS_BEFORE_WORKERS = 0.3
_BATCH = 50


def reports_in_order(items: Iterable[Item], reporter: Reporter, jobs: int) -> Generator[Report]:
    """A report for each item. Closing the generator ends the workers."""
    started = time.monotonic()
    pool: Pool[Item, Report] | None = None
    with ExitStack() as stack:
        for index, batch in enumerate(_batches(items, started)):
            first = batch[0]
            is_all_there_is = index == 0 and first.progress == 1
            worth_sending = len(batch) > 1 or pool is not None or (_needs_seeing(first) and not is_all_there_is)
            if jobs > 1 and worth_sending and not first.streamed:
                if pool is None:
                    from gridlens.cli.workers import Pool

                    pool = stack.enter_context(closing(Pool(reporter.report, reporter.report_fault, jobs)))
                yield from pool.submit(batch)
            else:
                yield from pool.drain() if pool else ()
                yield from map(reporter.report, batch)
        yield from pool.drain() if pool else ()


def _batches(items: Iterable[Item], started: float) -> Iterator[list[Item]]:
    batch: list[Item] = []
    for item in items:
        if item.streamed or _needs_seeing(item) or time.monotonic() - started < _SECONDS_BEFORE_WORKERS:
            yield from filter(None, (batch, [item]))
            batch = []
            continue
        batch.append(item)
        if len(batch) == _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _needs_seeing(item: Item) -> bool:
    return isinstance(item.payload, EncodedPicture | PdfPage)
