"""A labelled picture of each step of the reading, from the data that the reader used."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image

from gridlens.drawing.figure import Dot, Label, Primitive, Stroke
from gridlens.drawing.png import smoothly
from gridlens.drawing.stage_frame import AMBER, BLUE, CLEAR, FAINT, GREEN, RED, TEXT, Crop, contact_sheet, labelled
from gridlens.drawing.structure_stages import draw_structure
from gridlens.phrases import counted
from gridlens.reading.values import PageReading, Reading
from gridlens.vision.values import SYMBOLS, CellReadings, Floats, Pixels, Survey

_SIDE = 1100
_LOOP = [0, 1, 2, 3, 0]
_SOURCE_COLOURS = {"contour": "#4cc9f0", "hough": "#ff6ec7", "frame": "#b9a2ff", "junctions": AMBER, "user": TEXT}


def draw_stages(picture: Pixels, page: PageReading) -> dict[str, Image.Image]:
    survey = page.survey
    size = _shown_size(picture)
    dimmed = Image.fromarray(picture).resize(size, Image.Resampling.BICUBIC).point(lambda value: int(value * 0.55))
    canvas = _Canvas(dimmed, size[0] / picture.shape[1])
    stages = {
        "edges": labelled(_mask(survey.edges, size), "Edges", "These pixels vote for straight lines."),
        "threshold": labelled(_mask(survey.threshold, size), "Threshold", "The ink on which contours are traced."),
        "hough-raw": _lines(canvas, survey.raw_lines, "raw", RED, 1),
        "hough-merged": _lines(canvas, survey.merged_lines, "merged", AMBER, 2),
        "outline": _outlines(canvas, survey),
        "lattice": _lattices(canvas, survey),
    }
    readings = {id(reading.board): reading for reading in page.readings}
    for number, board in enumerate(page.boards, 1):
        suffix, name = (f"-{number}", f", grid {number}") if len(page.boards) > 1 else ("", "")
        flat = Image.fromarray(board.flat).resize((900, 900), Image.Resampling.BICUBIC)
        stages[f"board{suffix}"] = labelled(flat, f"Flattened board{name}", "Upright, without perspective or curve.")
        reading = readings.get(id(board))
        stages[f"cells{suffix}"] = _cells(board, reading, name)
        if reading and reading.structure:
            divisions = draw_structure(picture, reading, reading.structure, name)
            stages |= {stage + suffix: image for stage, image in divisions.items()}
    return stages


class _Canvas(NamedTuple):
    """Lines and dots over the picture, placed in pixels of the picture that was searched."""

    backdrop: Image.Image
    scale: float

    def line(self, points: Floats, colour: str, width: float) -> Stroke:
        return Stroke(self._place(points), width, colour, "round")

    def dots(self, points: Floats, colour: str, radius: float) -> list[Dot]:
        return [Dot(point, radius, colour) for point in self._place(points)]

    def _place(self, points: Floats) -> tuple[complex, ...]:
        return tuple(((np.reshape(points, (-1, 2)) + 0.5) @ (1, 1j) * self.scale).tolist())


def _shown_size(picture: Pixels) -> tuple[int, int]:
    height, width = picture.shape[:2]
    scale = _SIDE / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _mask(mask: Pixels, size: tuple[int, int]) -> Image.Image:
    return Image.fromarray(np.where(mask > 0, 255, 0).astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)


def _lines(canvas: _Canvas, lines: Floats, state: str, colour: str, width: float) -> Image.Image:
    image = smoothly(canvas.backdrop, [canvas.line(line, colour, width) for line in lines], 1)
    about = "that the edges voted for" if state == "raw" else "left after near lines were merged"
    return labelled(image, f"Hough lines, {state}", f"{counted(len(lines), 'line')} {about}.")


def _outlines(canvas: _Canvas, survey: Survey) -> Image.Image:
    drawn: list[Primitive] = []
    for outlines, width in ((survey.outlines, 1), (survey.examined, 2.5)):
        drawn += (canvas.line(each.corners[_LOOP], _SOURCE_COLOURS[each.source], width) for each in outlines)
    for lattice in survey.lattices:
        drawn += [canvas.line(lattice.corners[_LOOP], GREEN, 4), *canvas.dots(lattice.corners, GREEN, 7)]
    sources = Counter(outline.source for outline in survey.outlines)
    key = [(_SOURCE_COLOURS[source], f"{source} ({count})") for source, count in sources.items()]
    about = f"{counted(len(survey.outlines), 'candidate')}, {len(survey.examined)} examined (drawn thicker)."
    return labelled(
        smoothly(canvas.backdrop, drawn, 1), "Outline", about, [*key, (GREEN, f"chosen ({len(survey.lattices)})")]
    )


def _lattices(canvas: _Canvas, survey: Survey) -> Image.Image:
    drawn: list[Primitive] = []
    for lattice in survey.lattices:
        drawn += (canvas.line(line, GREEN, 1.5) for line in (*lattice.points, *lattice.points.swapaxes(0, 1)))
        drawn += canvas.dots(lattice.points[lattice.seen], GREEN, 5.5)
        drawn += canvas.dots(lattice.points[~lattice.seen], RED, 5.5)
    drawn += canvas.dots(survey.junctions, "#2f7bff", 3)
    fits = "; ".join(f"{fit.size}x{fit.size}, evidence {fit.evidence:.2f}" for fit in survey.lattices)
    about = f"{counted(len(survey.junctions), 'junction')}. {f'Lattice: {fits}' if fits else 'No lattice fits them'}."
    key = [("#2f7bff", "junction"), (GREEN, "intersection seen"), (RED, "intersection inferred")]
    return labelled(smoothly(canvas.backdrop, drawn, 1), "Junctions and lattice", about, key)


def _cells(board: CellReadings, reading: Reading | None, name: str) -> Image.Image:
    size, crops = board.lattice.size, []
    doubts = [d for d in reading.doubts if d.about == "digit"] if reading else []
    repaired = {cell for doubt in doubts if doubt.is_repair for cell in doubt.cells}
    for row, column in np.ndindex(size, size):
        best = int(board.symbols[row, column].argmax())
        symbol, chance = SYMBOLS[best], float(board.symbols[row, column, best])
        colour = FAINT if not symbol else BLUE if board.entry[row, column] > 0.5 else GREEN
        caption = Label(symbol or "blank", 24 + 22j, 22 if symbol else 14, colour, bold=bool(symbol))
        crops.append(Crop(board.crops[row, column], chance, (row, column) in repaired, [caption]))
    sheet = contact_sheet(crops, size, width=88, caption=26, gap=8)
    key = [(GREEN, "printed"), (BLUE, "player's entry"), (AMBER, f"under {CLEAR:.0%}"), (RED, "repaired")]
    about = "What the network was shown, and its likeliest symbol for each."
    return labelled(sheet, f"Cells{name}", about if reading else f"{about} This grid gave no puzzle.", key)
