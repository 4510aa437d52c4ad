"""The one pool of processes, for the command, the server and PDFs.

A worker runs this file as a script. `concurrent.futures`, anyio, pebble and loky took three to six times the CPU to
start, and need /dev/shm or a `__main__` guard; most also fail every task when one worker dies.
"""

from __future__ import annotations

import atexit
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Future
    from subprocess import Popen

_THREAD_POOLS = "OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS OPENCV_FOR_THREADS_NUM"
_WATCH_SECONDS = 0.05
_SECONDS_BETWEEN_STARTS = 2
_KEPT_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(64 << 20)}
"""Or glibc gives a page's pixels back after each task, and faulting them in again takes half as long as drawing."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def limit_thread_pools() -> None:
    """Call before NumPy is imported. Work is spread over processes, so its pools and OpenCV's would only spin."""
    for name in _THREAD_POOLS.split():
        os.environ.setdefault(name, "1")


def limit_thread_pools_if_capped() -> None:
    """A caller's pools are its own affair, but with many cores they alone overrun a cap on address space, and crash."""
    with suppress(ImportError):  # Windows and browsers have no such cap
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            limit_thread_pools()


@dataclass
class Task:
    """A call. Its future raises TimeoutError if it passes a limit, and ChildProcessError if its process dies."""

    call: Callable[[], Any]
    seconds: float = math.inf
    cpu_seconds: float = math.inf
    memory: float = math.inf
    is_urgent: bool = False
    deadline: float = math.inf
    """On the monotonic clock. It may be set while the task runs."""


class Pool:
    """Runs tasks in order of arrival. A crash or a hang costs only its own task.

    Processes start as they are needed. With a `setup`, `start` readies them all, and one that dies is replaced at once.
    """

    def __init__(self, size: int, setup: Callable[[], object] | None = None, *, has_spare: bool = False) -> None:
        """The spare process takes only urgent tasks."""
        self.size, self._setup, self._has_spare = size, setup, has_spare
        self._waiting: list[tuple[Task, Future[Any]]] = []
        self._change = threading.Condition()
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        self._failures: dict[int, Exception | None] = {}
        """How each place's latest start went."""

    @property
    def is_healthy(self) -> bool:
        """False while no process can be started."""
        return not all(self._failures.get(place) for place in range(self.size))

    def start(self) -> None:
        """Wait until every process is set up, or raise what kept one from it."""
        while len(self._threads) < self.size + self._has_spare:
            self._add_place()
        while len(self._failures) < len(self._threads):
            time.sleep(0.01)
        if failure := next(filter(None, self._failures.values()), None):
            raise failure

    def submit(self, task: Task) -> Future[Any]:
        """A task whose future is cancelled in time is never begun."""
        from concurrent.futures import Future

        future: Future[Any] = Future()
        with self._change:
            self._waiting = [*(each for each in self._waiting if not each[1].cancelled()), (task, future)]
            if len(self._threads) < self.size:
                self._add_place()
            self._change.notify_all()
        return future

    def close(self) -> None:
        """Kill the processes. They write no files, so there is nothing to finish."""
        with self._change:
            self._closed.set()
            self._change.notify_all()
        for thread in self._threads:
            thread.join()

    def _add_place(self) -> None:
        thread = threading.Thread(target=self._keep_filled, args=(len(self._threads),), daemon=True)
        thread.start()
        self._threads.append(thread)

    def _keep_filled(self, place: int) -> None:
        while not self._closed.is_set():
            try:
                with closing(_Process(self._closed)) as process:
                    if self._setup:
                        process.run(Task(self._setup))
                    self._failures[place] = None
                    self._serve(process, only_urgent=place == self.size)
            except Exception as error:
                self._failures[place] = error
                self._closed.wait(_SECONDS_BETWEEN_STARTS)

    def _serve(self, process: _Process, only_urgent: bool) -> None:
        while True:
            with self._change:
                if self._closed.is_set() or process.has_ended:
                    return
                turn = next((at for at, each in enumerate(self._waiting) if each[0].is_urgent or not only_urgent), None)
                if turn is None:
                    self._change.wait(1)  # an idle process can die too
                    continue
                task, future = self._waiting.pop(turn)
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(process.run(task))
                except Exception as error:
                    future.set_exception(error)
            del task, future  # they may hold a large file


def run_apart(task: Task) -> Any:
    """The outcome of a task that can neither hang nor crash this process."""
    process, turn = _own_process(os.getpid())
    with turn:
        return process.run(task)


@cache
def _own_process(_process_id: int) -> tuple[_Process, threading.Lock]:
    """One for each process, since a fork must not talk through its parent's pipes."""
    process = _Process(threading.Event())
    atexit.register(process.close)
    return process, threading.Lock()


class _Process:
    """A worker, started whenever a task finds none running."""

    def __init__(self, closed: threading.Event) -> None:
        self._closed = closed
        self._child: Popen[bytes] | None = None

    @property
    def has_ended(self) -> bool:
        return self._child is not None and self._child.poll() is not None

    def run(self, task: Task) -> Any:
        import pickle

        if self._child is None or self.has_ended:
            self.close()
            self._child = _start()
        child, done, was_stopped = self._child, threading.Event(), threading.Event()
        assert child.stdin and child.stdout
        watcher = threading.Thread(target=self._watch, args=(child, task, done, was_stopped), daemon=True)
        watcher.start()
        try:
            pickle.dump(task.call, child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
            value, error = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            value, error = None, ChildProcessError(f"its process died with code {child.returncode}")
        except BaseException:  # after Ctrl-C, this task's outcome would pass for the next one's
            self.close()
            raise
        finally:
            done.set()
            watcher.join()
        if was_stopped.is_set():
            self.close()
            raise TimeoutError
        if error:
            raise error
        return value

    def close(self) -> None:
        if self._child:
            with suppress(OSError), self._child:
                self._child.kill()
            self._child.wait()

    def _watch(self, child: Popen[bytes], task: Task, done: threading.Event, was_stopped: threading.Event) -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            usage, end = psutil.Process(child.pid), time.monotonic() + task.seconds
            cpu_limit = sum(usage.cpu_times()[:2]) + task.cpu_seconds
            while not done.wait(_WATCH_SECONDS):
                is_late = self._closed.is_set() or time.monotonic() > min(end, task.deadline)
                if is_late or sum(usage.cpu_times()[:2]) > cpu_limit or usage.memory_info().rss > task.memory:
                    was_stopped.set()
                    child.kill()


def _start() -> Popen[bytes]:
    import subprocess

    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=_KEPT_MEMORY | os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # In a group of its own it misses the terminal's Ctrl-C, and can't answer that with a traceback.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _work() -> None:
    """Answer each pickled call on standard input with its value and its exception."""
    import pickle
    from queue import SimpleQueue

    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # or a stray print would spoil a reply
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    calls: SimpleQueue[Callable[[], Any]] = SimpleQueue()

    def listen() -> None:
        """The input closes when the parent ends, however it does, and that ends even a busy worker."""
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(1)

    def outcome() -> tuple[Any, Exception | None]:
        try:
            return calls.get()(), None
        except Exception as error:
            return None, error

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.dump(outcome(), replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    _work()
