"""Plain values for what is found, their words, and the one definition of their JSON."""

from gridlens.results.doubts import Digit, Doubt, Subject
from gridlens.results.steps import DIFFICULTIES, Candidate, Difficulty, Grade, Link, Step, Walkthrough
from gridlens.results.values import (
    Answer,
    Check,
    Explanation,
    Finding,
    Found,
    Hint,
    Level,
    Point,
    Record,
    Status,
    bare_answer,
    shared_fields,
)

__all__ = [
    "DIFFICULTIES", "Answer", "Candidate", "Check", "Difficulty", "Digit", "Doubt", "Explanation", "Finding",
    "Found", "Grade", "Hint", "Level", "Link", "Point", "Record", "Status", "Step", "Subject", "Walkthrough",
    "bare_answer", "shared_fields",
]  # fmt: skip
