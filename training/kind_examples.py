"""Draw the tests' pictures of boards with marks, and a page of mixed puzzles.

python -m training.kind_examples MNIST_FOLDER
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from gridlens.generating import make_puzzle
from gridlens.model import Grid, Puzzle
from gridlens.results.plain import puzzle_json
from gridlens.vision.quads import UNIT_SQUARE, homography_onto
from training.examples import house_style
from training.synthetic import fonts
from training.synthetic.board import DrawnBoard
from training.synthetic.canvas import blank, overlap, shade, stamp
from training.synthetic.content import content_of
from training.synthetic.dice import Dice
from training.synthetic.marked_board import draw_marked
from training.synthetic.other_grids import draw_other_grid
from training.synthetic.solvable import NAMES, solvable_puzzle
from training.synthetic.style import Style

_FOLDER = Path(__file__).parent.parent / "tests/pictures/kinds"
_PLAYED = ("futoshiki", "kakuro", "suguru", "thermometer")
"""These show some of a player's entries."""
_SEEDS = {"arrow": 2, "greater-than": 2, "thermometer": 2}
"""The first drawing of each of these isn't read exactly."""
_COLUMN, _ROW = 560, 600
_MARGIN = 50


def _style(puzzle: Puzzle, side: int, *, on_screen: bool) -> Style:
    style = house_style(content_of(*make_puzzle("sudoku", 4, Dice("any"))), on_screen)
    cell = min(72, max(26, side // max(puzzle.board.rows, puzzle.board.columns)))
    return replace(style, cell=cell, cell_height=cell, thin=1, heavy=3, border=3, pencilled=0)


def _draw(name: str, puzzle: Puzzle, style: Style, entries: Grid, mnist: Path) -> DrawnBoard:
    tile = 0.62 if puzzle.kind == "futoshiki" else 1
    return draw_marked(Dice(f"drawing {name} {_SEEDS.get(name, 1)}"), puzzle, style, mnist, entries=entries, tile=tile)


def _truth(puzzle: Puzzle, solution: Grid, entries: Grid) -> dict[str, Any]:
    return {**puzzle_json(puzzle), "entries": entries, "solution": solution}


def _draw_alone(name: str, mnist: Path) -> list[dict[str, Any]]:
    dice = Dice(name)
    puzzle, solution = solvable_puzzle(dice, name)
    played = (not puzzle.givens[r][c] and name in _PLAYED and dice.chance(0.2) for r, c in puzzle.board.cells)
    entries = puzzle.board.grid_of(
        solution[r][c] * each for (r, c), each in zip(puzzle.board.cells, played, strict=True)
    )
    board = _draw(name, puzzle, _style(puzzle, 430, on_screen=True), entries, mnist)
    picture = Image.fromarray(np.pad(board.picture, ((20, 20), (20, 20), (0, 0)), "edge"))
    picture.quantize(32).save(_FOLDER / f"{name}.png", optimize=True)
    return [_truth(puzzle, solution, entries)]


def _draw_page(mnist: Path) -> list[dict[str, Any]]:
    """Five puzzles and a crossword, photographed."""
    puzzles = [make_puzzle("sudoku", 9, Dice("page"), givens=30)]
    puzzles += [
        solvable_puzzle(Dice("page"), name, shape)
        for name, shape in (("futoshiki", 0), ("kakuro", 2), ("suguru", 1), ("skyscrapers", 0))
    ]
    style = _style(puzzles[0][0], 470, on_screen=False)
    canvas = blank(3 * _COLUMN + 2 * _MARGIN, 2 * _ROW + 2 * _MARGIN, style.ground)
    boards = [
        _draw(puzzle.kind, puzzle, _style(puzzle, 470, on_screen=False), puzzle.board.empty_grid, mnist)
        for puzzle, _ in puzzles
    ]
    boards.append(draw_other_grid(Dice("crossword 1"), "crossword", style.ground, square=True))
    for at, (board, title) in enumerate(zip(boards, [*(p.kind.title() for p, _ in puzzles), "Crossword"], strict=True)):
        picture, x, y = board.picture, _MARGIN + (at % 3 + 0.5) * _COLUMN, _MARGIN + at // 3 * _ROW
        if (zoom := 520 / max(picture.shape)) < 1:
            picture = np.asarray(
                Image.fromarray(picture).resize((round(picture.shape[1] * zoom), round(len(picture) * zoom)))
            )
        target, source = overlap(canvas, picture, round(x - picture.shape[1] / 2), y + 70)
        target[:] = source
        stamp(canvas, fonts.typeset(style.given.face, title, 28), x, y + 35, style.given.colour)
    height, width = canvas.shape[:2]
    corners = UNIT_SQUARE * (width, height)
    tilt = homography_onto(corners + np.array([[30, 10], [-45, 25], [25, 10], [-15, 0]]), corners)
    photo = cv2.warpPerspective(canvas, tilt, (width, height), borderMode=cv2.BORDER_REPLICATE)
    photo = shade(cv2.GaussianBlur(photo, (0, 0), 0.8), np.array([[1, 0.96], [0.92, 0.84]]))
    Image.fromarray(photo).save(_FOLDER / "page.jpg", quality=70, optimize=True)
    return [_truth(puzzle, solution, puzzle.board.empty_grid) for puzzle, solution in puzzles]


def main(mnist: Path) -> None:
    _FOLDER.mkdir(exist_ok=True)
    truths = {f"{name}.png": _draw_alone(name, mnist) for name in NAMES} | {"page.jpg": _draw_page(mnist)}
    rows = (json.dumps({"file": file, "puzzles": puzzles}, separators=(",", ":")) for file, puzzles in truths.items())
    (_FOLDER / "labels.jsonl").write_text("".join(row + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
