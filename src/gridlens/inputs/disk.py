"""Bytes from disk, with the system's refusals put into words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridlens.errors import GridlensError


@contextmanager
def explaining_os_errors() -> Iterator[None]:
    """Turn the system's refusals into errors that name a remedy."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError) as error:
        raise GridlensError("not_found", "No such file or folder. Check its name and path.") from error
    except OSError as error:
        message = f"It can't be read: {error.strerror or error}. Check that you are allowed to open it."
        raise GridlensError("unreadable", message) from error


def read_all(data: Path | bytes) -> bytes:
    if isinstance(data, bytes):
        return data
    with explaining_os_errors():
        return data.read_bytes()
