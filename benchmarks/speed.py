"""Measure what a picture costs, in CPU time on one core, against yardsticks taken in the same run.

    python benchmarks/speed.py [FOLDER] [--large PHOTO] [--caged FOLDER] [--kakuro FOLDER] [--repeats N]

    ordinary pictures   solving every JPEG in FOLDER, against Pillow merely decoding them
    12 megapixels       solving PHOTO against decoding it in full, and the peak memory of the command that does so
    cold start          the whole command on one picture, against importing cv2, onnxruntime and Pillow
    KenKen, Killer      solving a 9×9 of that kind against a 9×9 Sudoku, both saved as JPEGs of the same pixel size
    Kakuro              the same for the first few pictures of --kakuro, whatever their number of cells

FOLDER defaults to the bundled examples, and PHOTO to the first picture enlarged. The last cases need --caged, a
labelled folder with all three kinds, such as printed.py writes. Each time is the least of N runs,
which alternate with their yardstick's. The exit code is 1 if a target is missed. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageChops, ImageOps

import gridlens
from gridlens.workers import limit_thread_pools

ORDINARY_TARGET, LARGE_TARGET, COLD_TARGET, MEMORY_TARGET_MB = 5.0, 2.0, 2.5, 400
CAGED_TARGET, KAKURO_TARGET = 3.0, 4.0
_CAGED_PAIRS = 4
_CAGED_PIXELS = (1400, 1400)
_COMMAND = (sys.executable, "-m", "gridlens", "solve", "--json")
_IMPORTS = (sys.executable, "-c", "import cv2, onnxruntime, PIL.Image")
# A child's peak memory starts from its parent's, so a small process stands between this one and the command.
_METER = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(code, used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def decode(path: Path) -> None:
    with Image.open(path) as image:
        image.load()


def cpu_seconds(work: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    work(path)
    return time.process_time() - started


def run_metered(command: Sequence[str]) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a fresh process."""
    output = subprocess.run([sys.executable, "-c", _METER, *command], stdout=subprocess.PIPE, check=True).stdout
    code, seconds, peak = map(float, output.split())
    if code:
        sys.exit(f"{' '.join(command)} ended with code {code:.0f}. Measure on a picture that is solved.")
    return seconds, peak / 1e6


def best_of(repeats: int, ours: Callable[[], float], yardstick: Callable[[], float]) -> tuple[float, float]:
    runs = [(ours(), yardstick()) for _ in range(repeats)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


def against_decoding(paths: list[Path], repeats: int) -> tuple[float, float]:
    """The mean seconds to solve a picture, and to decode it."""
    times = [
        best_of(repeats, partial(cpu_seconds, gridlens.solve, path), partial(cpu_seconds, decode, path))
        for path in paths
    ]
    return sum(pair[0] for pair in times) / len(paths), sum(pair[1] for pair in times) / len(paths)


def enlarge(path: Path, target: Path) -> Path:
    """Save the picture at 12 megapixels, with a sensor's grain, without which it would decode unlike a photo."""
    with Image.open(path) as stored:
        image = ImageOps.exif_transpose(stored).convert("RGB")
    scale = (12e6 / (image.width * image.height)) ** 0.5
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BICUBIC)
    ImageChops.add(image, Image.effect_noise(image.size, 3).convert("RGB"), offset=-128).save(target, quality=92)
    return target


