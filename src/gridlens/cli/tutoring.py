"""`gridlens check`, `hint` and `explain`."""

from functools import partial
from typing import Unpack

import click

from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.results import Level
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import explain_answer, hint_for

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


@click.command(epilog=_CHECK_HELP)
@reading_options("the mistakes")
def check(**options: Unpack[Options]) -> None:
    """Say which of a player's entries are wrong, and no more."""
    run(check_answer, options, picture_name="check", is_quick=True)


@click.command(epilog=_HINT_HELP)
@click.option("--level", type=click.IntRange(1, 3), default=1, metavar="N", help=_LEVEL_HELP)
@reading_options("the hint")
def hint(level: Level, **options: Unpack[Options]) -> None:
    """Give a player's next move, or only where to look for it."""
    run(partial(hint_for, level=level), options, picture_name="hint", is_quick=False)


@click.command(epilog=_EXPLAIN_HELP)
@reading_options("the answer and its grade")
def explain(**options: Unpack[Options]) -> None:
    """Give every deduction that leads to the solution, and a grade."""
    run(explain_answer, options, picture_name="answer", is_quick=False)
