"""What `solve`, `check`, `hint` and `explain` have in common: from their inputs to their exit code."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, NoReturn

import click

from gridlens.cli.exits import ALL_SOLVED, FAILED, ending_quietly
from gridlens.cli.options import Options
from gridlens.cli.progress import ProgressBar
from gridlens.cli.reports import Report, Reporter
from gridlens.cli.saving import Destination, SaveError, plan_destination
from gridlens.cli.scheduling import cores, reports_in_order
from gridlens.drawing.terminal import Look
from gridlens.inputs.items import Item
from gridlens.inputs.pages import Pages
from gridlens.inputs.sources import Source, expand_folders, items_of
from gridlens.pipeline import Task
from gridlens.results import Finding
from gridlens.settings import Settings

if TYPE_CHECKING:
    from gridlens.cli.binding import Binding


def run(task: Task[Finding], options: Options, *, picture_name: str, is_quick: bool) -> NoReturn:
    """`picture_name` ends the names of files in a folder. `is_quick` says that the task adds little to solving."""
    try:
        settings = Settings(
            kind=options["kind"], size=options["size"], corners=options["corners"], time_limit=options["time_limit"]
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    with ending_quietly():  # here, or click would answer Ctrl-C and a closed pipe with the code for "not solved"
        sources = expand_folders(options["inputs"])
        items = _items(sources, options["pages"])
        ahead = list(islice(items, 2 if options["output"] is not None else 0))
        several = len(ahead) > 1 and not (len(sources) == 1 and ahead[1].is_later_frame)
        destination = plan_destination(options["output"], options["stages"], sources, several)
        reporter = Reporter(
            task=task,
            is_quick=is_quick,
            settings=settings,
            as_json=options["as_json"],
            out_look=Look.of(sys.stdout),
            error_look=Look.of(sys.stderr),
            answer_format=destination.answer_format,
            with_stages=options["stages"] is not None,
        )
        reports = reports_in_order(chain(ahead, items), reporter, options["jobs"] or cores())
        try:
            with _binding(destination) as binding, closing(reports):
                code = _deliver(reports, destination, binding, picture_name, spaced=not options["as_json"])
                if binding:
                    click.echo(binding.finish(), err=True)
        except SaveError as error:
            click.echo(str(error), err=True)
            code = FAILED
        sys.exit(code)


def _binding(destination: Destination) -> AbstractContextManager[Binding | None]:
    if destination.book is None:
        return nullcontext()

    from gridlens.cli.binding import Binding

    return closing(Binding(destination.book))


def _items(sources: list[Source], pages: Pages | None = None) -> Iterator[Item]:
    """Every item, with its progress counted over the whole run."""
    for index, source in enumerate(sources):
        for item in items_of(source, pages):
            yield replace(item, progress=(index + item.progress) / len(sources))


def _deliver(
    reports: Iterator[Report], destination: Destination, binding: Binding | None, picture_name: str, spaced: bool
) -> int:
    """Print and save each report as it comes, and give the worst exit code."""
    worst, gap = ALL_SOLVED, ""
    with closing(ProgressBar(sys.stderr)) as bar:
        for report in reports:
            worst = max(worst, report.exit_code)
            notes = list(report.notes)
            try:
                notes += destination.save(report, picture_name)
                if binding:
                    binding.add(report.leaf)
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
