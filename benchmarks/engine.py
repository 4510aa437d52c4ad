"""Compare the engine's CPU time with another solver's, both proving each puzzle of a file unique.

    python benchmarks/engine.py FILE... [--against cp-sat|qqwing] [--sample N]

    cp-sat   OR-Tools on one core, for every kind. Both times include building: its model, and the engine's tables.
             "Search only" is the stricter ratio of the means, which leaves out the building of its model alone.
             Each has ten seconds for a puzzle, and is charged the time that it used
    qqwing   Debian's package, for plain 9×9 Sudoku. It solves a whole file in one process, so it has no worst time

A file has puzzles in any text format, or for each a line of JSON that begins with its `link`.
A ratio below 1 means that gridlens is faster. The exit code is 1 if the two disagree on a puzzle that both finish.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import geometric_mean

from peers import PEERS, cpu_seconds

from gridlens.errors import GridlensError
from gridlens.formats import decode_lines, puzzle_to_line, read_puzzles
from gridlens.model import Grid, Puzzle, is_plain
from gridlens.solving import Solutions, find_solutions

_TIME_LIMIT = 10.0


@dataclass(frozen=True)
class Comparison:
    ours: list[float]
    """CPU seconds for each puzzle."""
    their_mean: float
    their_worst: float | None
    unique: int
    agree: bool
    their_mean_search: float | None = None
    geometric_ratio: float | None = None


def load(path: Path, sample: int | None) -> list[Puzzle]:
    """The puzzles of a file, or the same random `sample` of them on every run."""
    puzzles = []
    with path.open("rb") as stream:
        for found in read_puzzles(list(map(_link_or_itself, lines)) for lines in decode_lines(stream)):
            if found.puzzle is None:
                sys.exit(f"{path}: {found.error}")
            puzzles.append(found.puzzle)
    return Random(0).sample(puzzles, sample) if sample and sample < len(puzzles) else puzzles


def _link_or_itself(line: str) -> str:
    return str(json.loads(line)["link"]) if line.startswith('{"link"') else line


def time_engine(puzzle: Puzzle) -> tuple[float, Solutions]:
    """CPU seconds, and what was found."""
    start = time.process_time()
    found = find_solutions(puzzle, time_limit=_TIME_LIMIT)
    return time.process_time() - start, found


def _only_solution(found: Solutions) -> Grid | None:
    return found.grids[0] if found.status == "solved" else None


def against_cp_sat(puzzles: list[Puzzle]) -> Comparison:
    """The two take turns, so that a busy spell of the machine slows both."""
    from cp_sat import Model

    Model(puzzles[0]).solutions()  # its first call loads libraries
    ours, theirs, searching, unique, agree = [], [], 0.0, 0, True
    for puzzle in puzzles:
        _ = puzzle.constraints  # both start from these, and whichever came first would pay for them
        seconds, found = time_engine(puzzle)
        ours.append(seconds)
        start = time.process_time()
        model = Model(puzzle)
        built = time.process_time()
        with suppress(TimeoutError):
            grids = model.solutions(time_limit=_TIME_LIMIT)
            agree &= not found.finished or _only_solution(found) == (grids[0] if len(grids) == 1 else None)
        end = time.process_time()
        theirs.append(end - start)
        searching += end - built
        unique += found.status == "solved"
    ratio = geometric_mean(ours) / geometric_mean(theirs)
    return Comparison(ours, sum(theirs) / len(theirs), max(theirs), unique, agree, searching / len(theirs), ratio)


def against_qqwing(puzzles: list[Puzzle]) -> Comparison:
    if not all(map(is_plain, puzzles)):
        sys.exit("qqwing solves only plain 9×9 Sudoku. Use --against cp-sat.")
    runs = [time_engine(puzzle) for puzzle in puzzles]
    lines = [puzzle_to_line(puzzle.givens) for puzzle in puzzles]
    start = cpu_seconds()
    theirs = PEERS["qqwing"].solve(lines)
    mean = (cpu_seconds() - start) / len(puzzles)
    ours = [puzzle_to_line(solution) if (solution := _only_solution(found)) else None for _, found in runs]
    return Comparison([seconds for seconds, _ in runs], mean, None, len(ours) - ours.count(None), ours == theirs)


def table_row(name: str, run: Comparison) -> str:
    def columns(ours: float, theirs: float | None) -> str:
        return f"{ours * 1000:.2f} | " + (f"{theirs * 1000:.2f} | {ours / theirs:.2f}" if theirs else " | ")

    mean = sum(run.ours) / len(run.ours)
    cells = [
        name,
        f"{run.unique} of {len(run.ours)}{'' if run.agree else ', DISAGREE'}",
        columns(mean, run.their_mean),
        f"{mean / run.their_mean_search:.2f}" if run.their_mean_search else "",
        f"{run.geometric_ratio:.2f}" if run.geometric_ratio else "",
        columns(max(run.ours), run.their_worst),
    ]
    return f"| {' | '.join(cells)} |"


RIVALS: dict[str, Callable[[list[Puzzle]], Comparison]] = {"cp-sat": against_cp_sat, "qqwing": against_qqwing}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="puzzles as text")
    parser.add_argument("--against", choices=RIVALS, default="cp-sat")
    parser.add_argument("--sample", type=int, metavar="N", help="use only N puzzles of each file, the same each time")
    arguments = parser.parse_args()
    rival = arguments.against
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be at least 1")
    if rival == "qqwing" and not PEERS[rival].installed:
        sys.exit(f"qqwing is not installed. {PEERS[rival].how_to_install}")
    if rival == "cp-sat" and find_spec("ortools") is None:
        sys.exit("OR-Tools is not installed. Run: pip install ortools")

    print(f"| File | Unique | Mean ms | {rival} | Ratio | Search only | Geometric | Worst ms | {rival} | Ratio |")
    print("|---" * 10 + "|")
    agree = True
    for path in arguments.files:
        try:
            run = RIVALS[rival](load(path, arguments.sample))
        except (OSError, GridlensError) as error:
            sys.exit(f"{path}: {error}")
        print(table_row(path.name, run), flush=True)
        agree &= run.agree
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
