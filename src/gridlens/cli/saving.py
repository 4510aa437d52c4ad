"""Writing a file whole or not at all."""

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

from gridlens.cli.destinations import is_open_as, nearest_existing
from gridlens.cli.exits import TERMINATED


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
        raise click.ClickException(f"Can't write {path}: {error.strerror}. Choose another place.") from error


@contextmanager
def spool_beside(path: Path) -> Iterator[BinaryIO]:
    """A file without a name, of which nothing is left however the command ends."""
    from tempfile import TemporaryFile

    with _explaining_failure(path), TemporaryFile(dir=nearest_existing(path.parent)) as spool:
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
