"""The parts that a square board's marks are made of: on its edges, in its cells, through them, and outside."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gridlens.model import Board, Cell, Grid
from gridlens.model.board import moved
from gridlens.reading import thresholds
from gridlens.reading.parts import Part, either, number_weights
from gridlens.vision.markings import BADGES, SIGNS, Markings, Numbers, place_of

UNKNOWN = "unknown mark"
CHEVRONS, DOTS, LETTERS = ("<", ">", "^", "v"), ("white dot", "black dot"), ("X", "V")
FIGURES = ("circle", "square", "ring")
_SIGN_WORDS = {"o": "white dot", "•": "black dot", "?": UNKNOWN}
_FIGURE_WORDS = {"disc": "circle", "tip": "arrowhead", "?": UNKNOWN}
_SORTS = CHEVRONS, DOTS, LETTERS, ("line", "arrowhead"), FIGURES, (UNKNOWN,)
_FAINT = 1e-3


def mark_parts(markings: Markings, board: Board, givens: Grid) -> list[Part]:
    """No puzzle has only one or two marks of a sort, so those are likelier to be stains or strokes of a pen."""
    parts = [*_signs(markings, board), *_figures(markings, board), *_stretches(markings)]
    seen = Counter(part.seen for part in parts)
    rare = {text for sort in _SORTS if sum(seen[text] for text in sort) < thresholds.MIN_MARKS for text in sort}
    if "line" not in rare:
        rare -= {"circle", "ring"}
    elif all(givens[r][c] for part in parts if part.seen in FIGURES for r, c in part.cells):
        rare |= {*FIGURES}  # an app may set the clues on discs or tiles
    if markings.family == "futoshiki":
        rare -= {*CHEVRONS, *DOTS}
    signs = {sort: sum(seen[text] for text in sort) for sort in (CHEVRONS, DOTS, LETTERS)}
    few = {text for sort in signs if signs[sort] < thresholds.MIN_SIGN_SHARE * max(signs.values()) for text in sort}
    return [_doubted(part, rare, few) for part in parts]


def _doubted(part: Part, rare: Collection[str], few: Collection[str]) -> Part:
    """A `rare` mark is likelier nothing. One of the `few` among many other signs is likelier one of those."""
    weights = {
        text: p * (thresholds.STRAY_MARK_ODDS if text in {*rare, *few} else 1) for text, p in part.weights.items()
    }
    weights[""] += sum(p - weights[text] for text, p in part.weights.items() if text in rare and text not in few)
    return replace(part, weights=weights)


def _signs(markings: Markings, board: Board) -> Iterator[Part]:
    signs = markings.sign
    between_columns, between_rows = signs[1::2, ::2].argmax(axis=2), signs[::2, 1::2].argmax(axis=2)

    def count(places: Iterable[np.ndarray], *looks: str) -> int:
        return sum(int((each == SIGNS.index(look)).sum()) for each in places for look in looks)

    # Between two rows, a letter V and a chevron look alike.
    letters = count([between_columns], "v", "X") + count([between_rows], "X")
    has_letters = letters > count([between_columns], "<", ">") + count([between_rows], "^")
    for pair in board.pairs():
        chances, is_level = signs[place_of(*pair)].tolist(), pair[0][0] == pair[1][0]
        if chances[0] < 1 - _FAINT:
            words = _SIGN_WORDS | {"v": "V" if is_level or has_letters else "v"}
            looks = (
                each for each in zip(SIGNS, chances, strict=True) if each[0] not in (("^",) if is_level else ("<", ">"))
            )
            yield Part("mark", pair, {words.get(look, look): chance + 1e-9 for look, chance in looks})
    for pair in board.pairs([(1, 1)]):
        if (chance := float(signs[place_of(*pair)][SIGNS.index("?")])) > _FAINT:
            yield either("mark", pair, UNKNOWN, chance)


def _figures(markings: Markings, board: Board) -> Iterator[Part]:
    for row, column in np.argwhere(markings.badge[1::2, 1::2, 0] < 1 - _FAINT).tolist():
        cell = row - 1, column - 1
        chances = dict(zip(BADGES, markings.badge[place_of(cell)].tolist(), strict=True))
        if cell in board:
            yield Part("mark", (cell,), {_FIGURE_WORDS.get(look, look): chance for look, chance in chances.items()})
        else:
            yield either("mark", (cell,), UNKNOWN, chances["?"])


def _stretches(markings: Markings) -> Iterator[Part]:
    links = markings.link[1:-1, 1:-1]
    for down, across, rises in np.argwhere(links > _FAINT).tolist():
        (top, bottom), (left, right) = ((at // 2 - 1, (at + 1) // 2 - 1) for at in (down, across))
        if (top < bottom and left < right) or (not rises and (top, left) != (bottom, right)):
            pair = ((top, right), (bottom, left)) if rises else ((top, left), (bottom, right))
            yield either("mark", pair, "line", float(links[down, across, rises]))


def outside_parts(numbers: Numbers, board: Board, values: range, *, may_be_labels: bool) -> list[Part]:
    """A side that `may_be_labels` is left out if it counts its rows or columns, as a keypad does too."""
    size, parts = board.rows, list[Part]()
    for first, step in (((-1, 0), (1, 0)), ((size, 0), (-1, 0)), ((0, -1), (0, 1)), ((0, size), (0, -1))):
        places: Sequence[Cell] = [moved(first, (abs(step[1]), abs(step[0])), at) for at in range(size)]
        side = {
            at: Part("outside", board.ray(moved(cell, step), step), number_weights(*number, values.__contains__))
            for at, cell in enumerate(places)
            if (number := numbers.get(("outside", cell)))
        }
        counted = max(sum(part.seen == str(order[at]) for at, part in side.items()) for order in _counts(size))
        if not (may_be_labels and counted > max(2, sum(bool(part.seen) for part in side.values()) / 2)):
            parts += side.values()
        elif min(first) < 0:  # the other side has names too, perhaps letters that look like numbers
            return []
    return parts if sum(bool(part.seen) for part in parts) >= thresholds.MIN_MARKS - (not may_be_labels) else []


def _counts(size: int) -> list[range]:
    return [range(size), range(1, size + 1), range(size, 0, -1)]
