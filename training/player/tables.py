"""Many games in play at once, as tensors."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from gridlens.solving.methods.neural import MEMORY
from training.player.network import PlayerNetwork
from training.player.wiring import ManyGames

_MASKED = -1e4


@dataclass(frozen=True)
class Player:
    network: PlayerNetwork
    masks: bool
    """Without them, every digit of an empty cell is a candidate, and the network sees the digits on the board."""


class Tables:
    """A game at each table, with what the player remembers of it. Boards are (tables, 81), with 0 for a blank."""

    def __init__(self, player: Player, puzzles: Tensor, solutions: Tensor) -> None:
        count, device = len(puzzles), puzzles.device
        self._player = player
        self.board, self.solution = puzzles.long(), solutions.long()
        self.log_chances = torch.zeros(count, 81, 9, device=device)
        self.waited = torch.zeros(count, device=device)
        """Thoughts since the last move."""
        self.memory = torch.zeros(0, MEMORY, device=device, dtype=_fastest_type(device))
        self._rows = torch.zeros(count, 729, dtype=torch.long, device=device)
        """Each candidate's row of `memory`, counted from 1. 0 stands for no memory yet."""

    def think(self) -> None:
        placed = self.board[..., None] == torch.arange(1, 10, device=self.board.device)
        present = _allowed(placed) if self._player.masks else placed | (self.board == 0)[..., None]
        live = present.flatten().nonzero()[:, 0]
        memory = functional.pad(self.memory, (0, 0, 1, 0)).index_select(0, self._rows.flatten()[live])
        chances = self.log_chances.masked_fill(~present, _MASKED).softmax(dim=2) + placed
        with torch.autocast(live.device.type, torch.bfloat16, enabled=memory.dtype == torch.bfloat16):
            wiring = ManyGames(live, len(placed))
            self.memory, scores = self._player.network.think(memory, chances.flatten().index_select(0, live), wiring)
        self._rows = present.flatten().cumsum(0).view_as(self._rows)
        scores = torch.full_like(chances, _MASKED).flatten().index_copy(0, live, scores.float()).view_as(chances)
        self.log_chances = scores.log_softmax(dim=2).masked_fill((self.board > 0)[..., None], _MASKED)

    def memory_of_favourites(self) -> Tensor:
        """(tables, 81, memory): that of each empty cell's likeliest digit."""
        rows = self._rows.view(-1, 81, 9).gather(2, self.log_chances.argmax(dim=2, keepdim=True))[..., 0]
        return self.memory[rows - 1] * (self.board == 0)[..., None]

    def sure_cells(self, first_doubt: float, patience: Tensor | int) -> tuple[Tensor, Tensor]:
        """Each cell's highest chance, and whether that is enough for a move by now."""
        surest = self.log_chances.detach().amax(dim=2).exp()
        allowed = first_doubt ** (1 - self.waited / patience)
        return surest, (1 - surest <= allowed[:, None]) & (self.board == 0)

    def play(self, candidates: Tensor, moving: Tensor) -> Tensor:
        """Place a candidate at each table that is `moving`, and say where that was a wrong move."""
        cells = one_cell(candidates // 9) & moving[:, None]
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
        self._rows = self._rows * ~over[:, None]
        self.log_chances = self.log_chances * ~over[:, None, None]

    def keep(self, tables: Tensor) -> None:
        for name in ("board", "solution", "log_chances", "waited", "_rows"):
            setattr(self, name, getattr(self, name)[tables])

    def cut_gradients(self) -> None:
        self.memory, self.log_chances = self.memory.detach(), self.log_chances.detach()


def one_cell(cells: Tensor) -> Tensor:
    """A mask of one cell on each board."""
    return cells[:, None] == torch.arange(81, device=cells.device)


def _fastest_type(device: torch.device) -> torch.dtype:
    has_bfloat16 = device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.bfloat16 if has_bfloat16 else torch.float32


def _allowed(placed: Tensor) -> Tensor:
    """The masks: the candidates that share no cell, row, column or box with a digit on the board."""
    grid = placed.view(-1, 3, 3, 3, 3, 9)  # band, row, stack, column, digit
    cell, row, column, box = (grid.any(axes, keepdim=True) for axes in ((5,), (3, 4), (1, 2), (2, 4)))
    return ~(cell | row | column | box).view_as(placed)
