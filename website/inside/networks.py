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
        # NumPy's plain integers have 32 bits here, and 64 where the networks were made.
        widened = {name: each.astype(np.int64) if each.dtype == np.int32 else each for name, each in inputs.items()}
        return host.call(_LIBRARY, "run", self._number, widened)


def disable_telemetry_events() -> None:
    """The WebAssembly build has none."""
