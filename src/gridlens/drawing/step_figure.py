"""Each step of a hint or an explanation as a figure: the board that it finds, its pattern, and its sentence."""

import textwrap
from cmath import rect
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt

from gridlens.drawing.figure import DigitStyle, board_figure
from gridlens.drawing.finding_figure import finding_figure
from gridlens.drawing.legend import clues_of
from gridlens.drawing.primitives import DIGIT_HEIGHT, Dot, Figure, Label, Primitive, Stroke, corner_of, shifted, tint
from gridlens.drawing.walls import cells_with_dark_lines
from gridlens.model import Cell
from gridlens.results import Explanation, Finding, Hint, Step
from gridlens.results.steps import Candidate, Link

_LABELS = 0.45 + 0.45j
"""The room for the names of rows and columns."""
_MOST_BEND, _ARROW, _CURVE_POINTS, _HALO = 0.38, 0.13, 12, 0.2


def step_figures(finding: Finding) -> list[Figure]:
    """None, unless the finding is an explanation or a hint with something to say."""
    if isinstance(finding, Hint) and finding.text and (finding.mistakes or not finding.steps):
        return [_annotated(finding, finding_figure(finding), "Hint", finding.text)]
    if not isinstance(finding, Hint | Explanation):
        return []
    # An explanation starts from the clues, and a hint from the entries that are surely right.
    entered = set(finding.entered_cells) - set(finding.unclear) if isinstance(finding, Hint) else ()
    digits = {(r, c): finding.entries[r][c] for r, c in entered}
    removed, figures = set(finding.skipped if isinstance(finding, Hint) else ()), []
    for number, step in enumerate(finding.steps, 1):
        board = board_figure(finding.puzzle, finding.alphabet, _contents(finding, step, digits, removed))
        figures.append(_annotated(finding, board, f"Step {number}: {step.technique}", step.text))
        digits |= {(row, column): value for row, column, value in step.place}
        removed.update(step.remove)
    return figures


def _annotated(finding: Finding, figure: Figure, title: str, text: str) -> Figure:
    """With names on the rows and columns, and the words below."""
    board, drawn, width = finding.puzzle.board, list(figure.primitives), figure.extent.real
    left, top = figure.origin.real, figure.origin.imag
    size = 0.1 + 0.02 * width
    drawn += (Label(f"c{at + 1}", left + at + 0.5 - 0.16j, 0.24, "quiet") for at in range(board.columns))
    drawn += (Label(f"r{at + 1}", -0.3 + (top + at + 0.58) * 1j, 0.24, "quiet") for at in range(board.rows))
    bottom = figure.extent.imag + 0.2
    for line, is_title in [
        (title, True),
        *((line, False) for line in textwrap.wrap(text, int(width / size / 0.5))),
    ]:
        bottom += 1.35 * size
        drawn.append(Label(line, bottom * 1j, size, "print", bold=is_title, centred=False))
    return Figure(shifted(drawn, _LABELS), complex(width, bottom) + _LABELS, figure.origin + _LABELS)


