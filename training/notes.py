"""Train the note network."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.notes import NOTE_CELL, NOTE_CROP, NOTE_MARGIN, NOTE_SYMBOLS, normalise_notes
from gridlens.vision.values import Floats, Pixels
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit
from training.networks import NoteNetwork

_BATCH = 48
_CELLS_TOGETHER = (1, 2, 3, 4, 4, 6, 6, 8, 12)
_NEAR, _FAR = 0.095, 0.15  # of a cell: a mark is to be found within the first, and not beyond the second


class _Boards:
    """The chosen cells of many boards."""

    def __init__(self, paths: list[Path]) -> None:
        self.crops, self.labels = shards.load(paths, "crops"), shards.load(paths, "labels")
        counts = shards.load(paths, "counts")
        self.cells = np.split(np.arange(counts.sum()), np.cumsum(counts)[:-1])
        self.shares = counts / counts.sum()

    def inputs(self, cells: Floats, crops: Pixels) -> tuple[Tensor, Tensor]:
        """For boards × cells."""
        planes = np.stack([normalise_notes(board) for board in crops])
        return torch.from_numpy(planes), torch.from_numpy(self.labels["caged"][cells] > 0).float()

    def warped(self, rng: np.random.Generator, cells: Floats) -> tuple[Pixels, Floats]:
        """Crops and their marks' places, moved a little so that no sample is seen twice."""
        linear, shift = np.eye(2) + rng.normal(0, 0.04, (len(cells), 2, 2)), rng.normal(0, 0.015, (len(cells), 1, 2))
        middle = (NOTE_CROP - 1) / 2
        moves = np.dstack([linear, middle * (1 - linear.sum(axis=2)) + NOTE_CELL * shift[:, 0]])
        crops = [
            cv2.warpAffine(crop, move, (NOTE_CROP, NOTE_CROP), borderMode=cv2.BORDER_REPLICATE)
            for crop, move in zip(self.crops[cells], moves, strict=True)
        ]
        return np.stack(crops), (self.labels["note_places"][cells] / 100 - 0.5) @ linear.swapaxes(1, 2) + 0.5 + shift

    def pencilled(self, cells: Floats) -> Tensor:
        return torch.from_numpy(self.labels["notes"][cells, None] >> np.arange(len(NOTE_SYMBOLS)) & 1 > 0)


def train_notes(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int) -> None:
    boards = _Boards(paths)
    torch.manual_seed(seed)
    network = NoteNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        together = rng.choice(_CELLS_TOGETHER)
        chosen = [boards.cells[board] for board in rng.choice(len(boards.cells), _BATCH // together, p=boards.shares)]
        cells = np.stack([np.resize(rng.permutation(board), together) for board in chosen])
        crops, places = boards.warped(rng, cells.ravel())
        planes, clued = boards.inputs(cells, crops.reshape(*cells.shape, *crops.shape[1:]))
        maps = network.logits(planes[:, :, rng.permutation(3)], clued).flatten(0, 1).float()
        return _loss(maps, boards.pencilled(cells.ravel()), torch.from_numpy(places))

    fit(network, batch_loss, steps=steps, rate=5e-3, seed=seed, checkpoint=folder / "notes.pt", bfloat=True)
    _calibrate(network, _Boards(held_out))
    examples = {"cells": torch.zeros(1, 2, 3, NOTE_CROP, NOTE_CROP), "clued": torch.zeros(1, 2)}
    export(network, folder / "notes.onnx", examples, {"cells": [1], "clued": [1]})


def _loss(maps: Tensor, pencilled: Tensor, places: Tensor) -> Tensor:
    """Teaching where each mark lies takes far fewer steps than teaching only that it is there."""
    side = maps.shape[-1]
    along = ((torch.arange(side) + 0.5) * NOTE_CROP / side - NOTE_MARGIN) / NOTE_CELL
    x, y = places[pencilled].float().T[..., None, None]
    distances, marks = torch.hypot(along - x, along[:, None] - y), maps[pencilled]
    found = marks.masked_fill(distances > _NEAR, -30).logsumexp(dim=(1, 2))
    misplaced = marks.masked_fill(distances < _FAR, -30).logsumexp(dim=(1, 2))
    invented = maps.logsumexp(dim=(2, 3))[~pencilled]
    return functional.softplus(torch.cat([-found, misplaced, invented])).sum() / len(maps)


def _calibrate(network: NoteNetwork, boards: _Boards) -> None:
    with torch.no_grad():
        inputs = (boards.inputs(cells[None], boards.crops[None, cells]) for cells in boards.cells)
        logits = torch.cat([network.logits(*board)[0].logsumexp(dim=(2, 3)) for board in inputs])
    wanted = boards.pencilled(np.arange(len(logits)))
    network.temperature.fill_(fit_temperature(logits, wanted.int()))
    right = ((logits > 0) == wanted).all(dim=1)[wanted.any(dim=1)]
    print(f"notes: {right.float().mean():.2%} of {len(right)} held-out cells, temperature {network.temperature:.2f}")
