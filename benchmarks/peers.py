"""Other people's solvers of plain 9×9 Sudoku behind one call, each used in its fastest way.

None is a dependency. A peer takes lines of 81 characters, with `.` for a blank, and gives a solution or None for each.
One that proves uniqueness gives None unless there is exactly one solution. The others give the first that they find.
"""

import re
import resource
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

_TO_VALUES = bytes.maketrans(b".123456789", bytes(range(10)))
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")
# qqwing ends each puzzle with one of these verdicts. Only the first captures a solution.
_QQWING_VERDICT = re.compile(r"^(?:(\d{81})\nThe solution .* unique|There are .*|Puzzle is not possible)\.$", re.M)


@dataclass(frozen=True)
class Peer:
    solve: Callable[[list[str]], list[str | None]]
    proves_uniqueness: bool
    installed: bool
    how_to_install: str


def cpu_seconds() -> float:
    """The CPU time of this process and its finished children, since a peer may be a program."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _qqwing(lines: list[str]) -> list[str | None]:
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    text = "".join(line + "\n" for line in lines)
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return [solution or None for solution in _QQWING_VERDICT.findall(output)]


def _each(solve: Callable[[str], str | None], lines: list[str]) -> list[str | None]:
    """Both libraries raise ValueError for givens that clash, and lib-sudoku for any puzzle with no solution."""
    solutions: list[str | None] = []
    for line in lines:
        try:
            solutions.append(solve(line) or None)
        except ValueError:
            solutions.append(None)
    return solutions


def _rustoku(lines: list[str]) -> list[str | None]:
    """Listing all solutions is its only call that both solves and proves. Counting to two first would search twice."""
    solve_all = import_module("rustoku").solve_all
    return _each(lambda line: found[0] if len(found := solve_all(line)) == 1 else None, lines)


def _rustoku_without_proof(lines: list[str]) -> list[str | None]:
    return _each(import_module("rustoku").solve, lines)


def _lib_sudoku(lines: list[str]) -> list[str | None]:
    solve = import_module("lib_sudoku").solve
    return _each(lambda line: solve(line.encode().translate(_TO_VALUES)).translate(_TO_DIGITS).decode(), lines)


_HAS_RUSTOKU = find_spec("rustoku") is not None
_GET_RUSTOKU = "Run: pip install rustoku (its Linux wheel is for Python 3.12; others need Rust)"

PEERS = {
    "qqwing": Peer(_qqwing, True, shutil.which("qqwing") is not None, "On Debian: apt-get install qqwing"),
    "rustoku": Peer(_rustoku, True, _HAS_RUSTOKU, _GET_RUSTOKU),
    "rustoku-no-proof": Peer(_rustoku_without_proof, False, _HAS_RUSTOKU, _GET_RUSTOKU),
    "lib-sudoku": Peer(_lib_sudoku, False, find_spec("lib_sudoku") is not None, "Run: pip install lib-sudoku"),
}
