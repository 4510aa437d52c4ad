"""`gridlens generate`."""

import sys
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

import click

from gridlens.api import fresh_puzzle
from gridlens.cli.exits import FAILED, ending_quietly
from gridlens.cli.options import force_option, jobs_option
from gridlens.cli.outlet import outlet_options, plan_outlet
from gridlens.cli.progress import ProgressBar
from gridlens.cli.saving import SaveError, check_replaceable
from gridlens.cli.scheduling import SECONDS_BEFORE_WORKERS, cores
from gridlens.errors import GridlensError
from gridlens.formats.values import Export
from gridlens.generating import DEFAULT_DIFFICULTY, Order, random_seed, seeds_from
from gridlens.model import KINDS, Kind
from gridlens.tutor.values import DIFFICULTIES, Difficulty

_EPILOG = """\b
Examples:
  gridlens generate
  gridlens generate --kind killer --difficulty hard --count 6 -o killers.pdf
  gridlens generate --kind kenken --size 5 --seed 7 --to cages
  gridlens generate --kind jigsaw --to sudokupad
  gridlens generate --difficulty expert | gridlens explain -
"""


@click.command(epilog=_EPILOG)
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), default="sudoku", show_default=True)
@click.option("--size", type=int, metavar="N", help="The number of cells along a side. [default: 9; 6 for kenken]")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help=f"The grade that explain gives. [default: {DEFAULT_DIFFICULTY}, or easy where a size has nothing harder]",
)
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, metavar="N", help="How many.")
@click.option("--seed", type=int, metavar="N", help="The same seed and options give the same puzzles.")
@outlet_options(default="what the name after -o implies, else a line or a game ID")
@force_option
@jobs_option
def generate(
    kind: Kind,
    size: int | None,
    difficulty: Difficulty | None,
    count: int,
    seed: int | None,
    to: str | None,
    output: str | None,
    force: bool,
    jobs: int | None,
) -> None:
    """Make puzzles that have one solution, as text or to print."""
    try:
        order = Order.of(kind, size, difficulty)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    outlet = plan_outlet(to, output, count)
    if outlet.file:
        check_replaceable(outlet.file, (), force)
    seeds = seeds_from(random_seed() if seed is None else seed, count)
    with ending_quietly(), closing(_outcomes(order, seeds, jobs or cores())) as outcomes:
        try:
            with closing(_exports(outcomes, count)) as exports:
                note = outlet.deliver(exports, stem=f"{kind}-{order.size}x{order.size}-{order.difficulty}")
        except (GridlensError, SaveError) as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(FAILED)
        if note:
            click.echo(note, err=True)


def _exports(outcomes: Iterable[Export | GridlensError], count: int) -> Generator[Export]:
    with closing(ProgressBar(sys.stderr)) as bar:
        for number, outcome in enumerate(outcomes, 1):
            if isinstance(outcome, GridlensError):
                raise outcome
            bar.clear()
            yield outcome
            bar.advance(number / count)


def _outcomes(order: Order, seeds: Iterator[int], jobs: int) -> Generator[Export | GridlensError]:
    started = time.monotonic()
    for seed in seeds:
        yield _attempt(order, seed)
        if jobs > 1 and time.monotonic() - started >= SECONDS_BEFORE_WORKERS:
            break

    from gridlens.cli.workers import Pool

    with closing(Pool(partial(_attempt, order), _death, jobs)) as pool:
        for seed in seeds:
            yield from pool.submit([seed])
        yield from pool.drain()


def _attempt(order: Order, seed: int) -> Export | GridlensError:
    try:
        fresh = fresh_puzzle(order, seed)
    except GridlensError as error:
        return error
    return Export(fresh.puzzle, fresh.solution, (fresh.grade.score, fresh.grade.label), seed)


def _death(seed: int, cause: str) -> Export | GridlensError:
    return GridlensError(
        "unreadable", f"gridlens failed on the seed {seed} ({cause}). If memory is short, try --jobs 1."
    )
