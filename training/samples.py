"""Cut training samples out of pages with the product's own code."""

from dataclasses import replace
from itertools import starmap, zip_longest

import cv2
import numpy as np

from gridlens.vision.clues import cut_clue
from gridlens.vision.crops import ink_contrast, planes_of
from gridlens.vision.flatten import cut, flatten
from gridlens.vision.junctions import CORNER, CROSSING, STRIDE, TEE, as_xy
from gridlens.vision.looks import SMALL_PRINT, USUAL_PRINT, middles
from gridlens.vision.markings import FAMILIES, inner_edges, on_board, with_ring
from gridlens.vision.pyramid import Pyramid, project
from gridlens.vision.values import BLANK, FOREIGN, LAYOUTS, OTHER_GRIDS, Floats, Lattice, Pixels
from training.labels import UNKNOWN, UNKNOWN_MARK, blank_marks
from training.synthetic.content import cells_where
from training.synthetic.dice import Dice
from training.synthetic.page import Page

VIEW = 160
NO_JUNCTION = -1


def as_found(dice: Dice, points: Floats) -> Lattice:
    """The true lattice, with errors like those of a found one."""
    true = Lattice(points, np.ones(points.shape[:2], bool), 1)
    error = true.cell_pixels * dice.scale(0.006, 0.035)
    return replace(true, points=points + (dice.noise(*points.shape) + dice.noise(2) / 2) * error)


def clue_samples(dice: Dice, pyramid: Pyramid, points: Floats, labels: Floats) -> list[tuple[Pixels, bytes]]:
    """Some of a board's clues, and a few cells with none, cut as imperfectly as found ones."""
    with_clue, without = cells_where(labels["caged"] > 0), cells_where(labels["caged"] == 0)
    if not with_clue:
        return []
    lattice, samples = Lattice(points, np.ones(points.shape[:2], bool), 1), []
    for cell in dice.choices(with_clue, k=min(24, 2 * len(with_clue))) + dice.choices(without or with_clue, k=2):
        left, middle, height = labels["clue_box"][cell if cell in with_clue else with_clue[0]]
        slip = dice.noise(3) * (0.014 + 0.07 * height)
        box = np.array([left + 1.3 * slip[0], middle + slip[1], height * np.exp(dice.spread(0.13))])
        samples.append((cut_clue(pyramid, lattice, cell, box), labels["clue"][cell]))
    return samples


def number_samples(dice: Dice, pyramid: Pyramid, points: Floats, marks: Floats) -> list[tuple[Pixels, bytes]]:
    """Some of the numbers in a board's blocks or around it, and a place with none."""
    cells = with_ring(marks)
    lattice = Lattice(points, np.ones(points.shape[:2], bool), 1).ringed()
    places = np.argwhere(cells["has_number"] > 0).tolist()
    samples = []
    for number, (row, column, sort) in enumerate(dice.choices(places, k=min(20, len(places)))):
        left, middle, height = cells["number_box"][row, column, sort].astype(float)
        slip = dice.noise(2) * (0.018 + 0.07 * height)
        box = np.array([left + 1.3 * slip[0], middle + slip[1], height * np.exp(dice.spread(0.14))])
        if not number:
            row, column = dice.choice(cells_where((cells["has_number"][..., sort] == 0) & (cells["is_cell"] == 0)))
        if number or not cells["has_number"][row, column].any():
            samples.append((cut_clue(pyramid, lattice, (row, column), box), cells["number"][row, column, sort]))
    return samples


