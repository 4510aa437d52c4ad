"""Leaves, bound in order."""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO

from gridlens.books.leaves import Leaf
from gridlens.books.writer import PdfWriter, numbers
from gridlens.drawing.layers import FONT, Layer, Raster, picture_layer
from gridlens.inputs.items import PdfPage

if TYPE_CHECKING:
    from gridlens.books.originals import Matrix, Original

_LARGEST_SIDE = 14_400
"""In points: all that viewers promise to show."""


class Book:
    """Writes into `file` as leaves are added, holding no page longer than that takes."""

    def __init__(self, file: BinaryIO) -> None:
        self._writer = PdfWriter(file)
        self._tree = self._writer.reserve()
        self._font = self._writer.write(b"<</Type /Font /Subtype /Type1 /BaseFont /%s>>" % FONT.encode())
        self._pages: list[int] = []
        self._last: PdfPage | None = None
        self._original: Original | None = None
        """The PDF that the last page came from, unless its pages can't be copied."""
        self._first_of_original = 0
        self._layer_settings = b""
        self.has_puzzles = False

    def add(self, leaf: Leaf) -> None:
        self.has_puzzles |= leaf.has_puzzles
        if not isinstance(leaf.ground, PdfPage):
            self._add_blank(*leaf.ground, [leaf.layer])
        elif not self._add_copy(leaf.ground, leaf.layer):
            from gridlens.inputs.pdf import render_page

            image = render_page(leaf.ground.data, leaf.ground.number)
            points = min(72 / image.info["dpi"][0], _LARGEST_SIDE / max(image.size))
            layers = [picture_layer(image, is_photo=True), leaf.layer]
            self._add_blank(image.width * points, image.height * points, layers)

    def finish(self) -> None:
        navigation = b""
        if self._original and self._first_of_original == 0:
            with suppress(Exception):  # broken bookmarks must not cost the book
                navigation = self._original.copy_navigation()
        self.close()
        kids = b" ".join(b"%d 0 R" % page for page in self._pages)
        self._writer.write(b"<</Type /Pages /Count %d /Kids [%s]>>" % (len(self._pages), kids), self._tree)
        catalog = b"<</Type /Catalog /Pages %d 0 R %s %s>>" % (self._tree, self._layer_settings, navigation)
        self._writer.finish(self._writer.write(catalog))

    def close(self) -> None:
        if self._original:
            self._original.close()
        self._original = None

    def _add_copy(self, page: PdfPage, layer: Layer) -> bool:
        """False if the page can't be copied faithfully, whatever the reason: its picture will do."""
        is_new = self._last is None or self._last.data != page.data or self._last.number >= page.number
        self._last = page
        try:
            if is_new:
                self._open(page)
            copy = self._original.copy_page(page.number) if self._original else None
        except Exception:  # a full disk is met again when the picture is written
            self.close()
            return False
        if copy:
            self._add_page(copy.entries, [copy.form, *self._forms([layer], copy.shown)], copy.number)
        return copy is not None

    def _open(self, page: PdfPage) -> None:
        from gridlens.books.originals import Original

        self.close()
        self._original, self._first_of_original = Original(page.data, self._writer), len(self._pages)
        settings = self._original.copy_layers()
        if settings and self._layer_settings:  # a PDF has room for one set, and without it hidden layers would show
            self.close()
        self._layer_settings = self._layer_settings or settings

    def _add_blank(self, width: float, height: float, layers: list[Layer]) -> None:
        forms = self._forms(layers, (width, 0, 0, -height, 0, height))
        self._add_page(b"/MediaBox [0 0 %s]" % numbers(width, height), forms)

    def _add_page(self, entries: bytes, forms: list[int], number: int | None = None) -> None:
        contents = self._writer.write_stream(b"", b" ".join(b"/F%d Do" % form for form in forms))
        resources = b"/Resources <</XObject <<%s>>>>" % b" ".join(b"/F%d %d 0 R" % (form, form) for form in forms)
        page = b"<</Type /Page /Parent %d 0 R /Contents %d 0 R %s %s>>" % (self._tree, contents, resources, entries)
        self._pages.append(self._writer.write(page, number))

    def _forms(self, layers: list[Layer], shown: Matrix) -> list[int]:
        return [self._form(layer, shown) for layer in layers if layer.operators]

    def _form(self, layer: Layer, shown: Matrix) -> int:
        rasters = b" ".join(b"/R%d %d 0 R" % (at, self._raster(each)) for at, each in enumerate(layer.rasters))
        resources = b"/Resources <</Font <</%s %d 0 R>> /XObject <<%s>>>>" % (FONT.encode(), self._font, rasters)
        entries = b"/Subtype /Form /Filter /FlateDecode /BBox [0 0 1 1] /Matrix [%s] %s" % (numbers(*shown), resources)
        return self._writer.write_stream(entries, zlib.compress(layer.operators.encode()))

    def _raster(self, raster: Raster) -> int:
        image = b"/Subtype /Image /Width %d /Height %d /BitsPerComponent 8" % raster.size
        entries = b"%s /ColorSpace /DeviceRGB /Filter /%sDecode" % (image, b"DCT" if raster.is_jpeg else b"Flate")
        if raster.opacity:
            mask = self._writer.write_stream(image + b" /ColorSpace /DeviceGray /Filter /FlateDecode", raster.opacity)
            entries += b" /SMask %d 0 R" % mask
        return self._writer.write_stream(entries, raster.data)
