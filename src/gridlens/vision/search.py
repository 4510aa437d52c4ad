"""Find every grid of a picture: outlines propose, and the lattice evidence chooses."""

import math
from dataclasses import dataclass, replace

import numpy as np

from gridlens.vision import contours, quads
from gridlens.vision.boxes import joined
from gridlens.vision.hough import Lines
from gridlens.vision.inference import Network
from gridlens.vision.junctions import Junctions, as_xy, find_junctions
from gridlens.vision.lattice import (
    OBLONGS,
    SIZES,
    best_window,
    even_lattice,
    evidence_of,
    fit_lattice,
    surroundings,
)
from gridlens.vision.mesh import Mesh, MeshGrower
from gridlens.vision.pyramid import Pyramid, project
from gridlens.vision.tiles import tiled_lattices
from gridlens.vision.values import Floats, Lattice, Outline, Pixels

_VIEW = 160
_CLOSE_VIEW = 240
_FRAME_VIEWS = (352, 704)
_MARGIN = 12
_CONTOUR_SIDE, _TILE_SIDE = 320, 640

_PLAUSIBLE, _CLEAR, _CERTAIN, _FLAWLESS = 0.35, 0.62, 0.8, 0.92
_SHARP_CELL, _SHARP_BOARD = 13, 100  # pixels of a view; what is smaller gets a closer look
_BRINK = 0.012  # of the picture's longer side
_VAGUE = 0.2  # of a cell
_MOST_FAILURES = 5
_MOST_VIEWS = 48
_FEWEST_CROSSINGS = 12
_USUAL_SIZE = 9
_WIDE_MESH = 19  # cells, with the empty ring; a wider one needs a larger view


@dataclass(frozen=True, eq=False)
class Survey:
    """The search for grids in one picture, with the data of each step."""

    threshold: Pixels
    """The ink that contours were traced on. It covers the whole picture, at a reduced size."""
    lines: Lines
    outlines: tuple[Outline, ...]
    """Every candidate, whether or not it had to be examined."""
    examined: tuple[Outline, ...]
    junctions: Floats
    """n × 2: the crossings, tees and corners found inside the examined outlines."""
    lattices: tuple[Lattice, ...]
    """The square ones."""
    oblongs: tuple[Lattice, ...] = ()
    """Grids of other shapes, or larger than any Sudoku. A square lattice may be a part of one."""
    cut_off: bool = False
    """Some grid runs out of the picture."""


