"""The player's network. It shares its weights between all cells and digits, so it needs no symmetries in its data."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gridlens.solving.methods.neural import MEMORY
from training.player.wiring import OneGame, Wiring

_HIDDEN = 96
_TRIAD_CHANNELS = 16


class _Gated(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.gates, self.signals = nn.Linear(inputs, _HIDDEN), nn.Linear(inputs, _HIDDEN)
        self.outputs = nn.Linear(_HIDDEN, MEMORY, bias=False)

    def forward(self, values: Tensor) -> Tensor:
        return self.outputs(functional.silu(self.gates(values)) * self.signals(values))


class PlayerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.presence, self.belief = nn.Parameter(torch.randn(MEMORY) / 2), nn.Parameter(torch.randn(MEMORY))
        self.rules = nn.ModuleList(_Gated(MEMORY) for _ in range(4))
        self.listen = nn.Linear(MEMORY, MEMORY)
        self.update = _Gated(2 * MEMORY + 2 * _TRIAD_CHANNELS)
        self.norm = nn.LayerNorm(MEMORY)
        self.score = nn.Parameter(torch.zeros(MEMORY))

    def think(self, memory: Tensor, chances: Tensor, wiring: Wiring) -> tuple[Tensor, Tensor]:
        """Each candidate's next memory, and its score."""
        values = (memory + self.presence + chances[:, None] * self.belief).to(memory.dtype)
        own = self.listen(values)
        # A rule tells all its candidates the same, so each has to take its own share back out.
        first, *others = (
            functional.relu(wiring.spread(rule(wiring.pool(values, kind) / 2), kind) + own)
            for kind, rule in enumerate(self.rules)
        )
        channels = values[:, : 2 * _TRIAD_CHANNELS].split(_TRIAD_CHANNELS, dim=1)
        triads = [wiring.triad_sums(part.contiguous(), direction) for direction, part in enumerate(channels)]
        thought = self.norm(values + self.update(torch.cat([values, sum(others, first) / 2, *triads], dim=1)))
        return thought.to(memory.dtype), (thought * self.score).sum(dim=1)

    def forward(
        self, memory: Tensor, chances: Tensor, rules: Tensor, members: Tensor, triads: Tensor
    ) -> tuple[Tensor, Tensor]:
        """One thought, as it is exported."""
        return self.think(memory, chances, OneGame(rules, members, triads))
