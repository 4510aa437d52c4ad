"""OpenSudoku's XML: a collection of games, or an export with the player's progress."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from gridlens.errors import GridlensError
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.labels import with_fields
from gridlens.formats.line import wrong_count
from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.symbols import CELLS, SIZE, entries_beyond, excerpt, read_symbols
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import TextPuzzle, TypedPuzzle, attempt, failure
from gridlens.model.checks import invalid

_START = re.compile(r"\s*+<(?:\?xml|opensudoku|!DOCTYPE)")
_MOST_LINES_IN_A_TAG = 200
"""The parser reads an unfinished tag again with each line, so this bounds its work."""
_EXPORT_AGAIN = "Export the games again."


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    if not _START.match(first.raw):
        return
    document = _Document()
    while not document.has_ended and (line := lines.peek()):
        lines.take()
        yield from document.read(line)
    if not document.has_ended and not document.is_refused:
        yield failure(lines.taken, f"The XML breaks off here, so games may be missing. {_EXPORT_AGAIN}")


class _Document(HTMLParser):
    """A forgiving parser, which expands no entities. After a tag that never ends, it starts afresh at the next game."""

    def __init__(self) -> None:
        super().__init__()
        self.has_ended = self.is_refused = False
        self._found: list[TextPuzzle] = []
        self._shared: dict[str, object] = {}  # the fields outside the games, which apply to all that follow
        self._root = self._element = ""
        self._start = self._line = 0  # of the tag that is being read, and of its latest line

    def read(self, line: Line) -> list[TextPuzzle]:
        self._found, self._line = [], line.number
        is_cut = line.raw.lstrip().startswith("<game") and not self.rawdata.startswith("<!--")
        is_endless = line.number - self._start > _MOST_LINES_IN_A_TAG or len(self.rawdata) > MAX_LINE_LENGTH
        if line.is_too_long or (self.rawdata and (is_cut or is_endless)):
            self._found.append(failure(self._start, f"A tag or a comment of the XML never ends. {_EXPORT_AGAIN}"))
            self.reset()
        self._start = self._start if self.rawdata else line.number
        if "<!ENTITY" in line.raw or "<!ATTLIST" in line.raw or "<![" in line.raw.replace("<![CDATA[", ""):
            self._refuse("The XML declares entities or defaults, which no puzzle needs. Remove its DOCTYPE.")
        if self.is_refused:
            self.has_ended = "</opensudoku" in line.raw
        else:
            self.feed(f"{line.raw}\n")
        return self._found

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._root, self._element, fields = self._root or tag, tag, dict(attrs)
        if self._root != "opensudoku":
            self._refuse(f"XML with the root {excerpt(self._root)} can't be read. Give OpenSudoku's.")
        elif tag == "game":
            data = fields.pop("data", None) or ""
            fields.pop("command_stack", None)  # the player's history
            self._found.append(attempt(self._start, _read_game, data.strip(), self._shared | fields))
        elif tag in ("opensudoku", "folder"):
            self._shared |= fields
        elif fields:
            self._shared[tag] = fields
        self._start = self._line

    def handle_data(self, data: str) -> None:
        if self._element and data.strip():
            self._shared[self._element] = data

    def handle_endtag(self, tag: str) -> None:
        self._element, self.has_ended = "", tag == self._root

    def _refuse(self, message: str) -> None:
        self._found += [failure(self._line, message, "unsupported")] * (not self.is_refused)
        self.is_refused = True


def _read_game(data: str, fields: dict[str, object]) -> TypedPuzzle:
    if not data:
        raise invalid(f"The game has no data. {_EXPORT_AGAIN}")
    if version := re.match(r"version: *(\S+)\s", data):
        typed = _read_progress(version[1], data[version.end() :])
    elif len(cells := "".join(data.split())) == CELLS:
        typed = read_symbols(cells, SIZE)
    else:
        raise wrong_count(cells)
    return with_fields(typed, fields, "XML name")


def _read_progress(version: str, data: str) -> TypedPuzzle:
    """Each cell is `value|notes|editable|`, and the clues are those that can't be edited."""
    if version not in ("1", "2", "3"):
        message = f"The game is saved in version {excerpt(version)}, not 1 to 3. Give its clues as 81 digits."
        raise GridlensError("unsupported", message)
    pattern = r"\s*+(\d)\|([-\d,]*+)\|\|?([01])(?:\|++|$)"
    cells = re.findall(pattern, data)
    if len(cells) != CELLS or re.sub(pattern, "", data).strip():
        raise invalid(f"The game's data is malformed, with {len(cells)} of its {CELLS} cells. {_EXPORT_AGAIN}")
    puzzle = read_symbols([value if editable == "0" else "0" for value, _, editable in cells], SIZE).puzzle
    game = TypedPuzzle(puzzle, entries_beyond(puzzle, [int(value) for value, _, _ in cells]))
    return with_marks(game, [_marks_of(notes, version) for _, notes, _ in cells])


def _marks_of(notes: str, version: str) -> int:
    """Version 1 lists them, as `1,5,`. Later ones have a bit for each."""
    return int(notes) if version != "1" and re.fullmatch("[0-9]{1,3}", notes) else bits_of(re.findall("[1-9]", notes))
