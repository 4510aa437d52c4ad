"""Set a board among what surrounds puzzles: text, pictures, keypads, frames and other grids."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts
from training.synthetic.board import DrawnBoard, draw_board
from training.synthetic.canvas import blank, clouds, fill, overlap, rule, stamp, stroke
from training.synthetic.colours import BLACK, legible, mix, pick
from training.synthetic.content import MOSTLY_CAGES, Mix, pick_content
from training.synthetic.dice import Dice
from training.synthetic.game import with_clue_pattern
from training.synthetic.marked_board import draw_marked, pick_marked_style
from training.synthetic.marked_puzzles import pick_marked_puzzle
from training.synthetic.other_grids import draw_other_grid, pick_other_grid
from training.synthetic.ruling import PADDING
from training.synthetic.style import Style, pick_style

_WORDS = ("Sudoku", "No. 4182", "Easy", "Difficulty", "12:07", "Solution", "New game", "HARD", "Fill in the grid")


@dataclass(frozen=True)
class Page:
    picture: Pixels
    lattices: tuple[Floats, ...]
    """The true lattice of every grid; the first is the board that `labels` describes."""
    labels: Floats
    on_screen: bool
    smallest_print: float
    marks: Floats | None = None
    reach: float = 0

    @property
    def cell_pixels(self) -> float:
        return float(np.linalg.norm(np.diff(self.lattices[0], axis=0), axis=-1).mean())


def compose_page(dice: Dice, kinds: Mix, mnist: Path) -> Page:
    on_screen = dice.chance(0.48)
    content = with_clue_pattern(dice, pick_content(dice, kinds), on_screen=on_screen)
    style = pick_style(dice, content, on_screen=on_screen)
    for_walls = kinds is MOSTLY_CAGES
    if content.cages and style.on_screen and dice.chance(0.15):
        style = replace(style, border=0)
    if for_walls and dice.chance(0.1):
        puzzle = pick_marked_puzzle(dice, dice.choice(("kakuro", "futoshiki", "skyscrapers", "suguru")))
        board = draw_marked(dice, puzzle, style := pick_marked_style(dice, puzzle, on_screen=on_screen), mnist)
    elif dice.chance(0.16 if for_walls else 0.03):
        board = draw_other_grid(dice, pick_other_grid(dice), style.ground, square=not for_walls)
    else:
        board = draw_board(dice, content, style, mnist, variant_share=0.4 if for_walls else 0.05)
    return _among_clutter(dice, board, style, 0.14 if for_walls else 0.33, lambda: board)


def compose_marked_page(dice: Dice, mnist: Path) -> Page:
    """A board with marks, on a puzzle page with other kinds beside it."""
    puzzle = pick_marked_puzzle(dice)
    style = pick_marked_style(dice, puzzle, on_screen=dice.chance(0.5))

    def neighbour() -> DrawnBoard:
        other = pick_marked_puzzle(dice, dice.choice(("sudoku", "futoshiki", "suguru")))
        cell = round(style.cell * dice.choice((1, dice.uniform(0.4, 1.2))))
        return draw_marked(dice, other, replace(style, cell=cell, cell_height=cell), mnist)

    page = _among_clutter(dice, draw_marked(dice, puzzle, style, mnist), style, 0.26, neighbour)
    return replace(page, on_screen=page.on_screen or dice.chance(0.3))  # print is also met as a PDF or a scan


def _among_clutter(
    dice: Dice, board: DrawnBoard, style: Style, room: float, neighbour: Callable[[], DrawnBoard]
) -> Page:
    """`room` is the margin, as a share of the board's width."""
    height, width = board.picture.shape[:2]
    margin = round(room * width)
    canvas = blank(width + 2 * margin, height + 2 * margin, style.surround)
    lattices = [board.points + margin]
    for step_x, step_y in ((0, -1), (0, 1), (-1, 0), (1, 0)):
        gap = round(style.cell * dice.scale(0.05, 1.6 if board.marks is None else 0.8))
        filler = dice.choices(("none", "text", "title", "scene", "keys", "grid"), (18, 26, 18, 14, 12, 12))[0]
        if filler == "grid":
            # A publisher's neighbouring puzzle looks the same and lines up, which makes it hard to tell apart.
            other = neighbour() if dice.chance(0.8) else draw_other_grid(dice, "crossword", style.ground, square=False)
            patch, gap = other.picture, gap - dice.choice((0, PADDING))
        else:
            patch = _filler(dice, filler, margin if step_x else width, height if step_x else margin, style, step_y)
        left = margin + {-1: -patch.shape[1] - gap, 0: 0, 1: width + gap}[step_x]
        top = margin + {-1: -patch.shape[0] - gap, 0: 0, 1: height + gap}[step_y]
        target, source = overlap(canvas, patch, left, top)
        target[:] = source
        if filler == "grid":
            lattices.append(other.points + np.array([left, top]))
    canvas[margin : margin + height, margin : margin + width] = board.picture
    if dice.chance(0.25 if board.marks is None else 0.4):
        away = style.cell * dice.scale(0.02, 1.2)
        x0, y0, x1, y1 = margin - away, margin - away, margin + width + away, margin + height + away
        for ends in dice.sample([(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)], 3):
            rule(canvas, *ends, style.heavy_colour, dice.randint(1, 3))
    return Page(canvas, tuple(lattices), board.labels, style.on_screen, board.smallest_print, board.marks, board.reach)


