"""What every step of the build shares: its error, its cache, and the way to run another program."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "src" / "gridlens"
CACHE = HERE.parent / "build" / "site-cache"
_KEPT_OF_A_NAME = 8

Files = dict[str, bytes]
"""Contents by path, with forward slashes."""


class BuildError(Exception):
    """Its message gives the cause and the remedy."""


def run(purpose: str, program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    if not (path := shutil.which(program)):
        raise BuildError(f"Can't {purpose}: {program} is missing. Install Node.js 20 or later, with npm.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        # Node quotes the line at fault, which in minified code is the whole file.
        said = "\n".join(line[:300] for line in (done.stdout + done.stderr).strip().splitlines()[-30:])
        raise BuildError(f"Can't {purpose}. {Path(program).name} said:\n{said}")


def read_files(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def cached(name: str, inputs: Mapping[str, bytes], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled, now or in an earlier build with the same inputs."""
    key = hashlib.sha256()
    for path, data in inputs.items():
        key.update(path.encode() + hashlib.sha256(data).digest())
    shelf = CACHE / name
    folder = shelf / key.hexdigest()[:16]
    if not folder.exists():
        shelf.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (made := Path(scratch) / "made").mkdir()
            make(made)
            if not folder.exists():  # another build may have been quicker
                made.rename(folder)
    os.utime(folder)
    for old in sorted(shelf.iterdir(), key=os.path.getmtime)[:-_KEPT_OF_A_NAME]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
