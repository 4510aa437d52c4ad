"""The process that runs PDFium, which can be neither interrupted nor kept from aborting when memory runs out.

It is run as a script, and imports nothing of gridlens, so that it starts quickly. It ends when its input closes.
Each request is a pickle. Each reply is a line of JSON, followed by the RGB pixels if a page was asked for.
"""

import json
import math
import os
import pickle
import sys
import threading
import time
from typing import Any

import psutil
import pypdfium2 as pdfium

_WATCH_SECONDS = 0.05


class _Allowance:
    """Ends the process when one request has used too much processor time or memory."""

    def __init__(self, seconds: float, memory: int, exit_code: int) -> None:
        self.deadline, self.memory = time.process_time() + seconds, memory
        self.met = threading.Event()
        threading.Thread(target=self._watch, args=(exit_code,), daemon=True).start()

    def _watch(self, exit_code: int) -> None:
        process = psutil.Process()
        while not self.met.wait(_WATCH_SECONDS):
            if time.process_time() > self.deadline or process.memory_info().rss > self.memory:
                os._exit(exit_code)


def main() -> None:
    source: str | bytes = b""
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        source = request["source"] or source
        allowance = _Allowance(*request["allowance"])
        reply, pixels = _answer(source, request, allowance)
        allowance.met.set()
        sys.stdout.buffer.writelines([json.dumps(reply).encode() + b"\n", pixels])
        sys.stdout.buffer.flush()


def _answer(source: str | bytes, request: dict[str, Any], allowance: _Allowance) -> tuple[dict[str, Any], bytes]:
    # Opened anew each time: PDFium keeps all that it has parsed, and Windows locks an open file.
    try:
        with pdfium.PdfDocument(source) as document:
            if request["page"] is None:
                return {"pages": len(document)}, b""
            document.init_forms()  # or what was typed into a form's fields isn't drawn
            return _render(document[request["page"] - 1], request, allowance)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        return {"failure": "encrypted" if is_locked else "damaged"}, b""


def _render(page: pdfium.PdfPage, request: dict[str, Any], allowance: _Allowance) -> tuple[dict[str, Any], bytes]:
    most_pixels = 0
    for scan in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = scan.get_px_size()
        limit = request["jpeg_pixels" if "DCTDecode" in scan.get_filters() else "pixels"]
        if width * height > limit:
            return {"oversized": (width, height, limit)}, b""
        most_pixels = max(most_pixels, width * height)
    seconds, memory = request["allowance_per_pixel"]
    allowance.deadline += seconds * most_pixels
    allowance.memory += memory * most_pixels
    # The renderer rounds up, so aim just short.
    scale = (min(request["side"], _scanned_side(page) or math.inf) - 0.01) / max(page.get_size())
    bitmap = page.render(scale=scale, rev_byteorder=True, force_bitmap_format=pdfium.raw.FPDFBitmap_BGR)
    return {"size": (bitmap.width, bitmap.height), "stride": bitmap.stride, "dpi": 72 * scale}, bytes(bitmap.buffer)


def _scanned_side(page: pdfium.PdfPage) -> int | None:
    """If the page is one picture and nothing else, the pixels on its long side at which that isn't resampled."""
    if pdfium.raw.FPDFPage_CountObjects(page) != 1 or pdfium.raw.FPDFPage_GetAnnotCount(page):
        return None
    scan = next(page.get_objects())
    left, bottom, right, top = scan.get_bounds()
    if not isinstance(scan, pdfium.PdfImage) or right == left:
        return None
    side: int = round(max(scan.get_px_size()) * max(page.get_size()) / max(right - left, top - bottom))
    return side


if __name__ == "__main__":
    main()
