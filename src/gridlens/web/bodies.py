"""Request bodies, read as they stream and only into memory. The framework's own forms spool to disk."""

import asyncio
from collections.abc import AsyncIterator, Callable
from urllib.parse import parse_qsl

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.requests import Request

from gridlens.errors import GridlensError
from gridlens.formats.links import is_puzzle_link
from gridlens.inputs.limits import check_file_size
from gridlens.web import limits
from gridlens.web.admission import Body
from gridlens.web.replies import bad_request

_FORM_BYTES = limits.MAX_FIELDS * (limits.MAX_FIELD_BYTES + 1024)
"""Room for all of a form but its file."""
_LONGEST_FILE_NAME = 255
_HOW_TO_SEND = "Send multipart/form-data with a file or a url field, as curl -F file=@photo.jpg does."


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
        self._body = body

    async def read(self, request: Request) -> None:
        media_type, options = parse_options_header(request.headers.get("content-type"))
        if media_type.lower() == b"multipart/form-data" and options.get(b"boundary"):
            await self._read_multipart(request, options[b"boundary"])
        elif media_type.lower() == b"application/x-www-form-urlencoded":
            await self._read_urlencoded(request)
        else:
            raise bad_request(f"The request is no form. {_HOW_TO_SEND}")

    async def _read_multipart(self, request: Request, boundary: bytes) -> None:
        parts = _Parts(self, self._body)
        received = 0
        try:
            parser = parts.parser(boundary)
            async for piece in _pieces(request, lambda size: check_file_size(size - _FORM_BYTES)):
                parser.write(piece)
                received += len(piece)
                _check_form_size(received - len(self._body.data))
        except FormParserError as error:
            raise bad_request(f"The form is malformed. {_HOW_TO_SEND}") from error
        if not parts.ended:
            raise bad_request("The form is cut short. Send it again.")

    async def _read_urlencoded(self, request: Request) -> None:
        text = b"".join([piece async for piece in _pieces(request, _check_form_size)]).decode(errors="replace")
        try:
            pairs = parse_qsl(text, max_num_fields=limits.MAX_FIELDS)
        except ValueError as error:
            raise bad_request(f"The form has too many fields. {_HOW_TO_SEND}") from error
        for name, value in pairs:
            self.add_field(name, value.encode())

    def add_field(self, name: str, value: bytes) -> None:
        """A blank field counts as absent, since a browser sends every input of a form."""
        text = value.decode(errors="replace").strip()
        if len(value) > limits.MAX_FIELD_BYTES and not (name == "url" and is_puzzle_link(text)):
            raise bad_request(f"A field other than file is longer than 8 KB. {_HOW_TO_SEND}")
        if text:
            self.fields[name] = text


class _Parts:
    """Sorts what the multipart parser finds into a form."""

    def __init__(self, form: Form, body: Body) -> None:
        self.ended = False
        self._form, self._body = form, body
        self._count = 0
        self._header, self._value = bytearray(), bytearray()
        self._disposition = b""
        self._name = ""

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._begin_content,
                "on_part_data": self._take_content,
                "on_part_end": self._end_content,
                "on_end": self._end,
            },
        )

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            self._disposition = bytes(self._value)
        self._header.clear()
        self._value.clear()

    def _begin_content(self) -> None:
        self._count += 1
        if self._count > limits.MAX_FIELDS:
            raise bad_request(f"The form has too many fields. {_HOW_TO_SEND}")
        _, options = parse_options_header(self._disposition)
        self._name, self._disposition = options.get(b"name", b"").decode(errors="replace"), b""
        if self._name == "file":
            if self._form.file_name is not None:
                raise bad_request("The form has several files. Send one in each request.")
            self._form.file_name = options.get(b"filename", b"").decode(errors="replace")[:_LONGEST_FILE_NAME]

    def _take_content(self, data: bytes, start: int, end: int) -> None:
        if self._name == "file":
            check_file_size(len(self._body.data) + end - start)
            self._body.append(data[start:end])
        else:
            self._value.extend(data[start:end])

    def _end_content(self) -> None:
        if self._name != "file":
            self._form.add_field(self._name, bytes(self._value))
            self._value.clear()
        elif not self._form.file_name and not self._body.data:  # a browser's file input with nothing chosen
            self._form.file_name = None

    def _end(self) -> None:
        self.ended = True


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
            raise bad_request("The upload stalled. Send it again, or send a smaller picture.", 408) from None
        if piece is None:
            return
        size += len(piece)
        check_size(size)
        yield piece
