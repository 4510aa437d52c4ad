"""Steps of the build that take Pyodide's Python: bytecode fits one version alone, and Zstandard came with 3.14."""

import py_compile
import sys
from importlib import import_module
from pathlib import Path


def compile_tree(folder: str) -> None:
    """Replaces each source with its bytecode, less docstrings."""
    for path in Path(folder).rglob("*.py"):
        name, unchecked = f"/{path.relative_to(folder)}", py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(path), f"{path}c", name, doraise=True, optimize=2, invalidation_mode=unchecked)
        path.unlink()


def compress(source: str, target: str, level: str) -> None:
    zstd = import_module("compression.zstd")
    names = zstd.CompressionParameter
    # A long window finds the snapshot's copy of the data in Python's binary.
    options = {names.compression_level: int(level), names.window_log: 26, names.enable_long_distance_matching: 1}
    Path(target).write_bytes(zstd.compress(Path(source).read_bytes(), options=options))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
