"""Running the app on uvicorn, from the first worker's start to the last one's end."""

import asyncio
import signal
import socket
import ssl
from collections.abc import Callable, Collection
from contextlib import closing
from types import FrameType

import uvicorn

from gridlens.inputs.addresses import AddressGuard
from gridlens.web.admission import WorkQueue
from gridlens.web.app import create_app
from gridlens.web.network import StartError

_SECONDS_TO_FINISH = 8  # Docker allows ten
# Longer than a load balancer's usual 60, so that it never sends a request down a connection as that closes.
_KEEP_ALIVE_SECONDS = 75


class Server(uvicorn.Server):
    """Ctrl-C stops it at once. Any other signal lets the requests under way finish first."""

    def __init__(
        self,
        queue: WorkQueue,
        guard: AddressGuard,
        tls: ssl.SSLContext | None,
        on_ready: Callable[[], None],
        local_names: Collection[str] | None = (),
    ) -> None:
        super().__init__(
            uvicorn.Config(
                create_app(queue, guard, local_names),
                interface="asgi3",
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                ssl_context_factory=(lambda _config, _default: tls) if tls else None,
            )
        )
        self.interrupted = False
        self._queue, self._on_ready = queue, on_ready

    def serve_on(self, listener: socket.socket) -> None:
        """Connections wait in the listener's backlog until the models are loaded. Raises `StartError`."""
        with closing(self._queue.pool) as pool:
            try:
                pool.start()
            except ChildProcessError as error:
                raise StartError("A worker died as it started. If memory is short, try fewer --jobs.") from error
            except Exception as error:
                raise StartError(
                    f"A worker can't start: {error!r}. Try fewer --jobs, or reinstall gridlens."
                ) from error
            asyncio.run(self.serve([listener]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.interrupted = self.interrupted or sig == signal.SIGINT
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hanging_up = asyncio.create_task(self._hang_up_in_time())
        await super().shutdown(sockets)
        hanging_up.cancel()

    async def _hang_up_in_time(self) -> None:
        """Requests end quietly when their clients are gone. uvicorn would cancel them, each with a traceback."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + _SECONDS_TO_FINISH
        while True:
            if self.interrupted or loop.time() > deadline:
                for connection in list(self.server_state.connections):
                    connection.transport.abort()
            await asyncio.sleep(0.05)
