"""A labelled picture of each step of the reading, from the data that the reader used."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from gridlens.drawing.board_stages import board_stages
from gridlens.drawing.figure import Dot, Primitive, Stroke
from gridlens.drawing.raster import painted
from gridlens.drawing.stage_frame import INKS, dimmed, labelled, resized
from gridlens.phrases import counted
from gridlens.reading.values import PageReading
from gridlens.vision.values import Floats, Pixels, Survey

_SIDE = 1100
_LOOP = [0, 1, 2, 3, 0]
_SOURCE_INKS = {"contour": "#4cc9f0", "hough": "#ff6ec7", "frame": "#b9a2ff", "junctions": "doubtful", "user": "print"}
_JUNCTION_INK = "#2f7bff"


def draw_stages(picture: Pixels, page: PageReading) -> dict[str, Pixels]:
    stages, readings = dict(_search_stages(picture, page.survey)), {each.board: each for each in page.readings}
    for number, board in enumerate(page.boards, 1):
        suffix, name = (f"-{number}", f", grid {number}") if len(page.boards) > 1 else ("", "")
        stages |= {stage + suffix: image for stage, image in board_stages(picture, board, readings.get(board), name)}
    return stages


def _search_stages(picture: Pixels, survey: Survey) -> Iterator[tuple[str, Pixels]]:
    scale = _SIDE / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    ground = dimmed(resized(picture, size), 0.55)

    def place(points: Floats) -> tuple[complex, ...]:
        return tuple(((np.reshape(points, (-1, 2)) + 0.5) @ (1, 1j) * scale).tolist())

    def lines(paths: Iterable[Floats], ink: str, width: float) -> list[Primitive]:
        return [Stroke(place(points), width, ink, "round") for points in paths]

    def dots(points: Floats, ink: str, radius: float) -> list[Primitive]:
        return [Dot(point, radius, ink) for point in place(points)]

    for stage, mask, about in (
        ("edges", survey.edges, "These pixels vote for straight lines."),
        ("threshold", survey.threshold, "The ink on which contours are traced."),
    ):
        image = resized((mask > 0) * np.uint8(255), size)
        yield stage, labelled(image, stage.capitalize(), about)

    for state, found, ink, width, about in (
        ("raw", survey.raw_lines, "faulty", 1, "that the edges voted for"),
        ("merged", survey.merged_lines, "doubtful", 2, "left after near lines were merged"),
    ):
        image = painted(ground, lines(found, ink, width), inks=INKS)
        yield f"hough-{state}", labelled(image, f"Hough lines, {state}", f"{counted(len(found), 'line')} {about}.")

    drawn = []
    for outline in (*survey.outlines, *survey.examined):
        drawn += lines([outline.corners[_LOOP]], _SOURCE_INKS[outline.source], 2.5 if outline in survey.examined else 1)
    for lattice in survey.lattices:
        drawn += lines([lattice.corners[_LOOP]], "sure", 4) + dots(lattice.corners, "sure", 7)
    sources = Counter(outline.source for outline in survey.outlines)
    key = {_SOURCE_INKS[source]: f"{source} ({count})" for source, count in sources.items()}
    key["sure"] = f"chosen ({len(survey.lattices)})"
    about = f"{counted(len(survey.outlines), 'candidate')}, {len(survey.examined)} examined (drawn thicker)."
    yield "outline", labelled(painted(ground, drawn, inks=INKS), "Outline", about, key)

    drawn = []
    for lattice in survey.lattices:
        drawn += lines([*lattice.points, *lattice.points.swapaxes(0, 1)], "sure", 1.5)
        drawn += dots(lattice.points[lattice.seen], "sure", 5.5) + dots(lattice.points[~lattice.seen], "faulty", 5.5)
    drawn += dots(survey.junctions, _JUNCTION_INK, 3)
    fits = "; ".join(f"{fit.size}x{fit.size}, evidence {fit.evidence:.2f}" for fit in survey.lattices)
    about = f"{counted(len(survey.junctions), 'junction')}. {f'Lattice: {fits}' if fits else 'No lattice fits them'}."
    key = {_JUNCTION_INK: "junction", "sure": "intersection seen", "faulty": "intersection inferred"}
    yield "lattice", labelled(painted(ground, drawn, inks=INKS), "Junctions and lattice", about, key)
