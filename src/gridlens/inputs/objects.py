"""Python values that are neither files nor text: grids of numbers, arrays of pixels and Pillow images."""

import os
import sys
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from gridlens.errors import GridlensError
from gridlens.inputs.items import DecodedPicture, Payload, TypedPuzzle
from gridlens.model import Puzzle

# No picture this small could show a puzzle, and larger boards deserve their own error.
_MOST_ROWS_OF_NUMBERS = 25


def payload_of(value: Any) -> Payload:
    if isinstance(value, list | tuple):
        return _numbers(value)
    # Whoever holds an image has imported Pillow already.
    if (pillow := sys.modules.get("PIL.Image")) and isinstance(value, pillow.Image):
        return DecodedPicture(value)
    if hasattr(value, "__array__"):
        return _array(value)
    raise TypeError(
        f"Can't solve a {type(value).__name__}. Give a path, a file, an image, an array, text, a puzzle or a result."
    )


def _numbers(rows: Sequence[Any]) -> TypedPuzzle:
    if rows and all(isinstance(row, str | os.PathLike) for row in rows):
        raise TypeError("Can't solve a list of strings or paths. Use solve_all, or join rows with newlines.")
    size = len(rows)
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in rows]
    if not rows or not all(isinstance(row, list | tuple) and len(row) == size for row in rows):
        raise GridlensError("invalid_puzzle", "The grid isn't square. Give as many rows as each row has numbers.")
    if not all(_is_whole(value) for row in rows for value in row):
        raise GridlensError("invalid_puzzle", "The grid holds something other than whole numbers. Use 0 for a blank.")
    givens = tuple(tuple(map(int, row)) for row in rows)
    return TypedPuzzle(Puzzle(kind="sudoku", size=size, givens=givens))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())


def _array(value: Any) -> Payload:
    import numpy as np

    array = np.asarray(value)
    if array.ndim == 2 and max(array.shape) <= _MOST_ROWS_OF_NUMBERS:
        return _numbers(array.tolist())

    from gridlens.inputs.colour import image_from_array

    return DecodedPicture(image_from_array(array))
