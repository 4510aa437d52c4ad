"""What runs in a worker. It needs no web framework."""

from collections.abc import Callable
from importlib import import_module

from gridlens.errors import GridlensError
from gridlens.web.replies import Reply, RequestError

Job = Callable[[bytes], Reply]
"""Turns a request's body into its reply, or raises `GridlensError` or `RequestError`. It must be picklable."""


def load_models() -> None:
    from gridlens.vision.models import WEIGHTS, bundled

    import_module("gridlens.reading.scene")
    import_module("gridlens.web.extras")
    import_module("gridlens.web.uploads")
    for path in WEIGHTS.glob("*.onnx"):
        bundled(path.stem)


def run_job(job: Job, body: bytearray) -> Reply:
    data = bytes(body)
    body.clear()
    try:
        return job(data)
    except (GridlensError, RequestError) as error:
        return RequestError.of(error).as_object()
