"""Measure how time and memory grow from a usual job to one ten times as large.

    python benchmarks/scaling.py [WORD...]

Each case runs the whole command with --jobs 1 on a least, a usual and a tenfold job, made from the bundled example and
the generator. The least job's CPU time, which is mostly start-up, is taken off the other two before they are compared.
Memory is the peak of the largest process. WORDs choose cases by their names. The exit code is 1 if time or memory grows
faster than the job, beyond what noise explains. Needs Linux or macOS.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

from PIL import Image
from pypdf import PdfReader, PdfWriter
from speed import run_metered

import gridlens
from gridlens.api.converting import convert

_FACTOR = 10
_NOISE = 1.5
_REPEATS, _SHORT_SECONDS = 3, 4
_LEAST_SECONDS = 0.1
"""A smaller difference between two runs is noise, and no yardstick."""
_COMMAND = (sys.executable, "-m", "gridlens", "solve", "--jobs", "1")


@dataclass(frozen=True)
class Case:
    name: str
    unit: str
    usual: int
    make: Callable[[Path, int], None]
    """Saves a job of so many units."""
    output: str | None = None


@cache
def example() -> Image.Image:
    with Image.open(Path(gridlens.__file__).parent / "examples" / "sudoku.jpg") as image:
        return image.convert("RGB")


@cache
def puzzles() -> list[gridlens.Puzzle]:
    return [gridlens.generate(difficulty="easy", seed=seed).puzzle for seed in range(20)]


def make_picture(kind: str, path: Path, megapixels: int) -> None:
    image = example()
    scale = (megapixels * 1e6 / (image.width * image.height)) ** 0.5
    image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BILINEAR).save(path, kind)


def make_scans(kind: str, path: Path, pages: int) -> None:
    scan, options = (example().reduce(2), {"compression": "jpeg"}) if kind == "TIFF" else (example(), {})
    scan.save(path, kind, save_all=True, append_images=[scan] * (pages - 1), **options)


def make_vector_book(path: Path, pages: int) -> None:
    writer = PdfWriter()
    for puzzle in islice(cycle(puzzles()), pages):
        path.write_bytes(convert(puzzle, "pdf"))
        writer.add_page(PdfReader(path).pages[0])
    writer.write(path)


def make_folder(path: Path, files: int) -> None:
    path.mkdir()
    for number in range(files):
        example().save(path / f"{number}.jpg")


def make_collection(path: Path, count: int) -> None:
    lines = [convert(puzzle, "line") + "\n" for puzzle in puzzles()]
    path.write_text("".join(islice(cycle(lines), count)), "utf-8")


CASES = (
    Case("JPEG", "megapixels", 12, partial(make_picture, "JPEG")),
    Case("JPEG, drawn on", "megapixels", 5, partial(make_picture, "JPEG"), "answer.jpg"),
    Case("PNG", "megapixels", 6, partial(make_picture, "PNG")),
    Case("Vector PDF, into a PDF", "pages", 20, make_vector_book, "answers.pdf"),
    Case("Scanned PDF, into a PDF", "pages", 20, partial(make_scans, "PDF"), "answers.pdf"),
    Case("TIFF", "pages", 20, partial(make_scans, "TIFF")),
    Case("Folder, into a PDF", "pictures", 20, make_folder, "answers.pdf"),
    Case("Collection", "puzzles", 100_000, make_collection),
)


def measure(case: Case, units: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes. Of a short job, the least of several runs."""
    with tempfile.TemporaryDirectory() as folder:
        job = Path(folder) / "job"
        case.make(job, units)
        command = [*_COMMAND, str(job), *(["-o", str(Path(folder) / case.output)] if case.output else [])]
        runs = [run_metered(command)]
        while len(runs) < _REPEATS and runs[0][0] < _SHORT_SECONDS:
            runs.append(run_metered(command))
        return min(runs)


def report(case: Case) -> bool:
    (start, _), (usual, usual_peak), (large, large_peak) = (
        measure(case, units) for units in (1, case.usual, _FACTOR * case.usual)
    )
    job = (_FACTOR * case.usual - 1) / (case.usual - 1)
    time, memory = max(0, large - start) / max(usual - start, _LEAST_SECONDS), large_peak / usual_peak
    print(
        f"| {case.name} | {case.usual:,} → {_FACTOR * case.usual:,} {case.unit} | {usual:.1f} → {large:.1f} s "
        f"| {job:.1f} | {time:.1f} | {usual_peak:.0f} → {large_peak:.0f} MB | {memory:.2f} |",
        flush=True,
    )
    return time <= job * _NOISE and memory <= _FACTOR


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD")
    words = parser.parse_args().words
    cases = [case for case in CASES if not words or any(word.lower() in case.name.lower() for word in words)]
    if not cases:
        parser.error(f"no case has such a name. They are: {'; '.join(case.name for case in CASES)}")
    print("| Case | Job | CPU time | Added work × | Added time × | Peak memory | Memory × |" + "\n" + "|---" * 7 + "|")
    return 0 if all(list(map(report, cases))) else 1


if __name__ == "__main__":
    sys.exit(main())
