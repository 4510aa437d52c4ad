"""`gridlens generate`."""

import math
import re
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
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.formats.writing import Format
from gridlens.generating import DEFAULT_DIFFICULTY, REACH, Order, random_seed, seeds_from
from gridlens.model import KINDS, Kind
from gridlens.phrases import listed
from gridlens.reading.settings import NAMED_RULES, rule_from_name
from gridlens.results import DIFFICULTIES, Difficulty
from gridlens.workers import Pool, Task

_EPILOG = """\b
Examples:
  gridlens generate
  gridlens generate --kind killer --difficulty hard --count 6 -o killers.pdf
  gridlens generate --kind kenken --size 4 --operators + --difficulty easy --difficulty medium \\
    --count 12 --title "Class 3B" -o sums.pdf
  gridlens generate --kind kenken --size 5 --seed 7 --to cages
  gridlens generate --kind kakuro --kind suguru --size 8x10 -o both.pdf
  gridlens generate --rule anti-knight --to sudokupad
  gridlens generate --difficulty expert | gridlens explain -
"""

_USUAL_SIZES = ", ".join(f"{kind} {REACH[kind].usual}" for kind in KINDS)


def _rows_and_columns(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(?i)\s*([0-9]{1,9})\s*(?:[x×]\s*([0-9]{1,9})\s*)?", text)):
        raise ValueError(f"{text!r} is no size. Write 9, or 8x10 for 8 rows and 10 columns.")
    return int(match[1]), int(match[2] or match[1])


@click.command(epilog=_EPILOG)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS, case_sensitive=False),
    multiple=True,
    metavar="KIND",
    help=f"One of {', '.join(KINDS)}. May be repeated. [default: sudoku]",
)
@click.option(
    "--size",
    "sizes",
    type=_rows_and_columns,
    multiple=True,
    metavar="N",
    help=f"The cells along a side, or ROWSxCOLUMNS. May be repeated. [default: {_USUAL_SIZES}]",
)
@click.option(
    "--difficulty",
    "difficulties",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    multiple=True,
    help=f"The grade that explain gives. May be repeated. [default: {DEFAULT_DIFFICULTY}, where the size has it]",
)
@click.option(
    "--rule",
    "rules",
    type=rule_from_name,
    multiple=True,
    metavar="NAME",
    help=f"Add a rule for the whole board: {', '.join(NAMED_RULES)}. May be repeated.",
)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="How many in all. [default: 1 of each sort]")
@click.option(
    "--operators", multiple=True, metavar="SIGNS", help="Those that a KenKen may use, such as + or +-. [default: +-x/]"
)
@click.option(
    "--symmetric/--asymmetric", default=True, help="Whether givens, Killer cages and blocks survive a half turn."
)
@click.option("--seed", type=int, metavar="N", help="The same seed and options give the same puzzles.")
@click.option("--print-seed", is_flag=True, help="Name each puzzle's own seed in a PDF.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    default=GENERATING_TIME_LIMIT,
    metavar="SECONDS",
    help="For each puzzle.",
)
@output_options(default="what the name after -o implies, else the plainest text that holds it")
@force_option
@jobs_option
def generate(kinds: Sequence[Kind], difficulties: Sequence[Difficulty], count: int | None, **options: Any) -> None:
    """Make puzzles that have one solution, as text or to print."""
    with wrong_usage():
        orders = _orders(kinds or KINDS[:1], difficulties or [None], options)
    if (count := count or len(orders)) < len(orders):
        raise click.UsageError(
            f"These kinds, sizes and difficulties need {len(orders)} puzzles. Raise --count, or leave it out."
        )
    if options["operators"] and "kenken" not in kinds:
        raise click.UsageError("Only a KenKen has operators. Add --kind kenken.")
    layout = replace(options["layout"], shows_seeds=options["print_seed"])
    target = PuzzleOutput(options["to"], options["output"], options["force"], layout)
    if not target.folder and count > (most := target.format.most_puzzles or count):
        raise click.UsageError(f"One picture holds at most {most} puzzles. Use --to pdf, or a folder, as in -o boards/")
    for order in orders:
        _check_format(target.format, order)
    seeds = seeds_from(random_seed() if options["seed"] is None else options["seed"], count)
    calls = (
        partial(_make, orders[at * len(orders) // count], seed, options["time_limit"], (at + 1) / count)
        for at, seed in enumerate(seeds)
    )
    target.printer.run(_reports(calls, options["jobs"]), target.save)


def _orders(kinds: Sequence[Kind], levels: Sequence[Difficulty | None], options: dict[str, Any]) -> list[Order]:
    operators = "".join(options["operators"]) if options["operators"] else None
    order = partial(Order.of, symmetric=options["symmetric"], operators=operators, rules=options["rules"])
    orders = []
    for kind, (rows, columns), level in product(kinds, options["sizes"] or [(None, None)], levels):
        # Among other kinds, one that has a single size keeps it.
        keeps_size = len(REACH[kind].sizes) == 1 < len(set(kinds))
        orders.append(order(kind, None, level) if keeps_size else order(kind, rows, level, columns=columns))
    return list(dict.fromkeys(orders))


def _check_format(chosen: Format, order: Order) -> None:
    names = {order.kind, *(rule.name for rule in order.rules)}
    if not names.issubset(chosen.holds):
        others = listed((name for name, each in FORMATS.items() if names.issubset(each.holds)), "or")
        raise click.UsageError(f"The format {chosen.name} can't hold this {order}. Use --to {others}.")


def _reports(calls: Iterable[Callable[[], list[Report]]], jobs: int) -> Generator[Report]:
    in_parallel_from = time.monotonic() + SECONDS_BEFORE_WORKERS if jobs > 1 else math.inf
    with closing(Pool(jobs)) as pool:
        work = (call() if time.monotonic() < in_parallel_from else pool.submit(Task(call)).result for call in calls)
        try:
            yield from in_order(work, ahead=TASKS_AHEAD * jobs)
        except ChildProcessError as error:
            raise GridlensError("unreadable", f"A puzzle failed: {error}. If memory is short, try --jobs 1.") from error


def _make(order: Order, seed: int, time_limit: float, progress: float) -> list[Report]:
    stem = f"{order.kind}-{order.size}x{order.columns or order.size}-{order.difficulty}"
    fresh = fresh_puzzle(order, seed, time_limit)
    export = Export(fresh.puzzle, fresh.solution, (fresh.grade.score, fresh.grade.label), seed)
    return [Report(exports=(export,), stem=stem, progress=progress)]