def marks_of(page: Page) -> Floats:
    """The truth for the marking network, also of a board that was drawn for the others."""
    labels = page.labels
    marks = blank_marks(*labels.shape) if page.marks is None else page.marks.copy()
    cells = on_board(marks)
    if page.marks is None:
        layout = (*LAYOUTS, *OTHER_GRIDS)[labels["layout"][0, 0]]
        family = "other" if layout in OTHER_GRIDS else "cages" if labels["caged"].any() else "sudoku"
        marks["shaded"] = marks["wall"] = UNKNOWN
        cells["family"], cells["is_cell"] = FAMILIES.index(family), UNKNOWN if family == "other" else 1
        is_digit = (labels["symbol"] != BLANK) & (labels["symbol"] != FOREIGN)
        cells["written"], cells["entry"] = is_digit, np.where(is_digit & (family != "other"), labels["entry"], UNKNOWN)
        below, beside = inner_edges(marks["wall"])
        below[:], beside[:] = labels["walls"][:-1, :, 2], labels["walls"][:, :-1, 1].T
        if labels["marked"].max() > 0:
            marks["sign"] = marks["link"] = marks["badge"] = UNKNOWN
        if layout in ("nonogram", "calendar"):
            marks["has_number"] = UNKNOWN
    cells["covered"] = labels["covered"]
    # What can't be seen can't be learnt.
    hidden = cv2.dilate((marks["covered"] > 0).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    for name in ("sign", "link", "badge", "wall", "has_number", "written", "entry", "shaded"):
        marks[name][hidden] = UNKNOWN
    return marks


def false_lattice(dice: Dice, page: Page) -> tuple[Lattice, Floats]:
    """One that fits no grid, as the search finds in text and between boxes, and its marks."""
    size, true = dice.randint(4, 9), page.lattices[0] @ (1, 1j)
    step = (true[0, 1] - true[0, 0]) * dice.choice((0.5, 0.5, dice.uniform(0.3, 0.8), dice.uniform(1.3, 2)))
    middle = complex(*dice.arrays.random(2) * page.picture.shape[1::-1])
    middle = true.mean() + step * complex(dice.choice((0, 0.5)), dice.choice((0, 0.5))) if dice.chance(0.4) else middle
    points = middle + step * (np.arange(size + 1) + 1j * np.arange(size + 1)[:, None] - size / 2 * (1 + 1j))
    marks = np.full((2 * size + 5,) * 2, UNKNOWN_MARK)
    marks["is_cell"], on_board(marks)["family"] = 0, FAMILIES.index("other")
    return as_found(dice, as_xy(points)), marks


def overgrown(dice: Dice, lattice: Lattice, marks: Floats) -> tuple[Lattice, Floats]:
    """With a row or column too many on some sides, as when clues or keys line up with the cells."""
    (top, bottom), (left, right) = more = np.maximum(dice.arrays.integers(0, 2, (2, 2)), dice.chance(0.5))
    grown = np.full(marks.shape + 2 * more.sum(axis=1), UNKNOWN_MARK)
    grown[2 * top :, 2 * left :][: marks.shape[0], : marks.shape[1]] = marks
    return lattice.window(-top, -left, lattice.shape[0] + top + bottom, lattice.shape[1] + left + right), grown


def cell_samples(dice: Dice, pyramid: Pyramid, points: Floats, labels: Floats) -> tuple[Pixels, Floats]:
    """A board's cells and their labels. Small print comes twice, as the product looks at it again enlarged."""
    lattice, labels = as_found(dice, points), labels.flatten()
    planes = planes_of(cut(flatten(pyramid, lattice)))
    labels["contrast"] = ink_contrast(planes)
    height = labels["height"].max()
    if not 0 < height < SMALL_PRINT or labels["caged"].any():
        return planes, labels
    enlarged, again = middles(pyramid, lattice, USUAL_PRINT / height * dice.scale(0.7, 1.1)), labels.copy()
    again["contrast"], again["height"] = ink_contrast(enlarged), 0
    again["walls"] = again["marked"] = again["notes"] = UNKNOWN
    return np.concatenate([planes, enlarged]), np.concatenate([labels, again])


def junction_sample(dice: Dice, pyramid: Pyramid, page: Page, *, framed: bool) -> tuple[Pixels, Floats]:
    """A view and its targets: `framed` by a rough outline of the first board, or anywhere at any scale."""
    corners = page.lattices[0][[0, 0, -1, -1], [0, -1, -1, 0]]
    board_side = float(np.linalg.norm(corners[1] - corners[0]))
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    if framed:
        side = dice.uniform(0.68, 1.08) * VIEW
        source = corners + dice.noise(4, 2) * board_side * dice.scale(0.005, 0.06)
        target = square * side + VIEW / 2 + dice.noise(2) * 6
    else:
        angle = dice.uniform(0, np.pi / 2) if dice.chance(0.35) else dice.spread(0.05)
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        centre = corners.mean(axis=0) + dice.arrays.uniform(-0.55, 0.55, 2) * board_side
        stretch = (1, dice.scale(0.75, 1.33) if dice.chance(0.3) else 1)
        source = (square * stretch) @ turn * VIEW * page.cell_pixels / dice.scale(9, 44) + centre
        target = (square + 0.5) * VIEW
    to_picture = cv2.getPerspectiveTransform(target.astype(np.float32), source.astype(np.float32))
    return pyramid.view(to_picture, VIEW, VIEW), _targets(pyramid, page, np.linalg.inv(to_picture))


def _targets(pyramid: Pyramid, page: Page, to_view: Floats) -> Floats:
    """For each output position: the offset to a junction nearby, in 64ths of a stride, and its shape."""
    side = VIEW // STRIDE
    targets = np.zeros((3, side, side), np.int8)
    targets[2] = NO_JUNCTION
    points = np.concatenate([lattice.reshape(-1, 2) for lattice in page.lattices])
    shapes = np.concatenate(list(starmap(_shapes, zip_longest(page.lattices, [page.labels["absent"]]))))
    pictured = ((points > -5) & (points < (pyramid.width + 4, pyramid.height + 4))).all(axis=1) & (
        shapes != NO_JUNCTION
    )
    points, shapes = (project(to_view, points[pictured]) + 0.5) / STRIDE - 0.5, shapes[pictured]
    places = np.round(points)[:, None] + np.indices((3, 3)).reshape(2, -1).T - 1
    offsets = (points[:, None] - places).reshape(-1, 2)
    places, shapes = places.reshape(-1, 2).astype(int), np.repeat(shapes, 9)
    distances = np.linalg.norm(offsets, axis=1)
    near = np.flatnonzero((distances < 1.2) & ((places >= 0) & (places < side)).all(axis=1))
    near = near[np.argsort(-distances[near])]  # the nearest junction is written last
    targets[:, places[near, 1], places[near, 0]] = np.vstack([np.round(offsets[near].T * 64), shapes[near]])
    return targets


def _shapes(lattice: Floats, absent: Floats | None) -> Floats:
    """The shape of each junction, by how many cells meet there."""
    cells = np.pad(np.ones(np.subtract(lattice.shape[:2], 1), int) if absent is None else 1 - absent, 1)
    meeting = cells[:-1, :-1] + cells[1:, :-1] + cells[:-1, 1:] + cells[1:, 1:]
    return np.asarray(np.array([NO_JUNCTION, CORNER, TEE, TEE, CROSSING])[meeting.ravel()])
