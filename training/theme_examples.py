"""Draw the tests' app themes: `python -m training.theme_examples MNIST_FOLDER`."""

import itertools
import json
import random
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from gridlens.generating import make_puzzle
from training.examples import house_style
from training.synthetic.board import DrawnBoard, draw_board
from training.synthetic.content import Content, content_of
from training.synthetic.dice import Dice
from training.synthetic.style import Style

_FOLDER = Path(__file__).parent.parent / "tests/pictures/themes"


def _themes(content: Content) -> dict[str, Style]:
    """Each sets its entries apart in one way only."""
    plain = replace(house_style(content, on_screen=True), cell=48, cell_height=48, thin=1, heavy=3, border=3)
    clue, night = plain.given, (30, 34, 44)
    small, light = replace(clue, height=0.22, bolder=3), replace(clue, colour=(235, 235, 240))
    return {
        "weight": replace(plain, given=replace(clue, bolder=4), entry=replace(clue, bolder=0)),
        "shade": replace(plain, entry=replace(clue, colour=(125, 125, 128))),
        "ground": replace(plain, entry=clue, given_ground=(215, 215, 215)),
        "dark": replace(
            plain,
            ground=night,
            surround=night,
            heavy_colour=light.colour,
            given=light,
            entry=replace(light, colour=(120, 175, 255)),
        ),
        "small": replace(
            plain, cell=66, cell_height=66, given=small, entry=replace(small, colour=plain.entry.colour), pencilled=1
        ),
    }


def _in_progress(name: str, content: Content, style: Style, mnist: Path) -> DrawnBoard:
    """The first drawing of a game that is under way, and typed throughout."""
    seeds = (Dice(f"{name} {number}") for number in itertools.count())
    boards = (draw_board(dice, content, style, mnist, variant_share=0) for dice in seeds)
    return next(
        board for board in boards if 8 < board.labels["entry"].sum() < 30 and not board.labels["handwritten"].any()
    )


def main(mnist: Path) -> None:
    puzzle, solution = make_puzzle("sudoku", 9, random.Random("themes"), givens=32)
    content, entries = content_of(puzzle, solution), {}
    _FOLDER.mkdir(exist_ok=True)
    for name, style in _themes(content).items():
        board = _in_progress(name, content, style, mnist)
        picture = ImageOps.expand(Image.fromarray(board.picture), 20, tuple(map(round, style.surround)))
        picture.quantize(64).save(_FOLDER / f"{name}.png", optimize=True)
        entries[name] = (board.labels["symbol"] * board.labels["entry"]).tolist()
    (_FOLDER / "labels.json").write_text(json.dumps({"givens": puzzle.givens, "entries": entries}) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
