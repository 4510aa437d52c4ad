"""Random puzzles that have one solution."""

from gridlens.generating.orders import DEFAULT_DIFFICULTY, Order, difficulties_of, random_seed, seeds_from, sizes_of
from gridlens.generating.puzzles import make_graded_puzzle, make_puzzle

__all__ = [
    "DEFAULT_DIFFICULTY", "Order", "difficulties_of", "make_graded_puzzle", "make_puzzle", "random_seed", "seeds_from",
    "sizes_of",
]  # fmt: skip
