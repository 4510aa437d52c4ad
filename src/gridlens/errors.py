"""The one exception that bad input raises."""

from typing import Literal

ErrorCode = Literal[
    "not_found", "unreadable", "unsupported", "no_puzzle", "invalid_puzzle", "too_large", "fetch_failed",
    "bad_request", "busy",
]  # fmt: skip
"""The last two come only from the service and the server."""
Option = Literal["corners", "kind", "size"]
"""What a caller can overrule in the reading of a picture."""


class GridlensError(Exception):
    """An input that can't be used. `message` names the cause and the remedy; `code` is for programs.

    No message names a flag or a button. Where one of `options` may help, the command and the page each say how.
    """

    def __init__(self, code: ErrorCode, cause: str, remedy: str = "", options: tuple[Option, ...] = ()) -> None:
        """A `remedy` that is given apart can be left off, where the alternatives are in plain view."""
        super().__init__(code, cause, remedy, options)
        self.code, self.cause, self.remedy, self.options = code, cause, remedy, options
        self.message = f"{cause} {remedy}".rstrip()

    def __str__(self) -> str:
        return self.message
