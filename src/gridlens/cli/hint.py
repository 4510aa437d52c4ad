"""`gridlens hint`."""

from functools import partial
from typing import Unpack

import click

from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.results import Level
from gridlens.tutor.hints import hint_for

_EPILOG = f"""{INPUT_HELP} Entries come from a picture, JSON, a saved game or a link.

\b
Examples:
  gridlens hint photo.jpg
  gridlens hint photo.jpg --level 3 -o hint.png

Exit code: as for solve.
"""


@click.command(epilog=_EPILOG)
@click.option(
    "--level",
    type=click.IntRange(1, 3),
    default=1,
    show_default=True,
    metavar="N",
    help="1 says where to look, 2 which technique, 3 the move and its reason.",
)
@reading_options("the hint")
def hint(level: Level, **options: Unpack[Options]) -> None:
    """Give a player's next move, or only where to look for it."""
    run(partial(hint_for, level=level), options, picture_name="hint", is_quick=False)
