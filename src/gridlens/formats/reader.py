"""Finds the puzzles in lines of text, whatever mixture of formats they are in."""

import re
from collections.abc import Iterable, Iterator

from gridlens.errors import GridlensError
from gridlens.formats.cage_lists import take_cage_lists
from gridlens.formats.csv_tables import take_tables
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.grids import take_grids
from gridlens.formats.json_text import starts_json, take_json
from gridlens.formats.leftovers import read_leftovers
from gridlens.formats.link_lines import is_url, take_links
from gridlens.formats.links import is_puzzle_link
from gridlens.formats.nested_lists import take_nested_lists
from gridlens.formats.one_line import ROUNDED_OFF, is_meant_as_line, read_plain_line
from gridlens.formats.opensudoku import take_opensudoku
from gridlens.formats.saved_games import add_progress, drop_notes
from gridlens.formats.symbols import plain, to_ascii
from gridlens.formats.tatham import find_game_id, take_game_ids
from gridlens.formats.values import Block, Header, Line, Piece, Run, TextPuzzle, failure

_ACCEPTED = "a Sudoku on one line or in rows, a Keen or Solo game ID, a KenKen cage list, or a line of --json"
_TOO_LONG = "The line is longer than 1 MB. Put each puzzle on a line of its own."
_FILE_EXTENSION = re.compile(r"\.(?![xX]+$)(?:[A-Za-z]{2,4}\d?|opensudoku|jsonl)$")


def read_puzzles(lines: Iterable[str]) -> Iterator[TextPuzzle]:
    """Every puzzle in order, as the lines arrive. A malformed one gives an error in its place, and the rest go on.

    There is always at least one result: text with no puzzle gives an error. Errors that `lines` raises pass through,
    after the puzzles before them.
    """
    return (found for found in read_runs(lines) if isinstance(found, TextPuzzle))


def read_runs(lines: Iterable[str | list[str]]) -> Iterator[TextPuzzle | Run]:
    """Like `read_puzzles`, but each list that `group_plain_lines` has made comes back as a `Run` if it can."""
    source = _Source(lines)
    found_any = False
    for found in read_leftovers(_take_formats(source)):
        found_any = True
        yield found
    if source.error:
        raise source.error
    if found_any:
        return
    if source.has_text:
        error = GridlensError("unsupported", f"The text holds no puzzle in a known format. Give {_ACCEPTED}.")
    else:
        error = GridlensError("unreadable", f"The text is empty. Give {_ACCEPTED}.")
    yield TextPuzzle(1, error=error)


def looks_like_puzzle(text: str) -> bool:
    """Whether an argument that names no file was meant as a puzzle, be it well formed or not."""
    lines = text.strip().splitlines()
    if starts_json(text) or is_puzzle_link(text.strip()):
        return True
    if len(lines) == 1 and is_url(text):
        return False
    taken = [piece.found if isinstance(piece, Block) else piece for piece in _take_formats(_Source(text.splitlines()))]
    if any(isinstance(piece, TextPuzzle) and piece.puzzle for piece in taken):
        return True
    return any(map(_is_meant, taken)) and not _FILE_EXTENSION.search(text.rstrip()[-20:])


def _is_meant(piece: Piece) -> bool:
    if not isinstance(piece, Line):
        return not isinstance(piece, Header)
    return is_meant_as_line(plain(piece.text)) or find_game_id(piece.text, piece.number) is not None


class _Source:
    """Numbered lines. An error ends them, and waits until the formats have passed on what they hold."""

    def __init__(self, lines: Iterable[str | list[str]]) -> None:
        self._lines = lines
        self.has_text = False
        self.error: GridlensError | None = None

    def __iter__(self) -> Iterator[Piece]:
        number = 0
        try:
            for line in self._lines:
                if isinstance(line, list):
                    yield Run(number + 1, line)
                    number += len(line)
                    continue
                number += 1
                if len(line) > MAX_LINE_LENGTH:
                    yield failure(number, _TOO_LONG, "too_large")
                    continue
                text = line.lstrip("\ufeff").rstrip("\r\n\x1a")
                self.has_text = self.has_text or bool(text.strip())
                yield read_plain_line(text, number) or Line(number, text)
        except GridlensError as error:
            self.error = error


def _take_formats(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The most distinctive formats take their lines first. One-line Sudoku and prose are left."""
    return _take_field_formats(take_tables(take_json(take_game_ids(take_opensudoku(pieces))), _read_field))


def _take_field_formats(pieces: Iterable[Piece]) -> Iterator[Piece]:
    typed = (Line(each.number, to_ascii(each.text)) if isinstance(each, Line) else each for each in pieces)
    return add_progress(take_grids(take_cage_lists(take_nested_lists(take_links(drop_notes(typed))))))


def _read_field(text: str, line: int) -> list[TextPuzzle]:
    if found := read_plain_line(text, line) if ROUNDED_OFF not in text else None:
        return [found]
    lines = (Line(line, each) for each in text.split("\n"))
    pieces = read_leftovers(_take_field_formats(take_json(take_game_ids(lines))))
    return [each for each in pieces if isinstance(each, TextPuzzle)]
