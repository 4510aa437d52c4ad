"""Files and streams, split into items."""

import io
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from gridlens.errors import GridlensError
from gridlens.formats import decode_lines
from gridlens.inputs.batches import Batch, text_items
from gridlens.inputs.disk import explaining_os_errors
from gridlens.inputs.items import EncodedPicture, Item, PdfPage
from gridlens.inputs.limits import MAX_FILE_BYTES, check_file_size
from gridlens.inputs.pages import Pages
from gridlens.inputs.sniffing import HEAD_BYTES, picture_format, sniff

_LONGEST_SIGNATURE = 32


def file_items(source: str, path: Path, pages: Pages | None = None) -> Iterator[Item | Batch]:
    """The items of a file. Pictures and pages are left on disk for whoever solves them."""
    with explaining_os_errors(), path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        if not stat.S_ISREG(status.st_mode):
            yield from stream_items(source, stream, pages)
            return
        head = stream.read(HEAD_BYTES)
        if sniff(head) == "text":
            stream.seek(0)
            character_share = 1 - head.count(0) / len(head)  # half of UTF-16 is zeros
            yield from text_items(source, decode_lines(stream), status.st_size * character_share)
            return
    check_file_size(status.st_size)
    yield from _page_items(source, path, head, pages)


def stream_items(source: str, stream: io.BufferedIOBase, pages: Pages | None = None) -> Iterator[Item | Batch]:
    """The items of a stream that can be read only once. Text is answered as it arrives."""
    with explaining_os_errors():
        head = b""
        while len(head) < _LONGEST_SIGNATURE and (more := stream.read1(HEAD_BYTES)):
            head += more
        if sniff(head) == "text":
            yield from text_items(source, decode_lines(io.BufferedReader(_Rejoined(head, stream))))
            return
        data = head + stream.read(MAX_FILE_BYTES + 1 - len(head))
    check_file_size(len(data))
    yield from _page_items(source, data, head, pages)


def open_file_items(source: str, file: IO[Any], pages: Pages | None) -> Iterator[Item | Batch]:
    """The items of a caller's file, from where it stands. It is left open."""
    try:
        if isinstance(file.read(0), str):
            yield from text_items(source, ([line] for line in file))
        else:
            stream = file if isinstance(file, io.BufferedIOBase) else io.BytesIO(file.read(MAX_FILE_BYTES + 1))
            yield from stream_items(source, stream, pages)
    except (OSError, ValueError) as error:
        message = f'The open file can\'t be read ({error}). Open it with the mode "rb", or give its path.'
        raise GridlensError("unreadable", message) from error


def _page_items(source: str, data: Path | bytes, head: bytes, pages: Pages | None) -> Iterator[Item]:
    """A picture that has no pages is read whichever are chosen, so that a folder may mix it with books."""
    every_page, streamed = _pages_of(data, head), isinstance(data, bytes)
    if not every_page:
        yield Item(source, EncodedPicture(data), streamed=streamed)
        return
    pages = pages or Pages()
    chosen = pages.among(len(every_page))
    for done, number in enumerate(chosen, 1):
        yield Item(source, every_page[number - 1], progress=done / len(chosen), streamed=streamed)
    pages.check_within(len(every_page))


def _pages_of(data: Path | bytes, head: bytes) -> Sequence[PdfPage | EncodedPicture]:
    if sniff(head) == "pdf":
        from gridlens.inputs.pdf import count_pages

        return [PdfPage(data, number) for number in range(1, count_pages(data) + 1)]
    if picture_format(head) in ("TIFF", "HEIC"):
        from gridlens.inputs.pictures import page_frames

        if len(frames := page_frames(data)) > 1:
            return [EncodedPicture(data, number, frame) for number, frame in enumerate(frames, 1)]
    return []


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were sniffed put back in front."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)
