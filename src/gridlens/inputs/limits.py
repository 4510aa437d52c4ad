"""How large an input may be, and what a browser lacks."""

import sys

from gridlens.errors import GridlensError
from gridlens.inputs.jpeg import has_more_scans_than

IN_BROWSER = sys.platform == "emscripten"
"""There is no Pillow there, and no other process."""

MAX_FILE_BYTES = 100 * 1024 * 1024
MAX_JPEG_PIXELS = 210_000_000
MAX_PIXELS = 64_000_000
MAX_PAGES = 500
MAX_JPEG_SCANS = 100
# What one page of a PDF may cost, and how much more for each pixel of its largest picture.
MAX_RENDER_SECONDS, RENDER_SECONDS_PER_PIXEL = 8, 2e-7
MAX_RENDER_BYTES, RENDER_BYTES_PER_PIXEL = 800 * 1024 * 1024, 10
MAX_DOWNLOAD_SECONDS = 20
MAX_REDIRECTS = 5


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise GridlensError("too_large", "The file is over the limit of 100 MB. Shrink the picture, or split the PDF.")


def check_pages(count: int) -> None:
    if count > MAX_PAGES:
        raise GridlensError("too_large", f"The file has more pages than the limit of {MAX_PAGES}. Split it.")


def check_scans(jpeg: bytes) -> None:
    """Each scan costs a pass over all pixels, however few bytes it has."""
    if has_more_scans_than(MAX_JPEG_SCANS, jpeg):
        raise GridlensError("too_large", f"The JPEG is stored in over {MAX_JPEG_SCANS} passes. Save it again.")


def check_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise GridlensError(
            "too_large",
            f"The picture has {width}×{height} pixels, over the limit of {limit // 10**6} million. "
            "Crop it to the puzzle, or shrink it.",
        )
