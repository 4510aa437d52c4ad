"""Many games in play at once, as tensors."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from gridlens.solving.methods.candidates import RULES_OF
from gridlens.solving.methods.neural import MEMORY
from training.player.network import PlayerNetwork, WholeBoards

_BOARD = (-1, 3, 3, 3, 3, 9)
_MASKED = -1e4

Thinker = Callable[[Tensor, Tensor, Tensor, Tensor], tuple[Tensor, Tensor]]


def thinker(network: PlayerNetwork, *, masks: bool, compiled: bool = False) -> Thinker:
    """One thought for whole boards: from memory, log chances, the board and whether it is new, to the first two.

    Without `masks`, every digit of an empty cell is a candidate, and the network sees the digits on the board instead.
    """
    device = network.score.device
    rivals = _rivals(device)

    def think(memory: Tensor, log_chances: Tensor, board: Tensor, is_new: Tensor) -> tuple[Tensor, Tensor]:
        placed = board[..., None] == torch.arange(1, 10, device=device)
        if masks:
            present = (placed.flatten(1).to(rivals.dtype) @ rivals == 0).view_as(placed)
        else:
            present = placed | (board == 0)[..., None]
        memory = memory * ~is_new.view(-1, 1, 1, 1, 1, 1, 1)
        chances = (log_chances * ~is_new[:, None, None]).masked_fill(~present, _MASKED).softmax(dim=2) + placed
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            memory, scores = network.think(memory, chances.view(_BOARD), present.view(_BOARD), WholeBoards())
        log_chances = scores.float().view_as(placed).masked_fill(~present, _MASKED).log_softmax(dim=2)
        return memory, log_chances.masked_fill((board > 0)[..., None], _MASKED)

    return torch.compile(think, dynamic=False) if compiled else think


class Tables:
    """A game at each table, with what the player remembers of it. Boards are (tables, 81), with 0 for a blank."""

    def __init__(self, puzzles: Tensor, solutions: Tensor) -> None:
        count, device = len(puzzles), puzzles.device
        self.board, self.solution = puzzles.long(), solutions.long()
        self.memory = torch.zeros(count, *_BOARD[1:], MEMORY, device=device, dtype=_fast_type(device))
        self.log_chances = torch.zeros(count, 81, 9, device=device)
        self.is_new = torch.ones(count, dtype=torch.bool, device=device)
        self.waited = torch.zeros(count, device=device)
        """Thoughts since the last move."""

    def think(self, think: Thinker) -> None:
        self.memory, self.log_chances = think(self.memory, self.log_chances, self.board, self.is_new)
        self.is_new = torch.zeros_like(self.is_new)

    def sure_cells(self, first_doubt: float, patience: Tensor | int) -> tuple[Tensor, Tensor]:
        """Each cell's highest chance, and whether that is enough for a move by now."""
        surest = self.log_chances.detach().amax(dim=2).exp()
        allowed = first_doubt ** (1 - self.waited / patience)
        return surest, (1 - surest <= allowed[:, None]) & (self.board == 0)

    def play(self, candidates: Tensor, moving: Tensor) -> Tensor:
        """Place a candidate at each table that is `moving`, and say where that was a wrong move."""
        cells = functional.one_hot(candidates // 9, 81).bool() & moving[:, None]
        self.fill(cells, (candidates % 9 + 1)[:, None])
        return (cells & (self.board != self.solution)).any(dim=1)

    def fill(self, cells: Tensor, digits: Tensor) -> None:
        self.board = torch.where(cells, digits, self.board)
        self.waited = (self.waited + 1) * ~cells.any(dim=1)

    def is_solved(self) -> Tensor:
        return (self.board == self.solution).all(dim=1)

    def deal(self, over: Tensor, puzzles: Tensor, solutions: Tensor) -> None:
        """Start new games at the tables whose game is `over`."""
        self.board = torch.where(over[:, None], puzzles, self.board)
        self.solution = torch.where(over[:, None], solutions, self.solution)
        self.is_new = over

    def keep(self, tables: Tensor) -> None:
        for name, tensor in vars(self).items():
            setattr(self, name, tensor[tables])

    def cut_gradients(self) -> None:
        # They still ask for gradients, or the compiled thought would be compiled again for a window's first step.
        self.memory = self.memory.detach().requires_grad_()
        self.log_chances = self.log_chances.detach().requires_grad_()


def _fast_type(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if device.type == "cuda" else torch.float32


@cache
def _rivals(device: torch.device) -> Tensor:
    """(729, 729): whether two candidates share a rule."""
    shared = (RULES_OF[:, :, None] == RULES_OF[:, None, :]).any(axis=0)
    return torch.from_numpy(shared).to(device, _fast_type(device))
