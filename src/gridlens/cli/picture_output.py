"""Where drawn answers and stages go: what -o and --stages mean to `solve`, `check`, `hint` and `explain`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gridlens.cli.destinations import PICTURE_FORMATS, checked_file, checked_folder, names_folder, refusal
from gridlens.cli.options import Options
from gridlens.cli.printing import Printer
from gridlens.cli.reports import Report
from gridlens.cli.saving import spool_beside, write_new, writing
from gridlens.inputs.sources import Source
from gridlens.phrases import counted

_TEXT_SUFFIXES = (".txt", ".csv", ".sdm", ".json", ".jsonl")


class PictureOutput:
    def __init__(self, options: Options, sources: Sequence[Source], several: bool, name: str) -> None:
        """Refuses before any work is done. `name` ends the names of files in a folder."""
        output, stages = options["output"], options["stages"]
        self._name, self.printer = name, Printer()
        self._stages = None if stages is None else checked_folder(stages, "--stages")
        self._file: Path | None = None
        self._folder: Path | None = None
        self.format: str | None = None
        if output is not None and _means_folder(output, several):
            self._folder, self.format = checked_folder(output, "-o"), "PNG"
        elif output is not None:
            self._file = checked_file(output, sources, options["force"])
            self.format = PICTURE_FORMATS[self._file.suffix.lower()]

    def save(self, reports: Iterable[Report]) -> None:
        rest = self._saved_in_folders(reports)
        if self._file:
            with self.printer.going_on_after_errors():
                (self._save_book if self.format == "PDF" else self._save_picture)(self._file, rest)
        for _ in rest:  # they are printed even if nothing is saved
            pass

    def _saved_in_folders(self, reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            with self.printer.going_on_after_errors():
                if report.picture and self._folder:
                    (path,) = write_new(self._folder, report.stem, {f"-{self._name}.png": [report.picture]})
                    self.printer.say(f"Saved {path}")
                if report.stages and self._stages:
                    files = {f"-{number:02}-{name}.png": [data] for number, (name, data) in enumerate(report.stages, 1)}
                    first, *others = write_new(self._stages, report.stem, files)
                    self.printer.say(f"Saved {first} and {len(others)} more stages")
            yield report

    def _save_picture(self, path: Path, reports: Iterable[Report]) -> None:
        for number, picture in enumerate(report.picture for report in reports if report.picture):
            if number:
                self.printer.say(f"{path} holds only one page. Give a PDF or a folder to get all.")
                continue
            with writing(path) as file:
                file.write(picture)
            self.printer.say(f"Saved {path}")

    def _save_book(self, path: Path, reports: Iterable[Report]) -> None:
        from gridlens.drawing.books.book import Book

        count = 0
        with spool_beside(path) as spool:
            book = Book(spool)
            for report in reports:
                count += 1
                if report.page:
                    book.add(report.page)
            if not book.has_puzzles:
                self.printer.say(f"{path} was not written, as no puzzle was found.")
                return
            with writing(path) as file:
                pages = book.write(file)
        lost = count - (pages - book.step_pages)
        lack = f", without {lost} that couldn't be read" if lost > 0 else ""
        self.printer.say(f"Saved {path}: {counted(pages, 'page')}{lack}")


def _means_folder(output: str, several: bool) -> bool:
    """Refuses a name that can be neither a folder nor a picture."""
    suffix = Path(output).suffix.lower()
    if output == "-":
        raise refusal("-o", output, "can't be used, since the results go to standard output. Name a file or a folder")
    if not names_folder(output) and suffix in _TEXT_SUFFIXES:
        raise refusal("-o", output, "names a text file, but -o draws pictures. To save what is printed, use > instead")
    if names_folder(output) or not suffix or (several and suffix not in PICTURE_FORMATS):
        return True
    if several and suffix != ".pdf":
        remedy = "Give a PDF, or a folder such as answers/"
        raise refusal("-o", output, f"names one picture, but there are several results. {remedy}")
    if suffix not in PICTURE_FORMATS:
        remedy = f"End it in {', '.join(PICTURE_FORMATS)}, or / for a folder"
        raise refusal("-o", output, f"is no type that can be written. {remedy}")
    return False
