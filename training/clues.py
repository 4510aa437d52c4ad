"""Train a network that reads small print: `clues` for cages, or `numbers` for blocks and outer clues."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.clues import CLUE_HEIGHT, CLUE_WIDTH, likeliest_texts, normalise_clues
from gridlens.vision.inference import Network
from gridlens.vision.values import CLUE_CHARACTERS, Floats, Pixels
from training import shards
from training.calibration import best_temperature
from training.fitting import export, fit
from training.networks import ClueNetwork

_BATCH = 64
_SHORT_WIDTH = 64
_SMEARED_SHARE = 0.3
_SMEAR_PIXELS = (4, 12)


def train_clues(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int, name: str) -> None:
    crops, texts = shards.load(paths, "clues"), shards.load(paths, "texts")
    short = np.flatnonzero(np.char.str_len(texts) <= 3)
    # Sums outnumber the rest, but the signs and long products are what is hard.
    weights = np.array([1 + 0.8 * (not text.isdigit()) * bool(text) + 0.8 * (len(text) > 3) for text in texts.tolist()])
    torch.manual_seed(seed)
    network = ClueNetwork().to(memory_format=torch.channels_last)
    ladders = {CLUE_WIDTH: (np.arange(len(texts)), weights.cumsum()), _SHORT_WIDTH: (short, weights[short].cumsum())}

    def batch_loss(rng: np.random.Generator) -> Tensor:
        # Short clues fit a narrower crop, which trains faster.
        width = _SHORT_WIDTH if rng.random() < 0.35 else CLUE_WIDTH
        among, ladder = ladders[width]
        chosen = among[np.searchsorted(ladder, rng.random(_BATCH) * ladder[-1])]
        batch = np.roll(crops[chosen], rng.integers(-1, 2, 2), axis=(1, 2))
        for at in range(int(_SMEARED_SHARE * _BATCH)):
            batch[at] = _smeared(rng, batch[at])
        pixels = normalise_clues(batch)[..., :width] * rng.uniform(0.8, 1.25, (_BATCH, 1, 1, 1)).astype(np.float32)
        logits = network.logits(torch.from_numpy(pixels).contiguous(memory_format=torch.channels_last))
        return _loss(logits.float(), texts[chosen])

    fit(network, batch_loss, steps=steps, rate=8e-4, seed=seed, checkpoint=folder / f"{name}.pt", bfloat=True)
    _calibrate(network, held_out)
    export(network, folder / f"{name}.onnx", {"clues": torch.zeros(2, 1, CLUE_HEIGHT, CLUE_WIDTH)}, {"clues": [0]})
    _report(Network(folder / f"{name}.onnx"), held_out)


def _smeared(rng: np.random.Generator, crop: Pixels) -> Pixels:
    """A shake that leaves large digits legible can span most of a clue's height, which is more than the pages have."""
    length, angle = rng.uniform(*_SMEAR_PIXELS), rng.uniform(0, np.pi)
    reach = _SMEAR_PIXELS[1] // 2
    path = np.outer((np.cos(angle), np.sin(angle)), np.linspace(-length / 2, length / 2, 32))
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(path.round().astype(int) + reach), 1 / path.shape[1])
    return np.asarray(cv2.filter2D(crop, -1, kernel))


def _loss(logits: Tensor, texts: Floats) -> Tensor:
    spelt = [[CLUE_CHARACTERS.index(c) + 1 for c in text.decode()] for text in texts]
    targets = torch.tensor([character for text in spelt for character in text], dtype=torch.long)
    answers = logits.log_softmax(dim=2).transpose(0, 1)
    lengths = [len(answers)] * len(texts), [len(text) for text in spelt]
    return functional.ctc_loss(answers, targets, *lengths, reduction="sum", zero_infinity=True) / len(texts)


def _calibrate(network: ClueNetwork, held_out: list[Path]) -> None:
    crops, texts = (shards.load(held_out, name)[::2] for name in ("clues", "texts"))
    with torch.no_grad():
        logits = network.logits(torch.from_numpy(normalise_clues(crops)))
    network.temperature.fill_(best_temperature(lambda temperature: _loss(logits / temperature, texts)))
    print(f"clues: temperature {network.temperature:.2f}")


def _report(network: Network, held_out: list[Path]) -> None:
    crops, texts = shards.load(held_out, "clues"), shards.load(held_out, "texts")
    parts = np.array_split(crops, len(crops) // 500 + 1)
    steps = np.concatenate([network(clues=normalise_clues(part))[0] for part in parts])
    right = [next(iter(likeliest_texts(step))) == text.decode() for step, text in zip(steps, texts, strict=True)]
    print(f"clues: {np.mean(right):.2%} of {len(right)} held-out clues")
