"""The engine: count a puzzle's solutions, and name the clues that clash.

layout             packs the board into one integer, with bits for each cell and for each value in each house
propagation        finds all singles with two subtractions, then locked candidates
sieves, narrowing  narrow the other constraints: by a table of fillings, by sets of values or, if long, by bounds
implied            adds the sums that house totals imply
branching          guesses where dead ends have been most frequent
search             tries singles alone first, as most Sudoku fall to them; then everything, with restarts
"""

from gridlens.solving.clashes import Clash, can_reach, find_clashes
from gridlens.solving.search import Solutions, find_loose_solutions, find_solutions, find_solutions_within

__all__ = [
    "Clash", "Solutions", "can_reach", "find_clashes", "find_loose_solutions", "find_solutions",
    "find_solutions_within",
]  # fmt: skip
