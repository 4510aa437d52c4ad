"""Read the labels that a benchmark's command line names, and run gridlens on their pictures."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]

_FILES_PER_RUN = 200  # keeps the command line within every system's limit


def scoring_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--group", action="append", help="measure only this group; may be repeated")
    parser.add_argument("--jobs", type=int, help="processes to use")
    return parser


def listing_at(path: Path) -> Path:
    return path / "labels.jsonl" if path.is_dir() else path


def read_labels(parser: argparse.ArgumentParser, listing: Path, groups: list[str] | None) -> list[Json]:
    """The labels in these groups, or all of them. A listing that can't be read is a usage error."""
    try:
        labels = [json.loads(line) for line in listing.read_text("utf-8").splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        parser.error(f"can't read {listing}: {error}")
    return [label for label in labels if not groups or label.get("group") in groups]


def values(grid: list[list[int]] | None) -> dict[Cell, int]:
    return {(r, c): value for r, row in enumerate(grid or ()) for c, value in enumerate(row) if value}


def records_of(verb: str, paths: list[str], jobs: int | None) -> dict[str, list[Json]]:
    """The command's records, by source."""
    command = [sys.executable, "-m", "gridlens", verb, "--json", *([f"--jobs={jobs}"] if jobs else []), "--"]
    records, paths = defaultdict(list), list(dict.fromkeys(paths))
    for start in range(0, len(paths), _FILES_PER_RUN):
        run = subprocess.run([*command, *paths[start : start + _FILES_PER_RUN]], stdout=subprocess.PIPE, check=False)
        for record in map(json.loads, run.stdout.splitlines()):
            records[record["source"]].append(record)
    return records
