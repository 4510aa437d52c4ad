"""Train the hand network."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.handwriting import GLYPH
from training import shards
from training.fitting import export, fit
from training.networks import HandNetwork

_BATCH = 96


def train_hands(paths: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int) -> None:
    glyphs, digits = shards.load(paths, "glyphs"), shards.load(paths, "digits")
    torch.manual_seed(seed)
    network = HandNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(0, len(digits), _BATCH)
        batch = _warped(rng, torch.from_numpy(glyphs[chosen, None]).float())
        logits = network.logits(batch.contiguous(memory_format=torch.channels_last))
        return functional.cross_entropy(logits, torch.from_numpy(digits[chosen] - 1))

    fit(network, batch_loss, steps=steps, rate=4e-3, seed=seed, checkpoint=folder / "hands.pt")
    export(network, folder / "hands.onnx", {"glyphs": torch.zeros(2, 1, GLYPH, GLYPH)}, {"glyphs": [0]})
    with torch.no_grad():
        parts = torch.from_numpy(shards.load(held_out, "glyphs")[:, None]).float().split(500)
        read = torch.cat([network(part) for part in parts]).argmax(dim=1).numpy() + 1
    print(f"hands: {np.mean(read == shards.load(held_out, 'digits')):.2%} of {len(read)} held-out digits")


def _warped(rng: np.random.Generator, glyphs: Tensor) -> Tensor:
    """Bend each glyph a little, so that no sample is seen twice."""
    even = np.stack(np.meshgrid(*[np.linspace(-1, 1, 4)] * 2))
    linear = np.eye(2) + rng.normal(0, 0.07, (len(glyphs), 2, 2))
    coarse = np.einsum("nab,bij->naij", linear, even) + rng.normal(0, 0.05, (len(glyphs), 2, 4, 4))
    grid = functional.interpolate(torch.from_numpy(coarse).float(), GLYPH, mode="bilinear", align_corners=True)
    return functional.grid_sample(glyphs, grid.permute(0, 2, 3, 1), align_corners=True)
