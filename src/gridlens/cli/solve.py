"""`gridlens solve`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

import click

from gridlens import __version__
from gridlens.cli.exits import ALL_SOLVED, FAILED, ending_quietly
from gridlens.cli.progress import ProgressBar
from gridlens.cli.reports import Report, Reporter
from gridlens.cli.saving import Destination, SaveError, plan_destination
from gridlens.cli.scheduling import reports_in_order
from gridlens.drawing.terminal import Look
from gridlens.inputs.items import Item
from gridlens.inputs.sources import Source, expand_folders, items_of
from gridlens.puzzle import KINDS, Kind
from gridlens.settings import DEFAULT_TIME_LIMIT, Point, Settings, clockwise_corners

_EPILOG = """\b
Examples:
  gridlens solve photo.jpg -o answer.png
  gridlens solve photo.jpg --stages steps/
  gridlens solve scans/ book.pdf -o answers/
  gridlens solve dim.jpg --size 9 --corners 80,60,900,75,880,910,60,890
  gridlens solve --json - < puzzles.txt
  gridlens solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79

Exit code: 0 if every puzzle is solved, 1 if every input was readable but that does not hold, 2 for any other error.
"""


def _parse_corners(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[Point, ...] | None:
    if text is None:
        return None
    try:
        numbers = [float(part) for part in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) != 8:
        raise click.BadParameter("Give eight numbers, x,y for each corner, clockwise from the puzzle's top left.")
    try:
        return clockwise_corners(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command(epilog=_EPILOG)
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each picture, page or typed puzzle.")
@click.option("-o", "--output", metavar="PATH", help="Draw the answer into this picture file; a folder for several.")
@click.option("--stages", metavar="DIR", help="Save a picture of each step of the reading in this folder.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="The kind of puzzle in the pictures.")
@click.option("--size", type=int, metavar="N", help="The number of cells along a side, in the pictures.")
@click.option(
    "--corners",
    metavar="X,Y,X,Y,X,Y,X,Y",
    callback=_parse_corners,
    help="Where the puzzle is, clockwise from its top left, in pixels of the upright picture.",
)
@click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use. [default: one a core]")
@click.option(
    "--time-limit", default=DEFAULT_TIME_LIMIT, metavar="SECONDS", show_default=True, help="For solving each puzzle."
)
@click.version_option(__version__, message="gridlens %(version)s")
def solve(
    inputs: tuple[str, ...],
    as_json: bool,
    output: str | None,
    stages: str | None,
    kind: Kind | None,
    size: int | None,
    corners: tuple[Point, ...] | None,
    jobs: int | None,
    time_limit: float,
) -> None:
    """Read and solve puzzles.

    An INPUT is a picture, a PDF, a text file, a folder, a puzzle typed as the argument itself, or - for standard input.
    """
    try:
        settings = Settings(kind=kind, size=size, corners=corners, time_limit=time_limit)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    with ending_quietly():  # here, or click would answer Ctrl-C and a closed pipe with the code for "not solved"
        sources = expand_folders(inputs)
        items = _items(sources)
        ahead = list(islice(items, 2 if output is not None else 0))
        destination = plan_destination(output, stages, sources, several=len(ahead) > 1)
        reporter = Reporter(
            settings=settings,
            as_json=as_json,
            out_look=Look.of(sys.stdout),
            error_look=Look.of(sys.stderr),
            answer_format=destination.answer_format,
            with_stages=stages is not None,
        )
        with closing(reports_in_order(chain(ahead, items), reporter, jobs or _cores())) as reports:
            sys.exit(_deliver(reports, destination, spaced=not as_json))


def _items(sources: list[Source]) -> Iterator[Item]:
    """Every item, with its progress counted over the whole run."""
    for index, source in enumerate(sources):
        for item in items_of(source):
            yield replace(item, progress=(index + item.progress) / len(sources))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _deliver(reports: Iterator[Report], destination: Destination, spaced: bool) -> int:
    """Print and save each report as it comes, and give the worst exit code."""
    worst, gap = ALL_SOLVED, ""
    with closing(ProgressBar(sys.stderr)) as bar:
        for report in reports:
            worst = max(worst, report.exit_code)
            notes = list(report.notes)
            try:
                notes += destination.save(report)
            except SaveError as error:
                worst = FAILED
                notes.append(str(error))
            if notes or sys.stdout.isatty():
                bar.clear()
            if report.text:
                click.echo(gap + report.text, color=True)
                gap = "\n" if spaced else ""
            for note in notes:
                click.echo(note, err=True, color=True)
            bar.advance(report.progress)
    return worst
