"""`gridlens solve`, `check`, `hint` and `explain`, which differ in what they make of a solved puzzle."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, islice
from typing import NoReturn, Unpack

import click

from gridlens.api.pipeline import Task, keep_answer, solving_task
from gridlens.api.scheduling import every_item, reports_in_order
from gridlens.cli import bulk
from gridlens.cli.options import INPUT_HELP, Options, reading_options, settings_of
from gridlens.cli.picture_output import PictureOutput
from gridlens.cli.reports import Report, Reporter
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.items import Item
from gridlens.inputs.sources import expand_folders
from gridlens.results import Finding, Level
from gridlens.solving.methods.values import METHODS, Method

_METHOD = click.Choice(METHODS, case_sensitive=False)
_SOLVE_HELP = f"""{INPUT_HELP}

A text with several puzzles is a collection, and gets a line for each: the solution, or none, multiple, unfinished or \
an error's code. Large ones are far faster with the extra `fast` installed.

\b
Examples:
  gridlens solve photo.jpg -o answer.png
  gridlens solve photo.jpg --stages steps/
  gridlens solve scans/ book.pdf -o answers/
  gridlens solve dim.jpg --size 9 --corners 80,60,900,75,880,910,60,890
  gridlens solve photo.jpg --method backtrack --against propagate -o race.gif
  gridlens solve million.txt > solutions.txt
  gridlens solve few.txt --boards
  gridlens solve --json - < puzzles.txt
  gridlens solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79

Exit code: 0 if every puzzle is solved, 1 if every input was readable but that does not hold, 2 for any other error.
"""
_CHECK_HELP = f"""{INPUT_HELP} Entries come from a picture, JSON, a saved game or a link.

\b
Examples:
  gridlens check photo.jpg
  gridlens check photo.jpg -o marked.png

Exit code: 0 if every puzzle has one trusted solution and no entry is wrong, 1 if every input was readable but that
does not hold, 2 for any other error.
"""
_HINT_HELP = f"""{INPUT_HELP} Entries come from a picture, JSON, a saved game or a link.

\b
Examples:
  gridlens hint photo.jpg
  gridlens hint photo.jpg --level 3 -o hint.png

Exit code: as for solve.
"""
_LEVEL_HELP = "1 says where to look, 2 which technique, 3 the move and its reason."
_EXPLAIN_HELP = f"""{INPUT_HELP}

\b
Examples:
  gridlens explain photo.jpg
  gridlens explain --json puzzles.txt
  gridlens explain 3:_a_a2_a_2,a5d3m6a1a2

Exit code: as for solve.
"""


@click.command(epilog=_SOLVE_HELP)
@click.option("--method", type=_METHOD, default="fast", help="Who fills the grid. -o with a .gif file saves its moves.")
@click.option("--against", type=_METHOD, help="A method to play beside the first.")
@click.option("--boards", is_flag=True, help="Print a board for each puzzle of a collection, in place of a line.")
@reading_options("the answer")
def solve(method: Method, against: Method | None, boards: bool, **options: Unpack[Options]) -> None:
    """Read and solve puzzles."""
    methods = [method, against] if against else [method]
    is_watched = methods != ["fast"] or (options["output"] or "").lower().endswith(".gif")
    task = solving_task(methods if is_watched else None)
    _run(task, options, "answer", is_quick=not is_watched, as_lines=not (boards or against))


@click.command(epilog=_CHECK_HELP)
@reading_options("the mistakes")
def check(**options: Unpack[Options]) -> None:
    """Say which of a player's entries are wrong, and no more."""
    from gridlens.tutor.checking import check_answer

    _run(check_answer, options, "check", is_quick=True)


@click.command(epilog=_HINT_HELP)
@click.option("--level", type=click.IntRange(1, 3), default=1, metavar="N", help=_LEVEL_HELP)
@reading_options("the hint")
def hint(level: Level, **options: Unpack[Options]) -> None:
    """Give a player's next move, or only where to look for it."""
    from gridlens.tutor.hints import hint_for

    _run(partial(hint_for, level=level), options, "hint", is_quick=False)


@click.command(epilog=_EXPLAIN_HELP)
@reading_options("the answer and its grade")
def explain(**options: Unpack[Options]) -> None:
    """Give every deduction that leads to the solution, and a grade."""
    from gridlens.tutor.hints import explain_answer

    _run(explain_answer, options, "answer", is_quick=False)


def _run(task: Task[Finding], options: Options, name: str, *, is_quick: bool, as_lines: bool = False) -> NoReturn:
    """`name` ends the names of files in a folder. `is_quick` says that the task adds little to solving.

    `as_lines` answers each puzzle of a collection with a line in place of a board.
    """
    settings, as_json, sources = settings_of(options), options["as_json"], expand_folders(options["inputs"])
    batched = every_item(sources, options["pages"], as_lines and not as_json)
    items = one_by_one(batched)
    ahead = list(islice(items, 2 if options["output"] is not None else 0))
    several = len(ahead) > 1 and not (len(sources) == 1 and ahead[1].is_later_frame)
    output = PictureOutput(options, sources, several, name)
    reporter = Reporter(task, is_quick, settings, as_json, output.format, with_stages=options["stages"] is not None)

    work: Iterable[Item | Report] = chain(ahead, items)
    is_plain = task is keep_answer and not (reporter.draws or settings.rules or settings.name_cells)
    if is_plain and settings.time_limit >= bulk.LEAST_TIME_LIMIT:
        work = bulk.answer_in_bulk(batched, as_json, options["jobs"])
    output.printer.run(reports_in_order(work, reporter, options["jobs"]), output.save)
