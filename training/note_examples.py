"""Draw the tests' pictures of pencil marks: `python -m training.note_examples MNIST_FOLDER`."""

import json
import random
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from gridlens.generating import make_puzzle
from gridlens.model import Kind
from gridlens.results.plain import puzzle_json
from training.examples import house_style
from training.synthetic.board import draw_board
from training.synthetic.content import content_of
from training.synthetic.dice import Dice

_FOLDER = Path(__file__).parent.parent / "tests/pictures/marks"
# File: kind, size, givens and the first seed to try. A PNG is a screenshot.
_PICTURES: dict[str, tuple[Kind, int, int | None, int]] = {
    "killer.png": ("killer", 6, None, 20),
    "kenken.png": ("kenken", 5, None, 0),
    "pencilled.jpg": ("sudoku", 9, 34, 0),
}
_FEWEST_PENCILLED = 15


def main(mnist: Path) -> None:
    _FOLDER.mkdir(exist_ok=True)
    rows = []
    for name, (kind, size, givens, first) in _PICTURES.items():
        puzzle, solution = make_puzzle(kind, size, random.Random(name), givens=givens)
        content = content_of(puzzle, solution)
        style = replace(house_style(content, name.endswith(".png")), pencilled=1)
        boards = (draw_board(Dice(f"{name} {seed}"), content, style, mnist, variant_share=0) for seed in count(first))
        plain = (each for each in boards if np.allclose(np.median(each.picture, axis=(0, 1)), style.ground, atol=12))
        board = next(each for each in plain if np.count_nonzero(each.labels["notes"]) >= _FEWEST_PENCILLED)
        picture = np.pad(board.picture, ((20, 20), (20, 20), (0, 0)), "edge")
        Image.fromarray(picture).save(_FOLDER / name, quality=82, optimize=True)
        marks = board.labels["notes"] * (board.labels["symbol"] == 0)
        truth = {"marks": marks.tolist(), "solution": content.solution.tolist()}
        rows.append({"file": name, "puzzles": [puzzle_json(puzzle) | truth]})
    (_FOLDER / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
