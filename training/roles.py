"""Train the role network on what the finished cell network sees."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.crops import normalise
from gridlens.vision.inference import Network
from gridlens.vision.roles import FEATURES, describe_symbols
from gridlens.vision.values import BLANK, LAYOUTS, Floats
from training import shards
from training.fitting import export, fit
from training.networks import RoleNetwork

_BATCH = 24
_MOST_SYMBOLS = 81
_PLACES = slice(FEATURES, FEATURES + 4)
_ENTRY, _WRITTEN = -2, -1


def train_roles(
    cell_weights: Path, paths: list[Path], photos: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    cells = Network(cell_weights)
    # Boards with equally many symbols are batched together, which spares padding.
    by_count = defaultdict(list)
    for path in paths + photos:
        for board in _described(path, cells):
            by_count[min(len(board), _MOST_SYMBOLS)].append(board[:_MOST_SYMBOLS])
    groups = [np.stack(boards) for _, boards in sorted(by_count.items())]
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
    """For each board of a shard, a row for each symbol: features, places, and whether it is an entry and is there."""
    planes, labels = shards.load([path], "planes"), shards.load([path], "labels")
    described = []
    for board in shards.boards(labels):
        if LAYOUTS[labels["layout"][board.start]] == "kenken":  # there the rules say that large digits are entries
            continue
        symbols, _, marks, lettering = network(cells=normalise(planes[board], labels["contrast"][board]))
        cells, features, places = describe_symbols(planes[board], symbols, lettering, marks[:, 4])
        truth = labels[board][cells]
        if len(cells):
            described.append(np.column_stack([features, places, truth["entry"], truth["symbol"] != BLANK]))
    return described


def _report(network: Network, boards: list[Floats]) -> None:
    right = 0
    for board in boards:
        (entry,) = network(features=board[None, :, :FEATURES], places=board[None, :, _PLACES])
        right += bool(((entry[0] > 0.5) == board[:, _ENTRY])[board[:, _WRITTEN] > 0].all())
    print(f"roles: every symbol right on {right / len(boards):.1%} of {len(boards)} held-out boards")
