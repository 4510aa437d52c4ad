"""Where a setter puts the clues, and how far a player has come."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gridlens.model import Cell
from training.synthetic.content import Content, Numbers, cells_where
from training.synthetic.dice import Dice

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Game:
    entries: Numbers
    values: Numbers
    """The clues and the entries."""
    wrong: Mask
    clashing: Mask
    """Clues and entries that meet their own value in a row, column or box."""
    selected: Cell


def with_clue_pattern(dice: Dice, content: Content, *, on_screen: bool) -> Content:
    """Papers mostly set their clues symmetrically, and apps often do. The pattern need not pin the solution down."""
    if content.cages or content.box is None or content.givens.all():
        return content
    luck = dice.arrays.random(content.givens.shape)
    if dice.chance(0.35 if on_screen else 0.7):
        ways = [luck[::-1, ::-1]], [luck[::-1]], [luck[:, ::-1]], [luck.T], [luck[::-1, ::-1].T]
        fourfold = [np.rot90(luck, turn) for turn in (1, 2, 3)], [luck[::-1], luck[:, ::-1], luck[::-1, ::-1]]
        luck = np.max([luck, *dice.choices((*ways, *fourfold), (66, 3, 8, 4, 3, 8, 8))[0]], axis=0)
    elif dice.chance(0.5):
        return content
    is_easy = dice.chance(0.35 if on_screen else 0.07)
    share = dice.triangular(0.4, 0.9, 0.5) if is_easy else (content.givens > 0).mean()
    shown = luck <= np.quantile(luck, share)
    if dice.chance(0.1):  # a setter gives up the pattern in a few cells, to make the solution unique
        shown ^= dice.arrays.random(shown.shape) < 0.025
    return replace(content, givens=content.solution * shown)


def play(dice: Dice, content: Content, *, played: bool) -> Game:
    size, shape, solution = content.size, content.givens.shape, content.solution
    # People work through a digit at a time, or a box, or fill whatever they see.
    order = dice.arrays.random(shape)
    if dice.chance(0.5):
        groups = dice.choice((solution, solution, content.areas, np.indices(shape)[0]))
        order += dice.scale(1, 6) * dice.arrays.random(groups.max() + 1)[groups]
    free = np.flatnonzero(content.givens == 0)
    count = dice.choice((dice.randint(1, 3), dice.randint(2, 12), *dice.arrays.random(2) * len(free), len(free)))
    filled = free[np.argsort(order.flat[free])][: round(count) if played else 0]
    entries = np.zeros(shape, int)
    entries.flat[filled] = solution.flat[filled]
    slips = dice.choices((0, 1, 2, 4, len(filled)), (48, 22, 12, 9, 9))[0]
    for cell in dice.sample(filled.tolist(), min(slips, len(filled))):
        entries.flat[cell] = dice.randint(1, size)
    values, wrong = content.givens + entries, (entries > 0) & (entries != solution)
    clashing = np.zeros(shape, bool)
    for cell in cells_where(wrong):
        twins = houses_of(content, cell) & (values == values[cell])
        clashing |= twins & (twins.sum() > 1)
    recent = cells_where(wrong if wrong.any() else entries > 0)
    anywhere = dice.randrange(size), dice.randrange(size)
    return Game(entries, values, wrong, clashing, dice.choice(recent) if recent and dice.chance(0.5) else anywhere)


def houses_of(content: Content, cell: Cell, *, with_box: bool = True) -> Mask:
    rows, columns = np.indices(content.givens.shape)
    lines: Mask = (rows == cell[0]) | (columns == cell[1])
    return lines | (content.regions == content.regions[cell]) if with_box and content.regions is not None else lines
