"""Train the hand network."""

from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gridlens.vision.crops import normalise
from gridlens.vision.handwriting import DIGITS, GLYPH
from gridlens.vision.inference import Network
from gridlens.vision.values import BLANK
from training import shards
from training.fitting import export, fit
from training.labels import handwritten_digits
from training.networks import HandNetwork

_BATCH = 128


def train_hands(
    cells: Path, paths: list[Path], written: list[Path], held_out: list[Path], folder: Path, steps: int, seed: int
) -> None:
    """`paths` hold single cells and `written` whole boards. The opinion of `cells` is combined with this network's."""
    labels = shards.load(written, "labels")
    glyphs = shards.load(paths + written, "glyphs")
    digits = np.concatenate([shards.load(paths, "digits"), labels["symbol"][handwritten_digits(labels)]])
    torch.manual_seed(seed)
    network = HandNetwork().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(0, len(digits), _BATCH)
        batch = _warped(rng, torch.from_numpy(glyphs[chosen, None]).float())
        logits = network.logits(batch.contiguous(memory_format=torch.channels_last))
        return functional.cross_entropy(logits.float(), torch.from_numpy(digits[chosen] - 1))

    fit(network, batch_loss, steps=steps, rate=2e-3, seed=seed, checkpoint=folder / "hands.pt", bfloat=True, muon=True)
    _calibrate(network, Network(cells), held_out)
    examples = {"glyphs": torch.zeros(2, 1, GLYPH, GLYPH), "seen": torch.ones(2, 9)}
    export(network, folder / "hands.onnx", examples, {"glyphs": [0], "seen": [0]})


def _calibrate(network: HandNetwork, cells: Network, written: list[Path]) -> None:
    """Fit how far each network is trusted, on whole pages that neither has seen."""
    labels = shards.load(written, "labels")
    planes, labels = (each[handwritten_digits(labels)] for each in (shards.load(written, "planes"), labels))
    symbols = cells(cells=normalise(planes, labels["contrast"]), large=np.zeros(1, np.float32))[0]
    asked = symbols[:, BLANK] < 0.5  # the product never shows this network what it takes for blank
    seen, wanted = torch.from_numpy(symbols[asked, DIGITS]), torch.from_numpy(labels["symbol"][asked] - 1).long()
    with torch.no_grad():
        glyphs = torch.from_numpy(shards.load(written, "glyphs")[asked, None]).float()
        logits = torch.cat([network.logits(part) for part in glyphs.split(500)])

    def loss_at(trust: tuple[float, ...]) -> float:
        network.trust.copy_(torch.tensor(trust))
        return float(functional.cross_entropy(network.combined(logits, seen), wanted))

    weights = np.linspace(0, 1.2, 25).tolist()
    loss_at(min(product(weights, weights, (1e-5, 1e-4, 1e-3, 1e-2)), key=loss_at))
    right = (network.combined(logits, seen).argmax(dim=1) == wanted).float().mean()
    print(f"hands: {right:.2%} of {len(wanted)} held-out digits, trust {network.trust.tolist()}")


def _warped(rng: np.random.Generator, glyphs: Tensor) -> Tensor:
    """Bend each glyph a little, so that no sample is seen twice."""
    even = np.stack(np.meshgrid(*[np.linspace(-1, 1, 4)] * 2))
    linear = np.eye(2) + rng.normal(0, 0.07, (len(glyphs), 2, 2))
    coarse = np.einsum("nab,bij->naij", linear, even) + rng.normal(0, 0.05, (len(glyphs), 2, 4, 4))
    grid = functional.interpolate(torch.from_numpy(coarse).float(), GLYPH, mode="bilinear", align_corners=True)
    return functional.grid_sample(glyphs, grid.permute(0, 2, 3, 1), align_corners=True)
