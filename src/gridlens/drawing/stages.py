"""A labelled picture of each step of the reading, from the data that the reader used."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from gridlens.drawing import palette
from gridlens.drawing.lettering import font, write_centred
from gridlens.reading.values import PageReading, Reading
from gridlens.vision.values import SYMBOLS, Board, Floats, Pixels, Survey

Key = Sequence[tuple[str, str]]
"""Pairs of a colour and what it stands for."""

_SIDE = 1100
_OVERSAMPLING = 2
_NARROWEST = 820
_BACKGROUND, _TEXT, _FAINT = "#14171c", "#ffffff", "#aab2bf"
_GREEN, _AMBER, _RED, _BLUE = palette.SURE.on_dark, palette.DOUBTFUL.on_dark, "#ff5470", palette.PLAYER.on_dark
_SOURCE_COLOURS = {"contour": "#4cc9f0", "hough": "#ff6ec7", "frame": "#b9a2ff", "junctions": _AMBER, "user": _TEXT}
_CLEAR = 0.9
"""A prediction less likely than this is pointed out."""


def draw_stages(picture: Pixels, page: PageReading) -> dict[str, Image.Image]:
    survey = page.survey
    size = _shown_size(picture)
    dimmed = Image.fromarray(picture).resize(size, Image.Resampling.BICUBIC).point(lambda value: int(value * 0.55))
    scale = size[0] / picture.shape[1]
    stages = {
        "edges": _labelled(_mask(survey.edges, size), "Edges", "These pixels vote for straight lines."),
        "threshold": _labelled(_mask(survey.threshold, size), "Threshold", "The ink on which contours are traced."),
        "hough-raw": _lines(_Canvas(dimmed, scale), survey.raw_lines, "raw", _RED, 1),
        "hough-merged": _lines(_Canvas(dimmed, scale), survey.merged_lines, "merged", _AMBER, 2),
        "outline": _outlines(_Canvas(dimmed, scale), survey),
        "lattice": _lattices(_Canvas(dimmed, scale), survey),
    }
    readings = {id(reading.board): reading for reading in page.readings}
    for number, board in enumerate(page.boards, 1):
        suffix, name = (f"-{number}", f", grid {number}") if len(page.boards) > 1 else ("", "")
        flat = Image.fromarray(board.flat).resize((900, 900), Image.Resampling.BICUBIC)
        stages[f"board{suffix}"] = _labelled(flat, f"Flattened board{name}", "Upright, without perspective or curve.")
        stages[f"cells{suffix}"] = _cells(board, readings.get(id(board)), name)
    return stages


class _Canvas:
    """Smooth lines and dots over the picture, placed in pixels of the picture that was searched."""

    def __init__(self, backdrop: Image.Image, scale: float) -> None:
        self._image = backdrop.resize((backdrop.width * _OVERSAMPLING, backdrop.height * _OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = scale * _OVERSAMPLING

    def line(self, points: Floats, colour: str, width: float) -> None:
        self._draw.line(self._place(points), colour, round(width * _OVERSAMPLING), joint="curve")

    def loop(self, points: Floats, colour: str, width: float) -> None:
        self.line(np.concatenate([points, points[:2]]), colour, width)

    def dots(self, points: Floats, colour: str, radius: float) -> None:
        for point in self._place(points):
            self._draw.circle(point, radius * _OVERSAMPLING, colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _place(self, points: Floats) -> list[tuple[float, float]]:
        return [(x, y) for x, y in ((np.reshape(points, (-1, 2)) + 0.5) * self._scale).tolist()]


def _shown_size(picture: Pixels) -> tuple[int, int]:
    height, width = picture.shape[:2]
    scale = _SIDE / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _mask(mask: Pixels, size: tuple[int, int]) -> Image.Image:
    return Image.fromarray(np.where(mask > 0, 255, 0).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)


def _lines(canvas: _Canvas, lines: Floats, state: str, colour: str, width: float) -> Image.Image:
    for line in lines:
        canvas.line(line, colour, width)
    about = "that the edges voted for" if state == "raw" else "left after near lines were merged"
    return _labelled(canvas.finish(), f"Hough lines, {state}", f"{_counted(len(lines), 'line')} {about}.")


def _outlines(canvas: _Canvas, survey: Survey) -> Image.Image:
    for outline in survey.outlines:
        canvas.loop(outline.corners, _SOURCE_COLOURS[outline.source], 1)
    for outline in survey.examined:
        canvas.loop(outline.corners, _SOURCE_COLOURS[outline.source], 2.5)
    for lattice in survey.lattices:
        canvas.loop(lattice.corners, _GREEN, 4)
        canvas.dots(lattice.corners, _GREEN, 7)
    sources = Counter(outline.source for outline in survey.outlines)
    key = [(_SOURCE_COLOURS[source], f"{source} ({count})") for source, count in sources.items()]
    about = f"{_counted(len(survey.outlines), 'candidate')}, {len(survey.examined)} examined (drawn thicker)."
    return _labelled(canvas.finish(), "Outline", about, [*key, (_GREEN, f"chosen ({len(survey.lattices)})")])


def _lattices(canvas: _Canvas, survey: Survey) -> Image.Image:
    for lattice in survey.lattices:
        for line in (*lattice.points, *lattice.points.swapaxes(0, 1)):
            canvas.line(line, _GREEN, 1.5)
        canvas.dots(lattice.points[lattice.seen], _GREEN, 5.5)
        canvas.dots(lattice.points[~lattice.seen], _RED, 5.5)
    canvas.dots(survey.junctions, "#2f7bff", 3)
    fits = "; ".join(f"{fit.size}x{fit.size}, evidence {fit.evidence:.2f}" for fit in survey.lattices)
    about = f"{_counted(len(survey.junctions), 'junction')}. {f'Lattice: {fits}' if fits else 'No lattice fits them'}."
    key = [("#2f7bff", "junction"), (_GREEN, "intersection seen"), (_RED, "intersection inferred")]
    return _labelled(canvas.finish(), "Junctions and lattice", about, key)


def _cells(board: Board, reading: Reading | None, name: str) -> Image.Image:
    size, crop, caption, gap = board.lattice.size, 88, 26, 8
    sheet = Image.new("RGB", (size * (crop + gap) + gap, size * (crop + caption + gap) + gap), _BACKGROUND)
    draw = ImageDraw.Draw(sheet)
    repaired = {
        cell for doubt in (reading.doubts if reading else ()) if doubt.seen != doubt.used for cell in doubt.cells
    }
    for row, column in np.ndindex(size, size):
        x, y = gap + column * (crop + gap), gap + row * (crop + caption + gap)
        sheet.paste(Image.fromarray(board.crops[row, column]).resize((crop, crop), Image.Resampling.NEAREST), (x, y))
        best = int(board.symbols[row, column].argmax())
        symbol, chance = SYMBOLS[best], float(board.symbols[row, column, best])
        colour = _FAINT if not symbol else _BLUE if board.entry[row, column] > 0.5 else _GREEN
        warning = _RED if (row, column) in repaired else _AMBER if chance < _CLEAR else None
        if warning:
            draw.rectangle((x - 2, y - 2, x + crop + 1, y + crop + 1), None, warning, 4)
        middle = y + crop + caption / 2 + 2
        write_centred(
            draw, (x + crop * 0.27, middle), symbol or "blank", 22 if symbol else 14, colour, 0.02 * bool(symbol)
        )
        write_centred(draw, (x + crop * 0.76, middle), f"{chance:.0%}", 14, warning or _FAINT)
    key = [(_GREEN, "printed"), (_BLUE, "player's entry"), (_AMBER, f"under {_CLEAR:.0%}"), (_RED, "repaired")]
    return _labelled(sheet, f"Cells{name}", "What the network was shown, and its likeliest symbol for each.", key)


def _labelled(image: Image.Image, title: str, about: str, key: Key = ()) -> Image.Image:
    header, margin = 112 if key else 84, 18
    page = Image.new("RGB", (max(image.width, _NARROWEST), image.height + header), _BACKGROUND)
    page.paste(image, ((page.width - image.width) // 2, header))
    draw = ImageDraw.Draw(page)
    draw.text((margin, 12), title, _TEXT, font(28))
    shrink = min(1, (page.width - 2 * margin) / font(18).getlength(about))
    draw.text((margin, 50), about, _FAINT, font(18 * shrink))
    x = float(margin)
    for colour, meaning in key:
        draw.circle((x + 7, 91), 7, colour)
        draw.text((x + 20, 91), meaning, _TEXT, font(16), anchor="lm")
        x += font(16).getlength(meaning) + 40
    return page


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
