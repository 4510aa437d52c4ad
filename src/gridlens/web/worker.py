"""A worker process: loads the models, then answers jobs from standard input until that closes."""

import os
import pickle
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO

from gridlens.errors import GridlensError
from gridlens.web.replies import Reply, RequestError

Job = Callable[[bytes], Reply]
"""Turns a request's body into its reply, or raises `GridlensError` or `RequestError`. It must be picklable."""

JOB_HEADER = struct.Struct("!II")
"""The lengths of the pickled job and of the body, which follow."""
REPLY_HEADER = struct.Struct("!HI")
"""The status and the length of the reply. Never a pickle: a worker decodes strangers' files, and isn't trusted."""
READY, FAULT = 200, 500


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for a reply
    jobs = sys.stdin.buffer
    with suppress(OSError), replies:  # the server has ended
        _send(replies, _attempt(_load_models))
        while len(header := jobs.read(JOB_HEADER.size)) == JOB_HEADER.size:
            _send(replies, _attempt(_run, *map(jobs.read, JOB_HEADER.unpack(header))))


def _load_models() -> Reply:
    from gridlens.vision.models import WEIGHTS, bundled

    for name in ("gridlens.reading.page", "gridlens.web.extras", "gridlens.web.uploads"):
        import_module(name)
    for path in WEIGHTS.glob("*.onnx"):
        bundled(path.stem)
    return Reply(READY, b"")


def _run(pickled_job: bytes, body: bytes) -> Reply:
    job: Job = pickle.loads(pickled_job)
    return job(body)


def _attempt(work: Callable[..., Reply], *arguments: bytes) -> Reply:
    try:
        return work(*arguments)
    except (GridlensError, RequestError) as error:
        return RequestError.of(error).as_object()
    except Exception as error:
        return Reply(FAULT, ascii(error).encode())


def _send(replies: BinaryIO, reply: Reply) -> None:
    replies.write(REPLY_HEADER.pack(reply.status, len(reply.body)) + reply.body)
    replies.flush()


if __name__ == "__main__":
    main()
