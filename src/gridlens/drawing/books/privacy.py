"""Takes out of a PDF whatever could tell where its pictures were taken."""

import re
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject

from gridlens.inputs.jpeg import without_metadata

# XMP, the files of the editor that made the page, map coordinates, a form's own data, and attachments.
_PRIVATE_KEYS = ("/Metadata", "/PieceInfo", "/Measure", "/PtData", "/XFA", "/EF", "/AF", "/EmbeddedFiles", "/Thumb")
_PRIVATE_STREAMS = ("/Metadata", "/EmbeddedFile")
_PHOTO_FILTERS = ("/DCTDecode", "/DCT", "/JPXDecode")
_INLINE_METADATA = re.compile(rb"Exif\0|ns\.adobe\.com/xap")


def remove_private_data(reader: PdfReader) -> None:
    """Changes the reader's objects. Raises ValueError where that can't be done."""
    pending: list[Any] = [reader.root_object, *reader.pages]
    seen: dict[int, object] = {}
    while pending:
        value = pending.pop().get_object()
        if id(value) in seen or not isinstance(value, DictionaryObject | ArrayObject):
            continue
        seen[id(value)] = value
        if isinstance(value, DictionaryObject):
            for key in _PRIVATE_KEYS:
                value.pop(key, None)
        if isinstance(value, StreamObject):
            _clean(value)
        pending += value.values() if isinstance(value, DictionaryObject) else value


def _clean(stream: StreamObject) -> None:
    if _last_of(stream, "/Type") in _PRIVATE_STREAMS:
        stream.clear()
        StreamObject.set_data(stream, b"")
    elif _last_of(stream, "/Filter") in _PHOTO_FILTERS:
        StreamObject.set_data(stream, without_metadata(stream.get_data()))  # which undoes every filter but the last
        stream.update(
            {NameObject(key): _last_of(stream, key) for key in ("/Filter", "/DecodeParms") if stream.get(key)}
        )
    elif "/BBox" in stream and _INLINE_METADATA.search(stream.get_data()):  # a form or a pattern
        raise ValueError("A picture among the operators has metadata.")
    stream.decoded_self = None


def _last_of(stream: StreamObject, key: str) -> Any:
    value: Any = stream.raw_get(key).get_object() if key in stream else None
    return value[-1].get_object() if isinstance(value, ArrayObject) and value else value
