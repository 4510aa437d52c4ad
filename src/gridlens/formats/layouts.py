"""How the rows of a grid mark their blanks: with a sign, with an empty field, or with a space."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import digits

from gridlens.formats.symbols import ABOVE_NINE, BLANKS, SIZE, SMALLEST, least_size
from gridlens.formats.tokens import BAR, WORD, Row, are_evenly_set, cell_of, split_fields

_SLIPS = 2
"""How many cells of a mistyped row may be wrong, missing or added."""


@dataclass(frozen=True)
class Layout:
    """Every cell has a sign."""

    sample: Sequence[Row]
    width: int
    blanks: frozenset[str]
    delimiter: str = ""
    is_trimmed: bool = False
    """Blanks at the end of a line may be left out."""

    @staticmethod
    def of(rows: Sequence[Row]) -> "Layout":
        """The layout of most of these rows, of which the first may be a title."""
        width, half = usual_width(rows), len(rows) / 2
        cells = [cell for row in rows[1:] or rows for cell in row.cells]
        blanks = BLANKS.intersection(cells)
        delimiter = Counter(row.delimiter for row in rows if row.delimiter).most_common(1)
        if delimiter and (sign := delimiter[0][0]) != "|" and sum(sign in row.text for row in rows) > half:
            is_trimmed = blanks == {""} and all(row.cells[-1] for row in rows)
            return _Fields(rows, width, blanks, sign, is_trimmed)
        if sum(row.delimiter == "|" and len(row.cells) > SMALLEST + 1 for row in rows) > half:
            return _Fields(rows, width, blanks, "|")
        unmarked = [row for row in rows if BLANKS.isdisjoint(filter(None, row.cells))]
        if len(unmarked) > half and usual_width(list(map(_by_characters, unmarked))) < least_size(cells):
            return _Spaces(rows, width, blanks, is_trimmed=True)
        return Layout(rows, width, BLANKS.intersection(c for row in rows if len(row.cells) == width for c in row.cells))

    def fit(self, row: Row) -> Row:
        """The row with the cells that it has here. Where blanks are dashes, one with no clues looks like a border."""
        signs = () if row.cells else tuple("".join(WORD.findall(row.text)))
        return row._replace(cells=signs) if len(signs) == self.width and self.blanks.issuperset(signs) else row

    def is_title(self, row: Row) -> bool:
        """Whether it is a date or a number beside the others, and not one of them mistyped."""
        if ".." in row.text or len(row.text.split()) >= SIZE or (len(row.cells) == self.width and row.text.isalnum()):
            return False
        if len(self.sample) == 1:
            return False
        usual = {*digits, ".", *(ABOVE_NINE if self.width > SIZE else ())}
        usual.update(*(other.text for other in self.sample if other.number != row.number))
        strange, excess = sum(character not in usual for character in row.text), abs(len(row.cells) - self.width)
        blanks = [cell for cell in row.cells if cell in self.blanks]
        has_blanks = len(blanks) >= (self.width // 2 if "0" in blanks else 2)  # a date has zeros too
        return strange > _SLIPS or excess > min(_SLIPS, self.width // 4) or (excess > 0 and not has_blanks)

    def is_margin(self, band: Sequence[Row]) -> bool:
        """Whether a first band can be no row with no clues, such as the empty header of a Markdown table."""
        may_be_clueless = self.is_trimmed or (self.blanks == {""} and self.delimiter != "|")
        return not may_be_clueless and not any(row.filled for row in band)

    def columns(self, rows: Sequence[Row]) -> int:
        """How many the board has at least."""
        return self.width

    def table(self, rows: list[Row]) -> list[Row]:
        """The rows with the blanks that they leave out."""
        return rows


class _Fields(Layout):
    def fit(self, row: Row) -> Row:
        if row.cells and not row.delimiter and not self.is_title(row):
            return row._replace(cells=tuple(map(cell_of, split_fields(row.text, self.delimiter))))
        is_framed = self.delimiter == "|" and are_framed(self.sample[-1:]) and row.cells[:1] == row.cells[-1:] == ("",)
        return row._replace(cells=row.cells[1:-1]) if is_framed else row

    def is_title(self, row: Row) -> bool:
        return self.delimiter not in row.text and not (self.is_trimmed and len(row.text) < 3 and row.text.isalnum())

    def columns(self, rows: Sequence[Row]) -> int:
        used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        return max(len(used), least_size(cell for row in rows for cell in row.cells))

    def table(self, rows: list[Row]) -> list[Row]:
        """Editors trim the empty fields at the end of every row, and chats trim the tabs around the whole text."""
        first, *inner, last = rows
        width = max(len(row.cells) for row in rows)
        if self.delimiter == "\t" and first.cells[0] and last.cells[-1] and all(len(r.cells) == width for r in inner):
            rows = [first._replace(cells=("",) * (width - len(first.cells)) + first.cells), *inner, last]
        elif not self.is_trimmed or sum(len(row.cells) < max(width, len(rows)) for row in rows) < 2:
            return rows
        width += width + 1 == len(rows) == self.columns(rows)  # the last column may have no clues
        return [row._replace(cells=row.cells + ("",) * (width - len(row.cells))) for row in rows]


class _Spaces(Layout):
    """With nothing written for a blank, only a digit's place on its line tells its column."""

    def fit(self, row: Row) -> Row:
        return row if row.is_gap or not (row.cells or not row.text.strip(" |!")) else _by_characters(row)

    def is_title(self, row: Row) -> bool:
        has_bars = BAR.search(row.text) or not BAR.search(self.sample[-1].text)
        return not has_bars or not all(each in " |!:" or (each.isalnum() and each not in BLANKS) for each in row.text)

    def columns(self, rows: Sequence[Row]) -> int:
        return max(len(_used_places([row.text for row in rows])), least_size(c for r in rows for c in r.cells))

    def table(self, rows: list[Row]) -> list[Row]:
        size, texts = len(rows), [row.text.rstrip() for row in rows]
        bars = {tuple(bar.start() for bar in BAR.finditer(text)) for text in texts}
        # A web page squeezes runs of spaces into one, and then the places are lost.
        is_squeezed = not any("  " in text.strip() for text in texts) and len({text[:1] == " " for text in texts}) == 1
        highest = least_size(cell for row in rows for cell in row.cells)
        if len(bars) > 1 or (is_squeezed and bars == {()}) or 2 * highest <= size:
            return rows
        tight = [BAR.sub("", text) for text in texts]
        # Where cells have a space between them, a bar stands either in its place or beside it.
        first_bar = min(bars.pop(), default=0)
        is_padded = all((at - first_bar) % 2 == 0 for at in _used_places(texts))
        start = first_bar + 1 + is_padded if are_framed(rows) else 0
        loose = [re.sub(" [|!:]", "", text[start:]) if is_padded else BAR.sub(" ", text[start:]) for text in texts]
        tables, used = [tight], _used_places(tight)
        if not any(text[1::2].strip() for text in loose):
            tables.append([text[::2] for text in loose])
        if len(used) == size and are_evenly_set(used):
            tables.append(["".join(text.ljust(used[-1] + 1)[at] for at in used) for text in tight])
        for table in tables:
            width = max(len(text.rstrip()) for text in table)
            if width == size or width + 1 == size == highest:  # the last column may have no clues
                padded = (tuple(map(str.strip, text.ljust(size)[:size])) for text in table)
                return [row._replace(cells=cells) for row, cells in zip(rows, padded, strict=True)]
        return rows


def _by_characters(row: Row) -> Row:
    return row._replace(cells=tuple("".join(WORD.findall(row.text))) or ("",), delimiter="")


def _used_places(texts: Sequence[str]) -> list[int]:
    return sorted({at for text in texts for at, character in enumerate(text) if character.isalnum()})


def are_framed(rows: Sequence[Row]) -> bool:
    return all(BAR.match(row.text.lstrip()) for row in rows)


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if row.filled)
    return max(widths, key=lambda width: (widths[width], width == SIZE, width), default=0)
