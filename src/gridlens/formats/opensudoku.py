"""OpenSudoku's XML: a collection of games, or an export with the player's progress."""

import re
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from gridlens.errors import GridlensError
from gridlens.formats.alphabets import read_symbols
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.one_line import wrong_count
from gridlens.formats.symbols import CELLS, SIZE, excerpt
from gridlens.formats.unknown_rules import adds_rule, unknown_rule
from gridlens.formats.values import Line, Piece, TextPuzzle, failure, invalid
from gridlens.model import grid_from_values

_START = re.compile(r"\s*+<(?:\?xml|opensudoku|!DOCTYPE)")
_END = "</opensudoku"
_VERSION = re.compile(r"version: *(\S+)\s")
_CELL = re.compile(r"\s*(\d)\|[-\d,]*\|([01])\|")
_DEEPEST = 20
_MOST_LINES_IN_A_TAG = 200
"""The parser reads an unfinished tag again with each line, so this bounds its work."""
_EXPORT_AGAIN = "Export the games again."


def take_opensudoku(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each document by its games, as its lines arrive."""
    document: _Document | None = None
    for piece in pieces:
        if isinstance(piece, Line) and not document and _START.match(piece.text):
            document = _Document()
        if isinstance(piece, Line) and document:
            yield from document.read(piece)
            if document.has_ended:
                document = None
        else:
            yield piece
    if document:
        yield from document.break_off()


class _Document:
    """After a line that isn't well formed, it starts afresh at the next game. Entities are refused, not expanded."""

    def __init__(self) -> None:
        self.has_ended = False
        self._found: list[TextPuzzle] = []
        self._line = self._first_line = self._depth = self._unparsed_lines = self._unparsed_length = 0
        self._is_damaged = self._is_refused = False
        self._parser: expat.XMLParserType | None = self._new_parser()

    def read(self, line: Line) -> Iterator[TextPuzzle]:
        self._line, text = line.number, line.text
        if not self._parser and not self._is_refused and "<game" in text:
            self._parser, self._depth, self._first_line = self._new_parser(), 0, 0
            text = "<opensudoku>" + text[text.index("<game") :]
        if self._parser:
            if not self._first_line:
                self._first_line, text = line.number, text.lstrip()
            self._feed(self._parser, text)
        self.has_ended = self.has_ended or (not self._parser and _END in text)
        found, self._found = self._found, []
        yield from found

    def break_off(self) -> Iterator[TextPuzzle]:
        if self._parser:
            yield failure(self._line, f"The XML breaks off here, so games may be missing. {_EXPORT_AGAIN}")

    def _new_parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate("utf-8")  # the text is decoded already, whatever it declares
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
        parser.DefaultHandler = self._note_progress
        return parser

    def _feed(self, parser: expat.XMLParserType, text: str) -> None:
        self._unparsed_lines += 1
        self._unparsed_length += len(text)
        try:
            parser.Parse(f"{text}\n".encode(errors="replace"))
            if self._unparsed_lines > _MOST_LINES_IN_A_TAG or self._unparsed_length > MAX_LINE_LENGTH:
                raise invalid(f"A tag or a comment of the XML never ends. {_EXPORT_AGAIN}")
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            # A fresh start doesn't know which folder is open.
            if not (self._is_damaged and reason == expat.errors.XML_ERROR_TAG_MISMATCH and "<game" not in text):
                self._found.append(failure(self._line, f"The XML is malformed ({reason}). {_EXPORT_AGAIN}"))
            self._parser, self._is_damaged = None, True
        except GridlensError as error:
            self._found.append(failure(self._line, error.message, error.code))
            self._parser, self._is_refused = None, True

    def _note_progress(self, _: str = "") -> None:
        self._unparsed_lines = self._unparsed_length = 0

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self._note_progress()
        self._depth += 1
        if self._depth == 1 and name != "opensudoku":
            raise GridlensError("unsupported", f"XML with the root {excerpt(name)} can't be read. Give OpenSudoku's.")
        if self._depth > _DEEPEST:
            raise invalid(f"The XML is nested too deeply. {_EXPORT_AGAIN}")
        if adds_rule(name, True):
            raise unknown_rule(name, "element")
        if name == "game" and self._parser:
            self._found.append(_read_game(attributes, self._first_line + self._parser.CurrentLineNumber - 1))
        elif rule := _rule_among(attributes):
            raise rule

    def _close(self, _: str) -> None:
        self._note_progress()
        self._depth -= 1
        self.has_ended = not self._depth


def _refuse_declaration(*_: object) -> None:
    raise GridlensError(
        "unsupported", "The XML declares entities or defaults, which no puzzle needs. Remove its DOCTYPE."
    )


def _rule_among(attributes: dict[str, str]) -> GridlensError | None:
    return next((unknown_rule(name, "attribute") for name, value in attributes.items() if adds_rule(name, value)), None)


def _read_game(attributes: dict[str, str], line: int) -> TextPuzzle:
    if rule := _rule_among(attributes):
        return failure(line, rule.message, rule.code)
    data = attributes.get("data", "").strip()
    if not data:
        return failure(line, f"The game has no data. {_EXPORT_AGAIN}")
    version = _VERSION.match(data)
    if not version:
        cells = "".join(data.split())
        return read_symbols(cells, [line] * SIZE) if len(cells) == CELLS else failure(line, wrong_count(cells))
    if version[1] != "1":
        message = f"The game is saved in version {excerpt(version[1])}, not 1. Give its clues as 81 digits."
        return failure(line, message, "unsupported")
    return _read_progress(data[version.end() :], line)


def _read_progress(data: str, line: int) -> TextPuzzle:
    """Each cell is `value|notes|editable|`, and the clues are those that can't be edited."""
    cells: list[tuple[str, ...]] = []
    end = 0
    while len(cells) < CELLS and (cell := _CELL.match(data, end)):
        cells.append(cell.groups())
        end = cell.end()
    if len(cells) < CELLS or data[end:].strip():
        return failure(line, f"The game's data is malformed after {len(cells)} of its {CELLS} cells. {_EXPORT_AGAIN}")
    found = read_symbols([value if editable == "0" else "0" for value, editable in cells], [line] * SIZE)
    entries = [int(value) * int(editable) for value, editable in cells]
    return TextPuzzle(line, found.puzzle, grid_from_values(entries, SIZE) if any(entries) else None)
