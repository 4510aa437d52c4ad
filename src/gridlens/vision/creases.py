"""Even out the thin straight lines that run through a board's cells: a crease, or a drawn diagonal.

One cell can't tell such a line from a digit's stroke. The whole board can, as the line goes on where the digit ends.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridlens.vision.boards import read_board
from gridlens.vision.crops import is_ink_light
from gridlens.vision.flatten import flatten
from gridlens.vision.lattice import even_lattice
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.quads import UNIT_SQUARE
from gridlens.vision.values import CellReadings, Floats, Pixels

_CELL, _MARGIN = 40, 6
_WALL = 4  # pixels on either side of a cell's border, where a line is the grid's own
_REACH = 7  # pixels on either side of a line
_LEAST_LENGTH = 0.6  # of the board's side, which is more than a column of digits fills
_MOST_LINES = 3


def read_without_creases(pyramid: Pyramid, board: CellReadings) -> CellReadings | None:
    """The board's cells read again, or None if no line runs through them."""
    size = board.lattice.size
    flat = even = flatten(pyramid, board.lattice, _CELL, _MARGIN)
    is_negative = is_ink_light(-_darkness(flat))
    for _ in range(_MOST_LINES):
        page = ~even if is_negative else even
        if (line := _longest_line(page, size)) is None:
            break
        even = ~_evened(page, *line) if is_negative else _evened(page, *line)
    if even is flat:
        return None
    lattice = even_lattice(UNIT_SQUARE * size * _CELL + _MARGIN - 0.5, size)
    again = read_board(Pyramid(even), lattice)
    # What is left of the line can make print look written, so the first look has its say in that.
    return replace(again, lattice=board.lattice, entry=(again.entry + board.entry) / 2)


def _darkness(flat: Pixels) -> Floats:
    """How much darker each pixel is than those around it."""
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY).astype(np.float32)
    return np.asarray(cv2.blur(grey, (2 * _REACH + 1,) * 2) - grey)


def _longest_line(flat: Pixels, size: int) -> tuple[float, float] | None:
    """Its distance from the origin, and the angle of its normal."""
    darkness, along = _darkness(flat), (np.arange(len(flat)) - _MARGIN + _WALL) % _CELL
    is_inside = np.outer(*[along >= 2 * _WALL] * 2)
    voters = (is_inside & (darkness > darkness.std() / 2)).astype(np.uint8)
    lines = cv2.HoughLines(
        voters, 1, 0.5 / len(flat) * np.pi, int(_LEAST_LENGTH * size * _CELL), min_theta=0, max_theta=np.pi
    )
    return None if lines is None or not len(lines) else tuple(lines.reshape(-1, lines.shape[-1])[0, :2].tolist())


def _evened(flat: Pixels, distance: float, angle: float) -> Pixels:
    """Divide by the line's profile, which is the median over some cells, so that no digit counts in it."""
    side, cos, sin = len(flat), np.cos(angle), np.sin(angle)
    ys, xs = np.indices((side, side), np.float32)
    across, along = xs * cos + ys * sin - distance, ys * cos - xs * sin
    is_near = np.abs(across) < _REACH
    start, step = along[is_near].min(), 4
    offsets, places = np.meshgrid(
        np.arange(-_REACH, _REACH + 1) + distance, np.arange(start, along[is_near].max(), step)
    )
    sources = ((offsets * cos - places * sin).astype(np.float32), (offsets * sin + places * cos).astype(np.float32))
    strip = cv2.remap(flat, *sources, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) + np.float32(8)
    shade = strip / np.linspace(strip[:, 0], strip[:, -1], strip.shape[1], axis=1)
    half = 2 * _CELL // step
    windows = sliding_window_view(np.pad(shade, ((half, half), (0, 0), (0, 0)), "reflect"), 2 * half + 1, axis=0)
    profile = np.median(windows, axis=-1).astype(np.float32)
    targets = ((across + _REACH).astype(np.float32), ((along - start) / step).astype(np.float32))
    shades = cv2.remap(profile, *targets, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(((flat + np.float32(8)) / shades - 7.5).clip(0, 255).astype(np.uint8))
