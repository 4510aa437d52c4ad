"""Turn the screenshots of a labelled folder into photos: tilted, curved and shaded as printed.py's boards are.

    python benchmarks/treated.py SOURCE TARGET [--group NAME]... [--seed N]

SOURCE is a folder as accuracy.py describes it. Pictures whose `medium` says that they are photos already are left out,
as are PDFs.
"""

import argparse
import json
import sys
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from camera import photograph
from labelled import read_labels
from PIL import Image, ImageOps, ImageStat

_SHORT_SIDE_PIXELS = (800, 1400)
_LONGEST_SIDE_PIXELS = 2400


def treat(label: dict[str, Any], source: Path, target: Path, seed: int) -> dict[str, Any]:
    """Save one photo and give its label. It doesn't depend on which other pictures are treated."""
    rng = np.random.default_rng([seed, zlib.crc32(label["file"].encode())])
    with Image.open(source / label["file"]) as stored:
        screen = ImageOps.exif_transpose(stored).convert("RGBA")
    screen = Image.alpha_composite(Image.new("RGBA", screen.size, "white"), screen).convert("RGB")
    scale = min(rng.uniform(*_SHORT_SIDE_PIXELS) / min(screen.size), _LONGEST_SIDE_PIXELS / max(screen.size))
    screen = screen.resize((round(screen.width * scale), round(screen.height * scale)), Image.Resampling.LANCZOS)
    # A tightly cropped board would otherwise end where the desk begins.
    ground = tuple(ImageStat.Stat(screen).median)
    page = ImageOps.expand(screen, min(screen.size) // 25, ground)
    name = "-".join(Path(label["file"]).parts).lstrip("/") + ".jpg"
    photograph(page, target / name, rng)
    puzzles = [{key: value for key, value in puzzle.items() if key != "corners"} for puzzle in label["puzzles"]]
    group = f"treated-{label.get('group', 'pictures')}"
    return {
        "file": name,
        "group": group,
        "medium": "simulated-photo",
        "tags": label.get("tags", []),
        "puzzles": puzzles,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--group", action="append", help="treat only this group; may be repeated")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    arguments = parser.parse_args()
    if arguments.seed < 0:
        parser.error("--seed must be at least 0")
    listing = arguments.source / "labels.jsonl"
    labels = read_labels(parser, listing, arguments.group)
    labels = [
        label for label in labels if "photo" not in label.get("medium", "") and not label["file"].endswith(".pdf")
    ]
    if not labels:
        parser.error(f"{listing} lists no such screenshots")
    try:
        arguments.target.mkdir(parents=True, exist_ok=True)
        with (arguments.target / "labels.jsonl").open("x", encoding="utf-8") as treated:
            for label in labels:
                print(json.dumps(treat(label, arguments.source, arguments.target, arguments.seed)), file=treated)
    except FileExistsError as error:
        sys.exit(f"{error.filename} exists already. Give a new folder.")
    except OSError as error:
        sys.exit(f"The set is incomplete: {error}")
    print(f"Wrote {len(labels)} pictures and labels.jsonl to {arguments.target}")


if __name__ == "__main__":
    main()
