"""Cut out a clue in small print and read it as a sequence."""

from collections import defaultdict
from typing import TypeVar

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.inference import Network
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import CLUE_CHARACTERS, Clue, Floats, Lattice, Pixels

CLUE_WIDTH, CLUE_HEIGHT = 96, 32

_DIGIT_PIXELS = 16
_DIGIT_WIDTH_PIXELS = 14  # a little narrower than tall, so that six digits and a sign fit
_LEAD = 0.6  # digit heights before the clue's left end
_STEP = 0.25  # digit heights
_CLEAR = 0.9
_BEAM = 24
_Boxes = dict[tuple[int, int], Floats]
_Key = TypeVar("_Key")
_LEAST_CHARACTER = 2e-4


def cut_clue(pyramid: Pyramid, lattice: Lattice, cell: tuple[int, int], box: Floats) -> Pixels:
    """The clue at a standard size. `box` is its left end, middle and height, as shares of the cell."""
    row, column = cell
    left, middle, height = box
    across, down, start = height / _DIGIT_WIDTH_PIXELS, height / _DIGIT_PIXELS, left - _LEAD * height
    to_cell = np.array([[across, 0, start], [0, down, middle - down * (CLUE_HEIGHT - 1) / 2], [0, 0, 1]])
    corners = lattice.points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]
    crop = pyramid.view(quads.homography_onto(corners) @ to_cell, CLUE_WIDTH, CLUE_HEIGHT)
    # Past the cell's right wall lies the next cage's clue.
    end = max(8, int((1.04 - start) / across))
    crop[:, end:] = crop[:, :end].mean()
    return crop


def normalise_clues(crops: Pixels) -> Floats:
    """Ink positive and of unit spread, judged where the first characters stand."""
    pixels = crops.astype(np.float32)
    first = pixels[:, 5:-5, 8:36]
    mean, rows = first.mean(axis=(1, 2)), pixels.reshape(-1, CLUE_WIDTH)
    # Strokes are thin, so they skew the fine detail their way.
    detail = (rows - cv2.blur(rows, (15, 1))).reshape(pixels.shape)[:, 10:-10, 10:48]
    polarity = np.where((detail * detail * detail).sum(axis=(1, 2)) > 0, 1, -1)
    gain = (polarity / (first.std(axis=(1, 2)) + 2)).astype(np.float32)
    return np.asarray(((pixels - mean[:, None, None]) * gain[:, None, None]).clip(-5, 5)[:, None])


def read_clues(pyramid: Pyramid, lattice: Lattice, boxes: _Boxes, network: Network) -> tuple[Clue, ...]:
    """If the clues are unclear, their boxes may all be a little off, so they are tried above and below too."""
    clues = _read_boxes(pyramid, lattice, boxes, network)
    if _clarity(clues) > _CLEAR:
        return clues
    moved = ({cell: np.add(box, (0, step * box[2], 0)) for cell, box in boxes.items()} for step in (-_STEP, _STEP))
    return max(clues, *(_read_boxes(pyramid, lattice, each, network) for each in moved), key=_clarity)


def _clarity(clues: tuple[Clue, ...]) -> float:
    """The mean probability of the likeliest texts."""
    return sum(max(clue.texts.values()) for clue in clues) / len(clues)


def _read_boxes(pyramid: Pyramid, lattice: Lattice, boxes: _Boxes, network: Network) -> tuple[Clue, ...]:
    crops = np.stack([cut_clue(pyramid, lattice, cell, box) for cell, box in boxes.items()])
    (steps,) = network(clues=normalise_clues(crops))
    return tuple(Clue(cell, crop, likeliest_texts(s)) for cell, crop, s in zip(boxes, crops, steps, strict=True))


def likeliest_texts(steps: Floats) -> dict[str, float]:
    """Beam search over CTC output: for each step, the probability of no character and of each one."""
    # A path is its text so far, and whether its last character may still be running on.
    paths = {("", False): 1.0}
    for step in steps.tolist():
        likely = [(each, p) for each, p in zip(CLUE_CHARACTERS, step[1:], strict=True) if p > _LEAST_CHARACTER]
        longer: dict[tuple[str, bool], float] = defaultdict(float)
        for (text, running), probability in paths.items():
            longer[text, False] += probability * step[0]
            for character, p in likely:
                longer[text if running and text[-1] == character else text + character, True] += probability * p
        paths = longer if len(longer) <= _BEAM else _best(longer, _BEAM)
    texts: dict[str, float] = defaultdict(float)
    for (text, _), probability in paths.items():
        texts[text] += probability
    return _best(texts, _BEAM)


def _best(scores: dict[_Key, float], count: int) -> dict[_Key, float]:
    return dict(sorted(scores.items(), key=lambda item: -item[1])[:count])
