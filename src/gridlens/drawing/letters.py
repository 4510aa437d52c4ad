"""Letters for the lines and areas that only colour, or nothing at all, would tell apart."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import count, product

from gridlens.drawing.areas import is_diagonal, is_rectangle, touch
from gridlens.model import Cell, Problem, connected_parts
from gridlens.model.board import step_between
from gridlens.model.shapes import Badge, Line, Shade, Shape, Twins

_LETTERS = "ABCDEFGHJKLMNPQRSTUWYZ"
"""None that passes for a digit, or for the X or V on an edge."""
_Legend = tuple[tuple[str, tuple[Shape, ...]], ...]


def letters_of(problem: Problem) -> dict[int, str]:
    """By the rule's place in the legend. Lines that have one sentence share a letter, as do all copies of an area."""
    return _letters_of(problem.legend)


def letters_in_cells(problem: Problem) -> dict[Cell, str]:
    """An area's letter is in each of its cells. A twin's are numbered, unless their places plainly match."""
    texts: dict[Cell, list[str]] = {}
    for number, letter in letters_of(problem).items():
        for shape in problem.legend[number][1]:
            for at, cell in enumerate(shape.cells if isinstance(shape, Shade | Twins) else ()):
                place = f"{at % len(shape.area) + 1}" if isinstance(shape, Twins) and not _is_plain(shape) else ""
                texts.setdefault(cell, []).append(letter + place)
    return {cell: "".join(dict.fromkeys(parts)) for cell, parts in texts.items()}


@lru_cache(maxsize=8)
def _letters_of(legend: _Legend) -> dict[int, str]:
    sentences: dict[Hashable, set[str]] = {}
    for sentence, shapes in legend:
        sentences.setdefault(_look_of(shapes), set()).add(sentence)
    shades = [shape for _, shapes in legend for shape in shapes if isinstance(shape, Shade | Twins)]
    families = _families([each for each in shades if isinstance(each, Twins)])
    fresh, given, letters = _fresh_letters(), dict[Hashable, str](), {}
    for number, (sentence, shapes) in enumerate(legend):
        look = _look_of(shapes)
        if (is_alike := bool(look) and len(sentences[look]) > 1) or _is_unclear(shapes, shades):
            key = sentence if is_alike else families.get(shapes[0], number)
            letters[number] = given[key] = given.get(key) or next(fresh)
    return letters


def _families(twins: Sequence[Twins]) -> dict[Shape, frozenset[Cell]]:
    """For plain twins, the cells of all the copies of their area."""
    copies: dict[frozenset[Cell], set[frozenset[Cell]]] = {}
    for each in (plain := list(filter(_is_plain, twins))):
        one, other = (copies.get(area, {area}) for area in map(frozenset, (each.area, each.copy)))
        copies |= dict.fromkeys(one | other, one | other)
    return {each: frozenset().union(*copies[frozenset(each.area)]) for each in plain}


def _look_of(shapes: Sequence[Shape]) -> tuple[Hashable, ...]:
    """A line as it looks in black and white."""
    styles = tuple(shape.style for shape in shapes if isinstance(shape, Line))
    return styles and (*styles, *((each.form, len(each.cells) > 1) for each in shapes if isinstance(each, Badge)))


def _is_unclear(shapes: Sequence[Shape], shades: Sequence[Shade | Twins]) -> bool:
    """Whether it is an area that may be taken for several, for part of another, or for one of another colour."""
    match shapes:
        case [Twins()]:
            return True
        case [Shade(cells, colour) as shade] if colour != "grey" or not is_diagonal(cells):
            others = [each for each in shades if each is not shade]
            if colour != "grey":
                return any(each.colour != colour for each in others)
            near = [each.cells for each in others if touch(cells, each.cells)]
            is_crossed_only = is_rectangle(cells) and all(map(is_diagonal, near))
            return len(connected_parts(cells)) > 1 or (bool(near) and not is_crossed_only)
    return False


def _is_plain(twins: Twins) -> bool:
    """Whether the copy is the area moved, and each is one piece by itself."""
    moves = set(map(step_between, twins.area, twins.copy))
    return len(moves) == len(connected_parts(twins.area)) == 1 and not touch(twins.area, twins.copy)


def _fresh_letters() -> Iterator[str]:
    for more in count():
        yield from map("".join, product(_LETTERS, *[_LETTERS.lower()] * more))
