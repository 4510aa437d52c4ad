"""Stands in for `onnxruntime`, as far as `gridlens.vision.inference` uses it."""

from pathlib import Path
from typing import Any

import numpy as np

from website.inside import host

_LIBRARY = "onnxruntime.wasm"


class SessionOptions:
    """Nothing to choose: there is one thread."""


class InferenceSession:
    def __init__(self, path: Path, _options: SessionOptions, providers: list[str]) -> None:
        if not path.exists():
            raise host.Missing(str(path))
        self._number = host.call(_LIBRARY, "open", np.frombuffer(path.read_bytes(), np.uint8))

    def run(self, _outputs: None, inputs: dict[str, Any]) -> Any:
        return host.call(_LIBRARY, "run", self._number, inputs)


def disable_telemetry_events() -> None:
    """The WebAssembly build has none."""
