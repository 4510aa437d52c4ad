"""Judge every wall of a board, tell its kind, and find its clues."""

import cv2
import numpy as np

from gridlens.vision.clues import read_clues
from gridlens.vision.crops import is_ink_light
from gridlens.vision.flatten import flatten
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import LAYOUTS, OTHER_GRIDS, Floats, Lattice, Pixels, Structure

PITCH = 32
"""Pixels to a cell. The network answers at every half cell, so at each wall and each centre."""
WALL_HEADS = {
    "region": 1,
    "cage": 1,
    "has_clue": 1,
    "diagonal": 1,
    "marked": 1,
    "clue_box": 3,
    "layout": len(LAYOUTS + OTHER_GRIDS),
}

_LEAST_CLUE = 0.02


def flatten_finely(pyramid: Pyramid, lattice: Lattice) -> Pixels:
    """The board with half a cell of margin, averaged from twice the size so that line weights survive."""
    return cv2.resize(flatten(pyramid, lattice, 2 * PITCH, PITCH), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def wall_features(flat: Pixels) -> Floats:
    """Four planes: line detail on a compressed scale, brightness, and two of colour. A negative gives the same."""
    planes = np.stack([plane.astype(np.float32) for plane in cv2.split(cv2.cvtColor(flat, cv2.COLOR_RGB2YCrCb))])
    inside = (slice(PITCH // 2, -PITCH // 2),) * 2
    detail = planes[0] - cv2.blur(planes[0], (13, 13))
    sample = np.ascontiguousarray(detail[inside]).ravel()
    polarity = 1 if is_ink_light(sample) else -1
    gain = polarity / (float(sample.std()) + 1)
    planes -= np.array([cv2.mean(plane[inside])[0] for plane in planes], np.float32)[:, None, None]
    scaled = np.stack([detail * (2 * gain), planes[0] * (gain / 2), *(planes[1:] * (-polarity / 8))])
    return np.asarray(scaled / np.sqrt(1 + np.abs(scaled)))


def see_structure(pyramid: Pyramid, lattice: Lattice, *, caged: bool | None = None) -> Structure:
    """`caged` says whether to read clues; by default they are read if the board seems to have cages."""
    answers = bundled("walls")(board=wall_features(flatten_finely(pyramid, lattice))[None])
    heads = {name: answer[0] for name, answer in zip(WALL_HEADS, answers, strict=True)}
    centres = {name: head[:, 2::2, 2::2] for name, head in heads.items() if name != "layout"}
    layout, has_clue = heads["layout"], centres["has_clue"][0]
    if caged is None:
        caged = layout[LAYOUTS.index("killer")] + layout[LAYOUTS.index("kenken")] > 0.3 * layout[: len(LAYOUTS)].sum()
    boxes = _clue_boxes(has_clue, centres["clue_box"]) if caged else {}
    return Structure(
        layout=layout,
        region_walls=_inner_walls(heads["region"][0]),
        cage_walls=_inner_walls(heads["cage"][0]),
        has_clue=has_clue,
        diagonal=centres["diagonal"][0],
        marked=centres["marked"][0],
        clues=read_clues(pyramid, lattice, boxes, bundled("clues")) if boxes else (),
    )


def _inner_walls(answers: Floats) -> tuple[Floats, Floats]:
    return answers[3:-1:2, 2::2], answers[2::2, 3:-1:2].T


def _clue_boxes(has_clue: Floats, boxes: Floats) -> dict[tuple[int, int], Floats]:
    """Where each possible clue stands. A board sets all of them alike, so each leans on their median."""
    usual = np.median(boxes[:, has_clue >= min(0.5, has_clue.max())], axis=1)
    own_share = np.array([0.7, 0.5, 0.0])
    return {
        (row, column): np.clip(usual + (boxes[:, row, column] - usual) * own_share, (-0.1, 0, 0.08), (0.6, 0.7, 0.45))
        for row, column in np.argwhere(has_clue > _LEAST_CLUE).tolist()
    }
