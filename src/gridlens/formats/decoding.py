"""Bytes to lines of text, whatever program saved them."""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from gridlens.errors import GridlensError

MAX_LINE_LENGTH = 1_000_000
_CHUNK_BYTES = 1 << 16
_SNIFFED_BYTES = 4
_SNIFFED_CHARACTERS = 1024
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS_CHARACTERS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
"""Bytes that are not UTF-8, as `surrogateescape` leaves them, are most likely Windows-1252."""
_TRANSLATIONS = _WINDOWS_CHARACTERS | dict.fromkeys(map(ord, "\x85\u2028\u2029"), "\n")


class DecodedLines(Iterator[str]):
    """Lines, to be taken either one by one or as `chunks`, each a list of those that arrived together."""

    def __init__(self, chunks: Iterator[list[str]]) -> None:
        self.chunks = chunks
        self._lines = chain.from_iterable(chunks)

    def __next__(self) -> str:
        return next(self._lines)


def decode_lines(stream: BinaryIO) -> DecodedLines:
    """The lines of UTF-8, UTF-16, UTF-32 or Windows-1252 text, without their ends, each as soon as it arrives.

    Raises `GridlensError`: `unsupported` for binary data, and `too_large` at a line of over 1 MB.
    """
    return DecodedLines(_split_chunks(stream))


def _split_chunks(stream: BinaryIO) -> Iterator[list[str]]:
    unfinished, count = "", 0
    for number, text in enumerate(_decode_chunks(stream)):
        if number == 0 and _BINARY.search(text, 0, _SNIFFED_CHARACTERS):
            raise GridlensError(
                "unsupported", "This is binary data of an unknown type. Give a picture, a PDF or a puzzle as text."
            )
        *lines, unfinished = (unfinished + text).split("\n")
        if lines:
            check_length(lines[0], count + 1)  # the others lie within one chunk
            count += len(lines)
            yield lines
        check_length(unfinished, count + 1)
    if unfinished:
        yield [unfinished]


def check_length(line: str, number: int) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise GridlensError("too_large", f"Line {number} is longer than 1 MB. Put each puzzle on a line of its own.")


def _decode_chunks(stream: BinaryIO) -> Iterator[str]:
    # `read1` returns what a pipe has ready, where `read` would wait for a whole chunk.
    read = getattr(stream, "read1", stream.read)
    chunk = b""
    while len(chunk) < _SNIFFED_BYTES and (more := read(_CHUNK_BYTES)):
        chunk += more
    encoding = _encoding_of(chunk)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while True:
        text = decoder.decode(chunk, final=not chunk)
        yield text if text.isascii() else text.translate(_TRANSLATIONS)
        if not chunk:
            return
        chunk = read(_CHUNK_BYTES)


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if re.match(rb"(?:[\t-~]\x00){2}", head):
        return "utf-16-le"
    if re.match(rb"(?:\x00[\t-~]){2}", head):
        return "utf-16-be"
    return "utf-8-sig"
