"""Where written puzzles go, and in which format: what --to and -o mean to `convert` and `generate`."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain, groupby
from pathlib import Path
from typing import Any
from unicodedata import normalize

import click

from gridlens.cli.destinations import PICTURE_FORMATS, checked_file, checked_folder, names_folder, refusal
from gridlens.cli.options import Command, together
from gridlens.cli.printing import Printer
from gridlens.cli.reports import Report
from gridlens.cli.saving import write_new, writing
from gridlens.drawing.files import write_file
from gridlens.drawing.layout import GRIDS, PAPERS, USUAL, Layout
from gridlens.errors import GridlensError
from gridlens.formats.table import FORMATS, PLAINEST_TEXT, format_named
from gridlens.formats.values import Export
from gridlens.inputs.sources import Source

_LAYOUT_OPTIONS = (
    click.option("--title", default="", metavar="TEXT", help="The heading of each page of a PDF."),
    click.option(
        "--font",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A TrueType font for the title, if it needs letters beyond Western European ones.",
    ),
    click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4"),
    click.option("--per-page", type=click.Choice(list(map(str, GRIDS))), help="[default: with room for pencil marks]"),
    click.option(
        "--key/--no-key", "has_key", default=None, help="End a PDF with the answers. [default: unless one is converted]"
    ),
)


def output_options(default: str) -> Callable[[Command], Command]:
    """--to, -o, and those that make a `layout`. `default` says what is written without --to."""
    formats, words = click.Choice(list(FORMATS), case_sensitive=False), f"One of {', '.join(FORMATS)}."
    to = click.option("--to", type=formats, metavar="FORMAT", help=f"{words} [default: {default}]")
    output = click.option("-o", "--output", metavar="PATH", help="Write to this file, or into this folder.")
    return together(to, output, *_LAYOUT_OPTIONS, _with_layout)


def _with_layout(command: Command) -> Command:
    @wraps(command)
    def given_a_layout(*, title: str, per_page: str | None, **options: Any) -> None:
        plain = {name: options.pop(name) for name in ("paper", "has_key", "font")}
        title = " ".join(normalize("NFC", title).split())
        command(layout=Layout(title, per_page=int(per_page) if per_page else None, **plain), **options)

    return given_a_layout


class PuzzleOutput:
    """A file, a folder, or with neither standard output."""

    def __init__(
        self, to: str | None, output: str | None, force: bool, layout: Layout, sources: Iterable[Source] = ()
    ) -> None:
        """Refuses before any work is done."""
        self.file: Path | None = None
        self.folder: Path | None = None
        if output is None or output == "-":
            if format_named(to).is_binary and sys.stdout.isatty():
                raise click.UsageError(f"A {to} file can't be shown in a terminal. Name it, as in -o puzzles.{to}.")
        elif names_folder(output):
            self.folder = checked_folder(output, "-o")
        else:
            to, self.file = to or _implied_format(output), checked_file(output, sources, force)
        self.format_name, self.format, self.printer = to, format_named(to), Printer()
        self._layout = layout
        if layout != USUAL and to != "pdf":
            self.printer.say("The title, paper and other options for pages apply only to a PDF.")
        elif layout.title:
            from gridlens.drawing.fonts import for_title

            try:
                for_title(layout.title, layout.font)
            except GridlensError as error:
                raise click.UsageError(f"{error.message.removesuffix('.')} (--font).") from None

    def save(self, reports: Iterable[Report]) -> None:
        """In a folder each input has files of its own, named by its reports' `stem`. No puzzles make no file."""
        for (_, stem), group in groupby(reports, lambda each: (each.source, each.stem) if self.folder else ("", "")):
            exports = (export for report in group for export in report.exports)
            with self.printer.going_on_after_errors():
                if first := next(exports, None):
                    self._write(chain([first], exports), stem)

    def _write(self, exports: Iterable[Export], stem: str) -> None:
        if self.file:
            with writing(self.file) as file:
                file.writelines(write_file(self.format, exports, self._layout))
            self.printer.say(f"Saved {self.file}")
        elif self.folder:
            suffix = (self.format.suffixes or PLAINEST_TEXT.suffixes)[0]
            apart = ((f"{stem}-{number}", [export]) for number, export in enumerate(exports, 1))
            files = apart if self.format.most_puzzles else [(stem, exports)]
            paths = (
                write_new(self.folder, name, {suffix: write_file(self.format, part, self._layout)})[0]
                for name, part in files
            )
            first, others = next(paths), sum(1 for _ in paths)
            self.printer.say(f"Saved {first}" + (f" and {others} more" if others else ""))
        else:
            for piece in write_file(self.format, exports, self._layout):
                # An SVG is UTF-8 whatever the output's encoding.
                click.echo(piece if self.format.is_drawing else piece.decode(), nl=False)


def _implied_format(output: str) -> str | None:
    suffix = Path(output).suffix.lower()
    implied = next((name for name, each in FORMATS.items() if suffix in each.suffixes), None)
    if implied is None and suffix in PICTURE_FORMATS:
        raise refusal("-o", output, "is no type that puzzles can be written as. End it in .png, .svg or .pdf")
    return implied
