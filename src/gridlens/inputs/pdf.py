"""PDF pages, rendered one at a time by PDFium, which can be neither interrupted nor kept from aborting."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pickle import PickleBuffer
from typing import TYPE_CHECKING, Any

from gridlens.errors import GridlensError
from gridlens.inputs import limits
from gridlens.workers import Task, run_apart

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument, PdfPage

    from gridlens.inputs.pixels import Picture
    from gridlens.vision.values import Pixels

_PAGE_SIDE = 2400
_MOST_LOSSES = 3
_SIMPLIFY = "Print it to a new PDF, or save the puzzle as a picture."

_losses: Counter[Path | int] = Counter()
"""For each document, how many pages in a row have cost the renderer its life."""
_latest: dict[int, bytes] = {}
"""In the renderer: the last document that came as bytes, by its hash, so that it isn't sent again for each page."""


def count_pages(data: Path | bytes) -> int:
    del _losses[_key_of(data)]
    pages: int = _ask(len, data)
    limits.check_pages(pages)
    if not pages:
        raise GridlensError("unreadable", "The PDF has no pages. Export it again.")
    return pages


def page_picture(data: Path | bytes, number: int) -> Picture:
    """Every page has the same full size on its long side, whatever its size on paper or the pixels of its scan."""
    from gridlens.inputs.pixels import Picture

    pixels, _ = _page_pixels(data, number)
    height, width = (max(1, round(side * _PAGE_SIDE / max(pixels.shape[:2]))) for side in pixels.shape[:2])

    def whole() -> Image:
        from PIL.Image import Resampling, fromarray

        return fromarray(pixels).resize((width, height), Resampling.BICUBIC)

    return Picture(pixels, (width, height), whole)


def render_page(data: Path | bytes, number: int) -> Image:
    from PIL.Image import fromarray

    pixels, dpi = _page_pixels(data, number)
    image = fromarray(pixels)
    image.info["dpi"] = dpi, dpi
    return image


def _page_pixels(data: Path | bytes, number: int) -> tuple[Pixels, float]:
    """The page, counted from 1, and its pixels to an inch. A small scan keeps its own, and so reads as a picture."""
    import numpy as np

    most_pixels = _ask(partial(_largest_picture, number), data)
    (width, height), rows, stride, dpi = _ask(partial(_render, number), data, most_pixels)
    del _losses[_key_of(data)]
    return np.ndarray((height, width, 3), np.uint8, rows, strides=(stride, 3, 1)).copy(), dpi


def _key_of(data: Path | bytes) -> Path | int:
    return data.absolute() if isinstance(data, Path) else hash(data)


def _ask(question: Callable[[PdfDocument], Any], data: Path | bytes, pixels: int = 0) -> Any:
    if limits.IN_BROWSER:  # the page stops a worker that hangs, and replaces one that crashes
        return _answer(question, data)
    key = _key_of(data)
    if _losses[key] >= _MOST_LOSSES:
        raise GridlensError("too_large", f"The PDF was given up after {_MOST_LOSSES} failed pages. {_SIMPLIFY}")
    seconds = limits.MAX_RENDER_SECONDS + pixels * limits.RENDER_SECONDS_PER_PIXEL
    memory = limits.MAX_RENDER_BYTES + pixels * limits.RENDER_BYTES_PER_PIXEL
    try:
        try:
            return run_apart(Task(partial(_answer_kept, question, key, None), cpu_seconds=seconds, memory=memory))
        except KeyError:
            return run_apart(Task(partial(_answer_kept, question, key, data), cpu_seconds=seconds, memory=memory))
    except TimeoutError as error:
        _losses[key] += 1
        raise GridlensError("too_large", f"The PDF takes too much time or memory to draw. {_SIMPLIFY}") from error
    except (ChildProcessError, MemoryError) as error:
        _losses[key] += 1
        message = f"The PDF is damaged, or needs more memory than there is. {_SIMPLIFY}"
        raise GridlensError("unreadable", message) from error
    except (OSError, ImportError) as error:
        message = "The PDF renderer failed. Check that the file is still there, and that pypdfium2 is installed."
        raise GridlensError("unreadable", message) from error


def _answer_kept(question: Callable[[PdfDocument], Any], key: Path | int, data: Path | bytes | None) -> Any:
    """This and all below run in the renderer."""
    if isinstance(data, bytes) and isinstance(key, int):
        _latest.clear()
        _latest[key] = data
    return _answer(question, key if isinstance(key, Path) else _latest[key])


def _answer(question: Callable[[PdfDocument], Any], data: Path | bytes) -> Any:
    import logging

    import pypdfium2 as pdfium

    logging.getLogger("pypdfium2").setLevel(logging.ERROR)
    try:
        # Opened anew each time: PDFium keeps all that it has parsed, and Windows locks an open file.
        with pdfium.PdfDocument(data) as document:
            return question(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise GridlensError("unreadable", "The PDF is encrypted. Save a copy without the password.") from None
        raise GridlensError("unreadable", "The PDF is cut short or damaged. Download or export it again.") from None


def _largest_picture(number: int, document: PdfDocument) -> int:
    from pypdfium2 import raw

    most = 0
    for scan in document[number - 1].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = scan.get_px_size()
        is_jpeg = "DCTDecode" in scan.get_filters()
        limits.check_pixels(width, height, limits.MAX_JPEG_PIXELS if is_jpeg else limits.MAX_PIXELS)
        most = max(most, width * height)
    return most


def _render(number: int, document: PdfDocument) -> tuple[tuple[int, int], PickleBuffer, int, float]:
    """The size, the RGB pixels, the bytes in a row, and the pixels to an inch."""
    from pypdfium2 import raw

    document.init_forms()  # or what was typed into a form's fields isn't drawn
    page = document[number - 1]
    # The renderer rounds up, so aim just short.
    scale = (min(_PAGE_SIDE, _scanned_side(page) or math.inf) - 0.01) / max(page.get_size())
    bitmap = page.render(scale=scale, rev_byteorder=True, force_bitmap_format=raw.FPDFBitmap_BGR)
    return (bitmap.width, bitmap.height), PickleBuffer(bitmap.buffer), bitmap.stride, 72 * scale


def _scanned_side(page: PdfPage) -> int | None:
    """If the page is one picture and nothing else, the pixels on its long side at which that isn't resampled."""
    from pypdfium2 import PdfImage, raw

    if raw.FPDFPage_CountObjects(page) != 1 or raw.FPDFPage_GetAnnotCount(page):
        return None
    scan = next(page.get_objects())
    left, bottom, right, top = scan.get_bounds()
    if not isinstance(scan, PdfImage) or right == left:
        return None
    side: int = round(max(scan.get_px_size()) * max(page.get_size()) / max(right - left, top - bottom))
    return side
