"""Random puzzles that have one solution.

orders                   what can be asked for
puzzles                  the one loop: draft a puzzle, grade it, and make it easier or harder until the grade fits
setter                   what that loop needs of a kind
clues                    thins givens and marks, for `squares`, `jigsaw` and `suguru` with its `paving`
caging, cages            cut and join the cages of a Killer or a KenKen
kakuro, blocks, sums     change the digits in a pattern until its sums have one solution

Givens, signs and edge clues are removed while uniqueness is quick to prove, and added where the tutor got stuck. Cages
are split until one solution is left. A Suguru's regions are laid with their digits, as few random ones have a solution.
"""

from gridlens.generating.orders import (
    DEFAULT_DIFFICULTY,
    REACH,
    Order,
    difficulties_of,
    quick_offers,
    random_seed,
    seeds_from,
)
from gridlens.generating.puzzles import make_graded_puzzle, make_puzzle

__all__ = [
    "DEFAULT_DIFFICULTY", "REACH", "Order", "difficulties_of", "make_graded_puzzle", "make_puzzle", "quick_offers",
    "random_seed", "seeds_from",
]  # fmt: skip
