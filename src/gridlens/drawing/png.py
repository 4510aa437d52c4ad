"""Figures as pixels."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from gridlens.drawing.figure import DASH, GAP, Dot, Figure, Label, Patch, Primitive, Stroke, puzzle_figure, side_by_side
from gridlens.drawing.finding_figure import finding_figure
from gridlens.drawing.lettering import tag, text_width, write
from gridlens.drawing.palette import colour_of, status_ink
from gridlens.formats.values import Export
from gridlens.results import Finding, wording

# Pillow's lines have hard edges, so they are drawn large and shrunk.
_OVERSAMPLING = 2
_CELL, _CAPTION = 96, 48


def draw_board(finding: Finding) -> Image.Image:
    """A clean board, for a puzzle that came without a picture."""
    image = render([finding_figure(finding)])
    if caption := wording.caption(finding):
        strip = tag(caption, _CAPTION, colour_of(status_ink(wording.mood(finding))), width=image.width)
        return stacked(image, strip)
    return image


def draw_puzzles(exports: Sequence[Export]) -> Image.Image:
    """Unsolved boards."""
    return render([puzzle_figure(export.puzzle, export.alphabet) for export in exports])


def render(figures: Sequence[Figure]) -> Image.Image:
    corners, extent = side_by_side(figures)
    image = Image.new("RGB", _pixel(extent * _CELL), colour_of("paper"))
    for corner, figure in zip(corners, figures, strict=True):
        left, top = _pixel((corner - 0.3 - 0.3j) * _CELL)
        sheet = image.crop((left, top, *_pixel((corner + figure.extent + 0.3 + 0.3j) * _CELL)))
        image.paste(smoothly(sheet, figure.primitives, _CELL, corner * _CELL - complex(left, top)), (left, top))
    return image


def stacked(upper: Image.Image, lower: Image.Image) -> Image.Image:
    both = upper.crop((0, 0, upper.width, upper.height + lower.height))
    both.paste(lower, (0, upper.height))
    return both


def smoothly(ground: Image.Image, primitives: Iterable[Primitive], scale: float, origin: complex = 0) -> Image.Image:
    """A copy of `ground` with the primitives on it, at `scale` pixels to their unit."""
    large = ground.resize((ground.width * _OVERSAMPLING, ground.height * _OVERSAMPLING), Image.Resampling.NEAREST)
    paint(large, primitives, scale * _OVERSAMPLING, origin * _OVERSAMPLING)
    return large.reduce(_OVERSAMPLING)


def paint(image: Image.Image, primitives: Iterable[Primitive], scale: float, origin: complex = 0) -> None:
    """Draw in place, and without smoothing."""
    draw = ImageDraw.Draw(image)

    def at(point: complex) -> tuple[int, int]:
        return _pixel(origin + point * scale)

    for primitive in primitives:
        colour = colour_of(primitive.ink)
        match primitive:
            case Patch(corner, extent):
                image.paste(colour, (*at(corner), *at(corner + extent)))
            case Dot(centre, radius):
                draw.circle(at(centre), radius * scale, colour)
            case Stroke(points, width, _, style):
                for start, end in _straight_parts(primitive, 1 / scale):
                    aside = (end - start) / abs(end - start) * 0.5j * max(width - 1 / scale, 0)
                    draw.polygon([at(start + aside), at(end + aside), at(end - aside), at(start - aside)], colour)
                for point in points if style == "round" else ():
                    draw.circle(at(point), (width * scale - 1) / 2, colour)
            case Label(text, baseline, size, _, bold, centred):
                mask = _text_mask(text, size * scale, bold)
                left = mask.width / 2 if centred else size * scale / 4
                image.paste(colour, at(baseline - left / scale - size * 1j), mask)


def _straight_parts(stroke: Stroke, pixel: float) -> Iterator[tuple[complex, complex]]:
    for start, end in pairwise(stroke.points):
        if start == end:
            continue
        if stroke.style == "dashed":  # spaced so that each corner has a dash
            count, half = max(1, round(abs(end - start) / (DASH + GAP))), DASH / (DASH + GAP) / 2
            step = (end - start) / count
            yield from (
                (start + step * max(n - half, 0), start + step * min(n + half, count)) for n in range(count + 1)
            )
        else:
            cap = (end - start) / abs(end - start) * (stroke.width - pixel) / 2 if stroke.style == "square" else 0
            yield start - cap, end + cap


@lru_cache(maxsize=128)
def _text_mask(text: str, size: float, bold: bool) -> Image.Image:
    """With a quarter of `size` to spare at each side, and the baseline `size` down."""
    mask = Image.new("L", _pixel(text_width(text, size) + size * (0.5 + 1.3j)))
    write(ImageDraw.Draw(mask), (size / 4, size), text, size, "white", 0.022 * bold)
    return mask


def _pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
