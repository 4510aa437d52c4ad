"""Where written puzzles go, and in which format: what --to and -o mean together."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from gridlens.cli.saving import PICTURE_FORMATS, checked_folder, refusal, write_new, write_whole
from gridlens.exporting import FORMATS, PLAINEST_TEXT, Format
from gridlens.formats.values import Export
from gridlens.phrases import printable


@dataclass(frozen=True)
class Outlet:
    """With neither a file nor a folder, it is standard output."""

    format: Format
    file: Path | None = None
    folder: Path | None = None

    def deliver(self, exports: Iterable[Export], stem: str) -> str:
        """Write, and say where. Files in a folder are named after `stem`."""
        if self.file:
            write_whole(self.file, self.format.write(exports))
            return printable(f"Saved {self.file}")
        if self.folder:
            return printable(self._fill(self.folder, exports, stem))
        for piece in self.format.write(exports):
            click.echo(piece if self.format.is_binary else piece.decode(), nl=False)
        return ""

    def _fill(self, folder: Path, exports: Iterable[Export], stem: str) -> str:
        suffix = (self.format.suffixes or PLAINEST_TEXT.suffixes)[0]
        if not self.format.most_puzzles:
            return f"Saved {write_new(folder, stem, {suffix: self.format.write(exports)})[0]}"
        first, *others = (
            write_new(folder, f"{stem}-{number}", {suffix: self.format.write([export])})[0]
            for number, export in enumerate(exports, 1)
        )
        return f"Saved {first}" + (f" and {len(others)} more" if others else "")


def plan_outlet(to: str | None, output: str | None, count: int) -> Outlet:
    """Refuse before any work is done."""
    chosen = FORMATS[to] if to else None
    if output is None or output == "-":
        outlet = Outlet(chosen or PLAINEST_TEXT)
        if outlet.format.is_binary and sys.stdout.isatty():
            raise click.UsageError(f"A {to} file can't be shown in a terminal. Name it, as in -o puzzles.{to}.")
    elif not output or os.path.isdir(output) or output.endswith(("/", os.sep)):
        return Outlet(chosen or PLAINEST_TEXT, folder=checked_folder(output, "-o"))
    else:
        checked_folder(str(Path(output).parent), "-o")
        outlet = Outlet(chosen or _implied_format(output), file=Path(output))
    if (most := outlet.format.most_puzzles) and count > most:
        raise click.UsageError(f"One picture holds at most {most} puzzles. Use --to pdf, or -o with a folder.")
    return outlet


def _implied_format(output: str) -> Format:
    suffix = Path(output).suffix.lower()
    implied = next((each for each in FORMATS.values() if suffix in each.suffixes), None)
    if implied is None and suffix in PICTURE_FORMATS:
        raise refusal("-o", output, "is no type that puzzles can be written as. End it in .png, .svg or .pdf")
    return implied or PLAINEST_TEXT
