"""A TIFF's pages are a chain of directories, which Pillow would walk from its start again for each page."""

from typing import Any, BinaryIO, Literal, cast

_BIG_TIFF = b"+"


def starting_at(stream: BinaryIO, directory: int) -> BinaryIO:
    """The same file, as if its first page were the one whose directory lies at this offset."""
    header = stream.read(8)
    stream.seek(0)
    width = 8 if _BIG_TIFF in header[:4] else 4
    order: Literal["little", "big"] = "little" if header.startswith(b"II") else "big"
    return cast(BinaryIO, _WithHeader(stream, header[:width] + directory.to_bytes(width, order)))


class _WithHeader:
    def __init__(self, stream: BinaryIO, header: bytes) -> None:
        self._stream, self._header = stream, header

    def read(self, size: int = -1) -> bytes:
        start, data = self._stream.tell(), self._stream.read(size)
        header = self._header[start : start + len(data)]
        return header + data[len(header) :] if header else data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
