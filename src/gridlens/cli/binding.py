"""The PDF that -o names, which takes any number of results."""

import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from gridlens.books.book import Book
from gridlens.books.leaves import Leaf
from gridlens.cli.saving import SaveError, cannot_write, nearest_existing, write_whole
from gridlens.errors import GridlensError
from gridlens.phrases import counted, printable

_PIECE_BYTES = 1 << 20


class Binding:
    """The book grows in a file without a name, of which nothing is left however the command ends."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._pages = self._left_out = 0
        self._has_failed = False
        self._stack = ExitStack()
        try:
            self._draft = self._stack.enter_context(tempfile.TemporaryFile(dir=nearest_existing(path.parent)))  # noqa: SIM115
        except OSError as error:
            raise cannot_write(path, error) from error
        self._book = Book(self._draft)
        self._stack.callback(self._book.close)

    def add(self, leaf: Leaf | None) -> None:
        """None stands for a page or an input that couldn't be read."""
        if self._has_failed:
            return
        self._left_out += 1
        try:
            if leaf:
                self._book.add(leaf)
                self._pages, self._left_out = self._pages + 1, self._left_out - 1
        except GridlensError as error:
            raise SaveError(printable(f"A page is left out of {self._path}. {error}")) from error
        except OSError as error:
            self._has_failed = True
            raise cannot_write(self._path, error) from error

    def finish(self) -> str:
        """Give the book its name, and say so."""
        if self._has_failed or not self._book.has_puzzles:
            return printable(f"{self._path} was not written{'' if self._has_failed else ', as no puzzle was found'}.")
        try:
            self._book.finish()
            self._draft.seek(0)
        except OSError as error:
            raise cannot_write(self._path, error) from error
        write_whole(self._path, iter(partial(self._draft.read, _PIECE_BYTES), b""))
        lack = f", without {self._left_out} that couldn't be read" if self._left_out else ""
        return printable(f"Saved {self._path}: {counted(self._pages, 'page')}{lack}")

    def close(self) -> None:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self._stack.close()
