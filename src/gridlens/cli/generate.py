"""`gridlens generate`."""

import math
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import click

from gridlens.api.calls import GENERATING_TIME_LIMIT, fresh_puzzle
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
  gridlens generate --kind kenken --size 4 --operators + --difficulty easy --difficulty medium \\
    --count 12 --title "Class 3B" -o sums.pdf
  gridlens generate --kind kenken --size 5 --seed 7 --to cages
  gridlens generate --kind jigsaw --to sudokupad
  gridlens generate --difficulty expert | gridlens explain -
"""


@click.command(epilog=_EPILOG)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS, case_sensitive=False),
    multiple=True,
    help="May be repeated. [default: sudoku]",
)
@click.option(
    "--size",
    "sizes",
    type=int,
    multiple=True,
    metavar="N",
    help="The number of cells along a side. May be repeated. [default: 9; 6 for kenken]",
)
@click.option(
    "--difficulty",
    "difficulties",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    multiple=True,
    help=f"The grade that explain gives. May be repeated. [default: {DEFAULT_DIFFICULTY}, where the size has it]",
)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="How many in all. [default: 1 of each sort]")
@click.option(
    "--operators", multiple=True, metavar="SIGNS", help="Those that a KenKen may use, such as + or +-. [default: +-x/]"
)
@click.option("--symmetric/--asymmetric", default=True, help="Whether clues and Killer cages survive a half turn.")
@click.option("--seed", type=int, metavar="N", help="The same seed and options give the same puzzles.")
@click.option("--print-seed", is_flag=True, help="Name each puzzle's own seed in a PDF.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    default=GENERATING_TIME_LIMIT,
    metavar="SECONDS",
    help="For each puzzle.",
)
@output_options(default="what the name after -o implies, else a line or a game ID")
@force_option
@jobs_option
def generate(kinds: Sequence[Kind], difficulties: Sequence[Difficulty], count: int | None, **options: Any) -> None:
    """Make puzzles that have one solution, as text or to print."""
    levels: Sequence[Difficulty | None] = difficulties
    wanted = dict.fromkeys(product(kinds or KINDS[:1], options["sizes"] or [None], levels or [None]))
    operators = "".join(options["operators"]) if options["operators"] else None
    with wrong_usage():
        orders = [Order.of(kind, size, level, options["symmetric"], operators) for kind, size, level in wanted]
    if (count := count or len(orders)) < len(orders):
        raise click.UsageError(
            f"These kinds, sizes and difficulties need {len(orders)} puzzles. Raise --count, or leave it out."
        )
    if operators and "kenken" not in kinds:
        raise click.UsageError("Only a KenKen has operators. Add --kind kenken.")
    layout = replace(options["layout"], shows_seeds=options["print_seed"])
    target = PuzzleOutput(options["to"], options["output"], options["force"], layout)
    if not target.folder and count > (most := target.format.most_puzzles or count):
        raise click.UsageError(f"One picture holds at most {most} puzzles. Use --to pdf, or a folder, as in -o boards/")
    seeds = seeds_from(random_seed() if options["seed"] is None else options["seed"], count)
    calls = (
        partial(_make, orders[at * len(orders) // count], seed, options["time_limit"], (at + 1) / count)
        for at, seed in enumerate(seeds)
    )
    target.printer.run(_reports(calls, options["jobs"]), target.save)


def _reports(calls: Iterable[Callable[[], list[Report]]], jobs: int) -> Generator[Report]:
    in_parallel_from = time.monotonic() + SECONDS_BEFORE_WORKERS if jobs > 1 else math.inf
    with closing(Pool(jobs)) as pool:
        work = (call() if time.monotonic() < in_parallel_from else pool.submit(Task(call)).result for call in calls)
        try:
            yield from in_order(work, ahead=TASKS_AHEAD * jobs)
        except ChildProcessError as error:
            raise GridlensError("unreadable", f"A puzzle failed: {error}. If memory is short, try --jobs 1.") from error


def _make(order: Order, seed: int, time_limit: float, progress: float) -> list[Report]:
    stem = f"{order.kind}-{order.size}x{order.size}-{order.difficulty}"
    fresh = fresh_puzzle(order, seed, time_limit)
    export = Export(fresh.puzzle, fresh.solution, (fresh.grade.score, fresh.grade.label), seed)
    return [Report(exports=(export,), stem=stem, progress=progress)]
