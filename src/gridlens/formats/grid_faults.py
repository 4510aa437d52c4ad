"""Says why some rows make no Sudoku."""

from collections.abc import Sequence

from gridlens.formats.alphabets import refuse_size
from gridlens.formats.rows import Row, usual_width
from gridlens.formats.symbols import BLANKS, SIZE, SIZES, suits
from gridlens.formats.values import TextPuzzle, failure


def uneven_row(rows: Sequence[Row], size: int) -> TextPuzzle | None:
    for row in rows:
        if len(row.cells) != size:
            message = f"The row has {len(row.cells)} cells, but needs {size}. Write . or 0 for each blank."
            return failure(row.line.number, message)
    return None


def name_fault(rows: list[Row]) -> TextPuzzle:
    if rows[0].may_be_title(usual_width(rows)) and len(rows) not in SIZES:
        rows = rows[1:]
    width, start = usual_width(rows), rows[0].line.number
    symbols = [cell for row in rows for cell in row.cells]
    is_even = all(len(row.cells) == width for row in rows)
    if not any(row.separator for row in rows) and BLANKS.isdisjoint(symbols) and not is_even:
        if _holds_candidates(rows):
            return failure(start, "The cells hold candidates, which don't tell clues from moves. Give the clues alone.")
        return failure(start, "The rows differ in length, and mark no blanks. Write . or 0 for each blank.")
    if is_even and width == len(rows) and (refusal := refuse_size(width, start)):
        return refusal
    size = len(rows) if suits(len(rows), symbols) and (len(rows) in (SIZE, width) or not is_even) else width
    if (len(rows) == size or suits(size, symbols)) and (uneven := uneven_row(rows, size)):
        return uneven
    problem = f"The grid from here to line {rows[-1].line.number} has {len(rows)} rows of {width} cells."
    if not all(row.filled for row in rows):
        return failure(start, f"{problem} Write 0 in the cells of a row with no clues, to tell it from spacing.")
    return failure(start, f"{problem} Give nine rows of nine, or a square of another size, with a blank line after it.")


def _holds_candidates(rows: Sequence[Row]) -> bool:
    return all(sum(word.isdecimal() for word in row.text.split()) == SIZE for row in rows)
