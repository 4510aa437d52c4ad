"""Figures as pixels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from gridlens.drawing.figure import DASH, GAP, Dot, Figure, Label, Patch, Primitive, Stroke, side_by_side
from gridlens.drawing.finding_figure import finding_figure
from gridlens.drawing.lettering import text_width, write
from gridlens.drawing.palette import LIGHT, Inks, status_ink
from gridlens.results import Finding, wording

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

# Pillow's lines have hard edges, so they are drawn large and shrunk.
_OVERSAMPLING = 2
_CELL, _CAPTION = 96, 48


def draw_board(finding: Finding) -> Image.Image:
    """A clean board, for a puzzle that came without a picture."""
    image, words = render([finding_figure(finding)]), wording.caption(finding)
    return with_caption_below(image, finding, words, _CAPTION) if words else image


def render(figures: Sequence[Figure]) -> Image.Image:
    corners, extent = side_by_side(figures)
    image, margin = Image.new("RGB", pixel_at(extent * _CELL), LIGHT["paper"]), (0.25 + 0.25j) * _CELL
    for corner, figure in zip(corners, figures, strict=True):
        large = Image.new("RGB", pixel_at((figure.extent * _CELL + 2 * margin) * _OVERSAMPLING), LIGHT["paper"])
        paint(large, figure.primitives, _CELL * _OVERSAMPLING, margin * _OVERSAMPLING)
        image.paste(large.reduce(_OVERSAMPLING), pixel_at(corner * _CELL - margin))
    return image


def caption(finding: Finding, words: str, box: Box) -> list[Primitive]:
    """White words on a strip in the verdict's colour, made smaller if they don't fit."""
    left, top, right, bottom = box
    corner, extent = complex(left, top), complex(right - left, bottom - top)
    size = 0.58 * extent.imag * min(1, extent.real / caption_width(words, extent.imag))
    strip = Patch(corner, extent, status_ink(wording.mood(finding)))
    return [strip, Label(words, corner + extent / 2 + 0.32j * size, size, "paper", bold=True)]


def caption_width(words: str, height: float) -> int:
    return round(text_width(words, 0.58 * height) * 1.08 + 0.6 * height)  # a PDF's bold type is wider


def with_caption_below(image: Image.Image, finding: Finding, words: str, height: int) -> Image.Image:
    taller = image.crop((0, 0, image.width, image.height + height))
    paint(taller, caption(finding, words, (0, image.height, *taller.size)))
    return taller


def smoothly(
    ground: Image.Image, primitives: Iterable[Primitive], scale: float = 1, origin: complex = 0, inks: Inks = LIGHT
) -> Image.Image:
    """A copy of `ground` with the primitives on it, at `scale` pixels to their unit."""
    large = ground.resize((ground.width * _OVERSAMPLING, ground.height * _OVERSAMPLING), Image.Resampling.NEAREST)
    paint(large, primitives, scale * _OVERSAMPLING, origin * _OVERSAMPLING, inks)
    return large.reduce(_OVERSAMPLING)


def paint(
    image: Image.Image, primitives: Iterable[Primitive], scale: float = 1, origin: complex = 0, inks: Inks = LIGHT
) -> None:
    """Draw in place, and without smoothing."""
    draw = ImageDraw.Draw(image)

    def at(point: complex) -> tuple[int, int]:
        return pixel_at(origin + point * scale)

    for primitive in primitives:
        colour = inks.get(primitive.ink, primitive.ink)
        match primitive:
            case Patch(corner, extent):
                image.paste(colour, (*at(corner), *at(corner + extent)))
            case Dot(centre, radius):
                draw.circle(at(centre), radius * scale, colour)
            case Stroke(points, width, _, style):
                for start, end in _straight_parts(primitive, 1 / scale):
                    aside = (end - start) / abs(end - start) * 0.5j * max(width - 1 / scale, 0)
                    corners = [at(start + aside), at(end + aside), at(end - aside), at(start - aside)]
                    if start.real != end.real and start.imag != end.imag:
                        draw.polygon(corners, colour)
                    else:  # which is several times as fast
                        draw.rectangle([min(corners), max(corners)], colour)
                for point in points if style == "round" else ():
                    draw.circle(at(point), max(width * scale - 1.5, 0) // 2, colour)  # or joins stand out as beads
            case Label(text, baseline, size, _, bold, centred, halo):
                start = origin + baseline * scale - centred * text_width(text, size * scale) / 2
                if halo:
                    write(image, start, text, size * scale, inks["paper"] + "e6", halo)
                write(image, start, text, size * scale, colour, 0.02 * bold)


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


def pixel_at(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
