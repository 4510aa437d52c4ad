"""The segments of a JPEG or JPEG 2000 file, looked at without decoding it."""

import re
from collections.abc import Iterator

_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_SCAN, _END = 0xDA, 0xD9
# Every application segment and the comment, but for JFIF's and Adobe's, which say how the colours are stored.
_METADATA = {*range(0xE1, 0xEE), 0xEF, 0xFE}
_JP2_SIGNATURE = b"\0\0\0\x0cjP  "
_JP2_PICTURE_BOXES = (b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jpch", b"jplh", b"jp2c")


def has_more_scans_than(most: int, data: bytes) -> bool:
    scans = (marker for marker, _ in _segments(data) if marker == _SCAN)
    return any(number > most for number, _ in enumerate(scans, 1))


def without_metadata(data: bytes) -> bytes:
    """The same pixels, with no EXIF, XMP or comment, and none of the frames or video that phones append."""
    if data.startswith(_JP2_SIGNATURE):
        return b"".join(box for box in _boxes(data) if box[4:8] in _JP2_PICTURE_BOXES)
    if data.startswith(b"\xff\x4f"):  # bare JPEG 2000, which has no boxes
        return data
    return b"".join([b"\xff\xd8", *(segment for marker, segment in _segments(data) if marker not in _METADATA)])


def _segments(data: bytes) -> Iterator[tuple[int, memoryview]]:
    """Each marker up to the picture's end, with all that lies between it and the next."""
    view, found = memoryview(data), _MARKER.search(data)
    while found:
        start, marker = found.start(), found[0][1]
        if marker == _END:
            yield marker, view[start : start + 2]
            return
        found = _MARKER.search(data, start + 2 + int.from_bytes(view[start + 2 : start + 4]))
        yield marker, view[start : found.start() if found else None]


def _boxes(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        length = int.from_bytes(data[start : start + 4])
        if length == 1:
            length = int.from_bytes(data[start + 8 : start + 16])
        end = start + length if length >= 8 else len(data)
        yield data[start:end]
        start = end
