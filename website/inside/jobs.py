"""The worker's way into the package."""

import gc
import json
import pkgutil
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from website.inside import host, networks, opencv


def preload() -> None:
    """Imports what the snapshot is to hold."""
    sys.modules.update(cv2=opencv, onnxruntime=networks)
    for name in ("gridlens.service", "gridlens.reading.scene", "charset_normalizer"):
        import_module(name)
    for module in pkgutil.walk_packages(sys.modules["gridlens"].__path__, "gridlens."):
        with suppress(ModuleNotFoundError):  # it needs a library that only the command and the server have
            import_module(module.name)
    gc.collect()
    gc.freeze()


def attach(worker: object) -> None:
    host.worker = worker
    random.seed()  # or every visit would draw the numbers that the snapshot holds


def answer(name: str, request: object) -> str:
    """JSON, with either the job's `reply` or the file that is `missing`."""
    from gridlens import service

    return _outcome(lambda: service.run(name, request))


def open_networks() -> str:
    from gridlens.vision.inference import WEIGHTS, bundled

    return _outcome(lambda: len([bundled(path.stem) for path in WEIGHTS.glob("*.onnx")]))


def _outcome(work: Callable[[], Any]) -> str:
    try:
        return json.dumps({"reply": work()}, default=lambda data: {"$bytes": host.worker.keep(data)})
    except host.Missing as missing:
        return json.dumps({"missing": missing.args[0]})
    except ModuleNotFoundError as error:
        invalidate_caches()
        return json.dumps({"missing": str(Path(__file__).parents[2] / str(error.name) / "__init__.pyc")})
