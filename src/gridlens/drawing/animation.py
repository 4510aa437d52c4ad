"""Methods at play, as a GIF."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from math import ceil

import numpy as np

from gridlens.drawing.figure import DigitStyle, puzzle_figure
from gridlens.drawing.gif import encode_gif
from gridlens.drawing.palette import LIGHT, RULE_INKS, blend
from gridlens.drawing.pdf import text_width
from gridlens.drawing.primitives import MARGIN, Label, Primitive, corner_of, tint
from gridlens.drawing.raster import blank, painted, pixel_at
from gridlens.model import Cell
from gridlens.results import Answer, wording
from gridlens.solving.methods.values import Move, Trace
from gridlens.vision.values import Pixels

_SIDE, _HEAD, _FOOT = 480, 28, 52
_MOST_FRAMES = 200
_SHADES = 8
_FRAME_MS, _FIRST_MS, _LAST_MS = 120, 700, 3000
_TINTS = {"place": "#d3f3de", "guess": "#ffe3b3", "retreat": "#ffcfcf"}
_INKS = {"place": "sure", "guess": "doubtful"}
_BELIEVED = "#b79af0"


def draw_animation(answers: Sequence[Answer]) -> bytes:
    """Each answer's traces side by side, move for move, and one answer after another."""
    return encode_gif(chain.from_iterable(map(_frames, answers)), _colours())


def _colours() -> Pixels:
    """Each ink, fading into each paper. With one palette for all frames, a GIF stores only what changes."""
    inks = ("print", "quiet", "sure", "doubtful", "faulty")
    papers = ("paper", "shade", "line", _BELIEVED, *_TINTS.values())
    blends = [blend(paper, ink, step / 6) for ink in inks for paper in papers for step in range(7)]
    blends += [blend("paper", _BELIEVED, step / _SHADES) for step in range(1, _SHADES)]
    blends += [*RULE_INKS.values(), *(LIGHT[ink] for ink in ("badge", "deep-shade", "block"))]
    blends += [blend("paper", ink, 0.7) for ink in RULE_INKS if ink.endswith("-pen")]
    return np.array([list(bytes.fromhex(colour[1:])) for colour in dict.fromkeys(blends)], np.uint8)


def _frames(answer: Answer) -> Iterator[tuple[Pixels, int]]:
    """Each with its milliseconds."""
    moments = _moments(max(len(trace.moves) for trace in answer.traces))
    plays = zip(*(_play(answer, trace, moments) for trace in answer.traces), strict=True)
    return zip(map(np.hstack, plays), [_FIRST_MS, *[_FRAME_MS] * (len(moments) - 1), _LAST_MS], strict=True)


def _moments(moves: int) -> list[int]:
    """After how many moves each frame is taken. A long play starts move by move, and then gathers speed."""
    if moves <= _MOST_FRAMES:
        return list(range(moves + 1))
    slow = _MOST_FRAMES // 2
    return [*range(slow), *(round(slow * (moves / slow) ** (step / slow)) for step in range(slow + 1))]


def _play(answer: Answer, trace: Trace, moments: list[int]) -> Iterator[Pixels]:
    """One method's board at each moment, and then as its play ended."""
    panel, puzzle, moves = _Panel(answer, trace.method), answer.puzzle, trace.moves
    ink = "sure" if trace.ending == "solved" else "faulty"
    reached = {(r, c): (trace.reached[r][c], ink) for r, c in puzzle.board.cells if not puzzle.givens[r][c]}
    words = (
        wording.ending(trace, puzzle).capitalize() + f". Only the first {len(moves):,} moves were shown" * trace.capped
    )
    ending = panel.draw({}, reached, wording.effort(trace.placements, trace.guesses, trace.retreats), words)
    written, counts = dict[Cell, Move](), Counter[str]()
    for before, now in pairwise([0, *moments]):
        for move in moves[before:now]:
            counts[move.action] += 1
            if move.action != "retreat":
                written[move.cell] = move
            while move.action == "retreat" and move.cell in written:
                written.popitem()
        marked = [*(move for move in written.values() if move.action == "guess"), *moves[:now][-1:]]
        tints = {move.cell: _TINTS[move.action] for move in marked}
        digits = {cell: (move.value, _INKS[move.action]) for cell, move in written.items()}
        beliefs = moves[now].beliefs if now < len(moves) else ()
        for cell, (value, chance) in zip(puzzle.board.cells, beliefs, strict=False):
            if value:
                tints[cell] = blend("paper", _BELIEVED, round(chance**3 * _SHADES) / _SHADES)
                digits[cell] = value, "quiet"
        effort = wording.effort(counts["place"] + counts["guess"], counts["guess"], counts["retreat"])
        remark = "The deeper the purple, the surer it is" if beliefs else ""
        yield ending if now > len(moves) and not trace.capped else panel.draw(tints, digits, effort, remark)
    yield ending


class _Panel:
    """The printed board is drawn once, and shows through each frame's tints."""

    def __init__(self, answer: Answer, title: str) -> None:
        self._symbols, self._style = ("", *answer.alphabet), DigitStyle.of(answer.puzzle)
        primitives, extent, origin = puzzle_figure(answer.puzzle, answer.alphabet, answer.puzzle.givens)
        self._scale = _SIDE / (max(extent.real, extent.imag) + 2 * MARGIN)
        corner = complex(_SIDE / 2, _HEAD + _SIDE / 2) - extent * self._scale / 2
        headed = painted(blank(_SIDE, _HEAD + _SIDE), [Label(title, complex(_SIDE / 2, _HEAD), 21, "print", bold=True)])
        self._printed = painted(headed, primitives, self._scale, corner)
        self._origin = corner + origin * self._scale
        self._tile = cache(self._draw_tile)

    def draw(self, tints: dict[Cell, str], digits: dict[Cell, tuple[int, str]], effort: str, remark: str) -> Pixels:
        """A digit is a value and its ink. A quiet one is only a belief, and is small."""
        size = 14 * (_SIDE - 16) / max(text_width(remark, 14), _SIDE - 16)
        words = [Label(effort, _SIDE / 2 + 12j, 16, "print"), Label(remark, _SIDE / 2 + 35j, size, "quiet")]
        panel = np.vstack([self._printed, painted(blank(_SIDE, _FOOT), words)])
        for cell in tints | digits:
            (left, top), (right, bottom) = (
                pixel_at(self._origin + (corner_of(cell) + step) * self._scale) for step in (0, 1 + 1j)
            )
            tile = self._tile(tints.get(cell, LIGHT["paper"]), digits.get(cell))[: bottom - top, : right - left]
            panel[top:bottom, left:right] = panel[top:bottom, left:right] * tile.astype(np.uint16) // 255
        return panel

    def _draw_tile(self, colour: str, digit: tuple[int, str] | None) -> Pixels:
        value, ink = digit or (0, "print")
        style = self._style._replace(size=self._style.size * 0.6) if ink == "quiet" else self._style
        side = ceil(self._scale) + 1
        ground = [tint((0, 0), colour, style.inset)] if style.inset else []
        drawn: list[Primitive] = [*ground, style.label((0, 0), self._symbols[value], ink)]
        return painted(blank(side, side, LIGHT["paper"] if ground else colour), drawn, self._scale)
