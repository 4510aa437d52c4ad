"""Finds the puzzles in lines of text, whatever mixture of formats they are in."""

import re
from collections.abc import Iterable, Iterator

from gridlens.errors import GridlensError
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.json_lines import read_json
from gridlens.formats.one_line import puzzle_from_line
from gridlens.formats.rows import GridGatherer, Row, cells_of_row, is_rule
from gridlens.formats.symbols import SIZE, excerpt, plain
from gridlens.formats.values import TextPuzzle, failure

_ACCEPTED = "81 cells on a line, nine rows of nine, or a line that --json printed"
_JSON_START = re.compile(r'\[?\s*\{\s*"')
_INDENTED_JSON_START = re.compile(r"\{|\[")
_LINK = re.compile(r"\s*(?:https?://|www\.)")
_MAX_WAITING_PROSE = 100


def read_puzzles(lines: Iterable[str]) -> Iterator[TextPuzzle]:
    """Every puzzle in order, as the lines arrive. A malformed one gives an error in its place, and the rest go on.

    There is always at least one result: text with no puzzle gives an error. Errors that `lines` raises pass through.
    """
    reader = _Reader()
    found_any = False
    for found in reader.read(lines):
        found_any = True
        yield found
    if not found_any:
        if reader.saw_text:
            error = GridlensError("unsupported", f"The text holds no puzzle in a known format. Give {_ACCEPTED}.")
        else:
            error = GridlensError("unreadable", f"The text is empty. Give {_ACCEPTED}.")
        yield TextPuzzle(1, error=error)


class _Reader:
    """Prose is a heading at the top or beside a grid. Among one-line puzzles it is a damaged line, and an error."""

    def __init__(self) -> None:
        self.saw_text = False
        self._grids = GridGatherer()
        self._in_list = False
        self._prose: list[TextPuzzle] = []

    def read(self, lines: Iterable[str]) -> Iterator[TextPuzzle]:
        for number, text in _join_indented_json(lines):
            self.saw_text = self.saw_text or bool(text.strip())
            yield from self._read_line(number, text)
        yield from self._grids.finish()
        yield from self._take_prose()

    def _read_line(self, number: int, text: str) -> Iterator[TextPuzzle]:
        if _JSON_START.match(stripped := text.lstrip("\ufeff \t")):
            yield from self._listed(read_json(stripped, number))
            return
        line = plain(text)
        # A link may hold 81 digits, but its address can add rules that they don't show.
        if _LINK.match(line):
            yield from self._read_prose(number, line)
        elif is_rule(line):
            yield from self._grids.gap()
        elif found := _read_one_line(number, line):
            yield from self._listed([found])
        elif cells := cells_of_row(line):
            if len(cells) == SIZE:
                self._prose, self._in_list = [], False
            yield from self._take_prose()
            yield from self._grids.add(Row(number, cells))
        elif not any(map(str.isalnum, line)):
            yield from self._grids.gap()
        else:
            yield from self._read_prose(number, line)

    def _read_prose(self, number: int, line: str) -> Iterator[TextPuzzle]:
        yield from self._grids.finish()
        if self._in_list:
            message = f"{excerpt(line.strip())} is not a puzzle. Give 81 cells, or start the line with #."
            self._prose.append(failure(number, message))
        if len(self._prose) > _MAX_WAITING_PROSE:
            yield from self._take_prose()

    def _take_prose(self) -> list[TextPuzzle]:
        """The errors that were held back in case they turned out to be a grid's title."""
        prose, self._prose = self._prose, []
        return prose

    def _listed(self, found: Iterable[TextPuzzle]) -> Iterator[TextPuzzle]:
        yield from self._grids.finish()
        yield from self._take_prose()
        yield from found
        self._in_list = True


def _read_one_line(number: int, line: str) -> TextPuzzle | None:
    try:
        puzzle = puzzle_from_line(line)
    except GridlensError as error:
        return failure(number, error.message)
    return None if puzzle is None else TextPuzzle(number, puzzle)


def _join_indented_json(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, but JSON that a tool such as jq has spread over many comes as one."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if not _INDENTED_JSON_START.fullmatch(line.rstrip()):
            yield number, line
            continue
        block, length = [line], 0
        for _, more in numbered:
            block.append(more)
            length += len(more) + 1
            if more.startswith(("}", "]")) or length > MAX_LINE_LENGTH:
                break
        text = "\n".join(block)
        yield from [(number, text)] if _JSON_START.match(text) else enumerate(block, number)
