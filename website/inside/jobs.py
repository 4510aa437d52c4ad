"""The worker's way into the package."""

import gc
import json
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from website.inside import host, networks, opencv


class _Absentees:
    """The last place where an import looks. It knows the modules that a worker gets only once it needs them."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths

    def find_spec(self, name: str, *_where: object) -> None:
        if name in self._paths:
            raise host.Missing(self._paths[name])


def preload(paths: dict[str, str]) -> list[str]:
    """Imports the package, for the snapshot. Takes every module's path, and gives those that it left unimported."""
    sys.modules.update(cv2=opencv, onnxruntime=networks)
    for name in ("gridlens.service", "gridlens.reading.scene", "numpy.ma"):  # np.median imports the last
        import_module(name)
    for name in (name for name in paths if name.startswith("gridlens.")):
        with suppress(ModuleNotFoundError):  # its library comes later, or only the command and the server have it
            import_module(name)
    absent = {name: path for name, path in paths.items() if name not in sys.modules}
    sys.meta_path.append(_Absentees(absent))
    gc.collect()
    gc.freeze()
    return list(absent.values())


def attach(call: object, copy: object, keep: object) -> None:
    vars(host.worker).update(call=call, copy=copy, keep=keep)
    random.seed()  # or every visit would draw the numbers that the snapshot holds


def notice_files() -> None:
    sys.path_importer_cache.clear()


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
