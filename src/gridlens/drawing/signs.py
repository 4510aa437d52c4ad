"""The small marks where two or four cells meet."""

from collections.abc import Iterator, Sequence

from gridlens.drawing.legend import shapes_of
from gridlens.drawing.primitives import Dot, Primitive, Stroke, centre_of, centred, chevron, fitting
from gridlens.drawing.shape_words import values_in
from gridlens.model import Problem
from gridlens.model.shapes import Sign, Tiles

_DOT, _NUMBERED_DOT, _CIRCLE, _RIM, _PITCH = 0.12, 0.155, 0.26, 0.022, 0.31


def signs(problem: Problem, alphabet: Sequence[str]) -> Iterator[Primitive]:
    """Those on one edge stand in a row along it."""
    places, is_ruled = dict[complex, list[Sign]](), not shapes_of(problem, Tiles)
    for sign in shapes_of(problem, Sign):
        places.setdefault(centre_of(*sign.cells), []).append(sign)
    for middle, here in places.items():
        along = 1 if middle.real % 1 else 1j
        for at, sign in enumerate(here):
            if sign.form == "circle":
                yield from _circle(values_in(sign, alphabet), middle)
            else:
                aside = along * min(_PITCH, 0.9 / len(here)) * (at - (len(here) - 1) / 2)
                yield from _on_edge(sign, middle + aside, is_ruled=is_ruled)


def _on_edge(sign: Sign, middle: complex, *, is_ruled: bool) -> Iterator[Primitive]:
    if sign.form.endswith("dot"):
        radius = _NUMBERED_DOT if sign.text else _DOT
        fill, ink = ("black", "white") if sign.form == "black dot" else ("white", "black")
        yield from (Dot(middle, radius, "print"), Dot(middle, radius - _RIM, fill))
        if sign.text:
            yield centred(sign.text, middle, fitting(sign.text, 0.22, 0.22), ink, bold=True)
        return
    if is_ruled:
        yield Dot(middle, 0.16, "paper")
    if sign.form == "chevron":
        way = centre_of(sign.cells[1]) - centre_of(sign.cells[0])
        yield Stroke(chevron(middle + 0.06 * way, way, 0.12, 0.11), 0.04, "print", "round")
    else:
        yield centred(sign.text, middle, fitting(sign.text, 0.26, 0.29), "print", bold=True)


def _circle(symbols: Sequence[str], middle: complex) -> Iterator[Primitive]:
    yield from (Dot(middle, _CIRCLE, "print"), Dot(middle, _CIRCLE - _RIM, "paper"))
    rows = [" ".join(symbols[at : at + 2]) for at in range(0, len(symbols), 2)]
    size = min(fitting(row, 0.36 if len(rows) > 1 else 0.42, 0.28) for row in rows)
    for at, row in enumerate(rows):
        yield centred(row, middle + 0.88j * size * (at - (len(rows) - 1) / 2), size, "print")
