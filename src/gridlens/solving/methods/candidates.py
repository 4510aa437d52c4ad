"""The constraint masks of a 9×9 Sudoku, as arrays for the neural player.

A *candidate* is one digit in one cell, numbered `9 * cell + digit - 1`. A *rule* is nine candidates of which exactly
one is true. There are four kinds, of 81 each: the digits of a cell, and the places of a digit in a row, column or box.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

_ROW, _COLUMN, _DIGIT = np.unravel_index(np.arange(729), (9, 9, 9))
_BOX = _ROW // 3 * 3 + _COLUMN // 3
RULES_OF = np.stack([9 * _ROW + _COLUMN, 9 * _ROW + _DIGIT, 9 * _COLUMN + _DIGIT, 9 * _BOX + _DIGIT])
"""(4, 729): each candidate's rule of each kind."""
_MEMBERS = np.argsort(RULES_OF, axis=1, kind="stable").reshape(4, 81, 9)
TRIADS = np.stack(
    [
        (81 * _ROW + 27 * (_COLUMN // 3) + _DIGIT)[:, None] + 9 * np.arange(3),
        (243 * (_ROW // 3) + 9 * _COLUMN + _DIGIT)[:, None] + 81 * np.arange(3),
    ]
)
_KINDS = np.arange(4)[:, None]


@dataclass(frozen=True)
class Graph:
    """The candidates that the masks allow, and the undecided rules that link them.

    Indices count within `live` and within the undecided rules. `len(live)` stands for a candidate that is masked out.
    """

    live: Indices
    """(candidates,): the number of each."""
    rules: Indices
    """(4, candidates): its rule of each kind."""
    members: Indices
    """(4, empty cells, 9): each rule's candidates."""
    triads: Indices
    """(2, candidates, 3): the places of its digit that its box shares with its row, and with its column."""

    @property
    def is_stuck(self) -> bool:
        """Whether some cell has no digit left, or some digit no place in a house."""
        return bool((self.members == len(self.live)).all(axis=2).any())


def graph_after(placed: list[int]) -> Graph:
    """What is left once these candidates, no two of which share a rule, stand on the board."""
    undecided = np.ones((4, 81), bool)
    undecided[_KINDS, RULES_OF[:, placed]] = False
    live = np.flatnonzero(undecided[_KINDS, RULES_OF].all(axis=0))
    index = np.full(729, len(live), np.int64)
    index[live] = np.arange(len(live))
    return Graph(
        live=live,
        rules=(undecided.cumsum(axis=1, dtype=np.int64) - 1)[_KINDS, RULES_OF[:, live]],
        members=index[_MEMBERS[undecided]].reshape(4, -1, 9),
        triads=index[TRIADS[:, live]],
    )
