"""Train the role network on what the finished cell network sees."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.appearance import FEATURES
from gridlens.vision.models import Network
from gridlens.vision.values import LAYOUTS, Floats
from training import shards
from training.fitting import export, fit
from training.networks import RoleNetwork
from training.role_boards import describe, load_role_shard

_BATCH = 24
_MOST_SYMBOLS = 81
_PLACES = slice(FEATURES, FEATURES + 4)
_ENTRY, _WRITTEN = -2, -1


def train_roles(
    cell_weights: Path, bare: list[Path], pages: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    """`bare` are shards of role boards; `pages` and `held_out` are shards of cells."""
    cells = Network(cell_weights)
    boards = [board for path in bare for board in load_role_shard(path)]
    boards += [board for path in pages for board in _described(path, cells)]
    # Boards with equally many symbols are batched together, which spares padding.
    by_count = defaultdict(list)
    for board in filter(len, boards):
        by_count[min(len(board), _MOST_SYMBOLS)].append(board[:_MOST_SYMBOLS])
    groups = [np.stack(alike) for _, alike in sorted(by_count.items())]
    shares = np.array([len(group) for group in groups]) / sum(map(len, groups))
    torch.manual_seed(seed)
    network = RoleNetwork()

    def batch_loss(rng: np.random.Generator) -> Tensor:
        picked = [groups[index] for index in rng.choice(len(groups), 3, p=shares)]
        return torch.stack([_loss(network, rng, g[rng.integers(0, len(g), _BATCH // 3)]) for g in picked]).mean()

    fit(network, batch_loss, steps=steps, rate=3e-3, seed=seed, checkpoint=folder / "roles.pt")
    examples = {"features": torch.zeros(1, 30, FEATURES), "places": torch.zeros(1, 30, 4)}
    export(network, folder / "roles.onnx", examples, {"features": [1], "places": [1]})
    _report(Network(folder / "roles.onnx"), [board for path in held_out for board in _described(path, cells)])


def _loss(network: RoleNetwork, rng: np.random.Generator, boards: Floats) -> Tensor:
    batch = torch.from_numpy(boards)
    # A shift common to a board keeps the network from knowing boards by heart.
    shift = torch.from_numpy(rng.normal(0, 0.06, (len(boards), 1, FEATURES)).astype(np.float32))
    logits = network.logits(batch[..., :FEATURES] + shift, batch[..., _PLACES])
    return functional.binary_cross_entropy_with_logits(logits, batch[..., _ENTRY], batch[..., _WRITTEN])


def _described(path: Path, network: Network) -> list[Floats]:
    planes, labels = shards.load([path], "planes"), shards.load([path], "labels")
    # On a KenKen the rules say that large digits are entries.
    boards = (board for board in shards.boards(labels) if LAYOUTS[labels["layout"][board.start]] != "kenken")
    return list(filter(len, (describe(planes[board], labels[board], network) for board in boards)))


def _report(network: Network, boards: list[Floats]) -> None:
    right = 0
    for board in boards:
        (entry,) = network(features=board[None, :, :FEATURES], places=board[None, :, _PLACES])
        right += bool(((entry[0] > 0.5) == board[:, _ENTRY])[board[:, _WRITTEN] > 0].all())
    print(f"roles: every symbol right on {right / len(boards):.1%} of {len(boards)} held-out boards")
