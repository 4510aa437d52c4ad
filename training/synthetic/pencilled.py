"""Boards with pencil marks or handwriting, alone on their pages."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from training.synthetic.board import draw_board
from training.synthetic.camera import capture
from training.synthetic.canvas import shade
from training.synthetic.content import MOSTLY_CAGES, MOSTLY_SUDOKU, pick_content
from training.synthetic.dice import Dice
from training.synthetic.game import with_clue_pattern
from training.synthetic.page import Page
from training.synthetic.pen import write_by_hand
from training.synthetic.ruling import Layout
from training.synthetic.style import pick_style


def picture_pencilled_board(dice: Dice, mnist: Path) -> Page:
    content = pick_content(dice, MOSTLY_CAGES if dice.chance(0.12) else MOSTLY_SUDOKU)
    style = pick_style(dice, content, on_screen=content.size > 9 or dice.chance(0.33))
    cell = max(style.cell, dice.randint(40, 68))
    style = replace(style, cell=cell, cell_height=style.cell_height * cell // style.cell, pencilled=1)
    board = draw_board(dice, content, style, mnist, variant_share=0.04)
    if not style.on_screen and not board.labels["entry"].any() and not board.labels["notes"].any():
        entries = content.solution * (dice.arrays.random(content.givens.shape) < 0.05)
        write_by_hand(dice, board.picture, Layout(content, style), content, style, entries, board.labels, mnist)
    smallest_print = cell * dice.uniform(0.2, 0.32)
    return _taken(dice, Page(board.picture, (board.points,), board.labels, style.on_screen, smallest_print))


def picture_written_board(dice: Dice, mnist: Path) -> Page:
    while True:
        content = with_clue_pattern(dice, pick_content(dice, MOSTLY_SUDOKU), on_screen=False)
        style = pick_style(dice, content, on_screen=False)
        board = draw_board(dice, content, style, mnist, variant_share=0.03, played=True)
        if board.labels["handwritten"].any():
            return _taken(dice, Page(board.picture, (board.points,), board.labels, False, board.smallest_print))


def _taken(dice: Dice, page: Page) -> Page:
    """Mostly with care: the camera that tests bold print leaves much pencil illegible, and that teaches little."""
    if dice.chance(0.4 if page.on_screen else 0.22):
        return capture(dice, page)
    picture, zoom = page.picture, min(1, dice.uniform(20, 110) / page.cell_pixels)
    if not page.on_screen or dice.chance(0.2):
        picture = cv2.GaussianBlur(picture, (0, 0), page.cell_pixels * dice.scale(0.005, 0.02))
    picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if not page.on_screen:
        light = 1 + dice.noise(5, 5, 1) * dice.scale(0.01, 0.1) + dice.noise(3) * 0.05
        picture = shade(picture, light * dice.uniform(0.45, 1))
        grain = dice.noise(*(round(side / dice.uniform(1, 2)) for side in picture.shape[:2]))
        picture = shade(picture, 1 + grain * dice.scale(0.004, 0.035))
    if dice.chance(0.25):  # phones sharpen
        picture = cv2.addWeighted(picture, 1.7, cv2.blur(picture, (3, 3)), -0.7, 0)
    if dice.chance(0.5):
        encoded = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, dice.randint(55, 95)))[1]
        picture = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return replace(page, picture=picture, lattices=((page.lattices[0] + 0.5) * zoom - 0.5,))
