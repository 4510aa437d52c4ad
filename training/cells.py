"""Train and calibrate the cell network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.crops import normalise
from gridlens.vision.flatten import CROP
from gridlens.vision.values import BLANK, Floats, Pixels
from training import shards
from training.fitting import export, fit, known_binary_loss
from training.networks import CELL_HEADS, CellNetwork

_BATCH = 192
_PHOTO_SHARE = 0.07
_TURNED_SHARE = 0.11
_RARE_WEIGHT = 2.0  # letters and two-digit numbers
_BLANK_WEIGHT = 0.4  # most blanks are easy, so they are drawn less often than they occur


def train_cells(
    paths: list[Path], photos: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    planes, labels = shards.load(paths + photos, "planes"), shards.load(paths + photos, "labels")
    weights = np.where(labels["symbol"] == BLANK, _BLANK_WEIGHT, 1.0)
    weights[labels["symbol"] > 9] = _RARE_WEIGHT
    weights[labels["caged"] > 0] = 1
    if photos:
        first = len(labels) - len(shards.load(photos, "labels"))
        weights[first:] *= _PHOTO_SHARE * weights[:first].sum() / weights[first:].sum()
    ladder = weights.cumsum()
    torch.manual_seed(seed)
    network = CellNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = np.searchsorted(ladder, rng.random(_BATCH) * ladder[-1])
        batch, truth = planes[chosen], labels[chosen]
        turns = _turn_some(rng, batch, truth)
        batch = batch if rng.random() < 0.7 else batch[:, rng.permutation(3)]
        return _loss(network.logits(_as_input(batch, truth)), truth, turns)

    fit(network, batch_loss, steps=steps, rate=4e-3, seed=seed, checkpoint=folder / "cells.pt")
    _calibrate(network, held_out)
    export(network, folder / "cells.onnx", {"cells": torch.zeros(2, 3, CROP, CROP)}, {"cells": [0]})


def _as_input(planes: Pixels, labels: Floats) -> Tensor:
    return torch.from_numpy(normalise(planes, labels["contrast"])).contiguous(memory_format=torch.channels_last)


def _turn_some(rng: np.random.Generator, planes: Pixels, labels: Floats) -> Floats:
    """Turn some cells clockwise in place, and return by how many quarters."""
    turns = rng.integers(1, 4, len(planes)) * (rng.random(len(planes)) < _TURNED_SHARE)
    for quarters in (1, 2, 3):
        chosen = turns == quarters
        planes[chosen] = np.rot90(planes[chosen], -quarters, axes=(2, 3))
        labels["walls"][chosen] = np.roll(labels["walls"][chosen], quarters, axis=1)
    return turns


def _loss(heads: dict[str, Tensor], labels: Floats, turns: Floats) -> Tensor:
    truth = {name: torch.from_numpy(labels[name].astype(np.float32)) for name in CELL_HEADS if name != "turn"}
    symbols, quarters = truth["symbol"].long(), torch.from_numpy(turns)
    written, upright = symbols != BLANK, quarters == 0
    printed = upright & (truth["height"] > 0)

    def binary(name: str, counted: Tensor | bool = True) -> Tensor:
        return known_binary_loss(heads[name], truth[name].reshape(heads[name].shape), counted)

    log_symbols = heads["symbol"].log_softmax(dim=1)
    named = log_symbols.gather(1, symbols[:, None])[:, 0]
    # Of a turned symbol the network need only see that it is there.
    symbol = -torch.where(upright | ~written, named, log_symbols[:, 1:].logsumexp(dim=1)).mean()
    turn = (
        functional.cross_entropy(heads["turn"], quarters, reduction="none") * (written | (truth["caged"] > 0))
    ).mean()
    height = (heads["height"][:, 0] - 5 * (truth["height"] - 0.5)).abs()
    weight = (heads["weight"][:, 0] - (truth["weight"].clamp(min=0.01) / 0.13).log()).abs()
    marks = 0.3 * binary("walls") + 0.3 * binary("caged") + 0.3 * binary("marked")
    return (
        symbol
        + 0.3 * turn
        + marks
        + 0.5 * binary("handwritten", written[:, None])
        + 0.3 * ((height + weight) * printed).mean()
    )


def _calibrate(network: CellNetwork, held_out: list[Path]) -> None:
    """Choose the temperature under which held-out cells are likeliest."""
    planes, labels = shards.load(held_out, "planes"), shards.load(held_out, "labels")
    symbols = torch.from_numpy(labels["symbol"].astype(np.int64))
    with torch.no_grad():
        parts = np.array_split(np.arange(len(labels)), len(labels) // 500 + 1)
        logits = torch.cat([network.logits(_as_input(planes[part], labels[part]))["symbol"] for part in parts])
    temperature = min(np.arange(0.7, 2, 0.02), key=lambda t: float(functional.cross_entropy(logits / t, symbols)))
    network.temperature.fill_(temperature)
    right = (logits.argmax(dim=1) == symbols).numpy()
    print(f"cells: temperature {temperature:.2f}")
    groups = {"blank": labels["symbol"] == BLANK, "handwritten": labels["handwritten"] == 1}
    for name, group in {**groups, "printed": ~(groups["blank"] | groups["handwritten"])}.items():
        print(f"cells: {right[group].mean():.2%} of {group.sum()} held-out {name} cells")
