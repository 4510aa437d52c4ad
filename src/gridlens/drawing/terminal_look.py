"""What a terminal can show, and what stands in for the rest."""

from __future__ import annotations

import os
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

# Indexed in base 3 by the weights of the arms that point up, right, down and left.
JUNCTIONS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
DIAGONALS = " ╲╱╳"  # noqa: RUF001
_STAND_INS = dict(zip("─━│┃┼╍╏×÷−░·○●∧∨" + DIAGONALS, r".-:|.~;x/-#_o@^v \/X", strict=True))  # noqa: RUF001
_TO_ASCII = str.maketrans(dict.fromkeys(JUNCTIONS.strip(), "+") | _STAND_INS)

BOLD, DIM, GREEN, YELLOW, RED, CYAN = "1", "2", "32", "33", "31", "36"
STATUS_COLOURS = {"solved": GREEN, "unsure": YELLOW, "multiple": YELLOW, "none": RED, "unfinished": RED}
SIGN_COLOURS = {"!": "1;31", "?": "1;33", "*": "1;35", ">": "1;35"}
_WIDEST_PROSE = 100


@dataclass(frozen=True)
class Look:
    """What a terminal can show."""

    colour: bool = False
    encoding: str = "utf-8"
    columns: int | None = None
    """Where to wrap a tutor's sentences. In a file or a pipe, each keeps to one line."""

    @classmethod
    def of(cls, stream: TextIO) -> Look:
        wanted = bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")
        columns = None
        with suppress(OSError, ValueError):
            columns = min(os.get_terminal_size(stream.fileno()).columns, _WIDEST_PROSE) or None
        return cls(wanted and not os.environ.get("NO_COLOR"), stream.encoding or "utf-8", columns)

    @classmethod
    def of_stdout(cls) -> Look:
        """For `str()`, which must print anywhere and may end up in a file."""
        return cls(encoding=getattr(sys.stdout, "encoding", None) or "utf-8")

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style and text.strip() else text

    def wrap(self, text: str, indent: int) -> str:
        """Text that starts `indent` columns in, and so do its further lines."""
        if not self.columns:
            return text
        return f"\n{' ' * indent}".join(textwrap.wrap(text, max(self.columns - indent, 20), break_on_hyphens=False))

    def fit(self, text: str) -> str:
        """The text in characters that the terminal has."""
        if not (JUNCTIONS + DIAGONALS).encode(self.encoding, "replace").count(b"?"):
            return text
        return text.translate(_TO_ASCII).encode(self.encoding, "backslashreplace").decode(self.encoding)
