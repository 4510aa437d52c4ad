"""Hand-built pictures and readings, for testing what surrounds the reader."""

import io
import re
from base64 import b64decode
from dataclasses import replace

import numpy as np
from PIL import Image

import gridlens
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.raster import blank, painted
from gridlens.reading.values import PageReading, Reading
from gridlens.results import Digit
from gridlens.vision.hough import Lines
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import Survey
from gridlens.vision.values import SYMBOLS, CellReadings, Lattice, Outline

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
CLASHING_LINE = "55" + LINE[2:]
OPEN_LINE = "." * 81


def answer_for(source=LINE, **changes):
    return replace(gridlens.solve(source).puzzles[0], **changes)


def with_entries(answer, entries):
    board = answer.puzzle.board
    return replace(answer, entries=board.grid_of(entries.get(cell, 0) for cell in board.cells))


def boards_in(html):
    """The SVG of each board in a notebook's display."""
    return [b64decode(data).decode() for data in re.findall(r'svg\+xml;base64,(.*?)"', html)]


def lattice_points(left=50, top=60, cell=40, size=9, sag=0, columns=None):
    x, y = np.meshgrid(np.arange((columns or size) + 1.0), np.arange(size + 1.0))
    return np.dstack([left + x * cell, top + y * cell + sag * np.sin(x / size * np.pi)])


def printed(puzzle, cell=60):
    """Its clean board, with room for two cells all round, and the lattice there."""
    figure, board = puzzle_figure(puzzle), puzzle.board
    paper = blank((board.columns + 4) * cell, (board.rows + 4) * cell, "#ffffff")
    pixels = painted(paper, figure.primitives, cell, (2 + 2j - figure.origin) * cell)
    return pixels, lattice_points(2 * cell - 0.5, 2 * cell - 0.5, cell, board.rows, columns=board.columns)


def empty_page():
    pixels = np.zeros((30, 40, 3), np.uint8)
    survey = Survey(pixels[..., 0], Lines(Pyramid(pixels)), (), (), np.zeros((0, 2)), ())
    return PageReading(survey, (), (), gridlens.GridlensError("no_puzzle", "No grid was found."))


def page_with(answer, points):
    lattice = Lattice(points, np.ones(points.shape[:2], bool), 0.9)
    size, nothing = answer.puzzle.size, np.zeros(lattice.shape)
    board = CellReadings(
        lattice=lattice,
        flat=np.full((*np.multiply(lattice.shape, 10), 3), 200, np.uint8),
        crops=np.full((*lattice.shape, 8, 8, 3), 200, np.uint8),
        symbols=np.eye(len(SYMBOLS))[np.array(answer.puzzle.givens)],
        entry=nothing,
        walls=np.zeros((2, size - 1, size)),
        caged=nothing,
        marked=nothing,
        ground=np.full((*lattice.shape, 3), 200.0),
        covered=nothing,
        has_notes=nothing,
    )
    outlines = (Outline(lattice.corners, "contour"),)
    survey = replace(
        empty_page().survey,
        outlines=outlines,
        examined=outlines,
        junctions=points.reshape(-1, 2),
        lattices=(lattice,),
    )
    reading = Reading(board, answer.puzzle, answer.entries, answer.alphabet, answer.status, answer.solution, ())
    return PageReading(survey, (board,), (reading,), None)


def encode(image, kind, **options):
    encoded = io.BytesIO()
    image.save(encoded, kind, **options)
    return encoded.getvalue()


def marked_picture(size=(120, 80)):
    """White, with a black top left quarter, so that any turn or flip shows."""
    image = Image.new("RGB", size, "white")
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    return image


def pdf_of(pages):
    image = marked_picture()
    return encode(image, "PDF", save_all=True, append_images=[image] * (pages - 1))


def use_reader(monkeypatch, page):
    """Make the reader answer with `page`. The list returned collects the pixels and options of each call."""
    calls = []

    def read_page(pixels, settings, may_be_key):
        calls.append((pixels, vars(settings) | {"may_be_key": may_be_key}))
        return page

    monkeypatch.setattr("gridlens.reading.scene.read_page", read_page)
    return calls


KENKEN = "3; 5 + A1 A2; 3 / B1 C1; 6 * B2 A3 B3; 1 = C2; 2 = C3"


def digit_doubt(cell, seen, used, confidence):
    """A negative value stands for a player's entry."""
    digits = (Digit(abs(value), is_entry=value < 0) for value in (seen, used))
    return gridlens.Doubt.of_digit("digit", cell, *digits, confidence, "123456789")


CLUE_DOUBT = gridlens.Doubt(((0, 1), (0, 2)), "3+", "3/", 0.2, "clue")
WALL_DOUBT = gridlens.Doubt(((1, 1), (2, 1)), "open", "open", 0.6, "wall")
