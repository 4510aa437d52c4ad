"""Which candidates meet in which rule. `values` have a row for each candidate, and `messages` for each rule."""

from typing import Protocol

import torch
from torch import Tensor

from gridlens.solving.methods.candidates import RULES_OF, TRIADS

_KINDS = len(RULES_OF)
_GROUPS = torch.cat([torch.from_numpy(RULES_OF), torch.from_numpy(TRIADS[:, :, 0]).unique(return_inverse=True)[1]])
"""(6, 729): a number for each candidate's rule of each kind, and for its two triads."""


class Wiring(Protocol):
    def pool(self, values: Tensor, kind: int) -> Tensor:
        """The sum over each rule of one kind."""

    def spread(self, messages: Tensor, kind: int) -> Tensor:
        """For each candidate, the message of its rule of one kind."""

    def triad_sums(self, values: Tensor, direction: int) -> Tensor:
        """For each candidate, the sum over its triad along the row (0) or the column (1)."""


class ManyGames:
    """For training. `live` numbers the candidates of all games: 729 times the game, plus the candidate."""

    def __init__(self, live: Tensor, games: int) -> None:
        width = int(_GROUPS.max()) + 1
        groups = _GROUPS.to(live.device)[:, live % 729] + live // 729 * width
        ranks = groups.new_zeros(len(groups), games * width).scatter_(1, groups, 1).cumsum(dim=1)
        self._groups, self._counts = ranks.gather(1, groups) - 1, ranks[:, -1].tolist()

    def pool(self, values: Tensor, kind: int) -> Tensor:
        return values.new_zeros(self._counts[kind], values.shape[1]).index_add_(0, self._groups[kind], values)

    def spread(self, messages: Tensor, kind: int) -> Tensor:
        return messages.index_select(0, self._groups[kind])

    def triad_sums(self, values: Tensor, direction: int) -> Tensor:
        return self.spread(self.pool(values, _KINDS + direction), _KINDS + direction)


class OneGame:
    """For the product, from a `candidates.Graph`. It only gathers, which ONNX runs faster than a scatter."""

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
