"""The truth about a board's cells and marks, as the networks are taught it."""

import numpy as np

from gridlens.vision.markings import NUMBERS
from gridlens.vision.values import SYMBOLS, Floats

UNKNOWN = -1

LABEL = np.dtype(
    [
        ("symbol", np.int8),
        ("entry", np.int8),
        ("handwritten", np.int8),
        ("notes", np.int32),
        ("note_places", np.int8, (len(SYMBOLS) - 2, 2)),
        ("covered", np.int8),
        ("absent", np.int8),
        ("walls", np.int8, 4),
        ("cage_walls", np.int8, 4),
        ("caged", np.int8),
        ("clue", "S8"),
        ("clue_box", np.float32, 3),
        ("layout", np.int8),
        ("diagonal", np.int8),
        ("marked", np.int8),
        ("height", np.float32),
        ("weight", np.float32),
        ("contrast", np.float32),
        ("board_size", np.int8),
    ]
)
"""`height` and `weight` describe printed type, and are 0 for anything else. `contrast` is the board's.
`notes` has a bit for each pencilled symbol, bit 0 for 1, and `note_places` its x and y in hundredths of the cell.
`walls` bound boxes and regions. `clue_box` is the clue's left end, middle and height, as shares of the cell.
`covered` says that the cell can't be seen, and is unknown where it is partly hidden.
`absent` says that a ragged grid lacks the cell. `layout` counts through `LAYOUTS` and on through `OTHER_GRIDS`."""

MARK = np.dtype(
    [
        *(
            (name, np.int8)
            for name in ("family", "badge", "sign", "is_cell", "written", "entry", "covered", "shaded", "wall")
        ),
        ("link", np.int8, 2),
        ("has_number", np.int8, len(NUMBERS)),
        ("number", "S2", len(NUMBERS)),
        ("number_box", np.float16, (len(NUMBERS), 3)),
        ("tile", np.float16),
    ]
)
"""The truth at one place of `Markings`. A number's box is like `clue_box`, and `tile` is 0 where it is unknown."""


UNKNOWN_MARK = np.zeros((), MARK)
for _name in (name for name in MARK.names or () if MARK[name].base == np.int8):
    UNKNOWN_MARK[_name] = UNKNOWN


def blank_marks(rows: int, columns: int) -> Floats:
    marks = np.zeros((2 * rows + 5, 2 * columns + 5), MARK)
    marks["family"] = marks["entry"] = UNKNOWN
    return marks


def blank_labels(size: int) -> Floats:
    labels = np.zeros((size, size), LABEL)
    labels["board_size"] = size
    return labels


def handwritten_digits(labels: Floats) -> Floats:
    """Which cells the hand network reads."""
    is_digit = (labels["symbol"] <= 9) & (labels["board_size"] <= 9)
    return np.asarray((labels["handwritten"] > 0) & is_digit & (labels["covered"] == 0))
