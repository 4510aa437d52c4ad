"""Let a method play a puzzle, and tell how it went."""

from importlib import import_module
from time import monotonic

from gridlens.errors import GridlensError
from gridlens.model import Problem, is_plain
from gridlens.solving.clashes import find_clashes
from gridlens.solving.methods.sheet import OutOfTimeError, Sheet
from gridlens.solving.methods.values import Ending, Method, Trace


def play(puzzle: Problem, method: Method, time_limit: float) -> Trace:
    """The method alone fills the board. It stops at its first solution, so this says nothing of uniqueness."""
    check_playable(puzzle, method)
    solve = import_module(f"gridlens.solving.methods.{method}").solve  # only now, as one of them brings onnxruntime
    sheet = Sheet(puzzle, monotonic() + time_limit)
    ending: Ending = "stuck" if method == "neural" else "exhausted"
    try:
        if not find_clashes(puzzle):
            solve(puzzle, sheet)
    except OutOfTimeError:
        ending = "out_of_time"
    return Trace(
        method=method,
        ending="solved" if puzzle.is_solved_by(sheet.grid) else ending,
        moves=tuple(sheet.moves),
        placements=sheet.counts["place"] + sheet.counts["guess"],
        guesses=sheet.counts["guess"],
        retreats=sheet.counts["retreat"],
        reached=sheet.grid,
    )


def check_playable(puzzle: Problem, method: Method) -> None:
    if method == "neural" and not is_plain(puzzle):
        raise GridlensError(
            "unsupported",
            "The neural player knows only plain 9×9 Sudoku.",
            "Use the method fast, propagate or backtrack.",
        )
