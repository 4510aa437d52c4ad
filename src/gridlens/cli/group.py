"""The top of the command line."""

import click

from gridlens import __version__
from gridlens.cli.solve import solve

_EXAMPLES = """\b
Examples:
  gridlens solve photo.jpg -o answer.png
  gridlens solve --help
"""


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}, epilog=_EXAMPLES)
@click.version_option(__version__, message="%(prog)s %(version)s")
def gridlens() -> None:
    """Read and solve Sudoku from photos, screenshots, PDFs and text, offline."""


gridlens.add_command(solve)
