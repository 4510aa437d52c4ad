"""The player's network. It shares its weights between all cells and digits, so it needs no symmetries in its data."""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.solving.methods.neural import MEMORY

_HIDDEN = 96
_TRIAD_CHANNELS = 16


class Wiring(Protocol):
    """Which candidates meet in which rule. `values` have a row for each candidate, and `messages` for each rule."""

    def pool(self, values: Tensor, kind: int) -> Tensor:
        """The sum over each rule of one kind."""

    def spread(self, messages: Tensor, kind: int) -> Tensor:
        """For each candidate, the message of its rule of one kind."""

    def triad_sums(self, values: Tensor, direction: int) -> Tensor:
        """For each candidate, the sum over its triad along the row (0) or the column (1)."""


class WholeBoards:
    """For training: all 729 candidates of many games, on the axes game, band, row, stack, column, digit, channel."""

    _POOLED_AXES = ((5,), (3, 4), (1, 2), (2, 4))

    def pool(self, values: Tensor, kind: int) -> Tensor:
        return values.sum(self._POOLED_AXES[kind], keepdim=True)

    def spread(self, messages: Tensor, kind: int) -> Tensor:
        return messages

    def triad_sums(self, values: Tensor, direction: int) -> Tensor:
        return values.sum((4, 2)[direction], keepdim=True).expand_as(values)


class LiveCandidates:
    """For the product: only what the masks leave of one game, as `candidates.Graph` lists it."""

    def __init__(self, rules: Tensor, members: Tensor, triads: Tensor) -> None:
        self._rules, self._members, self._triads = rules, members, triads

    def pool(self, values: Tensor, kind: int) -> Tensor:
        return _sums(values, self._members[kind])

    def spread(self, messages: Tensor, kind: int) -> Tensor:
        return messages[self._rules[kind]]

    def triad_sums(self, values: Tensor, direction: int) -> Tensor:
        return _sums(values, self._triads[direction])


def _sums(values: Tensor, groups: Tensor) -> Tensor:
    """The sum of each group's rows, where one past the last stands for zeros."""
    return torch.cat([values, values.new_zeros(1, values.shape[1])])[groups].sum(1)


class _Gated(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.expand, self.contract = nn.Linear(inputs, 2 * _HIDDEN), nn.Linear(_HIDDEN, MEMORY, bias=False)

    def forward(self, values: Tensor) -> Tensor:
        gates, signals = self.expand(values).split(_HIDDEN, dim=-1)
        return self.contract(functional.silu(gates) * signals)


class PlayerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.presence, self.belief = nn.Parameter(torch.randn(MEMORY) / 2), nn.Parameter(torch.randn(MEMORY))
        self.rules = nn.ModuleList(_Gated(MEMORY) for _ in range(4))
        self.listen = nn.Linear(MEMORY, MEMORY)
        self.update = _Gated(2 * MEMORY + 2 * _TRIAD_CHANNELS)
        self.norm = nn.LayerNorm(MEMORY)
        self.score = nn.Parameter(torch.zeros(MEMORY))

    def think(self, memory: Tensor, chances: Tensor, present: Tensor | None, wiring: Wiring) -> tuple[Tensor, Tensor]:
        """The next memory and a score, for each candidate. One that is not `present` says nothing to its rules."""
        values = memory + self.presence + chances[..., None] * self.belief
        values = (values if present is None else values * present[..., None]).to(memory.dtype)
        own = self.listen(values)
        # A rule tells all its candidates the same, so each has to take its own share back out.
        first, *others = (
            functional.relu(wiring.spread(rule(wiring.pool(values, kind) / 2), kind) + own)
            for kind, rule in enumerate(self.rules)
        )
        triads = [
            wiring.triad_sums(values[..., start : start + _TRIAD_CHANNELS], direction).to(memory.dtype)
            for direction, start in enumerate((0, _TRIAD_CHANNELS))
        ]
        thought = self.norm(values + self.update(torch.cat([values, sum(others, first) / 2, *triads], dim=-1)))
        return thought.to(memory.dtype), (thought * self.score).sum(dim=-1)

    def forward(
        self, memory: Tensor, chances: Tensor, rules: Tensor, members: Tensor, triads: Tensor
    ) -> tuple[Tensor, Tensor]:
        """One thought, as it is exported."""
        return self.think(memory, chances, None, LiveCandidates(rules, members, triads))
