"""Make labelled photos of boards that Simon Tatham's puzzles generate and print, to measure on with accuracy.py.

    python benchmarks/printed.py FOLDER [--count N] [--seed N]

Neither the puzzles, their look nor the camera come from the generator of the training data. The same seed gives the
same pictures, and a smaller count gives the first of them. On Debian: apt-get install sgt-puzzles ghostscript
"""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
from camera import photograph
from numpy.random import Generator
from PIL import Image

from gridlens.formats import read_puzzles
from gridlens.results.plain import puzzle_json
from gridlens.solving import find_solutions

_KEEN = [("kenken", f"{size}d{level}") for level in "en" for size in range(3, 10)]
_SOLO = [
    *(("killer", parameters) for parameters in ("3x3k", "3x3k", "3x3k", "3x3k", "3x3k", "2x3k")),
    ("sudoku", "3x3db"),
    *(("jigsaw", parameters) for parameters in ("9jdb", "7jdb", "6jdb")),
    *(("sudoku-x", parameters) for parameters in ("3x3xdb", "2x3xdb")),
    *(("sudoku", parameters) for parameters in ("2x2", "2x3db", "3x2db", "2x4db", "3x4db", "4x4db")),
]
_UNEQUAL = [("futoshiki", parameters) for parameters in ("4de", "5de", "5dk", "6de", "6dk", "7de")]
_TOWERS = [("skyscrapers", parameters) for parameters in ("4de", "5de", "5dh", "6de", "6dh", "7de")]
BOARDS = _KEEN + _SOLO + _UNEQUAL + _TOWERS
"""Groups and the game's parameters, taken in turn."""
_BOARD_PIXELS = (700, 1400)
_ATTEMPTS = 20
_GAMES = {"kenken": "sgt-keen", "futoshiki": "sgt-unequal", "skyscrapers": "sgt-towers"}
_PROGRAMS = (*_GAMES.values(), "sgt-solo", "gs")
_SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
_GHOSTSCRIPT = ("gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE")


def run(program: str, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    command = [shutil.which(program, path=_SEARCH_PATH) or program, *arguments]
    return subprocess.run(command, input=given, capture_output=True, check=True, timeout=120)


def print_board(game: str, parameters: str, rng: Generator) -> tuple[str, bytes]:
    """A new game ID and its page of PostScript."""
    for _ in range(_ATTEMPTS):
        game_id = run(game, "--generate", "1", f"{parameters}#{rng.integers(10**9)}").stdout
        try:
            return game_id.decode().strip(), run(game, "--print", "1x1", given=game_id).stdout
        except subprocess.CalledProcessError as error:
            # Keen's printer fails an assertion on a cage with many corners for the board's size.
            print(f"{game} can't print {game_id.decode().strip()}: {error.stderr.decode().strip()}", file=sys.stderr)
    sys.exit(f"{game} printed none of {_ATTEMPTS} boards of {parameters}.")


def render(postscript: bytes, board_pixels: int, margin: int) -> Image.Image:
    """The board at this width, with white paper around it."""
    report = run(*_GHOSTSCRIPT, "-sDEVICE=bbox", "-", given=postscript).stderr.decode()
    left, bottom, right, top = map(float, re.findall(r"HiResBoundingBox: (.*)", report)[0].split())
    scale, side = board_pixels / max(right - left, top - bottom), board_pixels + 2 * margin
    shift = f"<</BeginPage {{pop {margin / scale - left} {margin / scale - bottom} translate}}>> setpagedevice"
    device = ["-sDEVICE=pgmraw", "-dTextAlphaBits=4", "-dGraphicsAlphaBits=4", "-sOutputFile=-", "-dFIXEDMEDIA"]
    page = run(*_GHOSTSCRIPT, *device, f"-r{72 * scale}", f"-g{side}x{side}", "-c", shift, "-f", "-", given=postscript)
    return Image.open(io.BytesIO(page.stdout))


def truth_of(game_id: str) -> dict[str, Any]:
    (found,) = read_puzzles([game_id])
    if found.puzzle is None:
        sys.exit(f"{game_id}: {found.error}")
    solutions = find_solutions(found.puzzle, time_limit=120)
    if solutions.status != "solved":
        sys.exit(f"{game_id} should have one solution, but its status is {solutions.status}.")
    return puzzle_json(found.puzzle) | {"solutions": 1, "solution": solutions.grids[0]}


def make_picture(folder: Path, index: int, seed: int) -> dict[str, Any]:
    """Save one photo and give its label."""
    rng = np.random.default_rng([seed, index])
    group, parameters = BOARDS[index % len(BOARDS)]
    game_id, postscript = print_board(_GAMES.get(group, "sgt-solo"), parameters, rng)
    width = int(rng.integers(*_BOARD_PIXELS, endpoint=True))
    page = render(postscript, width, margin=round(width * rng.uniform(0.05, 0.15)))
    name = f"{index:03}-{group}-{parameters}.jpg"
    photograph(page.point(lambda grey: 25 + grey * 0.9), folder / name, rng)  # no ink is quite black
    label = {"file": name, "group": f"printed-{group}", "medium": "simulated-photo", "tags": [], "game_id": game_id}
    return label | {"puzzles": [truth_of(game_id)]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=4 * len(BOARDS), metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    arguments = parser.parse_args()
    if arguments.count < 1 or arguments.seed < 0:
        parser.error("--count must be at least 1, and --seed at least 0")
    if missing := [program for program in _PROGRAMS if not shutil.which(program, path=_SEARCH_PATH)]:
        sys.exit(f"{', '.join(missing)} not found. On Debian: apt-get install sgt-puzzles ghostscript")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        with (arguments.folder / "labels.jsonl").open("x", encoding="utf-8") as labels:
            for index in range(arguments.count):
                print(json.dumps(make_picture(arguments.folder, index, arguments.seed)), file=labels, flush=True)
    except FileExistsError as error:
        sys.exit(f"{error.filename} exists already. Give a new folder.")
    except (OSError, subprocess.SubprocessError) as error:
        sys.exit(f"The set is incomplete: {error}")
    print(f"Wrote {arguments.count} pictures and labels.jsonl to {arguments.folder}")


if __name__ == "__main__":
    main()
