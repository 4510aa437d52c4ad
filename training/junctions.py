"""Train the junction network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.junctions import enhance
from gridlens.vision.values import Floats, Pixels
from training import shards
from training.calibration import fit_temperature
from training.fitting import export, fit
from training.labels import UNKNOWN
from training.networks import JunctionNetwork
from training.samples import NO_JUNCTION, VIEW

_BATCH = 16
_ON_TARGET = 0.75  # in strides; positions a little further off are neither right nor wrong


def train_junctions(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int) -> None:
    views, targets = shards.load(paths, "views"), shards.load(paths, "targets")
    torch.manual_seed(seed)
    network = JunctionNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(0, len(views), _BATCH)
        return _loss(*_answer(network, rng, views[chosen], targets[chosen]))

    fit(network, batch_loss, steps=steps, rate=3e-3, seed=seed, checkpoint=folder / "junctions.pt", bfloat=True)
    _calibrate(network, held_out)
    export(network, folder / "junctions.onnx", {"view": torch.zeros(1, 1, VIEW, VIEW)}, {"view": [2, 3]})


def _answer(
    network: JunctionNetwork, rng: np.random.Generator, views: Pixels, targets: Floats
) -> tuple[Tensor, Tensor]:
    """The logits for varied views, and the targets to match."""
    pairs = [_vary(rng, *pair) for pair in zip(views, targets, strict=True)]
    batch, wanted = (torch.from_numpy(np.stack(arrays)) for arrays in zip(*pairs, strict=True))
    return network.logits(batch[:, None].contiguous(memory_format=torch.channels_last)).float(), wanted


def _calibrate(network: JunctionNetwork, held_out: list[Path]) -> None:
    views, targets = (shards.load(held_out, name)[::3] for name in ("views", "targets"))
    with torch.no_grad():
        maps, wanted = _answer(network, np.random.default_rng(0), views, targets)
    near, on_target = _nearness(wanted)
    network.temperatures[0] = fit_temperature(maps[:, 0], torch.where(near & ~on_target, UNKNOWN, on_target.long()))
    network.temperatures[1] = fit_temperature(maps.permute(0, 2, 3, 1)[on_target][:, 3:], wanted[:, 2][on_target])
    print(f"junctions: temperatures {network.temperatures.tolist()}")


def _nearness(targets: Tensor) -> tuple[Tensor, Tensor]:
    near = targets[:, 2] != NO_JUNCTION
    return near, near & ((targets[:, :2].float() / 64).square().sum(dim=1) < _ON_TARGET**2)


def _vary(rng: np.random.Generator, view: Pixels, targets: Floats) -> tuple[Floats, Floats]:
    """Any of the square's symmetries, sometimes as a negative."""
    if rng.random() < 0.5:
        view, targets = view.T, targets[[1, 0, 2]].transpose(0, 2, 1)
    if rng.random() < 0.5:
        view, targets = view[:, ::-1], targets[:, :, ::-1] * np.array([-1, 1, 1], np.int8)[:, None, None]
    if rng.random() < 0.5:
        view, targets = view[::-1], targets[:, ::-1] * np.array([1, -1, 1], np.int8)[:, None, None]
    return enhance(np.ascontiguousarray(255 - view if rng.random() < 0.1 else view)), targets


def _loss(maps: Tensor, targets: Tensor) -> Tensor:
    offsets, shapes = targets[:, :2].float() / 64, targets[:, 2].long()
    near, on_target = _nearness(targets)
    weights = (~near).float() + 2 * on_target
    presence = functional.binary_cross_entropy_with_logits(maps[:, 0], on_target.float(), weights)
    found = maps.permute(0, 2, 3, 1)[near]
    place = functional.smooth_l1_loss(found[:, 1:3], offsets.permute(0, 2, 3, 1)[near], beta=0.1)
    shape = functional.cross_entropy(found[:, 3:], shapes[near])
    return 6 * presence + place + shape
