"""Kakuro, Suguru, Samurai and Futoshiki as a person types them. Each is told by signs that no Sudoku has."""

import re
from collections.abc import Callable
from itertools import islice

from gridlens.formats.tokens import Line, Lines
from gridlens.formats.typed import futoshiki, kakuro, samurai, suguru
from gridlens.formats.typed.blocks import LONGEST_ROW, Block, is_border
from gridlens.formats.values import Export, TextPuzzle
from gridlens.formats.writing import Format, after_a_gap
from gridlens.model import KIND_FACTS, Kind, Puzzle

_FINDERS: dict[Kind, Callable[[Lines, int, bool], Block | None]] = {
    "kakuro": kakuro.find, "suguru": suguru.find, "samurai": samurai.find, "futoshiki": futoshiki.find,
}  # fmt: skip
"""Each looks from so many lines ahead, and is told whether a title names its kind."""
_WRITERS: dict[Kind, Callable[[Puzzle], list[str]]] = {
    "kakuro": kakuro.write, "suguru": suguru.write, "samurai": samurai.write, "futoshiki": futoshiki.write,
}  # fmt: skip
_TITLE = re.compile(r"\b(?:kakuro|suguru|tectonic|samurai|futoshiki)\b", re.IGNORECASE)
_SIZE_OR_FRAME = re.compile(r"""[\s,;"]*+(?:\d\d?(?: ?x ?\d\d?| \d\d?)?[\s,;"]*+|[^\w#]*[-=]{3}[^\w#]*+)?""")
_MOST_HEADINGS = 4
_LONGEST_TITLE = 80


def read(lines: Lines, _first: Line) -> list[TextPuzzle]:
    """Headings are looked past, since the readers of a Sudoku would take a size or a frame with the rows below it."""
    title = ""
    for start, line in enumerate(islice(lines.ahead(), _MOST_HEADINGS + 1)):
        is_short = len(line.raw) <= LONGEST_ROW
        if named := _TITLE.search(line.raw) if len(line.raw) < _LONGEST_TITLE else None:
            title = named[0].lower().replace("tectonic", "suguru")
        elif not (is_short and (_SIZE_OR_FRAME.fullmatch(line.unquoted) or (title and line.raw.endswith(":")))):
            blocks = (find(lines, start, title == kind) for kind, find in _FINDERS.items() if is_short)
            return [_taken(block, lines) for block in islice(filter(None, blocks), 1)]
    return []


def _taken(block: Block, lines: Lines) -> TextPuzzle:
    lines.take(block.last - lines.taken)
    lines.take(bool((frame := lines.peek()) and is_border(frame.unquoted)))
    return block.read()


def write(export: Export) -> str:
    kind = export.puzzle.kind
    return "\n".join(line.rstrip() for line in [KIND_FACTS[kind].title, *_WRITERS[kind](export.puzzle)])


FORMAT = Format("grid", "Typed grid", list(_WRITERS), write, join=after_a_gap)
