"""Bytes to lines of text, whatever program saved them."""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from gridlens.errors import GridlensError

MAX_LINE_LENGTH = 1_000_000
_LONGEST_SKIPPED_LINE = 100 * MAX_LINE_LENGTH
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
_LINE_END = re.compile("[\n\x85\u2028\u2029]")


class DecodedLines(Iterator[str]):
    """Lines, to be taken either one by one or as `chunks`, each a list of those that arrived together."""

    def __init__(self, chunks: Iterator[list[str]]) -> None:
        self.chunks = chunks
        self._lines = chain.from_iterable(chunks)

    def __next__(self) -> str:
        return next(self._lines)


def decode_lines(stream: BinaryIO) -> DecodedLines:
    """The lines of UTF-8, UTF-16, UTF-32 or Windows-1252 text, without their ends, each as soon as it arrives.

    A line over `MAX_LINE_LENGTH` is cut off a little past it. Raises `GridlensError`: `unsupported` for binary data,
    and `too_large` at a line of over 100 MB, which may be endless.
    """
    return DecodedLines(_split_chunks(stream))


def _split_chunks(stream: BinaryIO) -> Iterator[list[str]]:
    unfinished, count = "", 0
    chunks = _decode_chunks(stream)
    for number, text in enumerate(chunks):
        if number == 0 and _BINARY.search(text, 0, _SNIFFED_CHARACTERS):
            raise GridlensError(
                "unsupported", "This is binary data of an unknown type. Give a picture, a PDF or a puzzle as text."
            )
        if len(unfinished) > MAX_LINE_LENGTH:
            text = _from_line_end(chain([text], chunks), count + 1)
        *lines, unfinished = (unfinished + (text if text.isascii() else text.translate(_TRANSLATIONS))).split("\n")
        if lines:
            count += len(lines)
            yield lines
    if unfinished:
        yield [unfinished]


def _from_line_end(chunks: Iterator[str], line: int) -> str:
    """Skip the rest of a line, and return what is left of the chunk in which it ends."""
    length = MAX_LINE_LENGTH
    for text in chunks:
        if ("\n" in text or not text.isascii()) and (end := _LINE_END.search(text)):
            return text[end.start() :]
        length += len(text)
        if length > _LONGEST_SKIPPED_LINE:
            message = f"Line {line} is longer than 100 MB, so reading stops. Put each puzzle on a line of its own."
            raise GridlensError("too_large", message)
    return ""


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
        yield decoder.decode(chunk, final=not chunk)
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
