"""Flat drawings as an animated GIF. A browser has no encoder for it, and no Pillow."""

import struct
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from gridlens.drawing.encoding import MARK
from gridlens.vision.values import Pixels

_UNCHANGED, _CLEAR, _END, _FIRST_FREE, _TABLE_SIZE = 255, 256, 257, 258, 4096
_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_KEEP_AND_LET_THROUGH = 0b101


def encode_gif(frames: Iterable[tuple[Pixels, int]], palette: Pixels) -> bytes:
    """Each frame comes with its milliseconds, and the first sets the size. `palette` has up to 255 rows of RGB."""
    parts, shown = list[bytes](), None
    for frame, ms in frames:
        if shown is None:
            parts += [b"GIF89a", struct.pack("<HHBBB", frame.shape[1], frame.shape[0], 0xF7, 0, 0)]
            parts += [palette.tobytes().ljust(768, b"\0"), _LOOP_FOR_EVER, b"\x21\xfe", _blocks(MARK.encode())]
            shown = ~frame
        differs = frame != shown
        changed, shown = differs[..., 0] | differs[..., 1] | differs[..., 2], frame
        rows, columns = _span(changed.any(axis=1)), _span(changed.any(axis=0))
        inside = changed[rows, columns]
        indices = np.full(inside.shape, _UNCHANGED, np.uint8)
        indices[inside] = _nearest(frame[rows, columns][inside], palette)
        parts.append(struct.pack("<4BHBx", 0x21, 0xF9, 4, _KEEP_AND_LET_THROUGH, ms // 10, _UNCHANGED))
        parts.append(struct.pack("<B4HxB", 0x2C, columns.start, rows.start, *inside.shape[::-1], 8))
        parts.append(_blocks(_compressed(indices.ravel())))
    return b"".join([*parts, b";"])


def _span(flags: np.ndarray) -> slice:
    """From the first to the last that is set. A frame that changes nothing still needs a pixel."""
    at = np.flatnonzero(flags).tolist() or [0]
    return slice(at[0], at[-1] + 1)


def _nearest(colours: Pixels, palette: Pixels) -> np.ndarray:
    _, first, which = np.unique(colours @ np.array([1 << 16, 1 << 8, 1]), return_index=True, return_inverse=True)
    return np.asarray(np.square(colours[first, None].astype(np.int32) - palette).sum(axis=2).argmin(axis=1)[which])


def _compressed(indices: Pixels) -> bytes:
    """LZW that reuses only runs of one colour, so that Python loops over runs and not over pixels."""
    starts = np.flatnonzero(np.r_[True, indices[1:] != indices[:-1]])
    codes, free = [(_CLEAR, 9)], _FIRST_FREE
    runs = defaultdict[int, list[int]](list)  # for each colour, the codes of its runs of 2, 3, 4...
    for colour, left in zip(indices[starts].tolist(), np.diff(starts, append=len(indices)).tolist(), strict=True):
        while left:
            length = min(left, len(runs[colour]) + 1)
            codes.append((runs[colour][length - 2] if length > 1 else colour, (free - 1).bit_length()))
            if left := left - length:
                runs[colour].append(free)
            if (free := free + 1) == _TABLE_SIZE:
                codes.append((_CLEAR, 12))
                runs.clear()
                free = _FIRST_FREE
    values, widths = np.array([*codes, (_END, (free - 1).bit_length())], np.uint16).T[..., None]
    places = np.arange(12, dtype=np.uint16)
    return np.packbits((values >> places & 1)[places < widths], bitorder="little").tobytes()


def _blocks(data: bytes) -> bytes:
    pieces = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
