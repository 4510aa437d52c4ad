"""Worker processes, lent in order of arrival and replaced when they die or hang.

The standard library's pools fail every pending task when one worker dies, and can't stop a task that has begun.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from gridlens.web import limits
from gridlens.web.replies import Reply, RequestError
from gridlens.web.worker import FAULT, JOB_HEADER, READY, REPLY_HEADER, Job

_log = logging.getLogger(__name__)

_PIECE_BYTES = 1 << 20
_SECONDS_BETWEEN_STARTS = 2

# In a group of its own a worker misses the terminal's Ctrl-C, and can't answer it with a traceback.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


class StartError(Exception):
    """The server can't start, in words for whoever runs it."""


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process, self._jobs, self._replies = process, process.stdin, process.stdout
        self._killed = False

    @classmethod
    async def start(cls) -> "_Worker":
        """A worker with its models loaded."""
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "gridlens.web.worker"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                limit=sys.maxsize,  # a reader that paused on half a reply would never see its worker end
                **_OWN_GROUP,
            )
        except OSError as error:
            raise StartError(f"A worker can't be started: {error.strerror}. Try fewer --jobs.") from error
        worker = cls(process)
        try:
            greeting = await worker._receive()
            if greeting.status != READY:
                raise StartError(f"The models can't be loaded: {greeting.body.decode()}. Reinstall gridlens.")
        except BaseException as error:
            await worker.stop()
            if isinstance(error, EOFError):
                raise StartError("A worker died as it started. If memory is short, try fewer --jobs.") from error
            raise
        return worker

    @property
    def is_alive(self) -> bool:
        return not self._killed and self._process.returncode is None

    async def run(self, pickled_job: bytes, body: bytes | bytearray) -> Reply:
        self._jobs.write(JOB_HEADER.pack(len(pickled_job), len(body)) + pickled_job)
        for start in range(0, len(body), _PIECE_BYTES):
            self._jobs.write(body[start : start + _PIECE_BYTES])
            await self._jobs.drain()
        return await self._receive()

    async def wait(self) -> int:
        return await self._process.wait()

    def kill(self) -> None:
        """Workers write no files, so there is nothing to finish."""
        # One that has closed its output is dying, and to kill it would take its exit code from asyncio.
        if self.is_alive and not self._replies.at_eof():
            with suppress(ProcessLookupError):
                self._process.kill()
        self._killed = True

    async def stop(self) -> None:
        self.kill()
        self._jobs.close()
        await self.wait()

    async def _receive(self) -> Reply:
        status, length = REPLY_HEADER.unpack(await self._replies.readexactly(REPLY_HEADER.size))
        return Reply(status, await self._replies.readexactly(length))


class WorkerPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._idle: list[_Worker] = []
        self._idle_count = asyncio.Semaphore(0)
        self._unstartable = 0
        self._exchanges: set[asyncio.Task[Reply | RequestError]] = set()

    @property
    def is_healthy(self) -> bool:
        """False while every worker has died and none can be started."""
        return self._unstartable < self.size

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Entered once every worker has loaded its models. Raises `StartError`."""
        loaded = [asyncio.get_running_loop().create_future() for _ in range(self.size)]
        keepers = [asyncio.create_task(self._keep_one_worker(each)) for each in loaded]
        try:
            for error in await asyncio.gather(*loaded):
                if error:
                    raise error
            yield
        finally:
            for task in (*self._exchanges, *keepers):
                task.cancel()
            await asyncio.gather(*self._exchanges, *keepers, return_exceptions=True)

    async def run(self, job: Job, body: bytes | bytearray) -> Reply:
        """Wait for a worker, and for its reply. A job that is cancelled while it waits is never begun."""
        pickled_job = pickle.dumps(job)
        worker = await self._next_idle()
        exchange = asyncio.create_task(self._exchange(worker, pickled_job, body))
        self._exchanges.add(exchange)
        exchange.add_done_callback(self._exchanges.discard)
        try:
            outcome = await asyncio.shield(exchange)
        except asyncio.CancelledError:
            timer = asyncio.get_running_loop().call_later(limits.ABANDONED_SECONDS, exchange.cancel)
            exchange.add_done_callback(lambda _: timer.cancel())
            raise
        if isinstance(outcome, RequestError):
            raise outcome
        return outcome

    async def _next_idle(self) -> _Worker:
        while True:
            await self._idle_count.acquire()
            if (worker := self._idle.pop()).is_alive:
                return worker

    def _offer(self, worker: _Worker) -> None:
        self._idle.append(worker)
        self._idle_count.release()

    async def _exchange(self, worker: _Worker, pickled_job: bytes, body: bytes | bytearray) -> Reply | RequestError:
        """The error is returned, since nobody may be left to catch it."""
        reply = None
        try:
            async with asyncio.timeout(limits.STUCK_SECONDS):
                reply = await worker.run(pickled_job, body)
        except TimeoutError:
            return RequestError(413, "too_large", "This input takes too long. Shrink it, or send it in parts.")
        except (EOFError, OSError):
            return RequestError(503, "busy", "The process that worked on this ended. Try again, or a smaller input.")
        finally:
            if reply is None:
                worker.kill()
            else:
                self._offer(worker)
        return _fault(reply.body.decode()) if reply.status == FAULT else reply

    async def _keep_one_worker(self, loaded: asyncio.Future[StartError | None]) -> None:
        try:
            worker = await _Worker.start()
        except StartError as error:
            loaded.set_result(error)
            return
        try:
            loaded.set_result(None)
            while True:
                self._offer(worker)
                _log.warning("A worker ended with code %d. Starting another.", await worker.wait())
                worker = await self._start_replacement()
        finally:
            await worker.stop()

    async def _start_replacement(self) -> _Worker:
        with suppress(StartError):
            return await _Worker.start()
        self._unstartable += 1
        try:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_STARTS)
                try:
                    return await _Worker.start()
                except StartError as error:
                    _log.error("%s", error)
        finally:
            self._unstartable -= 1


def _fault(cause: str) -> RequestError:
    _log.error("A request failed: %s", cause)
    message = "gridlens failed on this input. Try a smaller picture or another format, and please report it."
    return RequestError(422, "unreadable", message)
