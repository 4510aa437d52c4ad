"""Bytes to lines of text, as they arrive."""

import codecs
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from typing import BinaryIO

from gridlens.errors import GridlensError

MAX_LINE_LENGTH = 1_000_000
_LONGEST_SKIPPED_LINE = 100 * MAX_LINE_LENGTH
_CHUNK_BYTES = 1 << 16
_WHOLE_GRID, _THE_OTHERS = range(81, 100), range(4, 15)
_LINE_ENDS = str.maketrans("\x85\u2028\u2029", "\n\n\n")


def decode_lines(stream: BinaryIO) -> Iterator[list[str]]:
    """Lists of the lines that arrived together, without their ends. One over `MAX_LINE_LENGTH` is cut off past it.

    Raises `GridlensError` at a line of over 100 MB, which may be endless.
    """
    unfinished, length = "", 0
    held: list[str] = []
    for text in _decoded(stream):
        *lines, unfinished = (unfinished + (text if text.isascii() else text.translate(_LINE_ENDS))).split("\n")
        unfinished, length = unfinished[: MAX_LINE_LENGTH + 1], 0 if lines else length + len(text)
        if length > _LONGEST_SKIPPED_LINE:
            message = "A line is longer than 100 MB, so reading stops. Put each puzzle on a line of its own."
            raise GridlensError("too_large", message)
        held += lines
        # A Samurai's five lines must arrive together, even if the file lacks its last line end.
        if len(unfinished) not in _WHOLE_GRID or len(held) not in _THE_OTHERS:
            yield held
            held = []
    if unfinished:
        yield [*held, unfinished]


def _decoded(stream: BinaryIO) -> Iterator[str]:
    read = getattr(stream, "read1", stream.read)  # what a pipe has ready, without waiting for a whole chunk
    newlines, decoder = IncrementalNewlineDecoder(None, translate=True), None
    is_first = True
    while chunk := read(_CHUNK_BYTES):
        # ASCII says nothing about what follows it, so the first chunk with anything else settles the encoding.
        is_wide, is_first = is_first and b"\0" in chunk, False
        if not decoder and (is_wide or not chunk.isascii()):
            if not chunk.rstrip(b"\0").endswith((b"\n", b"\r")):
                chunk += stream.readline(_CHUNK_BYTES)  # so that no character is cut in two
            decoder = codecs.getincrementaldecoder(_encoding_of(chunk, is_wide))("replace")
        yield newlines.decode(decoder.decode(chunk) if decoder else chunk.decode())
    yield newlines.decode("", final=True)


def _encoding_of(sample: bytes, is_wide: bool) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most text is ASCII

    encodings = ["utf_8", "cp1252", "utf_16", "utf_32"]
    if is_wide:
        encodings, sample = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"], sample[: len(sample) // 4 * 4]
    # A grid is mostly signs, which the default threshold takes for a wrong encoding.
    fitting = [match.encoding for match in from_bytes(sample, cp_isolation=encodings, threshold=100)]
    return "utf_8" if "utf_8" in fitting or not fitting else fitting[0]
