"""Make a network's probabilities mean what they say."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.labels import UNKNOWN

_TEMPERATURES = np.geomspace(0.5, 4, 64).tolist()


def best_temperature(loss_at: Callable[[float], Tensor]) -> float:
    """The divisor of the logits that gives the least held-out loss. A network keeps it as a buffer."""
    with torch.no_grad():
        return float(min(_TEMPERATURES, key=lambda temperature: float(loss_at(temperature))))


def fit_temperature(logits: Tensor, wanted: Tensor) -> float:
    """For rows of class logits and their classes, or for binary logits and labels of the same shape."""
    known = wanted != UNKNOWN
    logits, wanted = logits[known].float(), wanted[known]
    if logits.shape == wanted.shape:
        return best_temperature(lambda t: functional.binary_cross_entropy_with_logits(logits / t, wanted.float()))
    return best_temperature(lambda t: functional.cross_entropy(logits / t, wanted.long()))
