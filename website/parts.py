"""The site's parts/ folder: four libraries' scripts, and the rest in a few compressed bundles with an index."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from website import downloads, patches, python
from website.workshop import HERE, Files, cached

_ONNXRUNTIME = "dist/ort-wasm-simd-threaded"


def make_parts(quick: bool) -> Files:
    package = python.package_files()
    networks = {path: package.pop(path) for path in list(package) if path.endswith(".onnx")}
    weights = {path: networks.pop(path) for path in list(networks) if "/vision/" in path}
    opencv_script, opencv = patches.split_opencv(
        downloads.npm("@techstark/opencv-js", "dist/opencv.js")["dist/opencv.js"]
    )
    onnxruntime = downloads.npm("onnxruntime-web", f"{_ONNXRUNTIME}.mjs", f"{_ONNXRUNTIME}.wasm")
    later = python.bundles(package)
    first = {
        "python": later.pop("python"),
        "opencv": {"opencv.wasm": opencv},
        "onnxruntime": {"onnxruntime.wasm": onnxruntime[f"{_ONNXRUNTIME}.wasm"]},
        "weights": weights,
    }
    bundles = first | later | {Path(path).stem: {path: data} for path, data in networks.items()}
    with ThreadPoolExecutor(2) as pool:
        packed = dict(zip(bundles, pool.map(partial(_packed, quick), bundles, bundles.values()), strict=True))
    index = {
        name: {"size": len(packed[name]), "first": name in first, "files": [[path, len(files[path])] for path in files]}
        for name, files in bundles.items()
    }
    return {
        **python.scripts(),
        "opencv.js": opencv_script,
        "onnxruntime.js": patches.onnxruntime(onnxruntime[f"{_ONNXRUNTIME}.mjs"]),
        "zstd.js": patches.zstddec(downloads.npm("zstddec", "dist/zstddec.mjs")["dist/zstddec.mjs"]),
        **{f"{name}.bin": data for name, data in packed.items()},
        "index.json": json.dumps(index, separators=(",", ":")).encode(),
    }


def _packed(quick: bool, name: str, files: Files) -> bytes:
    """The files end to end, in Zstandard: gzip, which browsers have built in, would be a third larger."""
    level = "3" if quick else "19"

    def compress(folder: Path) -> None:
        (folder / "whole").write_bytes(b"".join(files.values()))
        python.run_tool(f"compress {name}", folder, "compress", "/work/whole", "/work/packed", level)
        (folder / "whole").unlink()

    recipe = {f"level {level}": (HERE / "inside/tools.py").read_bytes()}
    return (cached(f"packed-{name}", files | recipe, compress) / "packed").read_bytes()
