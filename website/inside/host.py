"""Calls out to the worker's JavaScript. Arguments and results are JSON, and arrays are copied between the memories."""

import json
from types import SimpleNamespace
from typing import Any

import numpy as np

worker: Any = SimpleNamespace()
"""`call`, `copy` and `keep` of `runtime/worker.js`. They are added to the snapshot, which can hold no JavaScript."""


class Missing(BaseException):
    """The job needs a file that this worker lacks, and is run again once it has come. No handler may swallow it."""


def call(library: str, name: str, *arguments: object) -> Any:
    held = []

    def describe(value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        held.append(array := np.asarray(value, order="C"))
        return {"dtype": _NAMES[array.dtype], "shape": array.shape, "address": _address(array), "size": array.nbytes}

    reply = worker.call(library, name, json.dumps(arguments, default=describe))
    if reply is None:
        raise Missing(library)
    return _RESULTS.decode(reply)


def _revive(fields: dict[str, Any]) -> object:
    if "dtype" in fields:
        array = np.empty(fields["shape"], fields["dtype"])
        worker.copy(fields["index"], _address(array))
        return array
    return float(fields["float"]) if "float" in fields else fields


def _address(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


# A dtype works out its name anew each time, which takes as long as the rest of a call.
_NAMES = {np.dtype(code): np.dtype(code).name for code in "?bBhHiIqQefd"}
_RESULTS = json.JSONDecoder(object_hook=_revive)
