"""Compare a board's cells with each other: which hold a clue, which an entry, and which can't be seen."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gridlens.vision.crops import dark_on_light
from gridlens.vision.flatten import CROP
from gridlens.vision.inference import bundled
from gridlens.vision.looks import Look
from gridlens.vision.values import BLANK, Floats, Pixels

FEATURES, COMPARED = 49, 34
"""The first `COMPARED` describe a symbol and its ground. The last is the logit that the cell alone gives a symbol."""

_INNER = slice(5, CROP - 5)
_POSITIONS = (np.indices((CROP - 10,) * 2).reshape(2, -1).T / (CROP - 11) - 0.5).astype(np.float32)
_OPPONENT = np.array([[0.3, 1, -0.5], [0.59, -1, -0.5], [0.11, 0, 1]], np.float32)
"""From RGB to brightness, red against green, and blue against yellow."""
_LETTERING_SCALES = np.array([1.5, 1, 2, 3, *[1] * 8], np.float32)
_LEAST_WRITTEN = 0.02


@dataclass(frozen=True, eq=False)
class Roles:
    """Each has a value for each cell."""

    odds: Floats
    """How many times likelier the rest of the board makes a symbol, as against a pencil mark or a stain."""
    entry: Floats
    covered: Floats
    ground: Floats


def judge_roles(look: Look, shape: tuple[int, int]) -> Roles:
    features, ground = describe_cells(look)
    relations, partners = geometry(*shape)
    outputs = bundled("roles")(
        features=features[None], digits=digits_of(look)[None], relations=relations, partners=partners
    )
    odds, entry, covered = (output[0] for output in outputs)
    return Roles(odds, entry, covered, ground)


def digits_of(look: Look) -> Floats:
    return np.asarray(look.symbols[:, BLANK + 1 :].argmax(axis=1))


@lru_cache(maxsize=16)
def geometry(height: int, width: int) -> tuple[Floats, Floats]:
    """For each cell, its weights on its row, column, box and neighbours, and its image under each symmetry."""
    rows, columns = np.indices((height, width)).reshape(2, -1)
    tall = max(side for side in range(1, width) if width % side == 0 and side * side <= width)  # of the squarest boxes
    boxes = rows // tall * width + columns // (width // tall)
    near = np.maximum(np.abs(rows - rows[:, None]), np.abs(columns - columns[:, None])) == 1
    relations = np.stack([*(house == house[:, None] for house in (rows, columns, boxes)), near])
    relations &= ~np.eye(height * width, dtype=bool)
    cells = np.arange(height * width).reshape(height, width)
    turned = cells[::-1, ::-1]
    images = np.stack(
        [turned, cells[::-1], cells[:, ::-1], *((cells.T, turned.T) if height == width else (turned,) * 2)]
    )
    return (relations / relations.sum(axis=2, keepdims=True)).astype(np.float32), images.reshape(5, -1).T.copy()


def describe_cells(look: Look) -> tuple[Floats, Floats]:
    """`FEATURES` numbers for each cell, and the colour of its ground."""
    planes, written = dark_on_light(look.planes), look.written
    # A dark theme is described as a light one with the same hues.
    sign = 1 if planes is look.planes else -1
    opponent = _OPPONENT * np.array([1, sign, sign], np.float32)
    samples = planes[:, :, 5:-4:3, 5:-4:3].astype(np.float32)
    levels = np.sort(samples.reshape(len(planes), 3, -1), axis=2)
    ground, inked = levels[..., 32], written > _LEAST_WRITTEN
    usual = np.sort(ground[~inked if not inked.all() else inked], axis=0)
    usual = usual[len(usual) // 2]
    ink = np.zeros((len(planes), 16), np.float32)
    ink[inked] = _describe_ink(planes[inked], ground[inked], opponent)
    blotches = np.column_stack([levels[:, 1, 6], levels[:, 1, 57], samples[:, 1, 3:5, 3:5].mean(axis=(1, 2))])
    features = np.column_stack(
        [
            ink,
            look.lettering * _LETTERING_SCALES * inked[:, None],
            (ground - 170) @ opponent / 80,
            np.arcsinh((ground - usual) @ opponent / 8) / 1.5,
            np.arcsinh((blotches - ground[:, 1:2]) / 4) / 2,
            _wall_strength(planes),
            np.log(look.strength + 0.02) / 2,
            look.marks[:, 4:] * 2,
            look.symbols.max(axis=1) * 2 - 2,
            np.broadcast_to([sign / 2, np.log(len(planes) / 81)], (len(planes), 2)),
            np.log((written + 1e-4) / (1 - written + 1e-4)) / 5,
        ]
    )
    return features.astype(np.float32), ground


def _describe_ink(planes: Pixels, ground: Floats, opponent: Floats) -> Floats:
    """Its colour, as such and against its ground, then its amount, place and shape."""
    away = planes[:, :, _INNER, _INNER].reshape(len(ground), 3, len(_POSITIONS)) - ground[..., None]
    distance = np.einsum("ncp,ncp->np", away, away) + 1e-3
    coverage = distance / distance.max(axis=1, keepdims=True)
    # The core of a stroke has the ink's own colour; its edges are mixed with the ground.
    core = np.square(np.square(coverage))
    contrast = (away @ core[..., None])[..., 0] / core.sum(axis=1, keepdims=True)
    ink, strength = ground + contrast, np.linalg.norm(contrast, axis=1, keepdims=True) + 1
    mass = coverage.sum(axis=1, keepdims=True)
    down, across = (coverage @ _POSITIONS / mass).T
    tall, wide = (coverage @ np.square(_POSITIONS) / mass).T
    slant = coverage @ _POSITIONS.prod(axis=1) / mass[:, 0] - down * across
    return np.column_stack(
        [
            (ink - 90) @ opponent / 70,
            np.log((ink + 20) / (ground + 20)) @ opponent * 1.2,
            (contrast / strength) @ opponent * 2,
            np.log(strength / 200) * 2,
            np.log(mass / 50),
            np.column_stack([6 * down, 6 * across, 30 * tall - 1, 30 * wide - 1, 60 * slant]),
        ]
    )


def _wall_strength(planes: Pixels) -> Floats:
    """How clearly each side of a cell shows its line, against the board's usual line. A cover wipes lines out."""
    green = planes[:, 1]
    sides = green[:, :5, 9:23:3], green[:, -5:, 9:23:3], green.mT[:, :5, 9:23:3], green.mT[:, -5:, 9:23:3]
    profiles = np.stack(sides).transpose(3, 2, 1, 0).astype(np.float32, order="C").sum(axis=0)
    strength = np.log(profiles.max(axis=0) - profiles.min(axis=0) + 10)
    return np.asarray(np.sort(strength, axis=1)[:, :3] - np.sort(strength, axis=None)[strength.size // 3])
