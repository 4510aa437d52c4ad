"""`gridlens generate`."""

import math
import time
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial
from typing import Any

import click

from gridlens.api.calls import fresh_puzzle
from gridlens.api.scheduling import SECONDS_BEFORE_WORKERS, TASKS_AHEAD, in_order
from gridlens.cli.options import force_option, jobs_option, wrong_usage
from gridlens.cli.puzzle_output import PuzzleOutput, output_options
from gridlens.cli.reports import Report
from gridlens.errors import GridlensError
from gridlens.formats.values import Export
from gridlens.generating import DEFAULT_DIFFICULTY, Order, random_seed, seeds_from
from gridlens.model import KINDS, Kind
from gridlens.results import DIFFICULTIES, Difficulty
from gridlens.workers import Pool, Task

_EPILOG = """\b
Examples:
  gridlens generate
  gridlens generate --kind killer --difficulty hard --count 6 -o killers.pdf
  gridlens generate --kind kenken --size 5 --seed 7 --to cages
  gridlens generate --kind jigsaw --to sudokupad
  gridlens generate --difficulty expert | gridlens explain -
"""


@click.command(epilog=_EPILOG)
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), default="sudoku")
@click.option("--size", type=int, metavar="N", help="The number of cells along a side. [default: 9; 6 for kenken]")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help=f"The grade that explain gives. [default: {DEFAULT_DIFFICULTY}, or easy where a size has nothing harder]",
)
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many.")
@click.option("--seed", type=int, metavar="N", help="The same seed and options give the same puzzles.")
@output_options(default="what the name after -o implies, else a line or a game ID")
@force_option
@jobs_option
def generate(kind: Kind, size: int | None, difficulty: Difficulty | None, count: int, **options: Any) -> None:
    """Make puzzles that have one solution, as text or to print."""
    with wrong_usage():
        order = Order.of(kind, size, difficulty)
    target = PuzzleOutput(options["to"], options["output"], options["force"])
    if not target.folder and count > (most := target.format.most_puzzles or count):
        raise click.UsageError(f"One picture holds at most {most} puzzles. Use --to pdf, or a folder, as in -o boards/")
    seeds = seeds_from(random_seed() if options["seed"] is None else options["seed"], count)
    target.printer.run(_reports(order, seeds, count, options["jobs"]), target.save)


def _reports(order: Order, seeds: Iterable[int], count: int, jobs: int) -> Generator[Report]:
    in_parallel_from = time.monotonic() + SECONDS_BEFORE_WORKERS if jobs > 1 else math.inf
    calls = (partial(_make, order, seed, number / count) for number, seed in enumerate(seeds, 1))
    with closing(Pool(jobs)) as pool:
        work = (call() if time.monotonic() < in_parallel_from else pool.submit(Task(call)).result for call in calls)
        try:
            yield from in_order(work, ahead=TASKS_AHEAD * jobs)
        except ChildProcessError as error:
            raise GridlensError("unreadable", f"A puzzle failed: {error}. If memory is short, try --jobs 1.") from error


def _make(order: Order, seed: int, progress: float) -> list[Report]:
    fresh = fresh_puzzle(order, seed)
    export = Export(fresh.puzzle, fresh.solution, (fresh.grade.score, fresh.grade.label), seed)
    stem = f"{order.kind}-{order.size}x{order.size}-{order.difficulty}"
    return [Report(exports=(export,), stem=stem, progress=progress)]
