"""Read, solve and explain Sudoku, KenKen, Kakuro and their kin from photos, screenshots, PDFs and text, offline.

The names in `__all__` are the public interface. Every submodule is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gridlens.version import __version__ as __version__

__all__ = [
    "Answer", "Cage", "Check", "Clash", "Doubt", "Explanation", "FreshPuzzle", "Grade", "GridlensError", "Hint",
    "Move", "Puzzle", "Result", "Step", "Trace", "check", "convert", "explain", "generate", "hint",
    "make_rule", "solve", "solve_all",
]  # fmt: skip
_HOMES = "errors api.values model api.calls api.converting results solving solving.methods.values"

if TYPE_CHECKING:
    from gridlens.api.calls import check, explain, generate, hint, solve, solve_all
    from gridlens.api.converting import convert
    from gridlens.api.values import Answer, Check, Explanation, FreshPuzzle, Hint, Result
    from gridlens.errors import GridlensError
    from gridlens.model import Cage, Puzzle, make_rule
    from gridlens.results import Doubt, Grade, Step
    from gridlens.solving import Clash
    from gridlens.solving.methods.values import Move, Trace
else:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that the command and each worker import only what they need."""
        for home in _HOMES.split() if name in __all__ else ():
            if value := getattr(import_module(f"gridlens.{home}"), name, None):
                return globals().setdefault(name, value)
        raise AttributeError(f"module 'gridlens' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
