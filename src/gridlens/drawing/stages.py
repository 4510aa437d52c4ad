"""A labelled picture of each step of the reading, from the data that the reader used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil

import numpy as np

from gridlens.drawing.board_stages import board_stages
from gridlens.drawing.primitives import Dot, Primitive, Stroke, ring
from gridlens.drawing.raster import blank, painted
from gridlens.drawing.stage_frame import INKS, dimmed, labelled, resized
from gridlens.phrases import counted
from gridlens.reading.values import PageReading
from gridlens.vision.search import Survey
from gridlens.vision.values import Floats, Pixels

_SIDE, _TILE, _TILES_ACROSS = 1100, 620, 4
_FIRST_ANGLE, _ANGLES, _VOTES_HEIGHT = -45, 360, 760
_LOOP = [0, 1, 2, 3, 0]
_SOURCE_INKS = {"contour": "#4cc9f0", "hough": "#ff6ec7", "frame": "#b9a2ff", "junctions": "doubtful", "user": "print"}
_JUNCTION_INK = "#2f7bff"


def draw_stages(picture: Pixels, page: PageReading) -> dict[str, Pixels]:
    stages, readings = dict(_search_stages(picture, page.survey)), {each.board: each for each in page.readings}
    # Grids have their puzzles' numbers, and those that gave no puzzle come after.
    for number, board in enumerate(dict.fromkeys([*readings, *page.boards]), 1):
        suffix, name = (f"-{number}", f", grid {number}") if len(page.boards) > 1 else ("", "")
        stages |= {stage + suffix: image for stage, image in board_stages(picture, board, readings.get(board), name)}
    return stages


def overview(stages: dict[str, Pixels]) -> Pixels:
    """All the stages on one sheet."""
    across = min(_TILES_ACROSS, len(stages))
    sheet = blank(across * _TILE, ceil(len(stages) / across) * _TILE, INKS["paper"])
    for at, image in enumerate(stages.values()):
        (row, column), scale = divmod(at, across), (_TILE - 12) / max(image.shape[:2])
        tile = resized(image, (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))))
        sheet[row * _TILE :, column * _TILE :][: len(tile), : tile.shape[1]] = tile
    return sheet


def _accumulator(picture: Pixels, survey: Survey) -> Pixels:
    """The search keeps no accumulator, and counts only near two angles. So the votes are counted again, for all."""
    height, width = survey.lines.edges.shape
    rows, columns = np.nonzero(survey.lines.edges)
    points, reach = columns - width / 2 + (rows - height / 2) * 1j, np.hypot(width, height) / 2
    bins = 2 * round(reach / 1.5) + 1
    normals = np.exp(-1j * np.radians(_FIRST_ANGLE + np.arange(_ANGLES) * 180 / _ANGLES))
    votes = np.column_stack([np.histogram((points * normal).real, bins, (-reach, reach))[0] for normal in normals])
    image = resized((255 * (votes / max(1, votes.max())) ** 0.7).astype(np.uint8), (_SIDE, _VOTES_HEIGHT))
    peaks: list[Primitive] = []
    for start, end in (survey.lines.segments(merged=True) @ (1, 1j)) * (width / picture.shape[1]) - complex(
        width, height
    ) / 2:
        turn = (np.angle(end - start, deg=True) + 90 - _FIRST_ANGLE) % 180
        offset = (start * np.exp(-1j * np.radians(turn + _FIRST_ANGLE))).real
        place = complex(turn / 180 * _SIDE, (offset / reach + 1) / 2 * _VOTES_HEIGHT)
        peaks.append(ring(place, 9, 1.5, "doubtful"))
    about = f"Votes for each line: its angle from {_FIRST_ANGLE}° across, and its distance from the centre down."
    return labelled(painted(image, peaks, inks=INKS), "Hough accumulator", about, {"doubtful": "a line that was kept"})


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
        ("edges", survey.lines.edges, "These pixels vote for straight lines."),
        ("threshold", survey.threshold, "The ink on which contours are traced."),
    ):
        image = resized((mask > 0) * np.uint8(255), size)
        yield stage, labelled(image, stage.capitalize(), about)

    yield "hough-votes", _accumulator(picture, survey)
    for state, found, ink, width, about in (
        ("raw", survey.lines.segments(merged=False), "faulty", 1, "that the edges voted for"),
        ("merged", survey.lines.segments(merged=True), "doubtful", 2, "left after near lines were merged"),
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
    for lattice in survey.lattices + survey.oblongs:
        drawn += lines([*lattice.points, *lattice.points.swapaxes(0, 1)], "sure", 1.5)
        drawn += dots(lattice.points[lattice.seen], "sure", 5.5) + dots(lattice.points[~lattice.seen], "faulty", 5.5)
    drawn += dots(survey.junctions, _JUNCTION_INK, 3)
    fits = "; ".join(
        "{}x{}, evidence {:.2f}".format(*fit.shape, fit.evidence) for fit in survey.lattices + survey.oblongs
    )
    about = f"{counted(len(survey.junctions), 'junction')}. {f'Lattice: {fits}' if fits else 'No lattice fits them'}."
    key = {_JUNCTION_INK: "junction", "sure": "intersection seen", "faulty": "intersection inferred"}
    yield "lattice", labelled(painted(ground, drawn, inks=INKS), "Junctions and lattice", about, key)
