"""Finds the puzzles in lines of text, whatever mixture of formats they are in."""

import re
from collections.abc import Iterable, Iterator

from gridlens.errors import GridlensError
from gridlens.formats.cage_lists import take_cage_lists
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.json_lines import read_json
from gridlens.formats.one_line import cells_of_line, puzzle_from_line
from gridlens.formats.other_sizes import take_other_sizes
from gridlens.formats.rows import GridGatherer, Row, cells_of_row, is_rule
from gridlens.formats.symbols import CELLS, SIZE, excerpt, plain
from gridlens.formats.tatham import take_game_ids
from gridlens.formats.values import Block, Line, Piece, TextPuzzle, failure

_ACCEPTED = "a Sudoku on one line or in rows, a Keen or Solo game ID, a KenKen cage list, or a line of --json"
_JSON_START = re.compile(r'\[?\s*\{\s*"')
_INDENTED_JSON_START = re.compile(r"\{|\[")
_LINK = re.compile(r"\s*(?:https?://|www\.)")
_FILE_EXTENSION = re.compile(r"\.(?![xX]+$)[A-Za-z]{2,4}\d?$")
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


def looks_like_puzzle(text: str) -> bool:
    """Whether an argument that names no file was meant as a puzzle, be it well formed or not."""
    if _JSON_START.match(text.lstrip()):
        return True
    lines = text.splitlines()
    cells = cells_of_line(" ".join(map(plain, lines)).strip())
    taken = [piece.found if isinstance(piece, Block) else piece for piece in _pieces(lines)]
    found = [piece for piece in taken if isinstance(piece, TextPuzzle)]
    if len(cells or ()) == CELLS or any(each.puzzle for each in found):
        return True
    return bool(cells or found) and not _FILE_EXTENSION.search(text.strip())


def _pieces(lines: Iterable[str]) -> Iterator[Piece]:
    """The most distinctive formats take their lines first. JSON and 9×9 Sudoku are left as lines."""
    return take_other_sizes(take_cage_lists(take_game_ids(_join_indented_json(lines))))


class _Reader:
    """Prose is a heading at the top or beside a grid. Among one-line puzzles it is a damaged line, and an error."""

    def __init__(self) -> None:
        self.saw_text = False
        self._grids = GridGatherer()
        self._in_list = False
        self._prose: list[TextPuzzle] = []

    def read(self, lines: Iterable[str]) -> Iterator[TextPuzzle]:
        for piece in _pieces(lines):
            if isinstance(piece, Line):
                self.saw_text = self.saw_text or bool(piece.text.strip())
                yield from self._read_line(*piece)
            elif isinstance(piece, Block):
                self._prose, self._in_list = [], False
                yield from self._grids.finish()
                yield piece.found
            else:
                yield from self._listed([piece])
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
            message = f"{excerpt(line.strip())} is not a puzzle. Give a whole one, or start the line with #."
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


def _join_indented_json(lines: Iterable[str]) -> Iterator[Line]:
    """Numbered lines, but JSON that a tool such as jq has spread over many comes as one."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if not _INDENTED_JSON_START.fullmatch(line.rstrip()):
            yield Line(number, line)
            continue
        block, length = [line], 0
        for _, more in numbered:
            block.append(more)
            length += len(more) + 1
            if more.startswith(("}", "]")) or length > MAX_LINE_LENGTH:
                break
        text = "\n".join(block)
        yield from [Line(number, text)] if _JSON_START.match(text) else map(Line._make, enumerate(block, number))
