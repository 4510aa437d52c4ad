"""What a file is, told from its first bytes."""

import re
from contextlib import suppress
from typing import Literal

from gridlens.errors import GridlensError

Content = Literal["picture", "pdf", "text"]

HEAD_BYTES = 1024

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM....\0\0\0\0",
    "AVIF": rb"....ftyp(?:avi[fs]|m[is]f1(?:....){1,6}avi[fs])",
    "HEIC": rb"....ftyp(?:he[iv][cxms]|m[is]f1)",
    # These begin with plain text.
    "Netpbm": rb"P[1-6f]\s+(?:#.*?\n\s*)*+\d+\s+\d+\s",
    "XBM": rb"\s*#define\s+\S*_width",
    "XPM": rb"/\* XPM \*/",
    "FITS": rb"SIMPLE  =",
}
# Pillow would hand PostScript to an outside interpreter, so it is refused with the other vector formats.
_REFUSED = {
    "PostScript": rb"%!PS|\xc5\xd0\xd3\xc6",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].*?)?<svg[\s>]",
    "HTML": rb"(?:\xef\xbb\xbf)?\s*(?i:<!doctype html|<html)",
}
_FOR_A_SHORT_LINK = "If a short link led here, open it in a browser, and copy the long address that it turns into."
_WIDE_TEXT = re.compile(rb"\xff\xfe|(?:\0\0)?\xfe\xff|\0?(?:[\t-~]\0){8}")
_CONTROL_BYTE = re.compile(rb"[\0-\x08\x0e-\x19\x1c-\x1f]")


def picture_format(head: bytes) -> str | None:
    """The name of the picture format that `head` announces, if it is a well-known one."""
    return _first_match(_SIGNATURES, head)


def sniff(head: bytes) -> Content:
    """Classify a file. Binary data of no known type counts as a picture, for Pillow to try."""
    if not head:
        raise GridlensError("unreadable", "The input is empty. Give a picture, a PDF or a puzzle as text.")
    if picture_format(head):
        return "picture"
    if name := _first_match(_REFUSED, head):
        remedy = "Export the puzzle as PNG or PDF." + f" {_FOR_A_SHORT_LINK}" * (name == "HTML")
        raise GridlensError("unsupported", f"{name} files can't be read. {remedy}")
    if b"%PDF-" in head:
        return "pdf"
    return "text" if _WIDE_TEXT.match(head) or not _CONTROL_BYTE.search(head) else "picture"


def decoding_error(name: str | None) -> GridlensError:
    """For a file of the format `name` that its decoder rejects, or of no known format."""
    if name is None:
        message = "This type of file is unknown. Give a picture (JPEG, PNG, HEIC and others), a PDF or plain text."
        return GridlensError("unsupported", message)
    return GridlensError("unreadable", f"The {name} file is cut short or damaged. Copy, download or export it again.")


def is_text(data: bytes | bytearray) -> bool:
    with suppress(GridlensError):  # empty, or SVG and the like
        return sniff(bytes(data[:HEAD_BYTES])) == "text"
    return False


def _first_match(patterns: dict[str, bytes], head: bytes) -> str | None:
    return next((name for name, pattern in patterns.items() if re.match(pattern, head, re.DOTALL)), None)
