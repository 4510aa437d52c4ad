"""The units of work. Each gives exactly one result."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gridlens.errors import GridlensError
from gridlens.formats.values import TypedPuzzle as TypedPuzzle
from gridlens.results import Finding, Record

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class EncodedPicture:
    data: Path | bytes
    number: int | None = None
    """Its page, in a file that has several."""
    frame: int = 0
    """Where that page is among the file's frames, some of which may be thumbnails."""


@dataclass(frozen=True)
class DecodedPicture:
    image: Image


@dataclass(frozen=True)
class RgbaPixels:
    width: int
    height: int
    data: bytes | bytearray | memoryview
    full_size: tuple[int, int] | None = None


@dataclass(frozen=True)
class PdfPage:
    data: Path | bytes
    number: int


PicturePayload = EncodedPicture | DecodedPicture | RgbaPixels | PdfPage
Payload = TypedPuzzle | PicturePayload | Record[Finding] | GridlensError
"""A record is an earlier result, to be worked on again."""


@dataclass(frozen=True)
class Item:
    """One picture, one page of a file, one puzzle of a text, or the reason why an input gave none of these."""

    source: str
    payload: Payload
    line: int | None = None
    progress: float = 1.0
    """How much of its input has been read with this item, from 0 to 1."""
    streamed: bool = False
    """It came down a pipe or from memory, so nobody else can open it and the next item may be long in coming."""
    in_collection: bool = False
    """Its text has proved to hold other puzzles. Only a caller that looks ahead sets this."""

    @property
    def page(self) -> int | None:
        if isinstance(self.payload, Record):
            return self.payload.page
        return self.payload.number if isinstance(self.payload, PdfPage | EncodedPicture) else None

    @property
    def is_later_frame(self) -> bool:
        """A TIFF or HEIC file passes for one picture wherever only one will do."""
        return isinstance(self.payload, EncodedPicture) and (self.page or 1) > 1
