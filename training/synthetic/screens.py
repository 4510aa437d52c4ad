"""Boards with nothing around them, which are quick to draw, and what becomes of a picture that is passed on."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from training.synthetic.board import draw_board
from training.synthetic.content import MOSTLY_SUDOKU, Mix, pick_content
from training.synthetic.dice import Dice
from training.synthetic.game import with_clue_pattern
from training.synthetic.page import Page
from training.synthetic.style import pick_style

_KINDS: Mix = {
    ("sudoku", 9): 80,
    ("sudoku", 4): 2.5,
    ("sudoku", 6): 3.5,
    ("sudoku", 12): 1,
    ("sudoku", 16): 3,
    ("jigsaw", 9): 5,
    ("killer", 9): 5,
    ("kenken", 4): 1,
    ("kenken", 6): 2,
}


def compose_screen(dice: Dice, mnist: Path) -> Page:
    content = with_clue_pattern(dice, pick_content(dice, _KINDS), on_screen=True)
    style = pick_style(dice, content, on_screen=True)
    board = draw_board(dice, content, style, mnist, variant_share=0.08, played=dice.chance(0.3))
    return Page(board.picture, (board.points,), board.labels, True, board.smallest_print)


def compose_print(dice: Dice, mnist: Path) -> Page:
    content = with_clue_pattern(dice, pick_content(dice, MOSTLY_SUDOKU), on_screen=False)
    board = draw_board(dice, content, pick_style(dice, content, on_screen=False), mnist, variant_share=0.1)
    return Page(board.picture, (board.points,), board.labels, False, board.smallest_print)


def passed_on(dice: Dice, page: Page) -> Page:
    """Carelessly scaled down and up again, fringed by a display's subpixels, or in other colours."""
    picture, (height, width) = page.picture, page.picture.shape[:2]
    if dice.chance(0.12) and page.smallest_print > 12:
        zoom = min(0.9, dice.uniform(9, 20) / page.smallest_print)
        down = dice.choice((cv2.INTER_NEAREST_EXACT, cv2.INTER_LINEAR, cv2.INTER_AREA))
        up = dice.choice((cv2.INTER_NEAREST_EXACT, cv2.INTER_LINEAR, cv2.INTER_CUBIC))
        small = cv2.resize(picture, (round(width * zoom), round(height * zoom)), interpolation=down)
        picture = cv2.resize(small, (width, height), interpolation=up)
    if page.on_screen and dice.chance(0.1):
        red, green, blue = cv2.split(picture)
        fringe = np.array([[0.35, 0.65, 0]])
        picture = cv2.merge([cv2.filter2D(red, -1, fringe), green, cv2.filter2D(blue, -1, fringe[:, ::-1].copy())])
    if not page.on_screen and dice.chance(0.08):
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return replace(page, picture=~picture if dice.chance(0.02) else picture)
