"""`gridlens solve`."""

from typing import Unpack

import click

from gridlens.cli.options import INPUT_HELP, Options, reading_options
from gridlens.cli.running import run
from gridlens.pipeline import keep_answer

_EPILOG = f"""{INPUT_HELP}

\b
Examples:
  gridlens solve photo.jpg -o answer.png
  gridlens solve photo.jpg --stages steps/
  gridlens solve scans/ book.pdf -o answers/
  gridlens solve dim.jpg --size 9 --corners 80,60,900,75,880,910,60,890
  gridlens solve --json - < puzzles.txt
  gridlens solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79

Exit code: 0 if every puzzle is solved, 1 if every input was readable but that does not hold, 2 for any other error.
"""


@click.command(epilog=_EPILOG)
@reading_options("the answer")
def solve(**options: Unpack[Options]) -> None:
    """Read and solve puzzles."""
    run(keep_answer, options, picture_name="answer", is_quick=True)
