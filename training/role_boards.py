"""Boards for the role network. It has one example a board, not one a cell, so it needs more than the pages give."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from gridlens.vision.appearance import describe_symbols
from gridlens.vision.crops import mark_strength, normalise
from gridlens.vision.models import Network
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, SYMBOLS, Floats, Pixels
from training import shards
from training.samples import cell_samples
from training.synthetic.board import draw_board
from training.synthetic.camera import capture
from training.synthetic.content import MOSTLY_SUDOKU, Content, Mix, cells_where, pick_content
from training.synthetic.dice import Dice
from training.synthetic.page import Page
from training.synthetic.style import pick_style

_BOARDS_PER_SHARD = 1000
_KINDS: Mix = {(kind, size): share for (kind, size), share in MOSTLY_SUDOKU.items() if kind != "kenken"}
_FAINTEST_MARK = 0.15


def make_role_shard(path: Path, seed: int, mnist: Path, cell_weights: Path) -> None:
    """Draw bare boards, mostly an app's, and keep only their descriptions."""
    if path.exists():
        return
    network, boards = Network(cell_weights), []
    for number in range(_BOARDS_PER_SHARD):
        dice = Dice(f"{seed} {path.stem} {number}")
        content = _misprinted(dice, pick_content(dice, _KINDS))
        style = pick_style(dice, content, on_screen=dice.chance(0.8))
        board = draw_board(dice, content, style, mnist, variant_share=0.05)
        page = capture(dice, Page(board.picture, (board.points,), board.labels, style.on_screen, board.smallest_print))
        boards.append(describe(*cell_samples(dice, Pyramid(page.picture), page.lattices[0], page.labels), network))
    shards.save(path, rows=np.concatenate(boards).astype(np.float16), ends=np.cumsum(list(map(len, boards))))


def load_role_shard(path: Path) -> list[Floats]:
    return np.split(shards.load([path], "rows").astype(np.float32), shards.load([path], "ends")[:-1])


def describe(planes: Pixels, labels: Floats, network: Network) -> Floats:
    """A row for each symbol of a board: features, places, and whether it is an entry and is really there."""
    read = mark_strength(planes) >= _FAINTEST_MARK
    symbols, lettering = np.eye(len(SYMBOLS))[np.full(len(planes), BLANK)], np.zeros((len(planes), 4))
    caged = np.zeros(len(planes))
    symbols[read], _, marks, lettering[read] = network(cells=normalise(planes[read], labels["contrast"][read]))
    caged[read] = marks[:, 4]
    cells, features, places = describe_symbols(planes, symbols, lettering, caged)
    return np.column_stack([features, places, labels["entry"][cells], labels["symbol"][cells] != BLANK])


def _misprinted(dice: Dice, content: Content) -> Content:
    """Without faulty puzzles, the network takes any clue that repeats another for an entry."""
    givens, clues = content.givens.copy(), cells_where(content.givens > 0)
    for cell in dice.choices(clues, k=dice.randint(1, 4)) if clues and dice.chance(0.2) else ():
        givens[cell] = dice.randint(1, content.size)
    return replace(content, givens=givens)
