"""Train and calibrate the cell network."""

from itertools import pairwise, starmap
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.crops import mark_strength, normalise
from gridlens.vision.flatten import CROP
from gridlens.vision.values import BLANK, Floats, Pixels
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit, known_binary_loss
from training.labels import UNKNOWN
from training.networks import CELL_HEADS, CELL_MARKS, TURN_SHARES, CellNetwork
from training.wear import wear_some

_PAIRS = 128
_PHOTO_SHARE = 0.09
_RARE_WEIGHT, _HAND_WEIGHT = 1.5, 2.5  # letters and two-digit numbers, and handwriting
_BLANK_WEIGHT, _PLAIN_WEIGHT = 0.7, 0.15  # most blanks are easy, so they are drawn less often than they occur
_SCREEN_WEIGHT = 0.4  # the role network needs far more screens than this one
_KEPT = 0.75  # of the cells of weight 1, to spare memory


def train_cells(
    paths: list[Path], photos: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    chance = np.random.default_rng(seed)
    kept_planes, kept_labels, kept_weights, kept_boards = zip(
        *(_thinned(chance, path) for path in paths + photos), strict=True
    )
    labels, weights = np.concatenate(kept_labels), np.concatenate(kept_weights)
    if photos:
        first = sum(map(len, kept_labels[: len(paths)]))
        weights[first:] *= _PHOTO_SHARE * weights[:first].sum() / weights[first:].sum()
    planes = [cell for shard in kept_planes for cell in shard]
    ladder, partners = weights.cumsum(), _partners(labels, np.concatenate(kept_boards), chance)
    torch.manual_seed(seed)
    network = CellNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        firsts, others = np.searchsorted(ladder, rng.random((2, _PAIRS)) * ladder[-1])
        # Half of the pairs come from one board, to teach what its clues share and its entries don't.
        paired = (partners[firsts] != UNKNOWN) & (rng.random(_PAIRS) < 0.5)
        chosen = np.concatenate([firsts, np.where(paired, partners[firsts], others)])
        batch, truth = np.stack([planes[number] for number in chosen]), labels[chosen]
        wear_some(rng, batch, truth)
        turns = _turn_some(rng, batch, truth)
        batch = batch if rng.random() < 0.7 else batch[:, rng.permutation(3)]
        heads = network.logits(*_as_input(batch, truth))
        paired &= (turns.reshape(2, -1) == 0).all(axis=0)
        return _loss(heads, truth, turns) + 0.15 * _style_loss(heads["style"], truth["entry"], paired)

    fit(
        network, batch_loss, steps=steps, rate=2.5e-3, seed=seed, checkpoint=folder / "cells.pt", bfloat=True, muon=True
    )
    _calibrate(network, *_load(held_out))
    examples = {"cells": torch.zeros(2, 3, CROP, CROP), "large": torch.zeros(1)}
    export(network, folder / "cells.onnx", examples, {"cells": [0]})


def _load(paths: list[Path]) -> tuple[Pixels, Floats]:
    """The cells, labelled with what shows: nothing, under a cover."""
    planes, labels = shards.load(paths, "planes"), shards.load(paths, "labels")
    for name in ("symbol", "height"):
        labels[name][labels["covered"] == 1] = 0
    for name in ("walls", "caged", "marked", "notes"):
        labels[name][labels["covered"] == 1] = UNKNOWN
    labels["notes"] = np.where(labels["notes"] == UNKNOWN, UNKNOWN, labels["notes"] != 0)
    return planes, labels


def _thinned(rng: np.random.Generator, path: Path) -> tuple[Pixels, Floats, Floats, Floats]:
    """Some of a shard's cells, their labels, how often each is to be drawn, and how many each board has left."""
    planes, labels = _load([path])
    weights = np.where(labels["symbol"] > 9, _RARE_WEIGHT, 1.0) * np.where(labels["handwritten"] == 1, _HAND_WEIGHT, 1)
    for board in shards.boards(labels):
        blank_weights = np.where(mark_strength(planes[board]) < 0.2, _PLAIN_WEIGHT, _BLANK_WEIGHT)
        weights[board] *= np.where(labels["symbol"][board] == BLANK, blank_weights, 1)
    weights[(labels["caged"] > 0) | (labels["covered"] > 0)] = 1
    weights *= _SCREEN_WEIGHT if path.stem.startswith("screens") else 1
    kept = rng.random(len(weights)) < _KEPT * weights
    counts = np.array([kept[board].sum() for board in shards.boards(labels)])
    return planes[kept], labels[kept], np.maximum(weights[kept], 1 / _KEPT), counts


def _partners(labels: Floats, counts: Floats, rng: np.random.Generator) -> Floats:
    """For each symbol of a played board, another on it: as often one of its own role as not."""
    partners = np.full(len(labels), UNKNOWN)
    for board in starmap(slice, pairwise([0, *counts.cumsum()])):
        written, is_entry = labels["symbol"][board] != BLANK, labels["entry"][board] == 1
        clues, entries = (board.start + np.flatnonzero(written & role) for role in (~is_entry, is_entry))
        if len(clues) and len(entries):
            cells = np.concatenate([clues, entries])
            either = rng.choice(clues, len(cells)), rng.choice(entries, len(cells))
            partners[cells] = np.where(rng.random(len(cells)) < 0.5, *either)
    return partners


def _as_input(planes: Pixels, labels: Floats) -> tuple[Tensor, Tensor]:
    cells = torch.from_numpy(normalise(planes, labels["contrast"])).contiguous(memory_format=torch.channels_last)
    return cells, torch.from_numpy(labels["board_size"] > 9).float()


def _turn_some(rng: np.random.Generator, planes: Pixels, labels: Floats) -> Floats:
    """Mirror and turn some cells in place, and return the ways of `Lattice.turned` that would undo it."""
    turns = rng.choice(len(TURN_SHARES), len(planes), p=TURN_SHARES)
    mirrored = turns >= 4
    planes[mirrored] = planes[mirrored][..., ::-1]
    labels["walls"][mirrored] = labels["walls"][mirrored][:, [0, 3, 2, 1]]
    for quarters in (1, 2, 3):
        chosen = turns % 4 == quarters
        planes[chosen] = np.rot90(planes[chosen], -quarters, axes=(2, 3))
        labels["walls"][chosen] = np.roll(labels["walls"][chosen], quarters, axis=1)
    return turns


def _style_loss(styles: Tensor, entry: Floats, paired: Floats) -> Tensor:
    """Styles are to lie close where two symbols have one role, and far apart where they don't."""
    first, second = styles.chunk(2)
    closeness = 3 - 3 * ((first - second).square().sum(dim=1) + 1e-3).sqrt()
    same = torch.from_numpy(entry[:_PAIRS] == entry[_PAIRS:]).float()
    return 4 * known_binary_loss(closeness, same, torch.from_numpy(paired)) + 0.003 * styles.square().mean()


def _loss(heads: dict[str, Tensor], labels: Floats, turns: Floats) -> Tensor:
    truth = {
        name: torch.from_numpy(labels[name].astype(np.float32)) for name in CELL_HEADS if name not in ("turn", "style")
    }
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
    marks = 0.3 * sum(map(binary, CELL_MARKS))
    return (
        symbol
        + 0.4 * turn
        + marks
        + 0.5 * binary("handwritten", written[:, None])
        + 0.3 * ((height + weight) * printed).mean()
    )


def _calibrate(network: CellNetwork, planes: Pixels, labels: Floats) -> None:
    """Choose the temperatures under which held-out cells are likeliest."""
    with torch.no_grad():
        parts = np.array_split(np.arange(len(labels)), len(labels) // 500 + 1)
        outputs = [network.logits(*_as_input(planes[part], labels[part])) for part in parts]
    heads = {name: torch.cat([output[name] for output in outputs]) for name in ("symbol", *CELL_MARKS)}
    truth = {name: torch.from_numpy(labels[name].astype(np.int64)) for name in heads}
    logits, symbols = heads["symbol"], truth["symbol"]
    network.temperature.fill_(temperature := fit_temperature(logits, symbols))
    fitted = [fit_temperature(heads[name], truth[name].reshape(heads[name].shape)) for name in CELL_MARKS]
    network.mark_temperatures.copy_(torch.tensor(np.repeat(fitted, [CELL_HEADS[name] for name in CELL_MARKS])))
    right = (logits.argmax(dim=1) == symbols).numpy()
    print(f"cells: temperature {temperature:.2f}")
    groups = {"blank": labels["symbol"] == BLANK, "handwritten": labels["handwritten"] == 1}
    for name, group in {**groups, "printed": ~(groups["blank"] | groups["handwritten"])}.items():
        print(f"cells: {right[group].mean():.2%} of {group.sum()} held-out {name} cells")
