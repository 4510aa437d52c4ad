"""`gridlens solve`."""

from typing import Unpack

import click

from gridlens.api.pipeline import solving_task
from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.solving.methods.values import METHODS, Method

_METHOD = click.Choice(METHODS, case_sensitive=False)
_EPILOG = f"""{INPUT_HELP}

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


@click.command(epilog=_EPILOG)
@click.option("--method", type=_METHOD, default="fast", help="Who fills the grid. -o with a .gif file saves its moves.")
@click.option("--against", type=_METHOD, help="A method to play beside the first.")
@click.option("--boards", is_flag=True, help="Print a board for each puzzle of a collection, in place of a line.")
@reading_options("the answer")
def solve(method: Method, against: Method | None, boards: bool, **options: Unpack[Options]) -> None:
    """Read and solve puzzles."""
    methods = [method, against] if against else [method]
    is_watched = methods != ["fast"] or (options["output"] or "").lower().endswith(".gif")
    task = solving_task(methods if is_watched else None)
    run(task, options, picture_name="answer", is_quick=not is_watched, as_lines=not (boards or against))
