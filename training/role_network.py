"""The network that compares a board's cells with each other."""

import torch
from torch import Tensor, nn

from gridlens.vision.roles import COMPARED, FEATURES

ROLE_HEADS = ("written", "entry", "covered")
_WIDTH, _GROUPS, _KEY, _SHARED, _KNOWN = 48, 4, 8, 8, 4


class RoleNetwork(nn.Module):
    """For each cell: does it hold a symbol, is that a player's entry, and is the cell covered?

    It is not told which digits clash. The repairs weigh that, and counted twice it makes an entry of a misprinted clue.
    """

    temperatures: Tensor

    def __init__(self, rounds: int = 3) -> None:
        super().__init__()
        self.own = nn.Sequential(nn.Linear(FEATURES + COMPARED, 96), nn.ReLU(), nn.Linear(96, _WIDTH))
        self.rounds = nn.ModuleList(_Round() for _ in range(rounds))
        self.verdicts = nn.ModuleList(nn.Linear(_WIDTH, len(ROLE_HEADS)) for _ in range(rounds + 1))
        self.register_buffer("temperatures", torch.ones(len(ROLE_HEADS)))
        self.register_buffer("first_head", torch.eye(len(ROLE_HEADS))[0], persistent=False)

    def logits(self, features: Tensor, digits: Tensor, relations: Tensor, partners: Tensor) -> list[Tensor]:
        """The heads before each round and after the last. `relations` and `partners` are the board's `geometry`."""
        alone = 5 * features[..., -1:]
        written, looks = alone.sigmoid(), features[..., :COMPARED]
        shares = (written / (written.sum(dim=1, keepdim=True) + 0.1)).transpose(1, 2)
        # On a clean screenshot a small difference means much, so each is measured against the board's own spread.
        unusual = looks - shares @ looks
        unusual = written * unusual / (shares @ (unusual * unusual) + 0.005).sqrt()
        twins = (digits[:, :, None] == digits[:, None]) * written.transpose(1, 2) * written
        twins = twins / (twins.sum(dim=2, keepdim=True) + 0.1)
        state = self.own(torch.cat([features, unusual], dim=2))
        heads = [self.verdicts[0](state) + alone * self.first_head]
        for compare, verdict in zip(self.rounds, self.verdicts[1:], strict=True):
            there, entry, _ = heads[-1].sigmoid().split(1, dim=2)
            clue = there * (1 - entry)
            classes = torch.cat([clue, there - clue, 1 - there], dim=2)
            known = torch.cat([clue, _symmetry(clue, partners)], dim=2)
            state = compare(state, unusual, known, classes, twins, relations)
            heads.append(verdict(state) + alone * self.first_head)
        return heads

    def forward(self, features: Tensor, digits: Tensor, relations: Tensor, partners: Tensor) -> tuple[Tensor, ...]:
        written, entry, covered = (self.logits(features, digits, relations, partners)[-1] / self.temperatures).unbind(2)
        return (written - 5 * features[..., -1]).exp(), entry.sigmoid(), covered.sigmoid()


def _symmetry(clue: Tensor, partners: Tensor) -> Tensor:
    """Whether the cell's image under the clues' best symmetry is a clue, and how good that symmetry is."""
    images = clue[..., 0][:, partners]
    share = clue.mean(dim=1, keepdim=True)
    fit = ((images * clue).mean(dim=1, keepdim=True) - share * share) / (share * (1 - share) + 0.02)
    weighed = (15 * fit).softmax(dim=2) * fit
    best = weighed.sum(dim=2, keepdim=True)
    leaning = (weighed * (2 * images - 1)).sum(dim=2, keepdim=True)
    return 2 * torch.cat([leaning, leaning * best * best, best.expand_as(leaning)], dim=2)


class _Round(nn.Module):
    """Each cell hears from those that look like it, from its houses, neighbours and twins, and from the whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.keys = nn.Linear(_WIDTH + COMPARED, _GROUPS * _KEY)
        self.tell = nn.Linear(_WIDTH + _KNOWN, _GROUPS + (_GROUPS + 6) * _SHARED)
        heard = _GROUPS * (_SHARED + 1) + 5 * _SHARED + 3 * (_SHARED + 1)
        self.update = nn.Sequential(nn.Linear(_WIDTH + _KNOWN + heard, 96), nn.ReLU(), nn.Linear(96, _WIDTH))

    def forward(
        self, state: Tensor, unusual: Tensor, known: Tensor, classes: Tensor, twins: Tensor, relations: Tensor
    ) -> Tensor:
        normed = self.norm(state)
        own = torch.cat([normed, known], dim=2)
        gates, to_alike, to_houses, to_twins, to_all = self.tell(own).split(
            [_GROUPS, _GROUPS * _SHARED, 4 * _SHARED, _SHARED, _SHARED], dim=2
        )
        keys = _apart(self.keys(torch.cat([normed, unusual], dim=2))) / 2
        lengths = (keys * keys).sum(dim=3, keepdim=True)
        ones = torch.ones_like(lengths)
        # One product gives every squared distance.
        near, far = torch.cat([2 * keys, -lengths, -ones], dim=3), torch.cat([keys, ones, lengths], dim=3)
        nearness = near @ far.transpose(2, 3)
        # Numbers that nearly underflow are slow in 32 bits. Training has 16.
        likeness = (nearness if self.training else nearness.clamp(min=-20)).exp()
        gates = _apart(gates).sigmoid()
        heard = [
            _together(_averaged(likeness @ torch.cat([_apart(to_alike) * gates, gates], dim=3))),
            _to_each_board(relations, to_houses),
            twins @ to_twins,
            _averaged(classes.transpose(1, 2) @ torch.cat([to_all, torch.ones_like(known[..., :1])], dim=2))
            .flatten(1)[:, None]
            .expand(-1, state.shape[1], -1),
        ]
        changed: Tensor = state + self.update(torch.cat([own, *heard], dim=2))
        return changed


def _apart(values: Tensor) -> Tensor:
    """From boards × cells × (4 · n) to boards × 4 × cells × n."""
    return values.reshape(values.shape[0], -1, _GROUPS, int(values.shape[2]) // _GROUPS).transpose(1, 2)


def _together(values: Tensor) -> Tensor:
    return values.transpose(1, 2).flatten(2)


def _to_each_board(relations: Tensor, values: Tensor) -> Tensor:
    """`_together(relations @ _apart(values))` in one product for all boards, which is quicker to train."""
    cells = relations.shape[1]
    by_group = values.reshape(-1, cells, _GROUPS, _SHARED).permute(2, 1, 0, 3).flatten(2)
    return (relations @ by_group).reshape(_GROUPS, cells, -1, _SHARED).permute(2, 1, 0, 3).flatten(2)


def _averaged(sums: Tensor) -> Tensor:
    """Sums with their count last, as means with its logarithm."""
    totals, count = sums.split([_SHARED, 1], dim=-1)
    return torch.cat([totals / (count + 0.2), (count + 0.2).log() / 2], dim=-1)
