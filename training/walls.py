"""Train the wall network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.structure import PITCH, WALL_HEADS, wall_features
from gridlens.vision.values import LAYOUTS, Floats, Pixels
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit, known_binary_loss
from training.labels import UNKNOWN
from training.networks import WallNetwork

_BATCH = 16
_WINDOW = 4
"""Cells to a side of a training window."""
_SIDE = (_WINDOW + 1) * PITCH
_LOSS_WEIGHTS = {"region": 1.4, "cage": 3}


def train_walls(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int) -> None:
    boards = [board for path in paths for board in _boards(path)]
    ladder = np.cumsum(
        [labels.size**0.65 * (0.6 if labels["layout"].max() >= len(LAYOUTS) else 1) for _, labels in boards]
    )
    torch.manual_seed(seed)
    network = WallNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = np.searchsorted(ladder, rng.random(_BATCH) * ladder[-1])
        features, labels = map(np.stack, zip(*(_window(rng, *boards[index]) for index in chosen), strict=True))
        return _loss(network.logits(torch.from_numpy(features).contiguous(memory_format=torch.channels_last)), labels)

    fit(network, batch_loss, steps=steps, rate=2.5e-3, seed=seed, checkpoint=folder / "walls.pt", bfloat=True)
    _calibrate(network, held_out)
    export(network, folder / "walls.onnx", {"board": torch.zeros(1, 4, _SIDE, _SIDE)}, {"board": [2, 3]})


def _boards(path: Path) -> list[tuple[Pixels, Floats]]:
    pixels, labels, shapes = (shards.load([path], name) for name in ("flats", "labels", "shapes"))
    sides = (shapes + 1) * PITCH
    flats, cells = np.split(pixels, sides.prod(axis=1).cumsum()), np.split(labels, shapes.prod(axis=1).cumsum())
    return [(flats[at].reshape(*sides[at], 3), cells[at].reshape(shape)) for at, shape in enumerate(shapes)]


def _window(rng: np.random.Generator, flat: Pixels, labels: Floats) -> tuple[Floats, Floats]:
    rows, columns = labels.shape
    if min(rows, columns) < _WINDOW:
        flat = np.pad(flat, ((0, PITCH), (0, PITCH), (0, 0)), mode="edge")
        small, labels = labels, np.zeros(np.maximum(labels.shape, _WINDOW), labels.dtype)
        for name in ("walls", "cage_walls", "caged", "diagonal", "marked", "layout"):
            labels[name] = UNKNOWN
        labels[:rows, :columns] = small
    last = np.subtract(labels.shape, _WINDOW)
    top, left = rng.integers(-1, last + 2).clip(0, last)
    pixels = flat[top * PITCH :, left * PITCH :][:_SIDE, :_SIDE]
    pixels = np.ascontiguousarray(pixels[..., ::-1] if rng.random() < 0.3 else pixels)
    return wall_features(pixels), labels[top : top + _WINDOW, left : left + _WINDOW]


def _truth(labels: Floats, name: str) -> Tensor:
    return torch.from_numpy(labels[name].astype(np.float32))


def _binary_pairs(heads: dict[str, Tensor], labels: Floats) -> dict[str, tuple[Tensor, Tensor]]:
    """For each head that says yes or no, its logits and their labels."""
    pairs = {}
    for head, name in (("region", "walls"), ("cage", "cage_walls")):
        answers, sides = heads[head][:, 0], _truth(labels, name)
        logits = torch.cat([answers[:, 3:-1:2, 2::2].flatten(), answers[:, 2::2, 3:-1:2].flatten()])
        pairs[head] = logits, torch.cat([sides[:, :-1, :, 2].flatten(), sides[:, :, :-1, 1].flatten()])
    for head, name in (("has_clue", "caged"), ("diagonal", "diagonal"), ("marked", "marked")):
        pairs[head] = heads[head][:, 0, 2::2, 2::2].flatten(), _truth(labels, name).flatten()
    return pairs


def _loss(heads: dict[str, Tensor], labels: Floats) -> Tensor:
    boxes, layouts = (heads[name][:, :, 2::2, 2::2] for name in ("clue_box", "layout"))
    box = (boxes.permute(0, 2, 3, 1) - _truth(labels, "clue_box")).abs().sum(dim=3)
    loss = 12 * (box * (_truth(labels, "caged") > 0)).mean()
    loss += 0.3 * functional.cross_entropy(layouts, _truth(labels, "layout").long(), ignore_index=UNKNOWN)
    for head, pair in _binary_pairs(heads, labels).items():
        loss += _LOSS_WEIGHTS.get(head, 1) * known_binary_loss(*pair)
    return loss


def _calibrate(network: WallNetwork, held_out: list[Path]) -> None:
    """On whole boards, as the product shows them."""
    pairs = []
    for flat, labels in (board for path in held_out for board in _boards(path)):
        with torch.no_grad():
            heads = network.logits(torch.from_numpy(wall_features(flat)[None]))
        layout = heads["layout"][:, :, 2::2, 2::2].mean(dim=(2, 3)), _truth(labels, "layout")[0, :1]
        pairs.append(_binary_pairs(heads, labels[None]) | {"layout": layout})
    for head in pairs[0]:
        logits, wanted = map(torch.cat, zip(*(each[head] for each in pairs), strict=True))
        network.temperatures[list(WALL_HEADS).index(head)] = temperature = fit_temperature(logits, wanted)
        right = (logits.argmax(dim=1) if head == "layout" else logits > 0) == wanted
        print(f"walls, {head}: {right[wanted != UNKNOWN].float().mean():.2%} right, temperature {temperature:.2f}")
