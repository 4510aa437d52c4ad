"""How many whole puzzles a network solves, playing many at once."""

import torch
from torch import Tensor

from gridlens.solving.methods.neural import FIRST_DOUBT, PATIENCE
from training.player.tables import Player, Tables


@torch.no_grad()
def move_by_move(
    player: Player, puzzles: Tensor, solutions: Tensor, first_doubt: float = FIRST_DOUBT, patience: int = PATIENCE
) -> tuple[float, float]:
    """As the product plays. Gives the share solved, and the mean thoughts up to the last or the first wrong move."""
    tables, solved, thoughts = Tables(player, puzzles, solutions), 0, 0
    while len(tables.board):
        thoughts += len(tables.board)
        tables.think()
        moving = tables.sure_cells(first_doubt, patience)[1].any(dim=1)
        wrong, finished = tables.play(tables.log_chances.flatten(1).argmax(dim=1), moving), tables.is_solved()
        solved += int(finished.sum())
        if (wrong | finished).any():
            tables.keep(~(wrong | finished))
    return solved / len(puzzles), thoughts / len(puzzles)


@torch.no_grad()
def all_at_once(player: Player, puzzles: Tensor, solutions: Tensor, thoughts: int) -> float:
    """The share solved by thinking about the clues alone, and then writing every cell's likeliest digit."""
    tables = Tables(player, puzzles, solutions)
    for _ in range(thoughts):
        tables.think()
    tables.fill(tables.board == 0, tables.log_chances.argmax(dim=2) + 1)
    return float(tables.is_solved().float().mean())
