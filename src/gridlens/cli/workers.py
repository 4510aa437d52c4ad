"""A pool of processes that keeps the order of its tasks and outlives the death of any worker.

The standard library's pools either hang or fail every pending task when a worker dies, and can't say which task it was.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_BATCHES_AHEAD = 4
"""For each worker: how far the others may run past a slow task. It bounds the memory of waiting outcomes."""
_MOST_ON_WINDOWS = 60
"""It can't wait on more pipes at once."""


@dataclass
class _Batch(Generic[Task, Outcome]):
    waiting: deque[Task]
    done: deque[Outcome] = field(default_factory=deque)


class Pool(Generic[Task, Outcome]):
    """Runs `work` on each task. A task whose worker dies gets `on_death(task, cause)` as its outcome."""

    def __init__(self, work: Callable[[Task], Outcome], on_death: Callable[[Task, str], Outcome], size: int) -> None:
        self._work, self._on_death = work, on_death
        self._size = min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, _Batch[Task, Outcome]] = {}
        self._batches: deque[_Batch[Task, Outcome]] = deque()

    def submit(self, tasks: list[Task]) -> Iterator[Outcome]:
        """Hand the tasks to one worker, giving earlier outcomes while waiting for one to be free."""
        while len(self._busy) >= self._size or len(self._batches) >= self._size * _BATCHES_AHEAD:
            yield from self._collect()
        self._batches.append(_Batch(deque(tasks)))
        self._assign(self._batches[-1])

    def drain(self) -> Iterator[Outcome]:
        """Every outcome that is still owed."""
        while self._batches:
            yield from self._collect()

    def close(self) -> None:
        for connection in list(self._processes):
            self._dismiss(connection)

    def _assign(self, batch: _Batch[Task, Outcome]) -> None:
        idle = (each for each, process in self._processes.items() if each not in self._busy and process.is_alive())
        connection = next(idle, None) or self._start_worker()
        self._busy[connection] = batch
        with suppress(OSError):  # a death is dealt with when its outcome is awaited
            connection.send(list(batch.waiting))

    def _collect(self) -> Iterator[Outcome]:
        """Wait for some worker's next outcome, then give those whose turn has come."""
        ready = wait(list(self._busy))
        for connection in [each for each in self._busy if each in ready]:
            self._receive(connection)
        while self._batches:
            oldest = self._batches[0]
            while oldest.done:
                yield oldest.done.popleft()
            if oldest.waiting:
                break
            self._batches.popleft()

    def _receive(self, connection: Connection) -> None:
        batch = self._busy[connection]
        task = batch.waiting.popleft()
        try:
            batch.done.append(connection.recv())
        except (EOFError, OSError):
            del self._busy[connection]
            batch.done.append(self._on_death(task, f"its process died with code {self._dismiss(connection)}"))
            if batch.waiting:
                self._assign(batch)
        else:
            if not batch.waiting:
                del self._busy[connection]

    def _start_worker(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # a fork would copy the threads' locks of native libraries
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._work), daemon=True)
        # Inherited, so that Ctrl-C can't draw a traceback from a worker that is still starting.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
            self._processes[ours] = process
        finally:
            signal.signal(signal.SIGINT, handler)
            theirs.close()
        return ours

    def _dismiss(self, connection: Connection) -> int | None:
        process = self._processes.pop(connection)
        process.kill()  # workers write no files, so there is nothing to finish
        process.join()
        connection.close()
        return process.exitcode


def _serve(connection: Connection, work: Callable[[Task], Outcome]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the command has ended
        while True:
            for task in connection.recv():
                connection.send(work(task))
