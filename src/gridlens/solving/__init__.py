"""The engine: count a puzzle's solutions, and name the clues that clash."""

from gridlens.solving.clashes import Clash, can_reach, find_clashes
from gridlens.solving.search import Solutions, find_loose_solutions, find_solutions, find_solutions_within

__all__ = [
    "Clash", "Solutions", "can_reach", "find_clashes", "find_loose_solutions", "find_solutions",
    "find_solutions_within",
]  # fmt: skip
