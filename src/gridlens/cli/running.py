"""What `solve`, `check`, `hint` and `explain` have in common: from their inputs to their exit code."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import NoReturn

from gridlens.api.pipeline import Task, keep_answer
from gridlens.cli import bulk
from gridlens.cli.options import Options, settings_of
from gridlens.cli.picture_output import PictureOutput
from gridlens.cli.printing import Printer
from gridlens.cli.reports import Report, Reporter
from gridlens.cli.scheduling import every_item, reports_in_order
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.items import Item
from gridlens.inputs.sources import expand_folders
from gridlens.results import Finding


def run(
    task: Task[Finding], options: Options, *, picture_name: str, is_quick: bool, as_lines: bool = False
) -> NoReturn:
    """`picture_name` ends the names of files in a folder. `is_quick` says that the task adds little to solving.

    `as_lines` answers each puzzle of a collection with a line in place of a board.
    """
    settings, as_json, printer = settings_of(options), options["as_json"], Printer()
    sources = expand_folders(options["inputs"])
    batched = every_item(sources, options["pages"], find_collections=as_lines and not as_json)
    items = one_by_one(batched)
    ahead = list(islice(items, 2 if options["output"] is not None else 0))
    several = len(ahead) > 1 and not (len(sources) == 1 and ahead[1].is_later_frame)
    output = PictureOutput(options, sources, several, picture_name, printer)
    reporter = Reporter(task, is_quick, settings, as_json, output.format, with_stages=options["stages"] is not None)

    work: Iterable[Item | Report] = chain(ahead, items)
    if task is keep_answer and not reporter.draws and settings.time_limit >= bulk.LEAST_TIME_LIMIT:
        work = bulk.answer_in_bulk(batched, as_json, options["jobs"])
    printer.run(reports_in_order(work, reporter, options["jobs"]), output.save)
