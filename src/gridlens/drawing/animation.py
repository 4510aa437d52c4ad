"""Methods at play, as a GIF."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from PIL import Image, ImageChops, ImageColor, ImageDraw

from gridlens.drawing import palette, wording
from gridlens.drawing.board import draw_board
from gridlens.drawing.encoding import encode_picture
from gridlens.drawing.lettering import font, write_centred
from gridlens.model import Cell, all_cells
from gridlens.results import Answer, bare_finding, shared_fields
from gridlens.solving.methods.values import Move, Trace

_SIDE, _HEAD, _FOOT = 480, 28, 52
_MOST_FRAMES = 200
_SHADES = 8
_FRAME_MS, _FIRST_MS, _LAST_MS = 120, 700, 3000
_PLACED, _GUESSED, _RETREATED, _BELIEVED = "#d3f3de", "#ffe3b3", "#ffcfcf", "#b79af0"
_QUIET_INK = "#59616b"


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
    inks = (palette.PRINT, _QUIET_INK, *(ink.on_light for ink in (palette.SURE, palette.DOUBTFUL, palette.FAULTY)))
    papers = (palette.PAPER, palette.DIAGONAL, _PLACED, _GUESSED, _RETREATED, _BELIEVED)
    blends = [_blend(paper, ink, step / 6) for ink in inks for paper in papers for step in range(7)]
    blends += [_blend(palette.PAPER, _BELIEVED, step / _SHADES) for step in range(1, _SHADES)]
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([part for colour in dict.fromkeys(blends) for part in ImageColor.getrgb(colour)])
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


@dataclass(frozen=True)
class _Mark:
    value: int
    ink: str


class _Panel:
    """One method's board, which is played forward only."""

    def __init__(self, answer: Answer, trace: Trace) -> None:
        self._answer, self._trace, self._puzzle = answer, trace, answer.puzzle
        clues = bare_finding(answer.puzzle, answer.alphabet)
        blank = Answer(**shared_fields(clues), solution=None)
        self._lines = draw_board(blank).resize((_SIDE, _SIDE), Image.Resampling.LANCZOS)
        self._boxes = _cell_boxes(self._lines, answer.puzzle.size)
        self._written: dict[Cell, Move] = {}
        self._counts = {"place": 0, "guess": 0, "retreat": 0}
        self._done = 0

    def after(self, moves: float) -> Image.Image:
        """The picture after so many moves. Past the last, it shows how the play ended."""
        trace = self._trace
        if moves > len(trace.moves) and (moves == math.inf or not trace.capped):
            return self._ending
        for move in trace.moves[self._done : int(moves)]:
            self._make(move)
        tints: dict[Cell, str] = {cell: _GUESSED for cell, move in self._written.items() if move.action == "guess"}
        if self._done:
            last = trace.moves[self._done - 1]
            tints[last.cell] = {"place": _PLACED, "guess": _GUESSED, "retreat": _RETREATED}[last.action]
        marks = {cell: _Mark(move.value, _ink(move)) for cell, move in self._written.items()}
        following = trace.moves[self._done].beliefs if self._done < len(trace.moves) else ()
        for cell, (value, chance) in zip(all_cells(self._puzzle.size), following, strict=False):
            if value:
                tints[cell], marks[cell] = (
                    _blend(palette.PAPER, _BELIEVED, round(chance**3 * _SHADES) / _SHADES),
                    _Mark(value, ""),
                )
        counts = self._counts
        effort = wording.effort(counts["place"] + counts["guess"], counts["guess"], counts["retreat"])
        return self._draw(tints, marks, effort, "The deeper the purple, the surer it is" if following else "")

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
        ink = (palette.SURE if trace.ending == "solved" else palette.FAULTY).on_light
        reached = {(r, c): trace.reached[r][c] for r, c in all_cells(puzzle.size) if not puzzle.givens[r][c]}
        words = wording.ending(trace, puzzle).capitalize()
        if trace.capped:
            words += f". Only the first {len(trace.moves):,} moves were shown"
        effort = wording.effort(trace.placements, trace.guesses, trace.retreats)
        return self._draw({}, {cell: _Mark(value, ink) for cell, value in reached.items() if value}, effort, words)

    def _draw(self, tints: dict[Cell, str], marks: dict[Cell, _Mark], effort: str, remark: str) -> Image.Image:
        under = Image.new("RGB", (_SIDE, _SIDE), palette.PAPER)
        for cell, tint in tints.items():
            under.paste(tint, self._boxes[cell])
        for cell, mark in marks.items():
            left, top, right, _ = self._boxes[cell]
            scale = (0.5 if self._puzzle.cages or self._puzzle.size > 9 else 0.62) * (1 if mark.ink else 0.6)
            glyph = _glyph(self._answer.alphabet[mark.value - 1], right - left, scale)
            under.paste(
                mark.ink or _QUIET_INK, (left, top + round(0.06 * glyph.height * bool(self._puzzle.cages))), glyph
            )
        panel = Image.new("RGB", (_SIDE, _HEAD + _SIDE + _FOOT), palette.PAPER)
        panel.paste(ImageChops.multiply(under, self._lines), (0, _HEAD))
        draw = ImageDraw.Draw(panel)
        write_centred(draw, (_SIDE / 2, _HEAD * 0.75), self._trace.method, 21, palette.PRINT, 0.02)
        draw.text((_SIDE / 2, _HEAD + _SIDE + 12), effort, palette.PRINT, font(16), anchor="ms")
        if remark:
            size = min(14, 14 * (_SIDE - 16) / font(14).getlength(remark))
            draw.text((_SIDE / 2, _HEAD + _SIDE + 35), remark, _QUIET_INK, font(size), anchor="ms")
        return panel


def _cell_boxes(board: Image.Image, size: int) -> dict[Cell, tuple[int, int, int, int]]:
    """Where each cell is, going by the board's outer border."""
    left, _, right, _ = board.convert("L").point(lambda grey: 255 * (grey < 128)).getbbox() or (0, 0, _SIDE, _SIDE)
    edges = [round(left + 1 + (right - left - 2) * line / size) for line in range(size + 1)]
    return {(r, c): (edges[c], edges[r], edges[c + 1], edges[r + 1]) for r, c in all_cells(size)}


def _ink(move: Move) -> str:
    return (palette.DOUBTFUL if move.action == "guess" else palette.SURE).on_light


def _blend(paper: str, ink: str, share: float) -> str:
    parts = zip(ImageColor.getrgb(paper), ImageColor.getrgb(ink), strict=True)
    return "#" + "".join(f"{round(start + (end - start) * share):02x}" for start, end in parts)


@lru_cache(maxsize=128)
def _glyph(symbol: str, cell: int, scale: float) -> Image.Image:
    mask = Image.new("L", (cell, cell))
    write_centred(ImageDraw.Draw(mask), (cell / 2, cell / 2), symbol, cell * scale, "white")
    return mask
