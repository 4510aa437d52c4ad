"""Reports as they come: their text, their notes, the progress bar and the exit code."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any, NoReturn

import click

from gridlens.cli.exits import ALL_SOLVED, FAILED, ending_quietly
from gridlens.cli.reports import Report
from gridlens.errors import GridlensError
from gridlens.phrases import printable

_QUIET_SECONDS = 0.5


class Printer:
    def __init__(self) -> None:
        self.exit_code = ALL_SOLVED
        self._last_printed: Report | None = None
        self._bar: Any = None
        self._done = 0

    def run(self, reports: Generator[Report], save: Callable[[Iterator[Report]], None]) -> NoReturn:
        """Print each report as `save` takes it, and exit."""
        with closing(self._printed(reports)) as printed, self.going_on_after_errors():
            save(printed)
        sys.exit(self.exit_code)

    def _printed(self, reports: Generator[Report]) -> Generator[Report]:
        try:
            with closing(reports):
                for report in reports:
                    self._print(report)
                    yield report
                    self._advance(report.progress, report.count)
        finally:
            if self._bar is not None:
                self._bar.close()

    def say(self, note: str) -> None:
        self._clear_bar()
        click.echo(printable(note), err=True)

    @contextmanager
    def going_on_after_errors(self) -> Iterator[None]:
        try:
            yield
        except (GridlensError, click.ClickException) as error:
            self.exit_code = FAILED
            self.say(f"Error: {error}")

    def _print(self, report: Report) -> None:
        self.exit_code = max(self.exit_code, report.exit_code)
        if report.notes or sys.stdout.isatty():
            self._clear_bar()
        if report.text:
            gap = "\n" if self._last_printed and (self._last_printed.is_board or report.is_board) else ""
            with ending_quietly():  # or a closed pipe would be blamed on a file that is being written
                click.echo(gap + report.text, color=True)
            self._last_printed = report
        for note in report.notes:
            click.echo(note, err=True, color=True)

    def _advance(self, share: float, count: int) -> None:
        self._done += count
        if self._bar is None and 0 < share < 1 and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            from tqdm import tqdm

            tqdm.set_lock(threading.RLock())  # its own is a semaphore between processes
            layout = "{bar:30} {percentage:3.0f}%  {desc} done, {remaining} left"
            self._bar = tqdm(total=1, bar_format=layout, delay=_QUIET_SECONDS, leave=False, miniters=0, smoothing=0)
        if self._bar is not None:
            self._bar.set_description_str(f"{self._done:,}", refresh=False)
            self._bar.update(share - self._bar.n)

    def _clear_bar(self) -> None:
        if self._bar is not None and self._bar.format_dict["elapsed"] >= _QUIET_SECONDS:
            self._bar.clear()
