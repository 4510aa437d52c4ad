"""The pinned packages, fetched by npm and pip so that their settings for mirrors and proxies hold."""

import hashlib
import sys
import tarfile
import tomllib
import zipfile
from fnmatch import fnmatch
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from website.workshop import HERE, BuildError, Files, cached, run

PINS: dict[str, dict[str, dict[str, str]]] = tomllib.loads((HERE / "pins.toml").read_text("utf-8"))
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"


def npm(name: str, *patterns: str) -> Files:
    """The package's files that match any pattern."""
    with tarfile.open(archive_of("npm", name)) as archive:
        named = ((member.name.removeprefix("package/"), member) for member in archive)
        chosen = ((path, archive.extractfile(member)) for path, member in named if _matches(path, patterns))
        return {path: file.read() for path, file in chosen if file}


def pypi(name: str, *patterns: str) -> Files:
    """The wheel's files that match any pattern."""
    with zipfile.ZipFile(archive_of("pypi", name)) as wheel:
        return {path: wheel.read(path) for path in wheel.namelist() if _matches(path, patterns) and path[-1] != "/"}


def _matches(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def archive_of(registry: str, name: str) -> Path:
    pin = PINS[registry][name]
    shelf = f"{registry}-{name.rpartition('/')[2]}"
    (path,) = cached(shelf, {pin["sha256"]: b""}, partial(_download, registry, name)).iterdir()
    _check(path, pin["sha256"], f"Delete {path.parent} and build again.")
    return path


def _download(registry: str, name: str, folder: Path) -> None:
    pin = PINS[registry][name]
    purpose = f"download {name} {pin['version']}"
    print(f"Downloading {name} {pin['version']}", file=sys.stderr)
    if registry == "npm":
        run(purpose, "npm", "pack", "--loglevel=error", f"{name}@{pin['version']}", folder=folder)
    else:
        wheel = ["--only-binary=:all:", "--python-version", _PYTHON, "--platform", pin.get("platform", _PLATFORM)]
        run(
            purpose,
            _with_pip(),
            "-m",
            "pip",
            "download",
            "-q",
            "--no-deps",
            *wheel,
            f"{name}=={pin['version']}",
            folder=folder,
        )
    (path,) = folder.iterdir()
    _check(path, pin["sha256"], "Try again. If you changed the version, change its hash in website/pins.toml too.")


def _with_pip() -> str:
    if find_spec("pip"):
        return sys.executable
    home = cached("pip", {sys.version: b""}, lambda folder: run("set up pip", sys.executable, "-m", "venv", folder))
    return str(home / ("Scripts" if sys.platform == "win32" else "bin") / "python")


def _check(path: Path, pinned: str, remedy: str) -> None:
    if (found := hashlib.sha256(path.read_bytes()).hexdigest()) != pinned:
        raise BuildError(f"{path.name} is not the pinned file: its SHA-256 is {found}, not {pinned}. {remedy}")
