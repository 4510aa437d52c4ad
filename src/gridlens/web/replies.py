"""A job of `service` as HTTP: a body in, a status and a body out. Workers run this, so it needs no web framework."""

import json
from importlib import import_module
from typing import Any, NamedTuple

from gridlens import service
from gridlens.errors import GridlensError
from gridlens.service.options import Fields

_STATUSES = {"no_puzzle": 200, "bad_request": 400, "too_large": 413, "unsupported": 415, "busy": 503}


class Reply(NamedTuple):
    status: int
    body: bytes
    media_type: str = "application/json"
    suffix: str = ""
    """Only for a file."""


def load_models() -> None:
    from gridlens.vision.inference import WEIGHTS, bundled

    import_module("gridlens.drawing.data_urls")  # and with it the reader
    import_module("gridlens.inputs.pictures")
    for path in WEIGHTS.glob("*.onnx"):
        bundled(path.stem)


def answer_json(name: str, from_path: Fields, body: bytearray) -> Reply:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        request = None
    return reply_of(service.run(name, {**request, **from_path} if isinstance(request, dict) else None))


def answer_form(fields: Fields, body: bytearray) -> Reply:
    data = bytes(body)
    body.clear()  # or a large file would be held twice
    return reply_of(service.run("solve", {**fields, "file": data}))


def reply_of(outcome: Any) -> Reply:
    """Of several records, the first with an error other than `no_puzzle` sets the status."""
    if isinstance(outcome, dict) and "media_type" in outcome:
        return Reply(200, outcome["data"], outcome["media_type"], outcome["suffix"])
    errors = (each.get("error") for each in (outcome if isinstance(outcome, list) else [outcome]))
    statuses = (_STATUSES.get(error["code"], 422) for error in errors if error)
    return Reply(next((s for s in statuses if s != 200), 200), json.dumps(outcome, separators=(",", ":")).encode())


def busy() -> GridlensError:
    return GridlensError("busy", "The server is busy. Try again in a moment.")
