"""Shapes in words: where a rule lies, for a legend, and what lies in a cell, for a screen reader."""

from collections.abc import Iterable, Iterator, Sequence

from gridlens.drawing.areas import is_diagonal, is_rectangle
from gridlens.drawing.letters import letters_of
from gridlens.model import Board, Cell, Problem, cell_name
from gridlens.model.board import moved
from gridlens.model.shapes import Badge, Line, Marks, Outline, Pointer, Shade, Shape, Sign, Text, Twins

_SIDES = {(1, 0): "above", (-1, 0): "below", (0, 1): "left of", (0, -1): "right of"}
_FRAMES = {"plain": "clue", "circle": "circled clue", "square": "boxed clue"}
_BADGES = {"disc": "circle", "arrows in": "inward arrows", "arrows out": "outward arrows"}


def place_of(shapes: Sequence[Shape], board: Board, alphabet: Sequence[str]) -> str:
    """All that one rule's shapes show."""
    match shapes:
        case Line(cells), Badge(start, form):
            rest = f", then {_names(cells[1:])}" if cells[1:] else ""
            return f"{'bulb' if form == 'bulb' else 'circle'} {_names(start)}{rest}"
        case Line(cells), *_:
            return _names(cells)
        case Badge(), *_:
            return _names(cell for shape in shapes if isinstance(shape, Badge) for cell in shape.cells)
    return ", ".join(_in_words(shape, board, alphabet) for shape in shapes)


def said_of_cells(problem: Problem, alphabet: Sequence[str]) -> dict[Cell, list[str]]:
    """Walls are left out."""
    said, letters = dict[Cell, list[str]](), letters_of(problem)
    for number, (_, shapes) in enumerate(problem.legend):
        for cell, words in _said_by_rule(shapes, problem.board, alphabet, letters.get(number, "")):
            if words not in said.setdefault(cell, []):
                said[cell].append(words)
    return said


def values_in(circle: Sign, alphabet: Sequence[str]) -> list[str]:
    return [alphabet[int(value) - 1] for value in circle.text.split()]


def _in_words(shape: Shape, board: Board, alphabet: Sequence[str]) -> str:
    match shape:
        case Shade(cells) if len(cells) > 1 and (is_rectangle(cells) or is_diagonal(cells)):
            return _span(sorted(cells))
        case Twins(area, copy):
            return f"{_names(area)} = {_names(copy)}"
        case Sign(cells, "chevron"):
            return " > ".join(map(cell_name, cells))
        case Sign(cells, "circle"):
            return f"{' '.join(values_in(shape, alphabet))} in {_span(sorted(cells))}"
        case Sign(cells, _, text) if text:
            return f"{text} between {_names(cells)}"
        case Pointer(cell, step, text):
            cells = board.ray(moved(cell, step), step)
            return f"{text} for {_span(cells)}" if all(step) else f"{text} {_SIDES[step]} {cell_name(cells[0])}"
        case Text(_, text):
            return f"clue {text}"
        case Marks(cell, values):
            return f"{cell_name(cell)} is {'/'.join(alphabet[value - 1] for value in values)}"
    return _names(shape.cells)


def _said_by_rule(
    shapes: Sequence[Shape], board: Board, alphabet: Sequence[str], letter: str
) -> Iterator[tuple[Cell, str]]:
    clue = "".join(f" {shape.text}" for shape in shapes if isinstance(shape, Text))
    for shape in shapes:
        match shape:
            case Outline(cells, dashed) if dashed or clue:
                yield from ((cell, f"cage{clue}") for cell in cells)
            case Shade(cells, colour):
                yield from ((cell, f"{'shaded' if colour == 'grey' else colour} {letter}".strip()) for cell in cells)
            case Twins(area, copy):
                for cell, other in zip(shape.cells, copy + area, strict=True):
                    yield cell, f"copy of {cell_name(other)}"
            case Line():
                yield from _along(shape, letter)
            case Badge(cells, form, colour):
                words = f"{colour} {_BADGES.get(form, form)}".removeprefix("grey ")
                yield from ((cell, words + f" round {_names(cells)}" * (len(cells) > 1)) for cell in cells)
            case Sign(cells, "circle"):
                words = f"circle with {' '.join(values_in(shape, alphabet))} for {_span(sorted(cells))}"
                yield from ((cell, words) for cell in cells)
            case Sign((first, second), form, text):
                mark = f"{text if form == 'text' else f'{form} {text}'.strip()} with"
                ahead, back = ("greater than", "less than") if form == "chevron" else (mark, mark)
                yield from ((first, f"{ahead} {cell_name(second)}"), (second, f"{back} {cell_name(first)}"))
            case Pointer(cell, step, text, form):
                cells = board.ray(moved(cell, step), step)
                words = f"{text} for {_span(cells)}"
                if form == "block":
                    words = f"{text} {'down' if step[0] else 'across'} in {len(cells)}"
                elif not all(step):
                    words = f"{_FRAMES[form]} {text} {_SIDES[step]} the {'column' if step[0] else 'row'}"
                yield from ((each, words) for each in cells)
            case Marks(cell, values):
                yield cell, f"one of {' '.join(alphabet[value - 1] for value in values)}"


def _along(line: Line, letter: str) -> Iterator[tuple[Cell, str]]:
    cells, name = line.cells, "arrow" if line.style == "arrow" else f"{line.colour} line {letter}".strip()
    for at, cell in enumerate(cells):
        before = f" from {cell_name(cells[at - 1])}" if at else ""
        yield cell, name + before + (f" to {cell_name(cells[at + 1])}" if at + 1 < len(cells) else ", ending here")


def _names(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_name, cells))


def _span(cells: Sequence[Cell]) -> str:
    return " to ".join(map(cell_name, dict.fromkeys((cells[0], cells[-1]))))
