"""The real server with real workers, on a thread, so that tests can look inside it."""

import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import httpx

from gridlens.web.admission import WorkQueue
from gridlens.web.network import listen
from gridlens.web.server import Server
from tests.inputs.sites import PRIVATE, stub_guard
from tests.web.described import check_reply

PATIENCE = 120
"""Seconds after which a test gives up. None is meant to come near it."""
MULTIPART = "multipart/form-data; boundary=cut"
FILE_PART = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'


@dataclass
class Running:
    client: httpx.Client
    queue: WorkQueue

    def solve(self, content, name="puzzle", **fields):
        return self.client.post("/api/solve", files={"file": (name, content)}, data=fields)

    def begin(self, path, length, start=b"", content_type=MULTIPART):
        """A connection with a request under way: `length` bytes announced, and only `start` sent."""
        connection = socket.create_connection(("127.0.0.1", self.client.base_url.port), PATIENCE)
        head = (
            f"POST {path} HTTP/1.1\r\nHost: [::1]\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\r\n"
        )
        connection.sendall(head.encode() + start)
        return connection


@contextmanager
def running_server(jobs, queue_length):
    queue = WorkQueue(jobs, queue_length)
    server = Server(queue, stub_guard(inner=[PRIVATE]), None, lambda: None)
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.serve_on, args=(listener,), daemon=True)
        thread.start()
        wait_until(lambda: server.started or not thread.is_alive())
        assert server.started
        try:
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as client:
                client.event_hooks["response"] = [partial(check_reply, client.get("/openapi.json").json())]
                yield Running(client, queue)
        finally:
            server.interrupted = server.should_exit = True
            thread.join(PATIENCE)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def status_line(connection):
    with connection.makefile("rb") as stream:
        return stream.readline().decode().strip()


def error_of(response):
    """The status and the code of a reply whose last record has an error."""
    record = response.json()[-1]
    assert (record["schema"], record["puzzles"]) == (1, [])
    return response.status_code, record["error"]["code"]
