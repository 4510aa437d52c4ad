"""Draw the bundled examples and the tests' pictures: `python -m training.examples MNIST_FOLDER`."""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from gridlens.generating import make_puzzle
from gridlens.model import Kind, Puzzle
from gridlens.results.plain import puzzle_json
from training.synthetic import fonts
from training.synthetic.board import draw_board
from training.synthetic.camera import capture
from training.synthetic.canvas import blank, stamp
from training.synthetic.colours import WHITE, mix
from training.synthetic.content import Content, content_of
from training.synthetic.dice import Dice
from training.synthetic.lettering import Type
from training.synthetic.page import Page
from training.synthetic.style import Style

_ROOT = Path(__file__).parent.parent
_INK, _NEWSPRINT, _BLUE = (28, 28, 34), (244, 240, 230), (30, 90, 220)
_TITLES = {"sudoku": "Sudoku", "kenken": "KenKen", "killer": "Killer Sudoku", "jigsaw": "Jigsaw Sudoku"}

# File: kind, size, givens, and the seeds of the drawing and of the camera. A PNG is a screenshot.
_PICTURES: dict[str, tuple[Kind, int, int | None, int, int]] = {
    "src/gridlens/examples/sudoku.jpg": ("sudoku", 9, 30, 1, 9),
    "src/gridlens/examples/kenken.jpg": ("kenken", 6, None, 7, 63),
    "src/gridlens/examples/killer.png": ("killer", 9, None, 1, 0),
    "src/gridlens/examples/jigsaw.jpg": ("jigsaw", 9, 28, 7, 228),
    "tests/pictures/app-entries.png": ("sudoku", 9, 32, 5, 0),
    "tests/pictures/handwritten.jpg": ("sudoku", 9, 34, 5, 228),
    "tests/pictures/six.png": ("sudoku", 6, 14, 7, 0),
    "tests/pictures/sixteen.png": ("sudoku", 16, 130, 7, 0),
}


def draw_example(name: str, mnist: Path) -> tuple[Page, Content, Puzzle]:
    kind, size, givens, drawing_seed, camera_seed = _PICTURES[name]
    puzzle, solution = make_puzzle(kind, size, random.Random(name), givens=givens)
    content, on_screen = content_of(puzzle, solution), name.endswith(".png")
    style = house_style(content, on_screen)
    board = draw_board(Dice(f"drawing {drawing_seed}"), content, style, mnist, variant_share=0)
    side = len(board.picture)
    margin = side // (12 if on_screen else 3)
    canvas = blank(side + 2 * margin, side + 2 * margin, style.surround)
    canvas[margin:-margin, margin:-margin] = board.picture
    if not on_screen:
        caption = f"Every row and every column holds each of the digits 1 to {size} once."
        for text, height, y in (
            (_TITLES[kind], side / 22, margin - side / 25),
            (caption, side / 48, margin + 1.02 * side),
        ):
            mask = fonts.typeset(style.given.face, text, height)
            stamp(canvas, mask, margin + 8 + mask.shape[1] / 2, y, _INK)
    page = Page(canvas, (board.points + margin,), board.labels, on_screen, board.smallest_print)
    return page if on_screen else capture(Dice(f"camera {camera_seed}"), page), content, puzzle


def house_style(content: Content, on_screen: bool) -> Style:
    face = next(path for path in fonts.family("liberation2").upright if path.name == "LiberationSans-Regular.ttf")
    ground, cell, given = WHITE if on_screen else _NEWSPRINT, 720 // max(content.size, 7), Type(face, 0.5, 1, 1, _INK)
    return Style(
        on_screen=on_screen,
        walls="dashes" if content.kind == "killer" else "heavy",
        cell=cell,
        cell_height=cell,
        ground=ground,
        surround=ground,
        thin=2,
        thin_colour=mix(ground, _INK, 0.45),
        heavy=5,
        heavy_colour=_INK,
        border=6,
        given=given,
        entry=replace(given, colour=_BLUE),
    )


def main(mnist: Path) -> None:
    rows = []
    for name in _PICTURES:
        page, content, puzzle = draw_example(name, mnist)
        Image.fromarray(page.picture).save(_ROOT / name, quality=82, optimize=True)
        truth = {
            "entries": (page.labels["symbol"] * page.labels["entry"]).tolist(),
            "solution": content.solution.tolist(),
            "solutions": 1,
            "corners": np.round(page.lattices[0][[0, 0, -1, -1], [0, -1, -1, 0]], 1).tolist(),
        }
        rows.append(
            {"file": f"../../{name}", "group": "examples", "tags": [], "puzzles": [puzzle_json(puzzle) | truth]}
        )
    (_ROOT / "tests/pictures/labels.jsonl").write_text(
        "".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
