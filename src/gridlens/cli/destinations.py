"""Where -o and --stages may write, and which existing file -o may replace."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TextIO

import click

from gridlens.drawing.encoding import MARK
from gridlens.inputs.sniffing import is_text
from gridlens.inputs.sources import STDIN, Source
from gridlens.phrases import printable

PICTURE_FORMATS = {
    ".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".tif": "TIFF", ".tiff": "TIFF", ".bmp": "BMP",
    ".gif": "GIF", ".pdf": "PDF",
}  # fmt: skip
_METADATA_BYTES = 2048
"""Each format keeps its metadata this near to one end of the file."""


def refusal(option: str, value: str, reason: str) -> click.BadParameter:
    return click.BadParameter(f"'{printable(value)}' {reason}.", param_hint=option)


def names_folder(name: str) -> bool:
    return not name or os.path.isdir(name) or name.endswith(("/", os.sep))


def checked_folder(name: str, option: str) -> Path:
    """A folder that exists or can be made."""
    if not name:
        raise refusal(option, name, "is empty. Give a path")
    if not os.path.isdir(nearest := nearest_existing(Path(name))):
        raise refusal(option, str(nearest), "is not a folder. Choose another name")
    return Path(name)


def checked_file(name: str, sources: Iterable[Source], force: bool) -> Path:
    """A file that -o can make, or may replace."""
    if reason := _reason_to_keep(Path(name), sources, force):
        raise refusal("-o", name, reason)
    checked_folder(str(Path(name).parent), "-o")
    return Path(name)


def nearest_existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)


def _reason_to_keep(path: Path, sources: Iterable[Source], force: bool) -> str | None:
    """Why the file must not be replaced, with the remedy."""
    target = Path(os.path.realpath(path))  # `new/../photo.jpg` is the photo as soon as its folder is made
    if any(_is_same_file(target, source) for source in sources):
        return "is an input, and inputs are never overwritten. Choose another name"
    if force or not os.path.isfile(target) or is_open_as(target, sys.stdout) or not target.stat().st_size:
        return None
    remedy = "Choose another name, or add --force to replace it"
    try:
        with target.open("rb") as file:
            head = file.read(_METADATA_BYTES)
            file.seek(-len(head), os.SEEK_END)
            tail = file.read()
    except OSError:
        return f"exists, and can't be read. {remedy}"
    if is_text(head):
        return f"looks like one of the inputs, as after -o *{path.suffix}. {remedy}" if _heads_a_list(path) else None
    is_ours = _is_our_pdf(target, tail) if b"%PDF-" in head else MARK.encode() in head + tail
    return None if is_ours else f"exists, and gridlens did not write it. {remedy}"


def is_open_as(path: Path, stream: TextIO | None) -> bool:
    with suppress(OSError, ValueError):
        return stream is not None and os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False


def _is_same_file(path: Path, source: Source) -> bool:
    with suppress(OSError, ValueError):
        return is_open_as(path, sys.stdin) if source == STDIN else isinstance(source, str) and path.samefile(source)
    return False


def _heads_a_list(path: Path) -> bool:
    """Text can't carry a mark. But a shell turns `-o *.txt` into a name that is followed by its like."""
    arguments = map(Path, click.get_current_context().meta.get("arguments", ()))
    return any(
        one == path and after.suffix == path.suffix and os.path.isfile(after) for one, after in pairwise(arguments)
    )


def _is_our_pdf(path: Path, tail: bytes) -> bool:
    """A program that changes a PDF either names itself as the producer or appends a revision."""
    from pypdf import PdfReader

    if b"trailer" not in tail or b"/Prev" in tail:
        return False
    with suppress(Exception), path.open("rb") as file:
        reader = PdfReader(file, strict=True)
        return reader.metadata is not None and reader.metadata.producer == MARK
    return False
