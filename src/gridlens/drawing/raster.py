"""Primitives as pixels. PDFium draws the PDF of them, so a picture looks like its print, in a browser too."""

import ctypes
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2 as pdfium
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing import pdf
from gridlens.drawing.palette import LIGHT, Inks
from gridlens.drawing.primitives import Primitive
from gridlens.vision.values import Pixels

_ONE_AT_A_TIME = threading.Lock()  # PDFium isn't thread-safe


def blank(width: int, height: int, colour: str = LIGHT["paper"]) -> Pixels:
    return np.tile(np.frombuffer(bytes.fromhex(colour[1:]), np.uint8), (height, width, 1))


def painted(
    ground: Pixels, primitives: Iterable[Primitive], scale: float = 1, origin: complex = 0, inks: Inks = LIGHT
) -> Pixels:
    """A copy of `ground` with the primitives on it, at `scale` pixels to their unit."""
    with canvas_over(pixels := ground.copy()) as canvas:
        pdf.paint(canvas, primitives, scale, origin, inks)
    return pixels


@contextmanager
def canvas_over(pixels: Pixels) -> Iterator[Canvas]:
    """What is drawn on the canvas, whose unit is a pixel, ends up in these contiguous RGB `pixels`."""
    height, width, _ = pixels.shape
    canvas = Canvas(None, pagesize=(width, height), bottomup=False, pageCompression=False)
    yield canvas
    canvas.showPage()
    buffer = (ctypes.c_ubyte * pixels.size).from_buffer(pixels.data)
    with _ONE_AT_A_TIME, pdfium.PdfDocument(canvas.getpdfdata()) as document:
        bitmap, page = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR, buffer=buffer), document[0]
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, pdfium.raw.FPDF_REVERSE_BYTE_ORDER)
        bitmap.close()


def pixel_at(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
