"""Train the marking network."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.markings import MARKING_HEADS, SIGNS
from gridlens.vision.structure import PITCH, wall_features
from gridlens.vision.values import Floats, Pixels
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit, known_binary_loss
from training.labels import UNKNOWN, UNKNOWN_MARK
from training.networks import CHOICES, MEASURES, MarkingNetwork

_BATCH = 12
_WINDOW = 6
"""Cells to a side of a training window, which has half a cell more all round."""
_SIDE = (_WINDOW + 1) * PITCH
_LOSS_WEIGHTS = {
    "family": 0.15,
    "sign": 14,
    "badge": 3,
    "link": 12,
    "has_number": 4,
    "wall": 2,
    "entry": 1.5,
    "is_cell": 2,
}
_MIRRORED_SIGNS, _TRANSPOSED_SIGNS = (
    np.array([*(SIGNS.index(swaps.get(sign, sign)) for sign in SIGNS), UNKNOWN], np.int8)
    for swaps in ({"<": ">", ">": "<"}, {"<": "^", "^": "<", ">": "v", "v": ">"})
)


def train_markings(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int) -> None:
    boards = [board for path in paths for board in _boards(path)]
    ladder = np.cumsum([min(marks.size, 700) ** 0.6 for _, marks in boards])
    torch.manual_seed(seed)
    network = MarkingNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = np.searchsorted(ladder, rng.random(_BATCH) * ladder[-1])
        features, marks = map(np.stack, zip(*(_window(rng, *boards[index]) for index in chosen), strict=True))
        return _loss(network.logits(torch.from_numpy(features).contiguous(memory_format=torch.channels_last)), marks)

    checkpoint = folder / "markings.pt"
    fit(network, batch_loss, steps=steps, rate=2.5e-3, seed=seed, checkpoint=checkpoint, bfloat=True, muon=True)
    _calibrate(network, held_out)
    export(network, folder / "markings.onnx", {"board": torch.zeros(1, 4, _SIDE, _SIDE)}, {"board": [2, 3]})


def _boards(path: Path) -> list[tuple[Pixels, Floats]]:
    pixels, marks, shapes = (shards.load([path], name) for name in ("flats", "marks", "shapes"))
    sides, places = (shapes + 3) * PITCH, 2 * shapes + 5
    flats, parts = np.split(pixels, sides.prod(axis=1).cumsum()), np.split(marks, places.prod(axis=1).cumsum())
    return [(flats[at].reshape(*sides[at], 3), parts[at].reshape(places[at])) for at in range(len(shapes))]


def _window(rng: np.random.Generator, flat: Pixels, marks: Floats) -> tuple[Floats, Floats]:
    last = (np.array(marks.shape) // 2 - _WINDOW).clip(0)
    top, left = rng.integers(-1, last + 2).clip(0, last)
    pixels, seen = flat[top * PITCH :, left * PITCH :][:_SIDE, :_SIDE], marks[2 * top :, 2 * left :]
    if pixels.shape[:2] != (_SIDE, _SIDE):
        pixels = np.pad(pixels, ((0, _SIDE - pixels.shape[0]), (0, _SIDE - pixels.shape[1]), (0, 0)), mode="edge")
    marks = np.full((2 * _WINDOW + 1,) * 2, UNKNOWN_MARK)
    seen = seen[: len(marks), : len(marks)]
    marks[: seen.shape[0], : seen.shape[1]] = seen
    has_numbers = marks["has_number"].max() > 0
    if rng.random() < (0.12 if has_numbers else 0.55):
        pixels, marks = _turned(pixels, marks, int(rng.integers(1, 8)))
        marks["has_number"] = UNKNOWN if has_numbers else marks["has_number"]
    return wall_features(np.ascontiguousarray(pixels[..., ::-1] if rng.random() < 0.3 else pixels)), marks


def _turned(pixels: Pixels, marks: Floats, way: int) -> tuple[Pixels, Floats]:
    """Each bit of `way` is one reflection: across, in the diagonal, and across again."""
    for bit in range(3):
        if way >> bit & 1 and bit == 1:
            pixels, marks = pixels.swapaxes(0, 1), marks.T
            marks["sign"] = _TRANSPOSED_SIGNS[marks["sign"]]
        elif way >> bit & 1:
            pixels, marks = pixels[:, ::-1], marks[:, ::-1]
            marks["sign"] = _MIRRORED_SIGNS[marks["sign"]]
            marks["link"][::2, ::2] = marks["link"][::2, ::2, ::-1].copy()
    return pixels, marks


def _pairs(heads: dict[str, Tensor], marks: Floats) -> dict[str, tuple[Tensor, Tensor]]:
    """Each head's logits and labels, at the places where it means something."""
    rows, columns = np.indices(marks.shape[1:]) % 2
    is_centre = (rows & columns) > 0
    places = {"sign": ~is_centre, "link": ~is_centre, "wall": rows != columns}
    pairs = {}
    for name, head in heads.items():
        where = places.get(name, is_centre)
        logits, wanted = head[:, 1:, 1:][:, torch.from_numpy(where)].flatten(0, 1), marks[name][:, where]
        truth = torch.from_numpy(wanted.astype(np.float32))
        pairs[name] = logits, truth.flatten().long() if name in CHOICES else truth.reshape(logits.shape)
    return pairs


def _loss(heads: dict[str, Tensor], marks: Floats) -> Tensor:
    pairs = _pairs(heads, marks)
    (boxes, true_boxes), (tile, true_tile) = (pairs.pop(name) for name in MEASURES)
    present = (pairs["has_number"][1] > 0).repeat_interleave(3, dim=1)
    loss = 25 * ((boxes - true_boxes).abs() * present).mean() + ((tile - true_tile).abs() * (true_tile > 0)).mean()
    for name, (logits, wanted) in pairs.items():
        if name in CHOICES:
            part = functional.cross_entropy(logits, wanted, ignore_index=UNKNOWN, reduction="sum") / len(wanted)
        else:
            part = known_binary_loss(logits, wanted)
        loss += _LOSS_WEIGHTS.get(name, 1) * part
    return loss


def _calibrate(network: MarkingNetwork, held_out: list[Path]) -> None:
    """On whole boards, as the product shows them."""
    found = defaultdict(list)
    for flat, marks in (board for path in held_out for board in _boards(path)):
        with torch.no_grad():
            for name, pair in _pairs(network.logits(torch.from_numpy(wall_features(flat)[None])), marks[None]).items():
                found[name].append(pair)
    for name in (name for name in MARKING_HEADS if name not in MEASURES):
        logits, wanted = map(torch.cat, zip(*found[name], strict=True))
        network.temperatures[list(MARKING_HEADS).index(name)] = temperature = fit_temperature(logits, wanted)
        answers = logits.argmax(dim=1) if name in CHOICES else logits > 0
        wrong = ((answers != wanted) & (wanted != UNKNOWN)).sum()
        print(f"markings, {name}: {wrong} wrong for {(wanted > 0).sum()} marks, temperature {temperature:.2f}")
