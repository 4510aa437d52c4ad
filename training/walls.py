"""Train the wall network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.structure import PITCH, wall_features
from gridlens.vision.values import Floats, Pixels
from training import shards
from training.fitting import export, fit, known_binary_loss
from training.labels import UNKNOWN
from training.networks import WallNetwork

_BATCH = 16
_WINDOW = 4
"""Cells to a side of a training window."""
_SIDE = (_WINDOW + 1) * PITCH


def train_walls(paths: list[Path], folder: Path, steps: int, seed: int) -> None:
    boards = [board for path in paths for board in _boards(path)]
    ladder = np.cumsum([len(labels) ** 1.3 for _, labels in boards])
    torch.manual_seed(seed)
    network = WallNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = np.searchsorted(ladder, rng.random(_BATCH) * ladder[-1])
        features, labels = map(np.stack, zip(*(_window(rng, *boards[index]) for index in chosen), strict=True))
        return _loss(network.logits(torch.from_numpy(features).contiguous(memory_format=torch.channels_last)), labels)

    fit(network, batch_loss, steps=steps, rate=4e-3, seed=seed, checkpoint=folder / "walls.pt")
    export(network, folder / "walls.onnx", {"board": torch.zeros(1, 4, _SIDE, _SIDE)}, {"board": [2, 3]})


def _boards(path: Path) -> list[tuple[Pixels, Floats]]:
    pixels, labels = shards.load([path], "flats"), shards.load([path], "labels")
    boards, start = [], 0
    for cells in shards.boards(labels):
        size = int(labels["board_size"][cells.start])
        side = (size + 1) * PITCH
        flat = pixels[start : start + side * side].reshape(side, side, 3)
        boards.append((flat, labels[cells].reshape(size, size)))
        start += side * side
    return boards


def _window(rng: np.random.Generator, flat: Pixels, labels: Floats) -> tuple[Floats, Floats]:
    if len(labels) < _WINDOW:
        flat = np.pad(flat, ((0, PITCH), (0, PITCH), (0, 0)), mode="edge")
        small, labels = labels, np.zeros((_WINDOW, _WINDOW), labels.dtype)
        for name in ("walls", "cage_walls", "caged", "diagonal", "marked", "layout"):
            labels[name] = UNKNOWN
        labels[: len(small), : len(small)] = small
    top, left = rng.integers(-1, len(labels) - _WINDOW + 2, 2).clip(0, len(labels) - _WINDOW)
    pixels = flat[top * PITCH :, left * PITCH :][:_SIDE, :_SIDE]
    pixels = np.ascontiguousarray(pixels[..., ::-1] if rng.random() < 0.3 else pixels)
    return wall_features(pixels), labels[top : top + _WINDOW, left : left + _WINDOW]


def _loss(heads: dict[str, Tensor], labels: Floats) -> Tensor:
    def truth(name: str) -> Tensor:
        return torch.from_numpy(labels[name].astype(np.float32))

    def wall_loss(head: str, name: str) -> Tensor:
        answers, sides = heads[head][:, 0], truth(name)
        below = known_binary_loss(answers[:, 3:-1:2, 2::2], sides[:, :-1, :, 2])
        return below + known_binary_loss(answers[:, 2::2, 3:-1:2], sides[:, :, :-1, 1])

    centres = {name: head[:, :, 2::2, 2::2] for name, head in heads.items()}
    box = (centres["clue_box"].permute(0, 2, 3, 1) - truth("clue_box")).abs().sum(dim=3)
    return (
        0.7 * wall_loss("region", "walls")
        + 1.5 * wall_loss("cage", "cage_walls")
        + known_binary_loss(centres["has_clue"][:, 0], truth("caged"))
        + known_binary_loss(centres["diagonal"][:, 0], truth("diagonal"))
        + known_binary_loss(centres["marked"][:, 0], truth("marked"))
        + 12 * (box * (truth("caged") > 0)).mean()
        + 0.25 * functional.cross_entropy(centres["layout"], truth("layout").long(), ignore_index=UNKNOWN)
    )
