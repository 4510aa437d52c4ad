"""`gridlens check`."""

from typing import Unpack

import click

from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.tutor.checking import check_answer

_EPILOG = f"""{INPUT_HELP} Entries come from a picture, JSON, a saved game or a link.

\b
Examples:
  gridlens check photo.jpg
  gridlens check photo.jpg -o marked.png

Exit code: 0 if every puzzle has one trusted solution and no entry is wrong, 1 if every input was readable but that
does not hold, 2 for any other error.
"""


@click.command(epilog=_EPILOG)
@reading_options("the mistakes")
def check(**options: Unpack[Options]) -> None:
    """Say which of a player's entries are wrong, and no more."""
    run(check_answer, options, picture_name="check", is_quick=True)
