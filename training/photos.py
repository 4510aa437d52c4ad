"""Cell samples from labelled photos. Only those under CC BY 4.0 are used."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from gridlens.vision.inference import Network
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import survey
from gridlens.vision.values import Floats
from training import shards
from training.labels import UNKNOWN, blank_labels
from training.samples import cell_samples
from training.synthetic.dice import Dice

_CUTS = 5
_TRUSTED_LATTICE = 0.7


def is_held_out(row: dict[str, Any]) -> bool:
    """One puzzle appears in many photos, so they are split by solution."""
    return zlib.crc32(json.dumps(row["puzzles"][0]["solution"]).encode()) % 4 == 0


def make_photo_shards(labels: Path, training: Path, held_out: Path, junctions: Path, seed: int) -> None:
    """Cut the photos along the lattices that the junction network finds."""
    if training.exists() and held_out.exists():
        return
    network = Network(junctions)
    samples: dict[Path, list[tuple[Floats, Floats]]] = {training: [], held_out: []}
    for row in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        if row["license"] != "CC-BY-4.0":
            continue
        with Image.open(labels.parent / row["file"]) as photo:
            upright = photo if "exif-wrong" in row["tags"] else ImageOps.exif_transpose(photo)
            pyramid = Pyramid(np.asarray(upright.convert("RGB")))
        lattices = [lattice for lattice in survey(pyramid, network).lattices if lattice.size == 9]
        if len(lattices) != 1 or lattices[0].evidence < _TRUSTED_LATTICE:
            continue
        dice, path = Dice(f"{seed} {row['file']}"), held_out if is_held_out(row) else training
        for _ in range(_CUTS if path == training else 1):
            samples[path].append(cell_samples(dice, pyramid, lattices[0].points, _labels(row["puzzles"][0])))
    for path, boards in samples.items():
        if not boards:
            raise SystemExit(f"{labels} has too few CC-BY-4.0 photos to train on. Leave out --photos.")
        planes, truths = zip(*boards, strict=True)
        shards.save(path, planes=np.concatenate(planes), labels=np.concatenate(truths))
    print(f"photos: {len(samples[training]) // _CUTS} to train on, {len(samples[held_out])} held out")


def _labels(puzzle: dict[str, Any]) -> Floats:
    labels = blank_labels(9)
    entries = np.array(puzzle.get("entries") or np.zeros((9, 9), int))
    labels["symbol"] = np.array(puzzle["givens"]) + entries
    labels["entry"] = labels["handwritten"] = entries > 0
    labels["walls"] = labels["notes"] = UNKNOWN
    return labels