def scene(dice: Dice, width: int, height: int) -> Pixels:
    """Blobs, bars and stripes with plenty of corners but no grid: a desk, an advertisement, a photograph."""
    blobs = cv2.merge([clouds(dice, 48, 48, dice.randint(2, 24)) for _ in range(3)]) * dice.uniform(4, 50)
    canvas: Pixels = cv2.resize(cv2.convertScaleAbs(blobs + pick(dice, (0, 0.7), (0.1, 1))), (width, height))
    for _ in range(dice.randint(0, 10)):
        x, y, colour = dice.uniform(0, width), dice.uniform(0, height), pick(dice, (0, 1), (0, 1))
        if dice.chance(0.5):
            fill(canvas, x, y, x + dice.scale(8, 200), y + dice.scale(8, 200), colour)
        else:
            stroke(canvas, dice.noise(3, 2) * 60 + (x, y), colour, dice.randint(1, 6))
    if dice.chance(0.25):
        (canvas if dice.chance(0.5) else canvas.swapaxes(0, 1))[:: dice.randint(5, 40)] //= 2
    return canvas


def _filler(dice: Dice, kind: str, width: int, height: int, style: Style, step_y: int) -> Pixels:
    if kind == "scene":
        return scene(dice, width, height)
    ground = style.surround if dice.chance(0.8) else pick(dice, (0, 0.9), (0.2, 1))
    canvas, ink = blank(width, height, ground), legible(style.given.colour, ground)
    if kind == "text":
        scale = dice.scale(0.35, 0.9)
        for baseline in range(int(26 * scale), height, int(28 * scale)):
            words = "".join(dice.choices("etaoin shrdlu mcwfHTE 17", k=int(width / scale / 14)))
            cv2.putText(canvas, words, (0, baseline), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, 1, cv2.LINE_AA)
    elif kind == "title":
        mask = fonts.typeset(style.given.face, dice.choice(_WORDS), style.cell * dice.uniform(0.3, 1.2))
        y = height - len(mask) / 2 if step_y < 0 else len(mask) / 2
        stamp(canvas, mask, dice.uniform(0.2, 0.8) * width, y, ink)
    elif kind == "keys":
        pitch, gap = style.cell * dice.choice((1, dice.uniform(0.8, 2))), dice.randint(1, 8)
        key = mix(ground, BLACK if dice.chance(0.6) else pick(dice, (0, 1), (0.5, 1)), dice.choice((0, 0.15, 0.6)))
        for number in range(9):
            across, along = 0 if step_y >= 0 else height - pitch, PADDING + number * pitch
            x, y = (along, across) if step_y else (across, along)
            fill(canvas, x, y, x + pitch - gap, y + pitch - gap, key, dice.choice((0, 4)))
            digit = fonts.typeset(style.given.face, str(number + 1), 0.5 * pitch)
            stamp(canvas, digit, x + (pitch - gap) / 2, y + (pitch - gap) / 2, legible(ink, key))
    return canvas
