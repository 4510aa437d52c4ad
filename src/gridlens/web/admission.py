"""The bounded queue in front of the workers: so many requests, and so many bytes."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from starlette.requests import ClientDisconnect, Request

from gridlens.web import limits
from gridlens.web.pool import WorkerPool
from gridlens.web.replies import Reply, busy
from gridlens.web.worker import Job


class Body:
    """An upload or download in memory. Each piece is counted against what all requests may hold."""

    def __init__(self, charge: Callable[[int, int], None]) -> None:
        self.data = bytearray()
        self._charge = charge

    def append(self, piece: bytes) -> None:
        self._charge(len(self.data), len(piece))
        self.data += piece


class WorkQueue:
    """A request takes a place only once it has arrived whole, so that slow uploads can't fill the queue."""

    def __init__(self, pool: WorkerPool, length: int) -> None:
        self.pool = pool
        self._places = pool.size + length
        self.taken_places = 0
        self.held_bytes = 0

    @contextmanager
    def admit(self) -> Iterator[Body]:
        """Room for a request's body. If the queue is full already, it is refused before any of it is read."""
        self._check_place()
        body = Body(self._charge)
        try:
            yield body
        finally:
            self.held_bytes -= len(body.data)
            body.data = bytearray()

    async def run(
        self, request: Request, job: Job, body: Body, prepare: Callable[[], Awaitable[None]] | None = None
    ) -> Reply:
        """Take a place, await `prepare`, and have a worker do the job. All of it stops if the client leaves."""

        async def work() -> Reply:
            if prepare:
                await prepare()
            return await self.pool.run(job, body.data)

        self._check_place()
        self.taken_places += 1
        # With the body read, the only message left to receive is that the client has gone.
        working, leaving = asyncio.create_task(work()), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ClientDisconnect
            return working.result()
        finally:
            self.taken_places -= 1
            working.cancel()
            leaving.cancel()

    def _check_place(self) -> None:
        if self.taken_places >= self._places or not self.pool.is_healthy:
            raise busy()

    def _charge(self, held: int, more: int) -> None:
        is_small = held + more <= limits.SMALL_BODY_BYTES
        if self.held_bytes + more > limits.MAX_HELD_BYTES - (0 if is_small else limits.RESERVED_BYTES):
            raise busy()
        self.held_bytes += more
