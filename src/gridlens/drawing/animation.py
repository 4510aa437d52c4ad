"""Methods at play, as a GIF."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from PIL import Image, ImageChops

from gridlens.drawing.encoding import encode_picture
from gridlens.drawing.figure import MARGIN, DigitStyle, Label, corner_of, puzzle_figure
from gridlens.drawing.lettering import text_width
from gridlens.drawing.palette import LIGHT, blend
from gridlens.drawing.png import paint, smoothly
from gridlens.model import Cell
from gridlens.results import Answer, wording
from gridlens.solving.methods.values import Move, Trace

_SIDE, _HEAD, _FOOT = 480, 28, 52
_MOST_FRAMES = 200
_SHADES = 8
_FRAME_MS, _FIRST_MS, _LAST_MS = 120, 700, 3000
_TINTS = {"place": "#d3f3de", "guess": "#ffe3b3", "retreat": "#ffcfcf"}
_INKS = {"place": "sure", "guess": "doubtful"}
_BELIEVED = "#b79af0"


def draw_animation(answers: Sequence[Answer]) -> bytes:
    """Each answer's traces side by side, move for move, and one answer after another."""
    frames, durations, colours = [], [], _colours()
    for answer in answers:
        scene = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in _frames(answer)]
        frames += scene
        durations += [_FIRST_MS, *[_FRAME_MS] * (len(scene) - 2), _LAST_MS]
    return encode_picture(frames[0], "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def _colours() -> Image.Image:
    """Each ink, fading into each paper. With one palette for all frames, a GIF stores only what changes."""
    inks = ("print", "quiet", "sure", "doubtful", "faulty")
    papers = ("paper", "shade", "line", _BELIEVED, *_TINTS.values())
    blends = [blend(paper, ink, step / 6) for ink in inks for paper in papers for step in range(7)]
    blends += [blend("paper", _BELIEVED, step / _SHADES) for step in range(1, _SHADES)]
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in dict.fromkeys(blends)))
    return swatch


def _frames(answer: Answer) -> Iterator[Image.Image]:
    panels = [_Panel(answer, trace) for trace in answer.traces]
    for done in [*_moments(max(len(trace.moves) for trace in answer.traces)), math.inf]:
        frame = Image.new("RGB", (_SIDE * len(panels), _HEAD + _SIDE + _FOOT))
        for number, panel in enumerate(panels):
            frame.paste(panel.after(done), (number * _SIDE, 0))
        yield frame


def _moments(moves: int) -> list[int]:
    """After how many moves each frame is taken. A long play starts move by move, and then gathers speed."""
    if moves <= _MOST_FRAMES:
        return list(range(moves + 1))
    slow = _MOST_FRAMES // 2
    return [*range(slow), *(round(slow * (moves / slow) ** (step / slow)) for step in range(slow + 1))]


class _Panel:
    """One method's board, which is played forward only."""

    def __init__(self, answer: Answer, trace: Trace) -> None:
        self._answer, self._trace, self._puzzle = answer, trace, answer.puzzle
        self._style = DigitStyle.of(answer.puzzle)
        primitives, extent = puzzle_figure(answer.puzzle, answer.alphabet, answer.puzzle.givens)
        self._scale = _SIDE / (max(extent.real, extent.imag) + 2 * MARGIN)
        self._origin = complex(_SIDE / 2, _HEAD + _SIDE / 2) - extent * self._scale / 2
        paper = Image.new("RGB", (_SIDE, _HEAD + _SIDE + _FOOT), LIGHT["paper"])
        paint(paper, [Label(trace.method, complex(_SIDE / 2, _HEAD), 21, "print", bold=True)])
        self._printed = smoothly(paper, primitives, self._scale, self._origin)
        self._written: dict[Cell, Move] = {}
        self._counts = Counter[str]()
        self._done = 0

    def after(self, moves: float) -> Image.Image:
        """The picture after so many moves. Past the last, it shows how the play ended."""
        trace = self._trace
        if moves > len(trace.moves) and (moves == math.inf or not trace.capped):
            return self._ending
        for move in trace.moves[self._done : int(moves)]:
            self._make(move)
        marked = [move for move in self._written.values() if move.action == "guess"] + [*trace.moves[: self._done][-1:]]
        tints = {move.cell: _TINTS[move.action] for move in marked}
        digits = [self._digit(cell, move.value, _INKS[move.action]) for cell, move in self._written.items()]
        following = trace.moves[self._done].beliefs if self._done < len(trace.moves) else ()
        small = DigitStyle(self._style.depth, self._style.size * 0.6)
        for cell, (value, chance) in zip(self._puzzle.board.cells, following, strict=False):
            if value:
                tints[cell] = blend("paper", _BELIEVED, round(chance**3 * _SHADES) / _SHADES)
                digits.append(small.label(cell, self._answer.alphabet[value - 1], "quiet"))
        counts = self._counts
        effort = wording.effort(counts["place"] + counts["guess"], counts["guess"], counts["retreat"])
        return self._draw(tints, digits, effort, "The deeper the purple, the surer it is" if following else "")

    def _make(self, move: Move) -> None:
        self._done += 1
        self._counts[move.action] += 1
        if move.action != "retreat":
            self._written[move.cell] = move
            return
        while self._written.popitem()[0] != move.cell:
            pass

    @cached_property
    def _ending(self) -> Image.Image:
        trace, puzzle = self._trace, self._puzzle
        ink = "sure" if trace.ending == "solved" else "faulty"
        reached = [(r, c) for r, c in puzzle.board.cells if trace.reached[r][c] and not puzzle.givens[r][c]]
        words = wording.ending(trace, puzzle).capitalize()
        if trace.capped:
            words += f". Only the first {len(trace.moves):,} moves were shown"
        effort = wording.effort(trace.placements, trace.guesses, trace.retreats)
        return self._draw({}, [self._digit((r, c), trace.reached[r][c], ink) for r, c in reached], effort, words)

    def _digit(self, cell: Cell, value: int, ink: str) -> Label:
        return self._style.label(cell, self._answer.alphabet[value - 1], ink)

    def _draw(self, tints: dict[Cell, str], digits: list[Label], effort: str, remark: str) -> Image.Image:
        """The printed board is drawn once, and shows through each frame's tints."""
        panel, foot = self._printed.copy(), complex(_SIDE / 2, _HEAD + _SIDE)
        for cell, colour in tints.items():
            start, end = (self._origin + (corner_of(cell) + step) * self._scale for step in (0, 1 + 1j))
            part = panel.crop(box := (round(start.real), round(start.imag), round(end.real), round(end.imag)))
            panel.paste(ImageChops.multiply(part, Image.new("RGB", part.size, colour)), box)
        paint(panel, digits, self._scale, self._origin)
        size = 14 * (_SIDE - 16) / max(text_width(remark, 14), _SIDE - 16)
        paint(panel, [Label(effort, foot + 12j, 16, "print"), Label(remark, foot + 35j, size, "quiet")])
        return panel
