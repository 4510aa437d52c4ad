"""The bundled networks, loaded once a process."""

from functools import cache
from pathlib import Path

from gridlens.vision.inference import Network

WEIGHTS = Path(__file__).with_name("weights")


@cache
def bundled(name: str) -> Network:
    return Network(WEIGHTS / f"{name}.onnx")
