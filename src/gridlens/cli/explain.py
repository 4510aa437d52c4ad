"""`gridlens explain`."""

from typing import Unpack

import click

from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.tutor.hints import explain_answer

_EPILOG = f"""{INPUT_HELP}

\b
Examples:
  gridlens explain photo.jpg
  gridlens explain --json puzzles.txt
  gridlens explain 3:_a_a2_a_2,a5d3m6a1a2

Exit code: as for solve.
"""


@click.command(epilog=_EPILOG)
@reading_options("the answer and its grade")
def explain(**options: Unpack[Options]) -> None:
    """Give every deduction that leads to the solution, and a grade."""
    run(explain_answer, options, picture_name="answer", is_quick=False)
