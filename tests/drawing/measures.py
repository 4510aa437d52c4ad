"""Where primitives lie."""

from gridlens.drawing.primitives import DIGIT_HEIGHT, DIGIT_WIDTH, Dot, Label, Patch


def points_of(primitive):
    """A stroke's points, or opposite corners of anything else."""
    match primitive:
        case Patch(corner, extent):
            return corner, corner + extent
        case Dot(centre, radius):
            return centre - radius * (1 + 1j), centre + radius * (1 + 1j)
        case Label(text, baseline, size, centred=centred):
            width = DIGIT_WIDTH * size * len(text)
            start = baseline - centred * width / 2
            return start - DIGIT_HEIGHT * size * 1j, start + width
    return primitive.points


def overlap(one, other):
    (a, b), (c, d) = points_of(one), points_of(other)
    return a.real < d.real and c.real < b.real and a.imag < d.imag and c.imag < b.imag