def _contents(finding: Finding, step: Step, entered: Mapping[Cell, int], removed: set[Candidate]) -> list[Primitive]:
    puzzle, symbols, style = finding.puzzle, finding.alphabet, DigitStyle.of(finding.puzzle)
    givens = {(r, c): puzzle.givens[r][c] for r, c in puzzle.board.cells if puzzle.givens[r][c]}
    digits, ends = {**entered, **givens}, {end for link in step.links for end in link[:2]}
    drawn: list[Primitive] = [tint(cell, "focus-tint", style.inset) for cell in step.cells]
    for cell, value in digits.items():
        drawn.append(
            style.label(cell, symbols[value - 1], "print" if cell in givens else "player", bold=cell in givens)
        )
    # A digit is drawn at full size, unless a chain needs the cell's candidates to run through.
    placed = {(r, c): value for r, c, value in step.place if all(end[:2] != (r, c) for end in ends)}
    for cell, value in placed.items():
        drawn.append(Dot(corner_of(cell) + 0.5 + style.depth * 1j, 0.6 * style.size, "sure"))
        drawn.append(style.label(cell, symbols[value - 1], "paper", bold=True))

    inks = dict.fromkeys([*step.uses, *ends], "focus") | dict.fromkeys(step.remove, "faulty")
    inks |= dict.fromkeys(step.place, "sure")
    spots, size = _spots(finding, digits | placed, _ruled_out(finding, digits) | removed, inks)
    for link in step.links:
        if link.start in spots and link.end in spots:
            drawn += _arrow(link, spots, 0.6 * size, complex(puzzle.board.columns, puzzle.board.rows) / 2)
    crossed = cells_with_dark_lines(puzzle)
    for candidate, spot in spots.items():
        ink, baseline = inks.get(candidate), spot + DIGIT_HEIGHT / 2 * size * 1j
        disc, letters = ("faulty-tint", ink) if ink == "faulty" else (ink, "paper" if ink else "quiet")
        drawn += [Dot(spot, 0.6 * size, disc)] if disc else []
        halo = _HALO * (candidate[:2] in crossed and not disc)
        drawn.append(Label(symbols[candidate[2] - 1], baseline, size, letters, bold=bool(ink), halo=halo))
        if ink == "faulty":
            drawn.append(Stroke((spot - (0.5 - 0.5j) * size, spot + (0.5 - 0.5j) * size), 0.012, ink))
    return drawn


def _ruled_out(finding: Finding, digits: Mapping[Cell, int]) -> set[Candidate]:
    groups: list[Sequence[Cell]] = [each.cells for each in finding.puzzle.constraints if each.is_distinct]
    return {(*cell, digits[filled]) for cells in groups for filled in cells if filled in digits for cell in cells}


def _spots(
    finding: Finding, filled: Mapping[Cell, int], gone: set[Candidate], named: Mapping[Candidate, str]
) -> tuple[dict[Candidate, complex], float]:
    """Where each candidate stands, and their size. A cell that could be anything is blank, as a player leaves it."""
    board = finding.puzzle.board
    across = ceil(sqrt(board.digits))
    top, side = (0.3, 0.14) if clues_of(finding.puzzle) else (0.06, 0.06)
    inset = DigitStyle.of(finding.puzzle).inset
    top, foot, side = max(top, inset + 0.03), max(side / 1.5, inset + 0.03), max(side, inset + 0.03)
    pitch = complex((1 - 2 * side) / across, (1 - foot - top) / ceil(board.digits / across))
    spots, possible = {}, finding.puzzle.cell_values()
    for cell in (cell for cell in board.cells if cell not in filled):
        every = [(*cell, value) for value in sorted(possible[cell])]
        left = [candidate for candidate in every if candidate not in gone or candidate in named]
        for candidate in left if len(left) < board.digits or not named.keys().isdisjoint(left) else ():
            down, along = divmod(candidate[2] - 1, across)
            offset = complex(side + (along + 0.5) * pitch.real, top + (down + 0.5) * pitch.imag)
            spots[candidate] = corner_of(cell) + offset
    return spots, 0.85 * min(pitch.imag, pitch.real / max(1, 0.62 * max(map(len, finding.alphabet))), 0.3)


def _arrow(link: Link, spots: Mapping[Candidate, complex], radius: float, middle: complex) -> Iterator[Primitive]:
    """It bows towards the board's middle, to clear what else is in its line. A weak link is dashed."""
    start, end = spots[link.start], spots[link.end]
    if not (way := end - start):
        return
    inwards = 1j if ((middle - start) / way).imag >= 0 else -1j
    via = start + way / 2 + inwards * way / abs(way) * min(_MOST_BEND, abs(way) / 6)
    start, end = (point + (via - point) / abs(via - point) * radius for point in (start, end))
    shares = (at / _CURVE_POINTS for at in range(_CURVE_POINTS + 1))
    curve = tuple((1 - t) ** 2 * start + 2 * t * (1 - t) * via + t**2 * end for t in shares)
    yield Stroke(curve, 0.03, "focus", "round" if link.strong else "dashed")
    if link.start[:2] != link.end[:2]:
        left, right = (end + (via - end) / abs(via - end) * rect(_ARROW, turn) for turn in (-0.4, 0.4))
        yield Stroke((left, end, right), 0.03, "focus", "round")
