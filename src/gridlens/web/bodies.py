"""Request bodies, read as they stream and only into memory. Starlette's own forms spool to disk."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import parse_qsl

from python_multipart import MultipartParser
from python_multipart.multipart import parse_options_header
from starlette.requests import Request

from gridlens.errors import GridlensError
from gridlens.formats.links import is_puzzle_link
from gridlens.inputs.limits import check_file_size
from gridlens.service.options import bad_request
from gridlens.web import limits
from gridlens.web.admission import Body

_FORM_BYTES = limits.MAX_FIELDS * (limits.MAX_FIELD_BYTES + 1024)
"""Room for all of a form but its file."""
_LONGEST_FILE_NAME = 255
_HOW_TO_SEND = "Send multipart/form-data with a file or a url field, as curl -F file=@photo.jpg does."


class StalledError(GridlensError):
    """A bad request with a status of its own."""


async def read_json_body(request: Request, body: Body) -> None:
    """Only the bytes: parsing is work for a worker."""

    def check_size(size: int) -> None:
        if size > limits.MAX_JSON_BYTES:
            raise GridlensError("too_large", "The request is over the limit of 1 MB. Send one puzzle.")

    async for piece in _pieces(request, check_size):
        body.append(piece)


class Form:
    """The text fields of a form, and the name of its `file`, whose content goes to `body`."""

    def __init__(self, body: Body) -> None:
        self.fields: dict[str, str] = {}
        self.file_name: str | None = None
        self._body, self._names, self._has_ended = body, list[str](), False
        self._text = bytearray()
        """The headers of the part that is arriving, and then its value."""

    async def read(self, request: Request) -> None:
        media_type, options = parse_options_header(request.headers.get("content-type"))
        try:
            if media_type.lower() == b"multipart/form-data" and options.get(b"boundary"):
                await self._read_multipart(request, options[b"boundary"])
            elif media_type.lower() == b"application/x-www-form-urlencoded":
                text = b"".join([piece async for piece in _pieces(request, _check_form_size)]).decode(errors="replace")
                for name, value in parse_qsl(text, max_num_fields=limits.MAX_FIELDS):
                    self._add_field(name, value.encode())
            else:
                raise bad_request(f"The request is no form. {_HOW_TO_SEND}")
        except ValueError as error:
            raise bad_request(f"The form is malformed, or has too many fields. {_HOW_TO_SEND}") from error

    async def _read_multipart(self, request: Request, boundary: bytes) -> None:
        callbacks: Any = {
            "on_header_begin": lambda: self._text.extend(b"\n"),
            "on_header_field": lambda data, start, end: self._text.extend(data[start:end].lower()),
            "on_header_value": lambda data, start, end: self._text.extend(data[start:end]),
            "on_headers_finished": self._begin_part,
            "on_part_data": self._take_content,
            "on_part_end": self._end_part,
            "on_end": lambda: setattr(self, "_has_ended", True),
        }
        parser, received = MultipartParser(boundary, callbacks), 0
        async for piece in _pieces(request, lambda size: check_file_size(size - _FORM_BYTES)):
            parser.write(piece)
            received += len(piece)
            _check_form_size(received - len(self._body.data))
        if not self._has_ended:
            raise bad_request("The form is cut short. Send it again.")

    def _begin_part(self) -> None:
        _, options = parse_options_header(bytes(self._text).partition(b"\ncontent-disposition")[2].partition(b"\n")[0])
        self._text.clear()
        self._names.append(options.get(b"name", b"").decode(errors="replace"))
        if len(self._names) > limits.MAX_FIELDS:
            raise bad_request(f"The form has too many fields. {_HOW_TO_SEND}")
        if self._names[-1] == "file":
            if self.file_name is not None:
                raise bad_request("The form has several files. Send one in each request.")
            self.file_name = options.get(b"filename", b"").decode(errors="replace")[:_LONGEST_FILE_NAME]

    def _take_content(self, data: bytes, start: int, end: int) -> None:
        if self._names[-1] == "file":
            check_file_size(len(self._body.data) + end - start)
            self._body.append(data[start:end])
        else:
            self._text.extend(data[start:end])

    def _end_part(self) -> None:
        if self._names[-1] != "file":
            self._add_field(self._names[-1], bytes(self._text))
            self._text.clear()
        elif not self.file_name and not self._body.data:  # a browser's file input with nothing chosen
            self.file_name = None

    def _add_field(self, name: str, value: bytes) -> None:
        """A blank field counts as absent, since a browser sends every input of a form."""
        text = value.decode(errors="replace").strip()
        if len(value) > limits.MAX_FIELD_BYTES and not (name == "url" and is_puzzle_link(text)):
            raise bad_request(f"A field other than file is longer than 8 KB. {_HOW_TO_SEND}")
        if text:
            self.fields[name] = text


def _check_form_size(size: int) -> None:
    if size > _FORM_BYTES:
        raise bad_request(f"The form is too long outside its field named file. {_HOW_TO_SEND}")


async def _pieces(request: Request, check_size: Callable[[int], None]) -> AsyncIterator[bytes]:
    """`check_size` sees the length that is announced, then the length so far, which may belie it."""
    check_size(int(request.headers.get("content-length", 0)))
    loop, stream, size = asyncio.get_running_loop(), request.stream(), 0
    deadline = loop.time() + limits.MAX_UPLOAD_SECONDS
    while True:
        try:
            async with asyncio.timeout_at(min(deadline, loop.time() + limits.MAX_SILENCE_SECONDS)):
                piece = await anext(stream, None)
        except TimeoutError:
            raise StalledError("bad_request", "The upload stalled. Send it again, or send a smaller picture.") from None
        if piece is None:
            return
        size += len(piece)
        check_size(size)
        yield piece
