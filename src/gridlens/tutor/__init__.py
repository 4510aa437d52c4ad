"""Solves as a person would: hints, explanations and grades."""

from importlib import import_module
from typing import TYPE_CHECKING

from gridlens.results import DIFFICULTIES, Difficulty, Grade, Step
from gridlens.tutor.glossary import about

__all__ = ["DIFFICULTIES", "Difficulty", "Grade", "Step", "about", "explain", "grade", "next_steps"]

if TYPE_CHECKING:
    from gridlens.tutor.lessons import explain, grade, next_steps
else:

    def __getattr__(name: str) -> object:
        # The techniques load on first use, so that a command which only solves starts without them.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("gridlens.tutor.lessons"), name)
