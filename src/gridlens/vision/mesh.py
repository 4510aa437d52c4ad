"""Link junctions into meshes by walking from each to where its neighbours should be."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridlens.vision.junctions import Junctions
from gridlens.vision.values import Floats

_TOLERANCE = 0.27  # of a cell's side
_REACH = 31
_SMALLEST_MESH = 10
_MOST_SEEDS = 60
_ROW = 64
_WITHIN_REACH = frozenset(row * _ROW + column for row in range(2 * _REACH + 1) for column in range(2 * _REACH + 1))
_NEIGHBOURS = [
    (rows * _ROW + columns, rows, columns)
    for rows, columns in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
]


@dataclass(frozen=True, eq=False)
class Mesh(Junctions):
    """Junctions by row and column. Gaps have a strength of 0."""

    members: Floats
    """Each place's index among the junctions, or -1."""

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns of cells."""
        return self.points.shape[0] - 1, self.points.shape[1] - 1

    def window(self, top: int, left: int, rows: int, columns: int) -> "Mesh":
        part = np.s_[top : top + rows + 1, left : left + columns + 1]
        return Mesh(self.points[part], self.strength[part], self.crossing[part], self.members[part])


def _filed_by_square(points: Floats, side: float) -> dict[float, list[int]]:
    """Each point's index, under every square within half a side of it. A square's number is x + y × 2¹⁶."""
    squares: dict[float, list[int]] = defaultdict(list)
    shifted = points / side - (0.5 + 0.5j)
    for index, square in enumerate((np.floor(shifted.real) + np.floor(shifted.imag) * 65536).tolist()):
        for step in (0, 1, 65536, 65537):
            squares[square + step].append(index)
    return squares


class MeshGrower:
    """Grows meshes from the strongest crossings that no earlier mesh has claimed."""

    def __init__(self, junctions: Junctions) -> None:
        self._junctions = junctions
        self._points = junctions.points.copy()
        self._may_seed = (junctions.strength > 0.5) & (junctions.crossing > 0.5)

    def __iter__(self) -> Iterator[Mesh]:
        for _ in range(_MOST_SEEDS):
            if not self._may_seed.any():
                return
            seed = int(self._may_seed.argmax())
            self._may_seed[seed] = False
            if (steps := self._steps_around(seed)) and len(placed := self._grow(seed, *steps)) >= _SMALLEST_MESH:
                self._may_seed[list(placed.values())] = False
                yield self._as_mesh(placed)

    def claim(self, mesh: Mesh, board: Mesh) -> None:
        """Withdraw the junctions of a board, and let the rest of its mesh seed a neighbouring one."""
        taken = board.members.ravel()
        rest = list(set(mesh.members.ravel().tolist()) - {-1, *taken.tolist()})
        self._may_seed[rest] = (self._junctions.strength[rest] > 0.5) & (self._junctions.crossing[rest] > 0.5)
        self._points[taken[taken >= 0]] = 1e9

    def _steps_around(self, seed: int) -> tuple[complex, complex] | None:
        """One cell across and one down, if the seed has neighbours on all four sides."""
        offsets = (self._points - self._points[seed])[self._junctions.strength > 0.35]
        nearest = offsets[np.argsort(np.abs(offsets))[1:11]]
        lengths, opposite = np.abs(nearest), np.abs(nearest + nearest[:, None]).min(axis=1, initial=np.inf)
        paired = nearest[(lengths > 5) & (lengths < 1e6) & (opposite < _TOLERANCE * lengths)].tolist()
        for other in paired[1:]:
            ratio = other / paired[0]
            if abs(ratio) < 2 and abs(ratio.imag) > 0.8 * abs(ratio):
                return paired[0], other if ratio.imag > 0 else -other
        return None

    def _grow(self, seed: int, across: complex, down: complex) -> dict[int, int]:
        """Each junction that the walk reaches, by its place: a row times `_ROW` plus a column."""
        side = (abs(across) + abs(down)) / 2
        points, squares = self._points.tolist(), _filed_by_square(self._points, side)
        start = _REACH * _ROW + _REACH
        placed, used = {start: seed}, {seed}
        waiting = deque([(start, across, down)])
        while waiting:
            at, across, down = waiting.popleft()
            here = points[placed[at]]
            # The steps follow the page's curve, damped so that one stray junction can't lead the walk astray.
            for sign in (1, -1):
                if at + sign in placed:
                    across = (across + (points[placed[at + sign]] - here) * sign) / 2
                if at + sign * _ROW in placed:
                    down = (down + (points[placed[at + sign * _ROW]] - here) * sign) / 2
            tolerance = _TOLERANCE * (abs(across) + abs(down)) / 2
            for step, rows, columns in _NEIGHBOURS:
                if at + step in placed:
                    continue
                guess, nearest, least = here + columns * across + rows * down, -1, tolerance
                for index in squares.get(guess.real // side + guess.imag // side * 65536, ()):
                    if (miss := abs(points[index] - guess)) < least:
                        nearest, least = index, miss
                if nearest >= 0 and nearest not in used and at + step in _WITHIN_REACH:
                    placed[at + step] = nearest
                    used.add(nearest)
                    waiting.append((at + step, across, down))
        return placed

    def _as_mesh(self, placed: dict[int, int]) -> Mesh:
        places = np.column_stack(np.divmod(list(placed), _ROW))
        places -= places.min(axis=0) - 1  # an empty ring goes around them
        members = np.full(places.max(axis=0) + 2, -1)
        members[places[:, 0], places[:, 1]] = list(placed.values())
        junctions = self._junctions
        strength = junctions.strength[members] * (members >= 0)
        return Mesh(junctions.points[members], strength, junctions.crossing[members], members)
