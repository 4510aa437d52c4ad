"""How large an input may be."""

from gridlens.errors import GridlensError

MAX_FILE_BYTES = 100 * 1024 * 1024
MAX_JPEG_PIXELS = 210_000_000
MAX_PIXELS = 64_000_000
MAX_PDF_PAGES = 500
MAX_DOWNLOAD_SECONDS = 20
MAX_REDIRECTS = 5


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise GridlensError("too_large", "The file is over the limit of 100 MB. Shrink the picture, or split the PDF.")


def check_pixels(width: int, height: int, limit: int) -> None:
    if width * height > limit:
        raise GridlensError(
            "too_large",
            f"The picture has {width}×{height} pixels, over the limit of {limit // 10**6} million. "
            "Crop it to the puzzle, or shrink it.",
        )
