"""The one pool of processes, for the command, the server and PDFs. Libraries are imported only once it is used."""

from __future__ import annotations

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Future

_THREAD_POOLS = "OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS OPENCV_FOR_THREADS_NUM"
_WATCH_SECONDS = 0.05
_SECONDS_BETWEEN_STARTS = 2
_START_LOCK = threading.Lock()
_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # or a random.py among the user's files would be imported
    "PYTHONWARNINGS": "ignore:resource_tracker",  # it tidies up after a killed process, which is no news
    "PYTHONFAULTHANDLER": "",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # loky must not replace a process behind our back
}
_BARE_PACKAGE = "import importlib.util as u, sys; sys.modules['gridlens'] = u.module_from_spec(u.find_spec('gridlens'))"
"""Lets a process import a few small modules without `gridlens/__init__`, which would double its start-up."""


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

    def __init__(
        self, size: int, setup: Callable[[], object] | None = None, *, has_spare: bool = False, prelude: str = ""
    ) -> None:
        """The spare process takes only urgent tasks. `prelude` is code that each process runs before all else."""
        self.size, self._setup, self._has_spare, self._prelude = size, setup, has_spare, prelude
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
                with closing(_Process(self._closed, self._prelude)) as process:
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


def run_apart(call: Callable[[], Any], cpu_seconds: float, memory: float) -> Any:
    """The outcome of a call that can neither hang nor crash this process. Raises as a `Task` does."""
    task = Task(call, cpu_seconds=cpu_seconds, memory=memory)
    try:
        return _own_pool(os.getpid()).submit(task).result()
    finally:
        task.deadline = 0  # after Ctrl-C


@cache
def _own_pool(_process_id: int) -> Pool:
    """One for each process, since a fork must not talk through its parent's pipes."""
    from multiprocessing.util import Finalize

    pool = Pool(1, prelude=_BARE_PACKAGE)
    Finalize(None, pool.close, exitpriority=100)  # unlike atexit, this also runs in the caller's own workers
    return pool


class _Process:
    """An executor of one process, as loky fails all tasks of an executor when any of its processes dies."""

    def __init__(self, closed: threading.Event, prelude: str) -> None:
        self._closed, self._prelude = closed, prelude
        self._executor: Any = None
        self._child: Any = None

    @property
    def has_ended(self) -> bool:
        from multiprocessing.connection import wait

        return self._child is not None and bool(wait([self._child.sentinel], 0))

    def run(self, task: Task) -> Any:
        import psutil
        from loky import BrokenProcessPool, wait

        try:
            if self._child is None:
                self._start()
            usage, began = psutil.Process(self._child.pid), time.monotonic()
            cpu_limit = sum(usage.cpu_times()[:2]) + task.cpu_seconds
            future = self._executor.submit(task.call)
            while not wait([future], _WATCH_SECONDS).done:
                is_late = self._closed.is_set() or time.monotonic() > min(began + task.seconds, task.deadline)
                if is_late or sum(usage.cpu_times()[:2]) > cpu_limit or usage.memory_info().rss > task.memory:
                    self.close()
                    raise TimeoutError
            return future.result()
        except (BrokenProcessPool, psutil.NoSuchProcess) as error:
            self.close()
            raise ChildProcessError(f"its process died with code {self._child.exitcode}") from error

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)

    def _start(self) -> None:
        from loky import ProcessPoolExecutor

        with _START_LOCK, _setting_for_children():
            self._executor = ProcessPoolExecutor(1, initializer=exec, initargs=(self._prelude, {}))
            self._executor.submit(_end_with_parent, os.getpid())
        self._child = next(iter(self._executor._processes.values()))
        with self._executor._result_queue._writer as results:  # left open, it has half a result waited for without end
            if sys.platform == "linux":
                import fcntl

                with suppress(OSError):  # a page's pixels pass through a large pipe several times faster
                    fcntl.fcntl(results, fcntl.F_SETPIPE_SZ, 1 << 20)


@contextmanager
def _setting_for_children() -> Iterator[None]:
    """loky's helper processes take no options, and only inherit."""
    from multiprocessing import current_process, resource_tracker

    before, was_daemon = {name: os.environ.get(name) for name in _ENVIRONMENT}, current_process().daemon
    os.environ.update(_ENVIRONMENT)
    current_process().daemon = False  # a caller's own worker is one, and may have children only if they end with it
    try:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # first, as it unblocks signals
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # Ctrl-C mustn't draw a traceback from a child
        yield
    finally:
        current_process().daemon = was_daemon
        for name, value in before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})


def _end_with_parent(parent: int) -> None:
    import psutil

    def watch() -> None:
        while os.getppid() == parent and psutil.pid_exists(parent):  # Windows gives an orphan no new parent
            time.sleep(0.2)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
