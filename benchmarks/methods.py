"""Compare every solving method and the installed peers, on one core, in CPU time.

    python benchmarks/methods.py FILE... [--seconds S] [--plot FILE.png] [--bulk FILE]

Each solver is warmed up, then takes the puzzles of each file in the same shuffled order for about S seconds. A table
cell is its mean time for a puzzle as a multiple of the engine's, then the share that it solved unless that is all.
backtrack and propagate are stopped after a second a puzzle. The plot has the times themselves. --bulk also times the
whole command against qqwing, on 60 copies of a file.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any

from engine import load
from methods_plot import save_plot
from peers import PEERS, cpu_seconds

from gridlens.errors import GridlensError
from gridlens.formats import puzzle_to_line
from gridlens.model import Puzzle, is_plain
from gridlens.solving import find_solutions
from gridlens.solving.bulk import has_kernel, solve_lines
from gridlens.solving.methods.playing import play
from gridlens.solving.methods.values import Method

_SECONDS_A_PUZZLE = 1.0
_GRACE_SECONDS = 30
_COPIES = 60


@dataclass(frozen=True)
class Solver:
    solve: Callable[[list[Any]], int]
    """Says how many it solved."""
    takes_lines: bool = False
    plain_only: bool = True


@dataclass(frozen=True)
class Timing:
    seconds: float
    """For a puzzle."""
    solved: float

    def against(self, engine: "Timing") -> str:
        ratio = float(f"{self.seconds / engine.seconds:.2g}")
        return f"{ratio:,g}" + (f", {self.solved:.0%}" if self.solved < 1 else "")


def _kernel(lines: list[str]) -> int:
    return solve_lines(lines)[0].count(1)


def _engine(puzzles: list[Puzzle]) -> int:
    return sum(find_solutions(puzzle).status == "solved" for puzzle in puzzles)


def _method(method: Method, seconds: float, puzzles: list[Puzzle]) -> int:
    return sum(play(puzzle, method, seconds).ending == "solved" for puzzle in puzzles)


def _peer(name: str, lines: list[str]) -> int:
    return sum(map(bool, PEERS[name].solve(lines)))


def solvers() -> dict[str, Solver]:
    return {
        **({"kernel": Solver(_kernel, takes_lines=True)} if has_kernel() else {}),
        "fast": Solver(_engine, plain_only=False),
        "propagate": Solver(partial(_method, "propagate", _SECONDS_A_PUZZLE), plain_only=False),
        "backtrack": Solver(partial(_method, "backtrack", _SECONDS_A_PUZZLE), plain_only=False),
        "neural": Solver(partial(_method, "neural", _GRACE_SECONDS)),
        **{name: Solver(partial(_peer, name), takes_lines=True) for name, peer in PEERS.items() if peer.installed},
    }


def measure(solver: Solver, puzzles: list[Puzzle], seconds: float) -> Timing:
    """Batches double while time remains, since a call or a process may have a fixed cost."""
    work: list[Any] = [puzzle_to_line(each.givens) for each in puzzles] if solver.takes_lines else puzzles
    solver.solve(work[:1])
    done, solved, spent, batch = 0, 0, 0.0, 1
    while done < len(work) and spent < seconds:
        start = cpu_seconds()
        solved += solver.solve(work[done : done + batch])
        spent += cpu_seconds() - start
        done = min(done + batch, len(work))
        batch = max(1, min(2 * batch, int((seconds - spent) * done / max(spent, 1e-6))))
    return Timing(spent / done, solved / done)


def compare(puzzles: list[Puzzle], seconds: float) -> dict[str, Timing | str]:
    """A peer has no time limit of its own, so each solver runs in a process that can be ended."""
    row: dict[str, Timing | str] = {}
    for name, solver in solvers().items():
        if solver.plain_only and not all(map(is_plain, puzzles)):
            continue
        with multiprocessing.Pool(1) as pool:
            try:
                row[name] = pool.apply_async(measure, (solver, puzzles, seconds)).get(seconds + _GRACE_SECONDS)
            except multiprocessing.TimeoutError:
                row[name] = "too slow"
    return row


def cell_of(row: dict[str, Timing | str], name: str) -> str:
    timing, engine = row.get(name, ""), row["fast"]
    if isinstance(timing, str):
        return timing
    return timing.against(engine) if isinstance(engine, Timing) else "no yardstick"


def bulk_ratios(path: Path) -> str:
    """qqwing solves one copy, and its time is multiplied."""
    lines = [puzzle_to_line(each.givens) for each in load(path, None)]
    start = cpu_seconds()
    PEERS["qqwing"].solve(lines)
    theirs, report = (cpu_seconds() - start) * _COPIES, []
    with tempfile.TemporaryDirectory() as folder:
        collection = Path(folder, "collection.txt")
        collection.write_text("".join(line + "\n" for line in lines) * _COPIES, encoding="ascii")
        for run in ("first run, which compiles", "later run"):
            start = cpu_seconds()
            command = [sys.executable, "-m", "gridlens", "solve", "--jobs", "1", str(collection)]
            cached_here = os.environ | {"NUMBA_CACHE_DIR": folder}
            if subprocess.run(command, stdout=subprocess.DEVNULL, env=cached_here, check=False).returncode:
                sys.exit(f"gridlens didn't solve all of {path}. Give --bulk puzzles that have one solution each.")
            ours = cpu_seconds() - start
            report.append(f"{run}: {ours:.1f} s, {theirs / ours:.0f} times its speed")
    return f"{len(lines) * _COPIES:,} puzzles. qqwing: {theirs:.0f} s. gridlens, " + "; ".join(report) + "."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="puzzles as text")
    parser.add_argument("--seconds", type=float, default=2, metavar="S")
    parser.add_argument("--plot", type=Path, metavar="FILE.png")
    parser.add_argument("--bulk", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    if not arguments.seconds > 0 or not (arguments.files or arguments.bulk):
        parser.error("give a file of puzzles, and more than 0 seconds")
    if arguments.plot and not find_spec("matplotlib"):
        sys.exit("--plot needs Matplotlib. Run: pip install matplotlib")
    if arguments.bulk and not PEERS["qqwing"].installed:
        sys.exit(f"--bulk needs qqwing. {PEERS['qqwing'].how_to_install}")
    for name, peer in PEERS.items():
        if not peer.installed:
            print(f"{name} is left out. {peer.how_to_install}", file=sys.stderr)

    names, times = list(solvers()), {}
    if arguments.files:
        print(f"| Set | {' | '.join(names)} |\n" + "|---" * (len(names) + 1) + "|")
    try:
        for path in arguments.files:
            puzzles = load(path, None)
            Random(0).shuffle(puzzles)
            row = compare(puzzles, arguments.seconds)
            print(f"| {path.stem} | {' | '.join(cell_of(row, name) for name in names)} |", flush=True)
            times[path.stem] = {name: (t.seconds, t.solved) for name, t in row.items() if isinstance(t, Timing)}
        if arguments.bulk:
            print(f"\n{bulk_ratios(arguments.bulk)}")
    except (OSError, GridlensError) as error:
        sys.exit(str(error))
    if arguments.plot:
        save_plot(times, names, arguments.plot)


if __name__ == "__main__":
    main()
