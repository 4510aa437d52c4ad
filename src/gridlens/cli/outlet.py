"""Where written puzzles go, and in which format: what --to and -o mean together."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import click

from gridlens.cli.options import Command
from gridlens.cli.saving import PICTURE_FORMATS, checked_folder, refusal, write_new, write_whole
from gridlens.exporting import FORMATS, PLAINEST_TEXT, TOO_MANY_FOR_A_PICTURE, Format, format_named
from gridlens.formats.values import Export
from gridlens.phrases import printable


@dataclass(frozen=True)
class Outlet:
    format_name: str | None
    """None for the plainest text that holds each puzzle."""
    file: Path | None = None
    folder: Path | None = None

    @property
    def format(self) -> Format:
        return format_named(self.format_name)

    @property
    def is_standard_output(self) -> bool:
        return not (self.file or self.folder)

    def deliver(self, exports: Iterable[Export], stem: str) -> str:
        """Write, and say where. Files in a folder are named after `stem`. No puzzles make no file."""
        rest = iter(exports)
        if (first := next(rest, None)) is None:
            return ""
        exports = chain([first], rest)
        if self.file:
            write_whole(self.file, self.format.write(exports))
            return printable(f"Saved {self.file}")
        if self.folder:
            return printable(self._fill(self.folder, exports, stem))
        for piece in self.format.write(exports):
            # An SVG is UTF-8 whatever the output's encoding.
            click.echo(piece if self.format.is_drawing else piece.decode(), nl=False)
        return ""

    def _fill(self, folder: Path, exports: Iterable[Export], stem: str) -> str:
        suffix = (self.format.suffixes or PLAINEST_TEXT.suffixes)[0]
        if not self.format.most_puzzles:
            return f"Saved {write_new(folder, stem, {suffix: self.format.write(exports)})[0]}"
        paths = (
            write_new(folder, f"{stem}-{number}", {suffix: self.format.write([export])})[0]
            for number, export in enumerate(exports, 1)
        )
        first, others = next(paths), sum(1 for _ in paths)
        return f"Saved {first}" + (f" and {others} more" if others else "")


def outlet_options(default: str) -> Callable[[Command], Command]:
    """--to and -o. `default` says what is written without --to."""
    to = click.option(
        "--to",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}. [default: {default}]",
    )
    output = click.option("-o", "--output", metavar="PATH", help="Write to this file, or into this folder.")
    return lambda command: to(output(command))


def plan_outlet(to: str | None, output: str | None, count: int = 1) -> Outlet:
    """Refuse before any work is done."""
    if output is None or output == "-":
        outlet = Outlet(to)
        if outlet.format.is_binary and sys.stdout.isatty():
            raise click.UsageError(f"A {to} file can't be shown in a terminal. Name it, as in -o puzzles.{to}.")
    elif not output or os.path.isdir(output) or output.endswith(("/", os.sep)):
        return Outlet(to, folder=checked_folder(output, "-o"))
    else:
        checked_folder(str(Path(output).parent), "-o")
        outlet = Outlet(to or _implied_format(output), file=Path(output))
    if (most := outlet.format.most_puzzles) and count > most:
        raise click.UsageError(TOO_MANY_FOR_A_PICTURE)
    return outlet


def _implied_format(output: str) -> str | None:
    suffix = Path(output).suffix.lower()
    implied = next((name for name, each in FORMATS.items() if suffix in each.suffixes), None)
    if implied is None and suffix in PICTURE_FORMATS:
        raise refusal("-o", output, "is no type that puzzles can be written as. End it in .png, .svg or .pdf")
    return implied
