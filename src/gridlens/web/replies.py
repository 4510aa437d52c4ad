"""What a request is answered with, in a form that workers can make without the web framework."""

import json
from typing import Any, NamedTuple

from gridlens.api.values import Result
from gridlens.errors import ErrorCode, GridlensError

BUSY = 503
_STATUSES: dict[ErrorCode, int] = {"no_puzzle": 200, "too_large": 413, "unsupported": 415}


class Reply(NamedTuple):
    status: int
    body: bytes
    """JSON, unless a route that gives a file has succeeded."""


class RequestError(Exception):
    """A request that gets no answer but this. Its codes are those of `GridlensError`, `bad_request` and `busy`."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message

    @classmethod
    def of(cls, error: "GridlensError | RequestError") -> "RequestError":
        return cls(status_of(error), error.code, error.message) if isinstance(error, GridlensError) else error

    def as_object(self) -> Reply:
        return Reply(self.status, encode(self._fields()))

    def as_records(self, source: str) -> Reply:
        return Reply(self.status, encode([Result(source=source).to_dict() | self._fields()]))

    def _fields(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message}}


def bad_request(message: str, status: int = 400) -> RequestError:
    return RequestError(status, "bad_request", message)


def busy() -> RequestError:
    return RequestError(BUSY, "busy", "The server is busy. Try again in a moment.")


def status_of(error: GridlensError | None) -> int:
    return _STATUSES.get(error.code, 422) if error else 200


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
