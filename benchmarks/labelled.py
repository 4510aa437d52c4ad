"""Read the labels of a folder that a benchmark's command line names."""

import argparse
import json
from pathlib import Path
from typing import Any


def read_labels(parser: argparse.ArgumentParser, listing: Path, groups: list[str] | None) -> list[dict[str, Any]]:
    """The labels in these groups, or all of them. A listing that can't be read is a usage error."""
    try:
        labels = [json.loads(line) for line in listing.read_text("utf-8").splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        parser.error(f"can't read {listing}: {error}")
    return [label for label in labels if not groups or label.get("group") in groups]
