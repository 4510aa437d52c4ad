"""From an argument or a Python value to its items."""

from __future__ import annotations

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from gridlens.errors import GridlensError
from gridlens.formats import looks_like_puzzle
from gridlens.formats.links import is_puzzle_link
from gridlens.inputs.batches import Batch, one_by_one, text_items
from gridlens.inputs.disk import explaining_os_errors
from gridlens.inputs.files import file_items, open_file_items, stream_items
from gridlens.inputs.folders import files_under
from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.inputs.pages import Pages
from gridlens.model import MAX_SIZE, Puzzle
from gridlens.results import Finding, Record

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image


class HasPuzzle(Protocol):
    """An answer, or a generated puzzle."""

    @property
    def puzzle(self) -> Puzzle: ...


Source: TypeAlias = """(
    str | os.PathLike[str] | bytes | bytearray | memoryview | IO[Any] | Image | NDArray[Any] | Sequence[Sequence[int]]
    | Puzzle | HasPuzzle | Record[Finding] | Mapping[str, Any]
)"""

STDIN = "-"
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+://")


def expand_folders(sources: Iterable[Source]) -> list[Source]:
    """Replace each folder by its files, now, so that nothing written later is mistaken for an input."""
    expanded: list[Source] = []
    for source in sources:
        if isinstance(source, str | os.PathLike) and source != STDIN and os.path.isdir(source):
            expanded += list(files_under(os.fspath(source))) or [source]
        else:
            expanded.append(source)
    return expanded


def is_iterable_of_sources(value: object) -> bool:
    """Text, files, arrays and grids of numbers are iterable too, but are each one source."""
    if isinstance(value, str | bytes | bytearray | memoryview | Mapping) or not isinstance(value, Iterable):
        return False
    if isinstance(value, list | tuple):
        return not any(_is_row_of_numbers(each) for each in value[:1])
    return _is_array_of_sources(value) if hasattr(value, "__array__") else not hasattr(value, "read")


def _is_array_of_sources(array: Any) -> bool:
    """A column of texts or paths, or a stack of grids. One of 4×4 grids has the shape of a picture in RGBA."""
    shape = tuple(getattr(array, "shape", ()))
    if len(shape) == 1:
        return getattr(array.dtype, "kind", "O") not in "biuf"
    return len(shape) == 3 and 4 < shape[1] == shape[2] <= MAX_SIZE


def _is_row_of_numbers(value: object) -> bool:
    if isinstance(value, list | tuple):
        return not any(isinstance(each, Iterable) and not isinstance(each, str) for each in value)
    return getattr(value, "ndim", None) == 1 or isinstance(value, int | float)


def items_of(source: Source, pages: Pages | None = None) -> Iterator[Item]:
    """At least one item. An input that can't be read, or read to its end, gives its error as the last."""
    return one_by_one(batched_items_of(source, pages))


def batched_items_of(source: Source, pages: Pages | None) -> Iterator[Item | Batch]:
    name = _name_of(source)
    try:
        yield from _read(name, source, pages)
    except GridlensError as error:
        yield Item(name, error)


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    if isinstance(source, Record):
        return source.source
    name = getattr(source, "name", None) if hasattr(source, "read") else None
    return name if isinstance(name, str) else f"<{type(source).__name__}>"


def _read(name: str, source: Source, pages: Pages | None) -> Iterable[Item | Batch]:
    if isinstance(source, str):
        return _read_argument(source, pages)
    if isinstance(source, os.PathLike):
        return _read_path(name, pages)
    if isinstance(source, bytes | bytearray | memoryview):
        return stream_items(name, io.BytesIO(source), pages)
    if hasattr(source, "read"):
        return open_file_items(name, cast(IO[Any], source), pages)
    if isinstance(source, Mapping):
        return text_items(name, [[_as_json(source)]])
    if isinstance(source, Record):
        return [Item(name, source, source.line, streamed=True)]
    if isinstance(source, Finding):
        return [Item(name, Record(source=name, puzzles=(source,)))]
    if isinstance(puzzle := getattr(source, "puzzle", source), Puzzle):
        return [Item(name, TypedPuzzle(puzzle))]

    from gridlens.inputs.objects import payload_of

    return [Item(name, payload_of(source), streamed=True)]


def _as_json(record: Mapping[str, Any]) -> str:
    try:
        return json.dumps(dict(record), default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError):
        raise GridlensError(
            "invalid_puzzle", "The dict holds more than plain data. Give one as to_dict() does."
        ) from None


def _read_argument(argument: str, pages: Pages | None) -> Iterable[Item | Batch]:
    if argument == STDIN:
        if sys.stdin is None:
            raise GridlensError("unreadable", "Standard input is closed. Pipe a puzzle in, or name a file.")
        return stream_items(argument, cast(io.BufferedIOBase, sys.stdin.buffer), pages)
    if _may_exist(argument):
        return _read_path(argument, pages)
    is_link = is_puzzle_link(argument)  # it holds the puzzle itself, so it is never fetched
    if _URL.match(argument) and not is_link:
        from gridlens.inputs.urls import download

        return stream_items(argument, io.BytesIO(download(argument)), pages)
    if is_link or looks_like_puzzle(argument):
        return (Item(argument, item.payload) for item in one_by_one(text_items(argument, [argument.splitlines()])))
    raise GridlensError(
        "not_found",
        "No such file or folder, and it is no puzzle either. "
        "Check the path, or type a game ID, or 81 characters with . or 0 for a blank.",
    )


def _read_path(name: str, pages: Pages | None) -> Iterable[Item | Batch]:
    if os.path.isdir(name):
        with explaining_os_errors():
            os.scandir(name).close()
        raise GridlensError("unreadable", "The folder holds no files. Give one with pictures, PDFs or puzzles in it.")
    return file_items(name, Path(name), pages)


def _may_exist(argument: str) -> bool:
    try:
        os.lstat(argument)
    except PermissionError:
        return True
    except (OSError, ValueError):  # a typed puzzle can be too long for a file name
        return False
    return True
