"""Cell samples from labelled photos. Only those under CC BY 4.0 are used."""

import json
import zlib
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps

from gridlens.vision.inference import Network
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import survey
from gridlens.vision.values import Floats, Lattice
from training import shards
from training.labels import UNKNOWN, blank_labels
from training.samples import cell_samples
from training.synthetic.camera import with_mishap
from training.synthetic.dice import Dice
from training.synthetic.page import Page

_CUTS = (3, 8)
"""How often a photo is cut as it is, and after a mishap. One that is held out is cut once each way."""
_CELL = 48  # pixels, at most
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
        page = _around(pyramid, lattices[0], _labels(row["puzzles"][0]))
        plain, spoilt = _CUTS if path == training else (1, 1)
        for _ in range(plain):
            samples[path].append(cell_samples(dice, pyramid, lattices[0].points, page.labels))
        for each in (with_mishap(dice, page) for _ in range(spoilt)):
            samples[path].append(cell_samples(dice, Pyramid(each.picture), each.lattices[0], each.labels))
    for path, boards in samples.items():
        if not boards:
            raise SystemExit(f"{labels} has too few CC-BY-4.0 photos to train on. Leave out --photos.")
        planes, truths = zip(*boards, strict=True)
        shards.save(path, planes=np.concatenate(planes), labels=np.concatenate(truths))
    print(f"photos: {len(samples[training]) // sum(_CUTS)} to train on, {len(samples[held_out]) // 2} held out")


def _around(pyramid: Pyramid, lattice: Lattice, labels: Floats) -> Page:
    """The board and a little of its page, as large as a drawn one."""
    points, zoom = lattice.points.reshape(-1, 2), min(1, _CELL / lattice.cell_pixels)
    left, top = np.maximum(points.min(axis=0) - lattice.cell_pixels, 0).astype(int)
    right, bottom = (points.max(axis=0) + lattice.cell_pixels).astype(int)
    picture = cv2.resize(
        pyramid.colour(0)[top:bottom, left:right], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA
    )
    return Page(
        picture, ((lattice.points - (left, top) + 0.5) * zoom - 0.5,), labels, False, lattice.cell_pixels * zoom / 2
    )


def _labels(puzzle: dict[str, Any]) -> Floats:
    labels = blank_labels(9)
    entries = np.array(puzzle.get("entries") or np.zeros((9, 9), int))
    labels["symbol"] = np.array(puzzle["givens"]) + entries
    labels["entry"] = labels["handwritten"] = entries > 0
    labels["walls"] = labels["notes"] = UNKNOWN
    return labels
