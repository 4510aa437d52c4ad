"""Read, solve and explain Sudoku, KenKen, Killer and Jigsaw from photos, screenshots, PDFs and text, offline.

The names in `__all__` are the public interface. Every submodule is internal, and may change in any release.
"""

from gridlens import workers
from gridlens.api import FreshPuzzle, check, explain, generate, hint, solve, solve_all
from gridlens.coaching.values import Check, Explanation, Hint
from gridlens.converting import convert
from gridlens.errors import GridlensError
from gridlens.inputs import pdf as _pdf
from gridlens.model import Cage, Puzzle, make_rule
from gridlens.outcome import Doubt
from gridlens.results import Answer, Result
from gridlens.solving import Clash
from gridlens.solving.methods.values import Move, Trace
from gridlens.tutor.values import Grade, Step

workers.limit_thread_pools_if_capped()
_pdf.run_apart = workers.run_apart

__version__ = "0.1.0"
__all__ = [
    "Answer", "Cage", "Check", "Clash", "Doubt", "Explanation", "FreshPuzzle", "Grade", "GridlensError", "Hint",
    "Move", "Puzzle", "Result", "Step", "Trace", "check", "convert", "explain", "generate", "hint",
    "make_rule", "solve", "solve_all",
]  # fmt: skip
