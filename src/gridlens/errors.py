"""The one exception that bad input raises."""

from typing import Literal

ErrorCode = Literal[
    "not_found", "unreadable", "unsupported", "no_puzzle", "invalid_puzzle", "too_large", "fetch_failed"
]


class GridlensError(Exception):
    """An input that can't be used. `message` names the cause and the remedy; `code` is for programs."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
