"""PDF pages, rendered one at a time."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from gridlens.errors import GridlensError
from gridlens.inputs.files import explaining_os_errors
from gridlens.inputs.limits import MAX_JPEG_PIXELS, MAX_PDF_PAGES, MAX_PIXELS, check_pixels

if TYPE_CHECKING:
    from PIL.Image import Image

_PAGE_SIDE = 2400
_PDFIUM = threading.Lock()  # the library is not thread-safe


def count_pages(data: Path | bytes) -> int:
    with _opened(data) as document:
        pages = len(document)
    if pages > MAX_PDF_PAGES:
        raise GridlensError("too_large", f"The PDF has {pages} pages, over the limit of {MAX_PDF_PAGES}. Split it.")
    if not pages:
        raise GridlensError("unreadable", "The PDF has no pages. Export it again.")
    return pages


def render_page(data: Path | bytes, number: int) -> Image:
    """The page, counted from 1, with the same number of pixels on its long side whatever its size on paper."""
    with _opened(data) as document:
        page = document[number - 1]
        for scan in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = scan.get_px_size()
            check_pixels(width, height, MAX_JPEG_PIXELS if "DCTDecode" in scan.get_filters() else MAX_PIXELS)
        # The renderer rounds up, so aim just short.
        bitmap = page.render(scale=(_PAGE_SIDE - 0.01) / max(page.get_size()), rev_byteorder=True)
        image: Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        return image


@contextmanager
def _opened(data: Path | bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM, explaining_os_errors(), pdfium.PdfDocument(data) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise GridlensError("unreadable", "The PDF is encrypted. Save a copy without the password.") from error
        raise GridlensError("unreadable", "The PDF is cut short or damaged. Download or export it again.") from error
