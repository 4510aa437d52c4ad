"""What a problem's shapes say, and the rules that a drawing must state in words since its shapes don't tell them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TypeVar

from gridlens.drawing.areas import is_rectangle, steps_along
from gridlens.drawing.letters import letters_of
from gridlens.drawing.shape_words import place_of
from gridlens.model import Cell, Problem, connected_parts, number_alphabet
from gridlens.model.shapes import Badge, Blocks, Line, Outline, Pointer, Shape, Sign, Text

_Sort = TypeVar("_Sort", bound=Shape)


def stated_rules(problem: Problem, alphabet: Sequence[str] | None = None) -> list[str]:
    """The legend of a picture. It names the letters that mark a rule, or its cells where they can't be made out."""
    return legend_lines(problem, alphabet, set(unclear_shapes(problem)), letters_of(problem))


def legend_lines(
    problem: Problem, alphabet: Sequence[str] | None, unclear: Collection[Shape], keys: Mapping[int, str]
) -> list[str]:
    """Each sentence once, but for those of walls and cages, and those that the kind's players know.

    After it come the `keys`, by each rule's place in the legend, and the cells of the rules with an `unclear` shape.
    """
    known, symbols = problem.known_sentences, symbols_of(problem, alphabet)
    places, marks = dict[str, list[str]](), dict[str, dict[str, None]]()
    for number, (sentence, shapes) in enumerate(problem.legend):
        is_walls = shapes and all(isinstance(shape, Outline | Text) for shape in shapes)
        if any(shape in unclear for shape in shapes):
            places.setdefault(sentence, []).append(place_of(shapes, problem.board, symbols))
        elif not is_walls and sentence not in known:
            places.setdefault(sentence, [])
        if number in keys:
            marks.setdefault(sentence, {})[keys[number]] = None
    counts, lines = Counter(sentence for sentence, _ in problem.legend), []
    for sentence, where in places.items():
        notes = [f"marked {', '.join(marks[sentence])}"] if sentence in marks else []
        notes += ["including " * (len(where) < counts[sentence]) + "; ".join(where)] if where else []
        lines.append(f"{sentence} ({'; '.join(notes)})" if notes else sentence)
    return lines


def shapes_of(problem: Problem, sort: type[_Sort]) -> list[_Sort]:
    return [shape for shape in problem.shapes if isinstance(shape, sort)]


def blocks_of(problem: Problem) -> list[Cell]:
    """If a block's clue lies off the board, that whole side gets a line of blocks."""
    board, clued = problem.board, [each.cell for each in shapes_of(problem, Pointer) if each.form == "block"]
    top, left = (min([0, *(cell[axis] for cell in clued)]) for axis in (0, 1))
    edge = ((r, c) for r in range(top, board.rows) for c in range(left, board.columns) if min(r, c) < 0)
    return [*edge, *(cell for blocks in shapes_of(problem, Blocks) for cell in blocks.cells)]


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


def unclear_shapes(problem: Problem) -> Iterator[Shape]:
    """Outlines that are in pieces or overlap their like, clues that share a corner, and cells out of order."""
    shapes = problem.shapes
    outlines = [shape for shape in shapes if isinstance(shape, Outline) and shape != Outline(problem.board.cells)]
    depths = Counter((cell, outline.dashed) for outline in outlines for cell in outline.cells)
    for outline in outlines:
        overlaps = any(depths[cell, outline.dashed] > 1 for cell in outline.cells)
        if overlaps or (not is_rectangle(outline.cells) and len(connected_parts(outline.cells)) > 1):
            yield outline
    corners = Counter(shape.cell for shape in shapes if isinstance(shape, Text))
    yield from (shape for shape in shapes if isinstance(shape, Text) and corners[shape.cell] > 1)
    circles = [sign for sign in shapes_of(problem, Sign) if sign.form == "circle"]
    crowds = Counter(min(circle.cells) for circle in circles)
    yield from (circle for circle in circles if crowds[min(circle.cells)] > 1)
    badges = shapes_of(problem, Badge)
    yield from (badge for badge in badges if steps_along(badge.cells) not in (set(), {(0, 1)}, {(1, 0)}))
    yield from _unclear_lines(shapes_of(problem, Line), {badge.cells[0] for badge in badges if badge.form == "disc"})


def _unclear_lines(lines: Sequence[Line], discs: set[Cell]) -> Iterator[Line]:
    """Those that jump over cells, run together with two others, or end in a disc that would pass for a bulb."""
    users: dict[frozenset[Cell], set[object]] = {}
    for line in lines:
        for pair in pairwise(line.cells):
            users.setdefault(frozenset(pair), set()).add((line.colour, line.style, line.cells[0]))  # branches are one
    for line in lines:
        is_crowded = any(len(users[frozenset(pair)]) > 2 for pair in pairwise(line.cells))
        has_false_bulb = (line.colour, line.style) == ("grey", "broad") and discs & {line.cells[0], line.cells[-1]}
        if is_crowded or has_false_bulb or any(max(map(abs, step)) > 1 for step in steps_along(line.cells)):
            yield line
