"""Where written puzzles go, and in which format: what --to and -o mean to `convert` and `generate`."""

import sys
from collections.abc import Callable, Iterable
from itertools import chain, groupby
from pathlib import Path

import click

from gridlens.cli.destinations import PICTURE_FORMATS, checked_file, checked_folder, names_folder, refusal
from gridlens.cli.options import Command
from gridlens.cli.printing import Printer
from gridlens.cli.reports import Report
from gridlens.cli.saving import write_new, writing
from gridlens.drawing.files import write_file
from gridlens.formats.table import FORMATS, PLAINEST_TEXT, format_named
from gridlens.formats.values import Export
from gridlens.inputs.sources import Source


def output_options(default: str) -> Callable[[Command], Command]:
    """--to and -o. `default` says what is written without --to."""
    formats, words = click.Choice(list(FORMATS), case_sensitive=False), f"One of {', '.join(FORMATS)}."
    to = click.option("--to", type=formats, metavar="FORMAT", help=f"{words} [default: {default}]")
    output = click.option("-o", "--output", metavar="PATH", help="Write to this file, or into this folder.")
    return lambda command: to(output(command))


class PuzzleOutput:
    """A file, a folder, or with neither standard output."""

    def __init__(self, to: str | None, output: str | None, force: bool, sources: Iterable[Source] = ()) -> None:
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
                file.writelines(write_file(self.format, exports))
            self.printer.say(f"Saved {self.file}")
        elif self.folder:
            suffix = (self.format.suffixes or PLAINEST_TEXT.suffixes)[0]
            apart = ((f"{stem}-{number}", [export]) for number, export in enumerate(exports, 1))
            files = apart if self.format.most_puzzles else [(stem, exports)]
            paths = (write_new(self.folder, name, {suffix: write_file(self.format, part)})[0] for name, part in files)
            first, others = next(paths), sum(1 for _ in paths)
            self.printer.say(f"Saved {first}" + (f" and {others} more" if others else ""))
        else:
            for piece in write_file(self.format, exports):
                # An SVG is UTF-8 whatever the output's encoding.
                click.echo(piece if self.format.is_drawing else piece.decode(), nl=False)


def _implied_format(output: str) -> str | None:
    suffix = Path(output).suffix.lower()
    implied = next((name for name, each in FORMATS.items() if suffix in each.suffixes), None)
    if implied is None and suffix in PICTURE_FORMATS:
        raise refusal("-o", output, "is no type that puzzles can be written as. End it in .png, .svg or .pdf")
    return implied
