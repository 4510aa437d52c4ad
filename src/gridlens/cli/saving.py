"""The checks on where a file may go, and writing it whole or not at all."""

import os
import shutil
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import click

from gridlens.cli.exits import TERMINATED
from gridlens.cli.replacing import is_open_as, reason_to_keep
from gridlens.inputs.sources import Source
from gridlens.phrases import printable

PICTURE_FORMATS = {
    ".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".tif": "TIFF", ".tiff": "TIFF", ".bmp": "BMP",
    ".gif": "GIF", ".pdf": "PDF",
}  # fmt: skip


class SaveError(Exception):
    """A file that couldn't be written, in words for the user."""


def refusal(option: str, value: str, reason: str) -> click.BadParameter:
    return click.BadParameter(f"'{printable(value)}' {reason}.", param_hint=option)


def names_folder(name: str) -> bool:
    return not name or os.path.isdir(name) or name.endswith(("/", os.sep))


def checked_folder(name: str, option: str) -> Path:
    """A folder that exists or can be made."""
    if not name:
        raise refusal(option, name, "is empty. Give a path")
    if not os.path.isdir(nearest := _nearest_existing(Path(name))):
        raise refusal(option, str(nearest), "is not a folder. Choose another name")
    return Path(name)


def checked_file(name: str, sources: Iterable[Source], force: bool) -> Path:
    """A file that -o can make, or may replace."""
    if reason := reason_to_keep(Path(name), sources, force):
        raise refusal("-o", name, reason)
    checked_folder(str(Path(name).parent), "-o")
    return Path(name)


def _nearest_existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)


def write_new(folder: Path, stem: str, files: Mapping[str, Iterable[bytes]]) -> list[Path]:
    """Write a file for each ending of `stem`. If any of them exists, the whole set gets the next free number."""
    for number in count(1):
        paths = [folder / f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for ending in files]
        if not any(map(os.path.lexists, paths)):
            break
    for path, pieces in zip(paths, files.values(), strict=True):
        with writing(path) as file:
            file.writelines(pieces)
    return paths


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"Can't write {path}: {error.strerror}. Choose another place.") from error


@contextmanager
def spool_beside(path: Path) -> Iterator[BinaryIO]:
    """A file without a name, of which nothing is left however the command ends."""
    from tempfile import TemporaryFile

    with _explaining_failure(path), TemporaryFile(dir=_nearest_existing(path.parent)) as spool:
        yield spool


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """The file appears complete or not at all."""
    with _explaining_failure(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Such as /dev/null, a pipe or /dev/stdout, which must stay what they are.
        is_special = path.exists() and (not path.is_file() or (path.is_symlink() and is_open_as(path, sys.stdout)))
        with path.open("ab") if is_special else _draft_of(Path(os.path.realpath(path))) as file:
            yield file


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".gridlens-{os.urandom(6).hex()}.part")
    handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))  # left to itself, it runs no `finally`
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there may be no earlier file, or no modes on this disk
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
        signal.signal(signal.SIGTERM, handler)
