"""The one way in which a network is run."""

import os
from functools import cache
from pathlib import Path
from typing import Any

# onnxruntime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights")


class Network:
    """An ONNX network on one thread: work is spread over processes instead."""

    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def __call__(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return list(self._session.run(None, inputs))


@cache
def bundled(name: str) -> Network:
    return Network(WEIGHTS / f"{name}.onnx")
