"""Compare the engine's CPU time with qqwing's, both proving every 9×9 Sudoku of a file unique.

python benchmarks/engine.py top1465.txt
"""

import argparse
import resource
import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from gridlens.errors import GridlensError
from gridlens.formats import decode_lines, puzzle_to_line, read_puzzles
from gridlens.puzzle import Puzzle
from gridlens.solving import find_solutions


def load(path: Path, count: int | None) -> list[Puzzle]:
    """The first `count` puzzles of a file, which must all be of the one kind that qqwing knows."""
    puzzles = []
    with path.open("rb") as stream:
        for found in islice(read_puzzles(decode_lines(stream)), count):
            puzzle = found.puzzle
            if puzzle is None:
                sys.exit(f"{path}: {found.error}")
            if (puzzle.kind, puzzle.size, puzzle.diagonal) != ("sudoku", 9, False):
                sys.exit(f"{path}: line {found.line} is not a plain 9×9 Sudoku, the only kind that qqwing solves.")
            puzzles.append(puzzle)
    return puzzles


def time_engine(puzzles: list[Puzzle]) -> tuple[float, Counter[str]]:
    """CPU seconds, table building included, and how many puzzles got each status."""
    start = time.process_time()
    statuses: Counter[str] = Counter(find_solutions(puzzle).status for puzzle in puzzles)
    return time.process_time() - start, statuses


def time_qqwing(puzzles: list[Puzzle]) -> tuple[float, int]:
    """CPU seconds, and how many puzzles it called unique."""
    lines = "".join(puzzle_to_line(puzzle.givens) + "\n" for puzzle in puzzles)
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    start = _children_cpu()
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    return _children_cpu() - start, output.count("is unique")


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the engine's CPU time with qqwing's.")
    parser.add_argument("file", type=Path, help="9×9 Sudoku as text")
    parser.add_argument("--count", type=int, help="use only the first COUNT puzzles")
    arguments = parser.parse_args()
    if arguments.count is not None and arguments.count < 1:
        parser.error("--count must be at least 1")
    if shutil.which("qqwing") is None:
        sys.exit("qqwing is not installed. On Debian: apt-get install qqwing")
    try:
        puzzles = load(arguments.file, arguments.count)
    except (OSError, GridlensError) as error:
        sys.exit(f"{arguments.file}: {error}")

    ours, statuses = time_engine(puzzles)
    theirs, unique = time_qqwing(puzzles)
    print(f"gridlens  {ours * 1000 / len(puzzles):7.3f} ms a puzzle  {statuses['solved']} of {len(puzzles)} unique")
    print(f"qqwing    {theirs * 1000 / len(puzzles):7.3f} ms a puzzle  {unique} of {len(puzzles)} unique")
    print(f"CPU ratio {ours / theirs:7.2f} (below 1 means that gridlens is faster)")


if __name__ == "__main__":
    main()