def survey(pyramid: Pyramid, network: Network, *, size: int | None = None, corners: Floats | None = None) -> Survey:
    """Search the picture. `size` and the clockwise `corners` overrule what is found."""
    longest = max(pyramid.width, pyramid.height)
    ink, lines = contours.threshold(pyramid.thumbnail(max(_CONTOUR_SIDE, min(longest // 3, 800)))), Lines(pyramid)
    search = _Search(pyramid, network, size)
    if corners is not None:
        outlines = [Outline(corners, "user")]
        lattices = [search.within(outlines[0])]
    else:
        outlines = _outlines_in(ink, longest)
        lattices = search.among(outlines, lines)
    return Survey(
        threshold=ink,
        lines=lines,
        outlines=tuple(dict.fromkeys(outlines + search.examined)),
        examined=tuple(search.examined),
        junctions=np.concatenate([np.zeros((0, 2)), *search.junctions]),
        lattices=tuple(lattices),
        oblongs=tuple(
            _apart(sorted(search.oblongs, key=lambda oblong: -oblong.evidence * math.prod(oblong.shape) ** 0.35))
        ),
        cut_off=search.cut_off and not any(lattice.evidence >= _CERTAIN for lattice in lattices),
    )


def _outlines_in(ink: Pixels, longest: int) -> list[Outline]:
    return [Outline((quad + 0.5) * longest / max(ink.shape), "contour") for quad in contours.contour_outlines(ink)]


class _Search:
    def __init__(self, pyramid: Pyramid, network: Network, size: int | None) -> None:
        self._pyramid, self._network, self._size = pyramid, network, size
        self._frame = quads.UNIT_SQUARE * (pyramid.width, pyramid.height) - 0.5
        self._found: list[Lattice] = []
        self._settled: list[Lattice] = []
        """Those that need no further look, of any shape."""
        self._tiled: list[Lattice] = []
        self.examined: list[Outline] = []
        self.junctions: list[Floats] = []
        self.oblongs: list[Lattice] = []
        self.cut_off = False

    def among(self, outlines: list[Outline], lines: Lines) -> list[Lattice]:
        """Examine the outlines that no certain board explains, then the whole frame if there is room for more."""
        self._examine_each(outlines)
        if self._has_room():
            self._add_tiled()
        if self._has_room() and (quad := lines.outline()) is not None:
            self._examine_each([Outline(quad, "hough")])
        coarse, fine = _FRAME_VIEWS
        if self._has_room():
            self._examine(Outline(self._frame, "frame"), coarse)
        if not self._settled and quads.area(self._frame) > coarse**2:
            self._examine(Outline(self._frame, "frame"), fine)
        if not self._settled:
            self._examine_each(self._small_outlines(), 3 * _MOST_FAILURES)
        chosen = joined(self._chosen())
        if self._size and not any(lattice.size == self._size for lattice in chosen):
            return [even_lattice(lattice.corners, self._size) for lattice in chosen[:1]]
        return [lattice for lattice in chosen if self._size in (None, lattice.size)]

    def within(self, outline: Outline) -> Lattice:
        """The lattice that the user outlined: as found if its corners are theirs, else divided evenly."""
        self._examine(outline, _CLOSE_VIEW)
        for lattice in self._chosen():
            for turned in map(lattice.turned, range(4)):
                miss = np.linalg.norm(turned.corners - outline.corners, axis=1).max()
                if miss < 0.75 * lattice.cell_pixels and self._size in (None, lattice.size):
                    return turned
        return even_lattice(outline.corners, self._size or _USUAL_SIZE)

    def _has_room(self) -> bool:
        """One large board is what the picture is of. Several smaller ones may be a page with more."""
        shares = [lattice.area / quads.area(self._frame) for lattice in joined(self._settled)]
        return max(shares, default=0) < 0.3 and sum(shares) < 0.7

    def _add_tiled(self) -> None:
        """They replace whatever their boxes' corners were taken for."""
        longest = max(self._pyramid.width, self._pyramid.height)
        grey = self._pyramid.thumbnail(max(_TILE_SIDE, longest // 2))
        for tiled in tiled_lattices(contours.threshold(grey)):
            lattice = replace(tiled, points=(tiled.points + 0.5) * longest / max(grey.shape) - 0.5).upright()
            rivals = [each for each in self._found + self.oblongs if quads.overlap(each.corners, lattice.corners)]
            if not any(each in self._settled and 1.5 * each.cell_pixels > lattice.cell_pixels for each in rivals):
                for kept in (self._found, self._settled, self.oblongs):
                    kept[:] = [each for each in kept if each not in rivals]
                self._found.append(lattice)
                self._settled.append(lattice)
                self._tiled.append(lattice)

    def _small_outlines(self) -> list[Outline]:
        """Small squares in a large picture, traced more finely. The squarest come first."""
        longest = max(self._pyramid.width, self._pyramid.height)
        if longest < _FRAME_VIEWS[-1]:
            return []
        outlines = _outlines_in(contours.threshold(self._pyramid.thumbnail(2 * longest // 3)), longest)
        small = (each for each in outlines if quads.area(each.corners) < (longest / 6) ** 2)
        return sorted(small, key=lambda outline: quads.elongation(outline.corners))

    def _examine_each(self, outlines: list[Outline], most_failures: int = _MOST_FAILURES) -> None:
        failures = 0
        for outline in outlines:
            if failures < most_failures and self._could_be_another(outline.corners):
                before = len(self._settled)
                self._examine(outline, _VIEW)
                failures += len(self._settled) == before

    def _examine(self, outline: Outline, side: int, depth: int = 0) -> None:
        """Look for boards in a flattened view, and look again around whatever stays in doubt."""
        if len(self.examined) >= _MOST_VIEWS + len(self._settled):
            return
        self.examined.append(outline)
        to_picture, width, height = _view_of(outline, side)
        junctions = self._junctions_in(to_picture, width, height)
        doubtful, grower = [], MeshGrower(junctions)
        for mesh in grower:
            settled = len(self._settled)
            window = self._keep_board_of(mesh, to_picture)
            if len(self._settled) == settled and (oblong := self._keep_oblong_of(mesh, to_picture)):
                grower.claim(mesh, oblong)
                continue
            if not self._settled:
                self._note_cut_off(mesh, to_picture)
            if window and max(mesh.shape) <= _WIDE_MESH:
                grower.claim(mesh, window)
                if self._found[-1] not in self._settled:
                    doubtful.append((self._found[-1].corners, _CLOSE_VIEW))
            elif (around := surroundings(mesh)) is not None:
                cells = max(mesh.shape) * (max(mesh.shape) > _WIDE_MESH)
                doubtful.append((project(to_picture, around), max(_CLOSE_VIEW, 16 * cells)))
        for corners, closer in doubtful:
            if self._worth_a_closer_look(corners, depth):
                self._examine(Outline(corners, "junctions"), closer, depth + 1)

    def _worth_a_closer_look(self, corners: Floats, depth: int) -> bool:
        if depth > 1 or not quads.could_be_a_board(corners) or self._explained(corners) or self._tried(corners):
            return False
        # Beside a certain board, what runs out of the picture or stays unclear is a cut-off neighbour or a crossword.
        is_pictured = quads.shared_area(corners, self._frame) > 0.97 * quads.area(corners)
        return not self._settled or (depth == 0 and is_pictured)

    def _junctions_in(self, to_picture: Floats, width: int, height: int) -> Junctions:
        found = find_junctions(self._pyramid.view(to_picture, width, height), self._network)
        points = project(to_picture, as_xy(found.points))
        room = self._pyramid.room(points) / max(self._pyramid.width, self._pyramid.height)
        # Lines seem to run on past the side of a tight crop, but nothing there can be a grid's inside.
        crossing = np.where(room < _BRINK, found.crossing * 0.3, found.crossing)
        pictured = room > -3 * _BRINK
        self.junctions.append(points[pictured])
        return Junctions(found.points[pictured], found.strength[pictured], crossing[pictured])

    def _fit(self, window: Mesh, to_picture: Floats, least: float) -> Lattice | None:
        """Where a crop takes the border away, a cage's outline or the picture's side is taken for it."""
        if evidence_of(window.strength, window.crossing) < least:  # fitting only takes evidence away
            return None
        points = project(to_picture, as_xy(window.points))
        seen = points[window.strength > 0]
        cell = np.ptp(seen, axis=0).sum() / sum(window.shape)
        return fit_lattice(window, self._pyramid.room(points) < _VAGUE * cell)

    def _keep_board_of(self, mesh: Mesh, to_picture: Floats) -> Mesh | None:
        """Keep the mesh's board if it has a plausible one, and give that part of the mesh."""
        window = best_window(mesh)
        if self._size and window and abs(window.shape[0] - self._size) == 1:
            window = best_window(mesh, [(self._size, self._size)])
        in_view = window and self._fit(window, to_picture, _PLAUSIBLE)
        return window if in_view and self._keep(in_view, to_picture) else None

    def _keep_oblong_of(self, mesh: Mesh, to_picture: Floats) -> Mesh | None:
        """A mesh with no certain square may be a grid of another shape. Give that part of it, if it is beyond doubt."""
        window = best_window(mesh, OBLONGS)
        least = _CERTAIN if self._settled else _CLEAR
        if not (window and (in_view := self._fit(window, to_picture, least)) and in_view.evidence >= least):
            return None
        self.oblongs.append(replace(in_view, points=project(to_picture, in_view.points)).upright())
        # Keys or ornaments may prolong a Sudoku's lines.
        is_nearly_usual = _USUAL_SIZE in window.shape and abs(window.shape[0] - window.shape[1]) <= 2
        is_squares = max(window.shape) % min(window.shape) <= 1 < max(window.shape) // min(window.shape)
        if in_view.evidence < _FLAWLESS or in_view.cell_pixels < _SHARP_CELL or is_nearly_usual or is_squares:
            return None
        self._settled.append(self.oblongs[-1])
        return window

    def _note_cut_off(self, mesh: Mesh, to_picture: Floats) -> None:
        # Each crossing has a cell on every side, so one that is nearer to the picture's side than that is cut.
        crossings = mesh.strength * mesh.crossing > 0.6
        span = crossings.any(axis=0).sum() * crossings.any(axis=1).sum()
        if crossings.sum() >= max(_FEWEST_CROSSINGS, 0.7 * span) and (pairs := crossings[1:] & crossings[:-1]).any():
            points = project(to_picture, as_xy(mesh.points))
            cell = np.median(np.linalg.norm(np.diff(points, axis=0), axis=-1)[pairs])
            self.cut_off |= bool((self._pyramid.room(points[crossings]) < 0.7 * cell).sum() >= 3)

    def _keep(self, in_view: Lattice, to_picture: Floats) -> bool:
        lattice = replace(in_view, points=project(to_picture, in_view.points))
        if lattice.evidence < _PLAUSIBLE or not quads.could_be_a_board(lattice.corners) or self._cut_off(lattice):
            return False
        self._found.append(lattice.upright())
        # From afar, a Sudoku's boxes pass for the cells of a smaller board, and a Samurai's for those of a 7×7.
        sharp_cell = max(_SHARP_CELL, _SHARP_BOARD * (1 + (in_view.size == 7)) / in_view.size)
        if lattice.evidence >= _CERTAIN and in_view.cell_pixels >= sharp_cell:
            self._settled.append(self._found[-1])
        return True

    def _cut_off(self, lattice: Lattice) -> bool:
        centres = (lattice.points[:-1, :-1] + lattice.points[1:, 1:]) / 2
        return bool((self._pyramid.room(centres) < 0.15 * lattice.cell_pixels).sum() > 1)

    def _could_be_another(self, corners: Floats) -> bool:
        """Puzzles of one picture are seen from about one angle, so a much longer shape beside them is none."""
        longest = max((1.4 * quads.elongation(lattice.corners) for lattice in self._settled), default=math.inf)
        return quads.elongation(corners) < longest and not self._explained(corners)

    def _explained(self, corners: Floats) -> bool:
        covered = sum(quads.shared_area(corners, lattice.corners) for lattice in self._settled)
        return covered > 0.4 * quads.area(corners)

    def _tried(self, corners: Floats) -> bool:
        closely = (outline.corners for outline in self.examined if outline.source == "junctions")
        return any(quads.shared_area(corners, c) > 0.9 * max(quads.area(corners), quads.area(c)) for c in closely)

    def _chosen(self) -> list[Lattice]:
        """Of lattices that overlap, the one with most evidence, counted over all of its cells."""
        least = _CLEAR if self._settled else _PLAUSIBLE
        candidates = (each for each in self._found if each.evidence >= least and not self._spans_several(each))
        return _apart(self._tiled + sorted(candidates, key=lambda each: each.evidence * each.size**0.7, reverse=True))

    def _spans_several(self, lattice: Lattice) -> bool:
        """Boards that stand a cell apart line up as one larger grid, with their gaps for a row and a column."""
        parts = [
            each.corners
            for each in self._settled
            if each.size > SIZES[0]
            and lattice.size > 2 * each.size
            and lattice.size % each.size
            and each.evidence > lattice.evidence
            and quads.shared_area(each.corners, lattice.corners) > 0.9 * each.area
        ]
        return any(quads.shared_area(parts[0], other) == 0 for other in parts[1:])


def _apart(lattices: list[Lattice]) -> list[Lattice]:
    """Of lattices that overlap, the first."""
    kept: list[Lattice] = []
    for lattice in lattices:
        if sum(quads.shared_area(lattice.corners, other.corners) for other in kept) < 0.2 * lattice.area:
            kept.append(lattice)
    return kept


def _view_of(outline: Outline, side: int) -> tuple[Floats, int, int]:
    """A view about `side` pixels square that holds the outline: its homography to the picture, width and height."""
    width = height = side
    if outline.source == "frame":
        aspect = float(np.clip(np.divide(*np.ptp(outline.corners, axis=0)), 1 / 8, 8)) ** 0.5
        width, height = 16 * round(side * aspect / 16), 16 * round(side / aspect / 16)
    inner = quads.UNIT_SQUARE * (width - 2 * _MARGIN, height - 2 * _MARGIN) + _MARGIN - 0.5
    return quads.homography_onto(outline.corners, inner), width, height
