"""The engine: count a puzzle's solutions, and name the clues that clash.

layout       packs the board into one integer, with bits for each cell and for each value in each house
plan         gives the layout's masks the repeats and the relations between two cells, and sieves the rest
sieves       say which values a constraint's cells can keep: tables, sums, patterns (automata) and cages (KenKen's)
narrowing    chooses a sieve, and turns its answers into masks
propagation  finds all singles with two subtractions, then applies relations, sieves and locked candidates
implied      adds the sums that house totals imply
probing      tries each option once, and adds what it rules out to its mask
branching    guesses where dead ends have been most frequent
search       tries singles alone first, as most Sudoku fall to them; then everything, with restarts
"""

from gridlens.solving.clashes import Clash, can_reach, find_clashes
from gridlens.solving.search import Solutions, find_loose_solutions, find_solutions, find_solutions_within

__all__ = [
    "Clash", "Solutions", "can_reach", "find_clashes", "find_loose_solutions", "find_solutions",
    "find_solutions_within",
]  # fmt: skip
