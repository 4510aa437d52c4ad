"""Take away the bands that a photo of a screen has.

Over a small tile they are one pure wave, and so a spike in its spectrum. Print is spread over the whole spectrum, and
the lines of a grid make a comb of spikes.
"""

import math
from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Floats, Pixels

_LONGEST = 800  # pixels in which bands are sought
_STEP, _TILE = 48, 96
_FEWEST_WAVES = 3  # across a tile; fewer are uneven light
_OVER_HARMONIC = 8
_BANDED_TILE, _BANDED_PICTURE = 0.2, 0.3  # the spike's share of a tile's power, and such tiles' share of all
_MOST_ROUNDS = 3  # bands may cross, and one round leaves a part of fine ones
_GLOW = 20  # levels of 255, which keep the logarithm of black from counting for much

_ALONG = np.arange(_TILE, dtype=np.float32)
_TAPER = np.sin(np.pi * (_ALONG + 0.5) / _TILE) ** 2
_WINDOW = np.outer(_TAPER, _TAPER)
"""Overlapping windows add up to 1."""
_WAVES = np.fft.fftfreq(_TILE, 1 / _TILE).astype(np.float32)
_DOWN, _ACROSS = np.meshgrid(_WAVES, np.abs(_WAVES[: _TILE // 2 + 1]), indexing="ij")
_DETAIL = np.hypot(_DOWN, _ACROSS) >= _FEWEST_WAVES
_NEARBY = np.arange(-2, 3, dtype=np.float32)


def without_moire(picture: Pixels) -> Pixels | None:
    """The picture with its bands evened out, or None if it has none."""
    even, level = picture, max(0, math.ceil(math.log2(max(picture.shape) / _LONGEST)))
    if min(picture.shape[:2]) >> level < _TILE:
        return None
    for _ in range(_MOST_ROUNDS):
        if not _is_banded(small := Pyramid(even).colour(level)):
            break
        even = _evened(even, small)
    return None if even is picture else even


def _evened(picture: Pixels, small: Pixels) -> Pixels:
    # Bands multiply the light, so they add to its logarithm.
    light = np.log(small + np.float32(_GLOW))
    bands = _bands(light - cv2.GaussianBlur(light, (0, 0), _TILE / 8))
    # Halving drops an odd row or column.
    scale = picture.shape[0] // small.shape[0]
    bands = np.pad(bands, [(0, 1), (0, 1), (0, 0)], "edge")
    height, width = picture.shape[:2]
    even = np.empty_like(picture)
    for channel in range(3):  # one at a time, as a large picture's floats take much memory
        gain = cv2.resize(np.exp(-bands[..., channel]), (0, 0), fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)[
            :height, :width
        ]
        even[..., channel] = (gain * (picture[..., channel] + np.float32(_GLOW)) + (0.5 - _GLOW)).clip(0, 255)
    return even


def _is_banded(picture: Pixels) -> bool:
    """A few tiles tell, so that a picture without bands costs little."""
    rooms = (side - _TILE + 1 for side in picture.shape[:2])
    tiles = _tiles(picture, *(np.linspace(0.1 * room, 0.9 * room, 4, dtype=int) for room in rooms))
    power = _power(tiles - tiles.mean(axis=(3, 4), keepdims=True, dtype=np.float32))
    *_, spike = _spikes(power, power)
    return bool(np.mean(spike > _BANDED_TILE * power.sum(axis=(2, 3))) > _BANDED_PICTURE)


def _bands(light: Floats) -> Floats:
    """Each tile's strongest wave, where that is pure."""
    height, width = light.shape[:2]
    padded = np.pad(light, [(_STEP, _STEP + -height % _STEP), (_STEP, _STEP + -width % _STEP), (0, 0)])
    tiles = _tiles(padded, *(np.arange(0, side - _TILE + 1, _STEP) for side in padded.shape[:2]))
    power = _power(tiles)
    # A digit is in one tile, but the bands are in its neighbours too.
    lasting = np.pad(np.log(power), [(1, 1), (1, 1), (0, 0), (0, 0)], "edge")
    lasting = lasting[:-2] + lasting[1:-1] + lasting[2:]
    down, across, spike = _spikes(power, lasting[:, :-2] + lasting[:, 1:-1] + lasting[:, 2:])
    bands = np.zeros_like(padded)
    for row, column in np.argwhere(spike):
        rows, columns = (
            np.exp(2j * np.pi / _TILE * np.outer(_ALONG, waves[row, column] + _NEARBY)) for waves in (down, across)
        )
        wave = rows @ (rows.conj().T @ (tiles[row, column] * _WINDOW) @ columns.conj()) @ columns.T
        bands[row * _STEP :, column * _STEP :][:_TILE, :_TILE] += np.moveaxis(wave.real, 0, 2) * (2 / _TILE**2)
    return bands[_STEP:, _STEP:][:height, :width]


def _tiles(picture: NDArray[Any], tops: Iterable[int], lefts: Iterable[int]) -> NDArray[Any]:
    """By row, column and colour. A sliding view of all tiles would be larger than a browser's NumPy can count."""
    planes = np.moveaxis(picture, 2, 0)
    return np.array([[planes[:, top : top + _TILE, left : left + _TILE] for left in lefts] for top in tops])


def _power(tiles: Floats) -> Floats:
    """The spectra of the green. In grey, the colours' bands would cancel if they are out of step."""
    spectra = np.fft.rfft2(tiles[:, :, 1] * _WINDOW)
    return np.asarray((spectra.real**2 + spectra.imag**2) * _DETAIL + 1e-6)


def _spikes(power: Floats, rank: Floats) -> tuple[Floats, Floats, Floats]:
    """For each tile, the waves down and across that `rank` highest, and their power, or 0 in a comb."""
    best = rank.reshape(*rank.shape[:2], -1).argmax(axis=2)
    down, across = _DOWN.flat[best], _ACROSS.flat[best]
    spike = _power_near(power, down, across)
    return down, across, spike * (spike > _OVER_HARMONIC * _power_near(power, 2 * down, 2 * across))


def _power_near(power: Floats, down: Floats, across: Floats) -> Floats:
    """For each tile, the power within two waves of its given ones."""
    near_down = np.abs(_DOWN[:, 0] - down[..., None]) <= _NEARBY[-1]
    near_across = np.abs(_ACROSS[0] - across[..., None]) <= _NEARBY[-1]
    return np.asarray((near_down[..., None, :] @ power @ near_across[..., None])[..., 0, 0])