def nine_by_nine(folder: Path, kind: str) -> list[Path]:
    """The pictures of a labelled folder that show just one 9×9 of this kind."""
    listing = folder / "labels.jsonl"
    try:
        labels = [json.loads(line) for line in listing.read_text("utf-8").splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        sys.exit(f"Can't read {listing}: {error}")
    paths = [
        folder / label["file"]
        for label in labels
        if [(each["kind"], each["size"], bool(each.get("diagonal"))) for each in label["puzzles"]] == [(kind, 9, False)]
        and not label["file"].endswith(".pdf")
    ]
    if not paths:
        sys.exit(f"{listing} lists no 9×9 {kind}. Make a folder that has one with printed.py.")
    return paths


def solved_at_one_size(paths: list[Path], kind: str, folder: Path) -> list[Path]:
    """Copies of the first few that are solved. A picture that is given up on would be timed for other work."""
    copies: list[Path] = []
    for path in paths:
        copy = folder / f"{kind}-{len(copies)}.jpg"
        with Image.open(path) as stored:
            ImageOps.pad(ImageOps.exif_transpose(stored).convert("RGB"), _CAGED_PIXELS).save(copy, quality=90)
        if gridlens.solve(copy).solved:
            copies.append(copy)
        if len(copies) == _CAGED_PAIRS:
            break
    if not copies:
        sys.exit(f"No {kind} of {paths[0].parent} is solved. Measure on pictures that are.")
    return copies


def against_sudoku(paths: list[Path], kind: str, labelled: Path, repeats: int) -> tuple[float, float]:
    """The mean seconds to solve a picture of this kind, and a 9×9 Sudoku of the labelled folder."""
    with tempfile.TemporaryDirectory() as folder:
        caged = solved_at_one_size(paths, kind, Path(folder))
        plain = solved_at_one_size(nine_by_nine(labelled, "sudoku"), "sudoku", Path(folder))
        times = [
            best_of(repeats, partial(cpu_seconds, gridlens.solve, one), partial(cpu_seconds, gridlens.solve, other))
            for one, other in zip(caged, cycle(plain))
        ]
    return sum(pair[0] for pair in times) / len(times), sum(pair[1] for pair in times) / len(times)


def report(name: str, seconds: tuple[float, float], target: float) -> bool:
    ours, yardstick = seconds
    ratio = ours / yardstick
    print(
        f"| {name} | {ours * 1000:.1f} ms | {yardstick * 1000:.1f} ms | {ratio:.2f} | at most {target:g} |", flush=True
    )
    return ratio <= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(gridlens.__file__).parent / "examples")
    parser.add_argument("--large", type=Path, metavar="PHOTO", help="a 12-megapixel JPEG")
    parser.add_argument("--caged", type=Path, metavar="FOLDER", help="labelled 9×9 KenKen, Killer and Sudoku pictures")
    parser.add_argument("--kakuro", type=Path, metavar="FOLDER", help="pictures of Kakuro; needs --caged")
    parser.add_argument("--repeats", type=int, default=3, metavar="N")
    arguments = parser.parse_args()
    paths = sorted(path for path in arguments.folder.glob("*") if path.suffix.lower() in (".jpg", ".jpeg"))
    if not paths:
        parser.error(f"{arguments.folder} holds no JPEG files")
    repeats = max(1, arguments.repeats)

    # The yardsticks get the same single thread and silent telemetry as the command.
    limit_thread_pools()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    gridlens.solve(paths[0])  # loads the models

    print("| Case | gridlens | Yardstick | Ratio | Target |\n|---|---|---|---|---|")
    met = [report(f"Mean of {len(paths)} pictures", against_decoding(paths, repeats), ORDINARY_TARGET)]
    with tempfile.TemporaryDirectory() as folder:
        large = arguments.large or enlarge(paths[0], Path(folder) / "large.jpg")
        met.append(report("12 megapixels", against_decoding([large], repeats), LARGE_TARGET))
        _, peak = run_metered([*_COMMAND, str(large)])
    print(f"| 12 megapixels, peak memory | {peak:.0f} MB | | | under {MEMORY_TARGET_MB} MB |")
    cold = best_of(repeats, lambda: run_metered([*_COMMAND, str(paths[0])])[0], lambda: run_metered(_IMPORTS)[0])
    met += [peak < MEMORY_TARGET_MB, report("Cold start", cold, COLD_TARGET)]
    for kind, name in (("kenken", "KenKen"), ("killer", "Killer")) if arguments.caged else ():
        times = against_sudoku(nine_by_nine(arguments.caged, kind), kind, arguments.caged, repeats)
        met.append(report(f"9×9 {name}, against Sudoku", times, CAGED_TARGET))
    if arguments.caged and arguments.kakuro:
        times = against_sudoku(sorted(arguments.kakuro.iterdir()), "kakuro", arguments.caged, repeats)
        met.append(report("Kakuro, against Sudoku", times, KAKURO_TARGET))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
