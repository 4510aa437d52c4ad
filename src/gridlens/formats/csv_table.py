"""A collection as a table, whose header names the column with the puzzles."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from gridlens.formats import line
from gridlens.formats.labels import rules_in, with_fields
from gridlens.formats.symbols import CELLS, excerpt, puzzle_to_line
from gridlens.formats.tokens import DELIMITERS, Line, Lines, split_fields
from gridlens.formats.values import Export, FieldReader, Run, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Format
from gridlens.model.checks import invalid

PUZZLE_NAME = re.compile(r"(?:sudoku|puzzle|quiz|quizze|question|problem|grid|board|given|mission)s?(?:string|text)?")
SOLUTION_NAME = re.compile(r"(?:solution|answer|solved)s?(?:string|text)?")
_USUAL_NAME = re.compile("id|index|n|no|number|name|title|date|source|url|link|clues|difficulty|level|rating|grade")
_HOLDS_PUZZLE = re.compile(r"[\d._]{16}")
_STATE_NAME = re.compile("board|grid", re.IGNORECASE)
_CELLS = re.compile(r"(?:[^\d._]*+.){12}")
_PAIR = re.compile(rf"(?!\d{{15}}0{{66}})[0-9.]{{{CELLS}}},[1-9]{{{CELLS}}}")
"""A puzzle that no spreadsheet has rounded, and its solution."""
_MOST_LINES_IN_A_FIELD = 100


class Table:
    """Reads the rows under the latest header. Lines that don't fit it are left to the other formats."""

    def __init__(self, read_field: FieldReader) -> None:
        self._read_field = read_field
        self.names: list[str] = []
        self._delimiter = ""
        self._puzzles: list[int] = []
        self._solutions: list[int] = []

    def read(self, lines: Lines, first: Line) -> Iterator[TextPuzzle | Run]:
        is_of_pairs = (self._delimiter, len(self.names), self._puzzles, self._solutions) == (",", 2, [0], [1])
        if is_of_pairs and (run := lines.take_run(_PAIR)):
            yield run
        elif self._is_header(lines, first):
            lines.take()
        elif self.names and self._delimiter in first.raw and (first.text.strip() or self.names[0].startswith("#")):
            count, text = _whole_row(lines, first)
            fields = split_fields(text, self._delimiter)
            is_border = "---" in text and first.row and not first.row.cells
            if any(fields) and not any(fields[len(self.names) :]) and not is_border:
                lines.take(count)
                yield attempt(first.number, self._read_row, fields + [""] * (len(self.names) - len(fields)))

    def _is_header(self, lines: Lines, first: Line) -> bool:
        """If it is, it becomes the latest. A title such as "Sudoku, hard" has no usual name and no puzzle below it."""
        text = first.ascii
        if len(text) > 1000 or _HOLDS_PUZZLE.search(text) or "://" in text:
            return False
        delimiter = max(DELIMITERS, key=text.count)
        names = split_fields(text, delimiter)
        keys = list(map(key_of, names))
        puzzles = [at for at, key in enumerate(keys) if PUZZLE_NAME.fullmatch(key)]
        if sum(map(bool, names)) < 2 or not (puzzles := puzzles or self._puzzle_below(lines, names, delimiter)):
            return False
        solutions = [at for at, key in enumerate(keys) if SOLUTION_NAME.fullmatch(key)]
        is_usual = solutions or names == self.names or any(_USUAL_NAME.fullmatch(k) or rules_in(k)[0] for k in keys)
        below = (split_fields(each.raw, delimiter) for each in islice(lines.ahead(1), 0 if self.names else 4))
        if not is_usual and not any(1 < len(row) <= len(names) and max(map(len, row)) >= 16 for row in below):
            return False
        self.names, self._delimiter, self._puzzles, self._solutions = names, delimiter, puzzles, solutions
        return True

    def _puzzle_below(self, lines: Lines, names: list[str], delimiter: str) -> list[int]:
        """Under names that we don't know, the one column that has a puzzle. The others may still state a rule."""
        if self.names or any(map(str.isdecimal, "".join(names))) or not (below := lines.peek(1)):
            return []
        fields = split_fields(below.raw, delimiter)
        puzzles = [at for at, field in enumerate(fields) if line.PLAIN.fullmatch(field) and {"0", "."} & set(field)]
        return puzzles if len(puzzles) == 1 and len(fields) == len(names) else []

    def _read_row(self, fields: list[str]) -> TypedPuzzle:
        _, cell = clues_among((self.names[at], fields[at]) for at in self._puzzles)
        if len(cell) < 16 and not line.ROUNDED.search(cell):
            held = f"holds {excerpt(cell)}, which is no puzzle" if cell else "is empty"
            name = excerpt(self.names[self._puzzles[0]])
            raise invalid(f"The column {name} {held}. Put all its cells there, with . for a blank.")
        # Without its leading zeros, a 9×9 may have just the cells of a smaller board.
        if cell.isdecimal() and any(len(cell) < len(fields[at]) == CELLS for at in self._solutions):
            raise line.wrong_count(cell)
        typed = self._read_field(f"{cell}," if line.ROUNDED.fullmatch(cell) else cell)
        others = {name: fields[at] for at, name in enumerate(self.names) if at not in self._puzzles + self._solutions}
        return with_fields(typed, others, "column")


def clues_among(fields: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """Of the names and texts of several fields: a number is no puzzle, and a board beside a puzzle is its state."""
    return max(fields, key=lambda each: (bool(_CELLS.match(each[1])), not _STATE_NAME.match(each[0]), len(each[1])))


def key_of(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _whole_row(lines: Lines, first: Line) -> tuple[int, str]:
    """A quoted field may go on for several lines, but a quote that is never closed must not swallow the next row."""
    if first.raw.count('"') % 2 == 0:
        return 1, first.raw
    texts = [first.raw]
    for each in islice(lines.ahead(1), _MOST_LINES_IN_A_FIELD):
        texts.append(each.raw)
        if each.raw.count('"') % 2:
            return len(texts), "\n".join(texts)
        if len(each.raw) > 30 and _HOLDS_PUZZLE.search(each.raw):
            break
    return 1, first.raw.replace('"', "")


def write(export: Export) -> str:
    """Blanks are dots, so that a spreadsheet doesn't round the puzzle as a number."""
    cells = line.write(export)
    solution = puzzle_to_line(export.solution, line.alphabet_for(export)) if export.solution else ""
    score, label = export.grade or ("", "")
    return f"{cells},{solution},{len(cells) - cells.count('.')},{score},{label},{export.page or ''}"


def _numbered(number: int, text: str) -> str:
    return "id,puzzle,solution,clues,difficulty,grade,page\n" * (number == 1) + f"{number},{text}"


FORMAT = Format(
    "csv", "CSV", ["sudoku"], write, (".csv",), "text/csv", _numbered, lists_solution=True, lists_grade=True
)
