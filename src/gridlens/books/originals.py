"""The pages of a PDF, copied without whatever could tell where their pictures were taken."""

import io
import logging
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from pypdf import PageObject, PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, StreamObject

from gridlens.books.writer import PdfWriter, numbers
from gridlens.inputs.jpeg import without_metadata
from gridlens.inputs.pdf import count_pages

Matrix = tuple[float, float, float, float, float, float]

_PAGE_KEYS = ("/CropBox", "/BleedBox", "/TrimBox", "/ArtBox", "/Rotate", "/UserUnit", "/Group", "/Annots")
_NAVIGATION_KEYS = ("/Outlines", "/Dests", "/PageLabels", "/PageLayout", "/AcroForm")
# XMP, the files of the editor that made the page, map coordinates, and a form's own data.
_PRIVATE_KEYS = {"/Metadata", "/PieceInfo", "/Measure", "/PtData", "/XFA"}
# Attachments, and the trees through which one page would bring along all others.
_LEFT_OUT_TYPES = ("/Metadata", "/Filespec", "/EmbeddedFile", "/Catalog", "/Pages", "/Page", "/StructTreeRoot")
_PHOTO_FILTERS = ("/DCTDecode", "/DCT", "/JPXDecode")
_INLINE_METADATA = re.compile(rb"Exif\0|ns\.adobe\.com/xap")

# Damage that pypdf works around is nothing to warn of: PDFium has read the page already.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class CopiedPage:
    number: int
    """Of the object that links and bookmarks expect the page to be. It is yet to be written."""
    entries: bytes
    """Its boxes, rotation and annotations."""
    form: int
    """All that it draws."""
    shown: Matrix
    """From the unit square, y down, to the part of the page that a viewer shows."""


