"""Where files go. Only the file that -o names is ever replaced, and never an input."""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import click

from gridlens.cli.exits import cleaning_up_if_terminated
from gridlens.cli.replacing import is_open_as, reason_to_keep
from gridlens.cli.reports import Report
from gridlens.inputs.sources import Source
from gridlens.phrases import printable

PICTURE_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".bmp": "BMP",
    ".gif": "GIF",
    ".pdf": "PDF",
}
_TEXT_SUFFIXES = (".txt", ".csv", ".sdm", ".json", ".jsonl")


class SaveError(Exception):
    """A file that couldn't be written, in words for the user."""


@dataclass
class Destination:
    answer_file: Path | None = None
    answer_folder: Path | None = None
    stage_folder: Path | None = None
    _is_file_written: bool = False

    @property
    def answer_format(self) -> str | None:
        if self.answer_file:
            return PICTURE_FORMATS[self.answer_file.suffix.lower()]
        return "PNG" if self.answer_folder else None

    @property
    def book(self) -> Path | None:
        return self.answer_file if self.answer_format == "PDF" else None

    def save(self, report: Report, picture_name: str) -> list[str]:
        """Write the report's pictures, and say where they went."""
        notes = []
        if report.answer and self.answer_file and self._is_file_written:
            notes.append(f"{self.answer_file} holds only one page. Give a PDF or a folder to get all.")
        elif report.answer and self.answer_file:
            write_whole(self.answer_file, [report.answer])
            self._is_file_written = True
            notes.append(f"Saved {self.answer_file}")
        if report.answer and self.answer_folder:
            (path,) = write_new(self.answer_folder, report.stem, {f"-{picture_name}.png": [report.answer]})
            notes.append(f"Saved {path}")
        if report.stages and self.stage_folder:
            files = {f"-{number:02}-{name}.png": [data] for number, (name, data) in enumerate(report.stages, 1)}
            paths = write_new(self.stage_folder, report.stem, files)
            notes.append(f"Saved {paths[0]} and {len(paths) - 1} more stages")
        return [printable(note) for note in notes]


def plan_destination(
    output: str | None, stages: str | None, sources: Sequence[Source], several: bool, force: bool
) -> Destination:
    """Settle what -o and --stages mean, refusing before any work is done."""
    stage_folder = None if stages is None else checked_folder(stages, "--stages")
    if output is None:
        return Destination(stage_folder=stage_folder)
    if output == "-":
        raise refusal("-o", output, "can't be used, since the results go to standard output. Name a file or a folder")
    path = Path(output)
    names_picture = path.suffix.lower() in PICTURE_FORMATS
    is_folder = os.path.isdir(output) or output.endswith(("/", os.sep))
    if not is_folder and path.suffix.lower() in _TEXT_SUFFIXES:
        raise refusal("-o", output, "names a text file, but -o draws pictures. To save what is printed, use > instead")
    if is_folder or not path.suffix or (several and not names_picture):
        return Destination(answer_folder=checked_folder(output, "-o"), stage_folder=stage_folder)
    if several and path.suffix.lower() != ".pdf":
        raise refusal(
            "-o", output, "names one picture, but there are several results. Give a PDF, or a folder such as answers/"
        )
    if not names_picture:
        raise refusal(
            "-o", output, f"is no type that can be written. End it in {', '.join(PICTURE_FORMATS)}, or / for a folder"
        )
    check_replaceable(path, sources, force)
    checked_folder(str(path.parent), "-o")
    return Destination(answer_file=path, stage_folder=stage_folder)


def checked_folder(name: str, option: str) -> Path:
    """A folder that exists or can be made."""
    if not name:
        raise refusal(option, name, "is empty. Give a path")
    folder = Path(name)
    nearest = nearest_existing(folder)
    if not os.path.isdir(nearest):
        raise refusal(option, str(nearest), "is not a folder. Choose another name")
    return folder


def nearest_existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)


def cannot_write(path: Path, error: OSError) -> SaveError:
    return SaveError(printable(f"Can't write {path}: {error.strerror}. Choose another place."))


def refusal(option: str, value: str, reason: str) -> click.BadParameter:
    return click.BadParameter(f"'{printable(value)}' {reason}.", param_hint=option)


def check_replaceable(path: Path, sources: Iterable[Source], force: bool) -> None:
    if reason := reason_to_keep(path, sources, force):
        raise refusal("-o", str(path), reason)


def write_new(folder: Path, stem: str, files: Mapping[str, Iterable[bytes]]) -> list[Path]:
    """Write a file for each ending of `stem`. If any of them exists, the whole set gets the next free number."""
    for number in count(1):
        paths = [folder / f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for ending in files]
        if not any(map(os.path.lexists, paths)):
            break
    for path, data in zip(paths, files.values(), strict=True):
        write_whole(path, data)
    return paths


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """The file appears complete or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Such as /dev/null, a pipe or /dev/stdout, which must stay what they are.
        if path.exists() and (not path.is_file() or (path.is_symlink() and is_open_as(path, sys.stdout))):
            with path.open("ab") as stream:
                stream.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise cannot_write(path, error) from error


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    draft = path.with_name(f".gridlens-{os.urandom(6).hex()}.part")
    try:
        with cleaning_up_if_terminated(), draft.open("wb") as stream:
            with suppress(OSError):  # there may be no earlier file, or no modes on this disk
                shutil.copymode(path, draft)
            stream.writelines(pieces)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
