"""The top of the command line."""

import gc
from importlib import import_module

import click

from gridlens.cli.exits import ending_quietly
from gridlens.version import __version__

_COMMANDS = ("solve", "check", "hint", "explain", "convert", "generate", "serve")
_SOLVING = ("solve", "check", "hint", "explain")
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
_EXAMPLES = """\b
Examples:
  gridlens solve photo.jpg -o answer.png       Draw the answer onto a photo
  gridlens solve puzzles.txt                   Solve a collection
  gridlens check photo.jpg                     See which of your entries are wrong
  gridlens hint photo.jpg --level 2            Learn which technique comes next
  gridlens explain photo.jpg                   Follow every deduction
  gridlens convert photo.jpg --to sudokupad    Get a link to play it online
  gridlens generate --count 6 -o puzzles.pdf   Print new puzzles
  gridlens serve                               Do all this in a browser

Each command has its own help, as in: gridlens solve --help
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = "solving" if cmd_name in _SOLVING else cmd_name
        return getattr(import_module(f"gridlens.cli.{module}"), cmd_name) if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["arguments"] = list(args)  # their order tells whether -o has swallowed an input
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with ending_quietly():  # or click would answer Ctrl-C and a closed pipe with the code for "not solved"
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings=_SETTINGS, epilog=_EXAMPLES)
@click.version_option(__version__, message="%(prog)s %(version)s")
def gridlens() -> None:
    """Read, solve and explain Sudoku, KenKen, Kakuro and their kin from photos, screenshots, PDFs and text, offline."""
    gc.freeze()  # or every collection, and the one at exit, would search all that was imported
    gc.enable()
