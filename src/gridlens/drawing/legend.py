"""What a problem's shapes say, and the rules that a drawing must state in words since its shapes don't tell them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from gridlens.model import Cell, Problem, cell_name, connected_parts, number_alphabet
from gridlens.model.shapes import Badge, Line, Marks, Outline, Shade, Shape, Text


def stated_rules(problem: Problem, alphabet: Sequence[str] | None = None, *, outlines_only: bool = False) -> list[str]:
    """A sentence for each rule that is more than outlines and clues, with its cells where they can't be made out.

    `outlines_only` is for a drawing that shows no other shape.
    """
    unclear, symbols = set(_unclear_shapes(problem)), symbols_of(problem, alphabet)
    places: dict[str, list[str]] = {}
    for sentence, shapes in problem.legend:
        is_outlined = all(isinstance(shape, Outline | Text) for shape in shapes)
        if unclear.intersection(shapes) or (outlines_only and not is_outlined):
            places.setdefault(sentence, []).append(", ".join(_in_words(shape, symbols) for shape in shapes))
        elif not (shapes and is_outlined):
            places.setdefault(sentence, [])
    return [f"{sentence} ({'; '.join(where)})" if where else sentence for sentence, where in places.items()]


def cages_of(problem: Problem) -> dict[tuple[Cell, ...], str]:
    """The cells, in reading order, of each outline that has a clue, and that clue."""
    cages = {}
    for _, shapes in problem.legend:
        match shapes:
            case Outline(cells), Text(_, clue):
                cages[tuple(sorted(cells))] = clue
    return cages


def clues_of(problem: Problem) -> dict[Cell, str]:
    """What is printed in each cell's corner."""
    return joined_by_cell((shape.cell, shape.text) for shape in problem.shapes if isinstance(shape, Text))


def joined_by_cell(texts: Iterable[tuple[Cell, str]]) -> dict[Cell, str]:
    joined: dict[Cell, str] = {}
    for cell, text in texts:
        joined[cell] = f"{joined[cell]},{text}" if cell in joined else text
    return joined


def symbols_of(problem: Problem, alphabet: Sequence[str] | None) -> Sequence[str]:
    return alphabet or number_alphabet(problem.board.digits)


def is_rectangle(cells: Sequence[Cell]) -> bool:
    rows, columns = {row for row, _ in cells}, {column for _, column in cells}
    return len(cells) == (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)


def is_diagonal(cells: Sequence[Cell]) -> bool:
    return _steps_along(cells) in ({(1, 1)}, {(1, -1)})


def _steps_along(cells: Sequence[Cell]) -> set[Cell]:
    """The ways, down and right, from each cell to the next."""
    return {(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(cells)}


def _unclear_shapes(problem: Problem) -> Iterator[Shape]:
    """Outlines that are in pieces or overlap their like, clues that share a corner, and lines that jump over cells."""
    shapes = problem.shapes
    outlines = [shape for shape in shapes if isinstance(shape, Outline) and shape != Outline(problem.board.cells)]
    depths = Counter((cell, outline.dashed) for outline in outlines for cell in outline.cells)
    for outline in outlines:
        overlaps = any(depths[cell, outline.dashed] > 1 for cell in outline.cells)
        if overlaps or (not is_rectangle(outline.cells) and len(connected_parts(outline.cells)) > 1):
            yield outline
    corners = Counter(shape.cell for shape in shapes if isinstance(shape, Text))
    yield from (shape for shape in shapes if isinstance(shape, Text) and corners[shape.cell] > 1)
    lines = (shape for shape in shapes if isinstance(shape, Line))
    yield from (line for line in lines if any(max(map(abs, step)) > 1 for step in _steps_along(line.cells)))


def _in_words(shape: Shape, alphabet: Sequence[str]) -> str:
    match shape:
        case Shade(cells) if is_rectangle(cells) or is_diagonal(cells):
            return f"{cell_name(min(cells))} to {cell_name(max(cells))}"
        case Shade(cells) | Outline(cells) | Line(cells):
            return " ".join(map(cell_name, cells))
        case Badge(cells):
            return f"round at {cell_name(cells[0])}"
        case Text(_, text):
            return f"clue {text}"
        case Marks(cell, values):
            return f"{cell_name(cell)} is {'/'.join(alphabet[value - 1] for value in values)}"
    return ""
