"""Read and solve Sudoku from photos, screenshots, PDFs and text, offline.

The names in `__all__` are the public interface. Every submodule is internal, and may change in any release.
"""

from gridlens.api import solve, solve_all
from gridlens.errors import GridlensError
from gridlens.outcome import Doubt
from gridlens.puzzle import Cage, Puzzle
from gridlens.results import Answer, Result
from gridlens.solving import Clash

__version__ = "0.1.0"
__all__ = ["Answer", "Cage", "Clash", "Doubt", "GridlensError", "Puzzle", "Result", "solve", "solve_all"]
