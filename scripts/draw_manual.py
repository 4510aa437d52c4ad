"""Redraw the manual's pictures from the bundled examples: `python scripts/draw_manual.py`.

The screenshots of the web app and the plot of `benchmarks/methods.py` are not among them.
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image

import gridlens
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.primitives import Label
from gridlens.drawing.raster import blank, painted, pixel_at
from gridlens.model import Kind
from gridlens.results import Level

_EXAMPLES = Path(gridlens.__file__).parent / "examples"
_IMAGES = Path(__file__).parents[1] / "docs" / "images"
_PAGE = Path(__file__).parents[1] / "tests/pictures/kinds/page.jpg"
_HEIGHT, _GAP = 400, 12
_PANEL, _NAME = 280, 24
_KINDS: dict[Kind, int] = {"futoshiki": 5, "skyscrapers": 5, "kakuro": 6, "suguru": 6, "samurai": 21}
_VARIANT_GIVENS = "000000 000004 000402 000000 050000 000000"
_CLASS_SET = "generate --kind kenken --size 4 --difficulty easy --count 6 --seed 1"


def side_by_side(pictures: Sequence[Image.Image], height: int = _HEIGHT) -> Image.Image:
    scaled = [each.resize((each.width * height // each.height, height), Image.Resampling.LANCZOS) for each in pictures]
    strip = Image.new("RGB", (sum(each.width + _GAP for each in scaled) + _GAP, height + 2 * _GAP), "#d8d8d8")
    left = _GAP
    for each in scaled:
        strip.paste(each, (left, _GAP))
        left += each.width + _GAP
    return strip


def class_pages() -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        booklet = Path(folder, "class.pdf")
        subprocess.run(
            [sys.executable, "-m", "gridlens", *_CLASS_SET.split(), "--title", "Class 3B", "-o", booklet], check=True
        )
        return [page.render(scale=2).to_pil() for page in pypdfium2.PdfDocument(booklet.read_bytes())]


def hint_on(photo: Path, level: Level) -> Image.Image:
    """Without the step's own board, which is drawn below the photo."""
    picture, (width, height) = gridlens.hint(photo, level=level).answer_picture(), Image.open(photo).size
    left = (picture.width - width) // 2
    return picture.crop((left, 0, left + width, height))


def kinds() -> Image.Image:
    """Each board under its name, three to a row."""
    rules = [
        gridlens.make_rule("thermometer", cells=[(2, 0), (1, 0), (0, 1), (0, 2)]),
        gridlens.make_rule("arrow", cells=[(1, 3), (1, 4), (2, 5)]),
        gridlens.make_rule("renban", cells=[(4, 1), (3, 2), (3, 3)]),
        gridlens.make_rule("cage", cells=[(4, 5), (5, 4), (5, 5)], total=10),
        gridlens.make_rule("ratio", cells=[(5, 1), (5, 2)]),
    ]
    puzzles = [gridlens.generate(kind, size=size, difficulty="easy", seed=1).puzzle for kind, size in _KINDS.items()]
    givens = tuple(tuple(map(int, row)) for row in _VARIANT_GIVENS.split())
    puzzles.append(gridlens.Puzzle(kind="sudoku", size=6, givens=givens, rules=tuple(rules)))
    sheet = Image.new("RGB", (3 * _PANEL, 2 * (_PANEL + _NAME)), "white")
    for at, puzzle in enumerate(puzzles):
        (primitives, extent, _), corner = puzzle_figure(puzzle), complex(at % 3 * _PANEL, at // 3 * (_PANEL + _NAME))
        cell = (_PANEL - 2 * _GAP) / extent.real
        name = "Variant Sudoku" if puzzle.kind == "sudoku" else puzzle.kind.capitalize()
        panel = painted(blank(_PANEL, _PANEL + _NAME), [Label(name, complex(_PANEL / 2, _NAME), 17, "print", True)])
        panel = painted(panel, primitives, cell, complex(_GAP, _GAP + _NAME))[: -_GAP // 2]  # less the legend
        sheet.paste(Image.fromarray(panel), pixel_at(corner))
    return sheet


def main() -> None:
    sudoku, kenken = _EXAMPLES / "sudoku.jpg", _EXAMPLES / "kenken.jpg"
    stages = gridlens.solve(kenken).stage_pictures()
    photos: dict[str, list[Image.Image]] = {
        "hint.jpg": [hint_on(sudoku, level) for level in (1, 3)],
        "convert.jpg": [Image.open(kenken), Image.open(BytesIO(gridlens.convert(kenken, "png")))],
        "stages.jpg": [stages[name] for name in ("lattice", "walls", "cages")],
    }
    for name, pictures in photos.items():
        side_by_side(pictures).save(_IMAGES / name, quality=75, optimize=True)
    page = [gridlens.solve(_PAGE).answer_picture(), Image.open(Path(__file__).with_name("phone.png"))]
    side_by_side(page, 2 * _HEIGHT).save(_IMAGES / "page.jpg", quality=70, optimize=True)
    side_by_side(class_pages()).quantize(16).save(_IMAGES / "class.png", optimize=True)
    kinds().quantize(128).save(_IMAGES / "kinds.png", optimize=True)


if __name__ == "__main__":
    main()