class Original:
    """A PDF to copy from. A damaged one may raise any exception, after which nothing more can be copied from it."""

    def __init__(self, data: Path | bytes, writer: PdfWriter) -> None:
        self._writer = writer
        self._file: BinaryIO = io.BytesIO(data) if isinstance(data, bytes) else data.open("rb")
        try:
            self._reader = PdfReader(self._file)
            self._pages = list(self._reader.pages)
            if len(self._pages) != count_pages(data):
                raise ValueError("The pages are not those that were read.")
        except BaseException:
            self._file.close()
            raise
        self._numbers = {
            page.indirect_reference.idnum: writer.reserve() for page in self._pages if page.indirect_reference
        }
        self._pending: list[IndirectObject] = []
        self._copied: set[int] = set()

    def close(self) -> None:
        self._file.close()

    def copy_page(self, number: int) -> CopiedPage:
        """The drawing becomes a form, so that no state which it leaves behind can displace what is drawn over it."""
        page = self._pages[number - 1]
        contents = _resolved(page, "/Contents")
        parts = [part.get_object() for part in contents] if isinstance(contents, ArrayObject) else [contents]
        drawing = b"\n".join(self._drawing(part) for part in parts if isinstance(part, StreamObject))
        for part in parts:
            self._forget(part)
        paper = numbers(*_ordered(page.mediabox))
        resources = self._entries(page, ["/Resources"]) or b"/Resources <<>>"
        form = b"/Subtype /Form /Filter /FlateDecode /BBox [%s] %s" % (paper, resources)
        entries = b"/MediaBox [%s] %s" % (paper, self._entries(page, _PAGE_KEYS))
        self._flush()
        self._copied.add(number)
        place = self._numbers[page.indirect_reference.idnum] if page.indirect_reference else self._writer.reserve()
        return CopiedPage(place, entries, self._writer.write_stream(form, zlib.compress(drawing)), _shown(page))

    def copy_layers(self) -> bytes:
        """The catalog's entry that keeps hidden layers hidden, if there are layers."""
        entries = self._entries(self._reader.root_object, ["/OCProperties"])
        self._flush()
        return entries

    def copy_navigation(self) -> bytes:
        """The catalog's entries for bookmarks and page labels, which hold only if every page was copied."""
        if len(self._copied) < len(self._pages):
            return b""
        root = self._reader.root_object
        entries = self._entries(root, _NAVIGATION_KEYS)
        if "/Names" in root and isinstance(names := root["/Names"], DictionaryObject):
            entries += b" /Names <<%s>>" % self._entries(names, ["/Dests"])
        self._flush()
        return entries

    def _entries(self, source: DictionaryObject, keys: Iterable[str]) -> bytes:
        wanted = set(keys) - _PRIVATE_KEYS
        return b" ".join(self._text(key) + b" " + self._text(source.raw_get(key)) for key in source if key in wanted)

    def _text(self, value: Any) -> bytes:
        """A value as it is written. The objects that it refers to wait for `_flush`."""
        if isinstance(value, IndirectObject):
            if value.idnum not in self._numbers:
                self._numbers[value.idnum] = self._writer.reserve()
                self._pending.append(value)
            return b"%d 0 R" % self._numbers[value.idnum]
        if value is None or _is_left_out(value):
            return b"null"
        if isinstance(value, DictionaryObject):
            return b"<<%s>>" % self._entries(value, value)
        if isinstance(value, ArrayObject):
            return b"[%s]" % b" ".join(map(self._text, value))
        written = io.BytesIO()
        value.write_to_stream(written)
        return written.getvalue()

    def _flush(self) -> None:
        while self._pending:
            reference = self._pending.pop()
            value, number = reference.get_object(), self._numbers[reference.idnum]
            if isinstance(value, StreamObject) and not _is_left_out(value):
                self._writer.write_stream(*self._stream(value), number)
                self._forget(value)
            else:
                self._writer.write(self._text(value), number)

    def _stream(self, stream: StreamObject) -> tuple[bytes, bytes]:
        keys, filters = set(stream) - {"/Length"}, _resolved(stream, "/Filter")
        last_filter = filters[-1].get_object() if isinstance(filters, ArrayObject) and filters else filters
        if last_filter in _PHOTO_FILTERS:
            options = _resolved(stream, "/DecodeParms")
            options = options[-1] if isinstance(options, ArrayObject) and options else options
            entries = self._entries(stream, keys - {"/Filter", "/DecodeParms"}) + b" /Filter " + self._text(last_filter)
            entries += b" /DecodeParms " + self._text(options) if options else b""
            return entries, without_metadata(stream.get_data())  # which undoes every filter but the last
        if "/BBox" in stream:  # a form or a pattern
            self._drawing(stream)
        return self._entries(stream, keys), StreamObject.get_data(stream)  # still encoded

    @staticmethod
    def _drawing(stream: StreamObject) -> bytes:
        operators = stream.get_data()
        if _INLINE_METADATA.search(operators):
            raise ValueError("A picture among the operators has metadata.")
        return operators

    def _forget(self, value: Any) -> None:
        """The reader keeps whatever it has read, which would add up to every scan of the book."""
        if reference := getattr(value, "indirect_reference", None):
            self._reader.resolved_objects.pop((reference.generation, reference.idnum), None)


def _resolved(source: DictionaryObject, key: str) -> Any:
    return source.raw_get(key).get_object() if key in source else None


def _is_left_out(value: object) -> bool:
    if not isinstance(value, DictionaryObject):
        return False
    return _resolved(value, "/Type") in _LEFT_OUT_TYPES or ("/EF" in value and ("/F" in value or "/UF" in value))


def _ordered(box: Iterable[float]) -> tuple[float, float, float, float]:
    x, y, other_x, other_y = map(float, box)
    return min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)


def _shown(page: PageObject) -> Matrix:
    paper, crop = _ordered(page.mediabox), _ordered(page.cropbox)
    left, bottom, right, top = (*map(max, paper[:2], crop[:2]), *map(min, paper[2:], crop[2:]))
    if left >= right or bottom >= top:
        raise ValueError("Viewers differ on what such a page shows.")
    # A page turns clockwise, so its corners come to the top left in this order.
    corners = [complex(left, top), complex(left, bottom), complex(right, bottom), complex(right, top)]
    quarters = int(page.rotation / 90)
    origin, below, _, beside = (corners[(quarters + step) % 4] for step in range(4))
    across, down = beside - origin, below - origin
    return across.real, across.imag, down.real, down.imag, origin.real, origin.imag
