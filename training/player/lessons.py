"""The two ways in which the player learns. Both run games on from one update to the next, a window of thoughts each."""

import math

import torch
from torch import Tensor, nn

from gridlens.solving.methods.neural import MEMORY
from training.player.tables import Player, Tables, one_cell

_WINDOW = 10
_FIRST_DOUBT = 0.01
_PATIENCES = (8, 160)
_HURRIED_SHARE = 0.75
_TYPICAL_BLANKS = 50
_RIGHT_MOVE, _FINISHED_BOARD = 1 / 64, 1.0
_SHARPNESS = 2.0
_LONGEST_LOG_ODDS = 9.0


class Lesson(nn.Module):
    """Calling it plays one window, and gives the loss."""

    def __init__(self, player: Player, puzzles: Tensor, solutions: Tensor, tables: int) -> None:
        super().__init__()
        self._puzzles, self._solutions = puzzles, solutions
        self._tables = Tables(player, puzzles[:tables], solutions[:tables])
        self._patience = self._random_patience()
        self.register_buffer("dealt", torch.tensor(tables, device=puzzles.device))
        """How many games have been started."""

    def _next_thought(self) -> Tensor:
        """Think once, and give the cross-entropy of the empty cells against the solution."""
        tables = self._tables
        tables.think()
        right = tables.log_chances.gather(2, tables.solution[..., None] - 1)[..., 0]
        return -(right * (tables.board == 0)).sum(dim=1).mean() / _TYPICAL_BLANKS

    def _deal(self, over: Tensor) -> None:
        games = (self.dealt + over.cumsum(0) - 1) % len(self._puzzles)
        self.dealt += over.sum()
        self._tables.deal(over, self._puzzles[games], self._solutions[games])
        self._patience = torch.where(over, self._random_patience(), self._patience)

    def _random_patience(self) -> Tensor:
        return torch.empty_like(self._tables.waited).uniform_(*map(math.log, _PATIENCES)).exp()


class Imitation(Lesson):
    """The player says when and where to move, and the teacher writes the true digit there.

    Most of the time the teacher fills every cell that the player is sure of, so that few thoughts go on the obvious.
    """

    def forward(self) -> Tensor:
        tables, losses = self._tables, []
        tables.cut_gradients()
        for _ in range(_WINDOW):
            losses.append(self._next_thought())
            surest, sure = tables.sure_cells(_FIRST_DOUBT, self._patience)
            in_a_hurry = (torch.rand_like(tables.waited) < _HURRIED_SHARE)[:, None] & (surest > 1 - _FIRST_DOUBT)
            tables.fill(sure & (in_a_hurry | one_cell(surest.argmax(dim=1))), tables.solution)
            self._deal(tables.is_solved())
        return torch.stack(losses).mean()


class Feedback(Lesson):
    """Actor and critic on the player's own moves, which are rewarded when right and when they finish a board.

    A wrong move ends the game. The cross-entropy stays in the loss, since the player relies on honest chances to know
    when to move. A `reward_weight` of 0 leaves only that, and shows what the rewards add.
    """

    def __init__(self, player: Player, puzzles: Tensor, solutions: Tensor, tables: int, reward_weight: float) -> None:
        super().__init__(player, puzzles, solutions, tables)
        self._reward_weight = reward_weight
        self.critic = nn.Sequential(nn.Linear(MEMORY + 3, 64), nn.ReLU(), nn.Linear(64, 1)).to(puzzles.device)

    def forward(self) -> Tensor:
        tables, entropies, turns = self._tables, [], []
        tables.cut_gradients()
        for _ in range(_WINDOW):
            entropies.append(self._next_thought())
            surest, sure = tables.sure_cells(_FIRST_DOUBT, self._patience)
            value, moving = self._value(surest), sure.any(dim=1)
            candidates, log_policy = self._sample()
            wrong = tables.play(candidates, moving)
            solved = tables.is_solved()
            reward = _RIGHT_MOVE * (moving & ~wrong) + _FINISHED_BOARD * solved
            turns.append((value, log_policy * moving, reward, wrong | solved))
            self._deal(wrong | solved)

        loss, gain = torch.stack(entropies).sum(), turns[-1][0].detach()
        for value, log_policy, reward, over in reversed(turns[:-1]):
            gain = reward + gain * ~over
            loss = loss + (value - gain).square().mean()
            loss = loss - self._reward_weight * ((gain - value.detach()) * log_policy).mean()
        return loss / _WINDOW

    def _sample(self) -> tuple[Tensor, Tensor]:
        """A move for each table, mostly among the surest, and the log of its probability."""
        log_chances = self._tables.log_chances.flatten(1)
        log_odds = log_chances - (-log_chances.expm1()).clamp(min=math.exp(-_LONGEST_LOG_ODDS)).log()
        log_policy = (_SHARPNESS * log_odds).log_softmax(dim=1)
        candidates = (log_policy.detach() - torch.empty_like(log_policy).exponential_().log()).argmax(dim=1)
        return candidates, log_policy.gather(1, candidates[:, None])[:, 0]

    def _value(self, surest: Tensor) -> Tensor:
        """The reward still to come, as the critic sees it."""
        empty, memory = self._tables.board == 0, self._tables.memory_of_favourites().detach().sum(dim=1)
        totals = torch.stack([empty.sum(dim=1), surest.sum(dim=1), _TYPICAL_BLANKS * surest.amax(dim=1)], dim=1)
        return self.critic(torch.cat([memory.float(), totals], dim=1) / _TYPICAL_BLANKS)[:, 0] + 1
