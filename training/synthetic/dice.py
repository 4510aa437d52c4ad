"""Seeded random choices, in the words that the generator needs."""

import math
import random

import numpy as np

from gridlens.vision.values import Floats


class Dice(random.Random):
    """One stream of chance, for single values and for arrays."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """A value that is uniform in its logarithm."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def spread(self, deviation: float) -> float:
        return self.gauss(0, deviation)

    def noise(self, *shape: int) -> Floats:
        return self.arrays.standard_normal(shape, dtype=np.float32)
