"""The bounded queues in front of the workers: so many requests, and so many bytes."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from starlette.requests import ClientDisconnect, Request

from gridlens.errors import GridlensError
from gridlens.inputs.sniffing import is_text
from gridlens.web import limits
from gridlens.web.replies import Reply, busy, load_models
from gridlens.workers import Pool, Task

_log = logging.getLogger(__name__)


class Work(NamedTuple):
    call: Callable[[bytearray], Reply]
    """From the body to the reply. It must be picklable."""
    seconds: float | None = None
    """If not the usual time after which a worker counts as stuck."""
    if_late: str = "This input takes too long. Shrink it, or send it in parts."
    is_urgent: Callable[["Body"], bool] = lambda _body: False


class Body:
    """An upload or download in memory. Each piece is counted against what all requests may hold."""

    def __init__(self, charge: Callable[[int, int], None]) -> None:
        self.data = bytearray()
        self._charge = charge

    def append(self, piece: bytes) -> None:
        self._charge(len(self.data), len(piece))
        self.data += piece

    @property
    def is_text(self) -> bool:
        return is_text(self.data)


class WorkQueue:
    """A request takes a place only once it has arrived whole, so that slow uploads can't fill the queue.

    Urgent work has places and a worker of its own, so that nothing slow can keep a picture waiting or out.
    """

    def __init__(self, jobs: int, length: int) -> None:
        self.pool = Pool(jobs, load_models, has_spare=True)
        self._places = jobs + length
        self.taken_places: Counter[bool] = Counter()
        """By whether they are for urgent work."""
        self.held_bytes = 0

    @contextmanager
    def admit(self, may_be_urgent: bool = False) -> Iterator[Body]:
        """Room for a request's body. If the queue is full already, it is refused before any of it is read."""
        self._check_place(may_be_urgent)
        body = Body(self._charge)
        try:
            yield body
        finally:
            self.held_bytes -= len(body.data)
            body.data = bytearray()

    async def run(
        self, request: Request, work: Work, body: Body, prepare: Callable[[], Awaitable[None]] | None = None
    ) -> Reply:
        """Take a place, await `prepare`, and have a worker do the job. All of it stops if the client leaves."""
        is_urgent = work.is_urgent(body)
        self._check_place(is_urgent)
        self.taken_places[is_urgent] += 1
        # With the body read, the only message left to receive is that the client has gone.
        working, leaving = asyncio.create_task(self._do(work, body, prepare)), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientDisconnect
            return working.result()
        finally:
            self.taken_places[is_urgent] -= 1
            working.cancel()
            leaving.cancel()

    async def _do(self, work: Work, body: Body, prepare: Callable[[], Awaitable[None]] | None) -> Reply:
        if prepare:
            await prepare()
        task = Task(partial(work.call, body.data), work.seconds or limits.STUCK_SECONDS, is_urgent=work.is_urgent(body))
        try:
            reply: Reply = await asyncio.wrap_future(self.pool.submit(task))
        except TimeoutError:
            raise GridlensError("too_large", work.if_late) from None
        except ChildProcessError as error:
            _log.error("A request was lost: %s", error)
            raise GridlensError("busy", "The worker ended too soon. Try again, or with a smaller input.") from None
        except Exception as error:
            _log.error("A request failed: %a", error)
            message = "gridlens failed on this input. Try a smaller picture or another format, and please report it."
            raise GridlensError("unreadable", message) from None
        finally:
            task.deadline = time.monotonic() + limits.ABANDONED_SECONDS
        return reply

    def _check_place(self, is_urgent: bool) -> None:
        if self.taken_places[is_urgent] >= self._places or not self.pool.is_healthy:
            raise busy()

    def _charge(self, held: int, more: int) -> None:
        is_small = held + more <= limits.SMALL_BODY_BYTES
        if self.held_bytes + more > limits.MAX_HELD_BYTES - (0 if is_small else limits.RESERVED_BYTES):
            raise busy()
        self.held_bytes += more
