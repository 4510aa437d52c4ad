import numpy as np
import pytest

from gridlens.vision.junctions import Junctions
from gridlens.vision.lattice import best_window, fit_lattice
from gridlens.vision.mesh import MeshGrower


def grid(size, origin=20 + 20j):
    """Curved, tilted junctions, and whether each is a crossing."""
    rows, columns = np.indices((size + 1, size + 1))
    points = origin + (columns * 20 + 1j * (rows * 20 + 6 * np.sin(columns / 3))) * np.exp(0.2j)
    return points, ((rows % size > 0) & (columns % size > 0)).astype(float)


def lattices(points, crossing):
    grower, found = MeshGrower(Junctions(points, np.ones(len(points)), crossing)), []
    for mesh in grower:
        window = best_window(mesh)
        found.append(fit_lattice(window))
        grower.claim(mesh, window)
    return found


def worst_miss(lattice, points):
    return min(np.abs(lattice.turned(quarters).points @ (1, 1j) - points).max() for quarters in range(4))


@pytest.mark.parametrize("size", [3, 4, 9, 16])
def test_infers_the_size_and_follows_the_curve(size):
    points, crossing = grid(size)
    (lattice,) = lattices(points.ravel(), crossing.ravel())
    assert lattice.size == size
    assert lattice.evidence > 0.95
    assert worst_miss(lattice, points) < 0.5


def test_places_junctions_that_were_not_seen():
    points, crossing = grid(9)
    seen = np.random.default_rng(1).random(points.shape) > 0.12
    lattice = lattices(points[seen], crossing[seen])[0]
    assert lattice.size == 9
    assert lattice.seen.sum() == seen.sum()
    assert worst_miss(lattice, points) < 2


def test_separates_grids_that_stand_one_cell_apart():
    rows, columns = np.indices((7, 14))
    crossing = ((rows % 6 > 0) & (columns % 7 % 6 > 0)).astype(float)
    found = lattices((columns * 20 + 20j * rows).ravel(), crossing.ravel())
    assert [lattice.size for lattice in found] == [6, 6]


def test_a_cut_grid_has_no_evidence():
    points, crossing = grid(9)
    found = lattices(points[:, :6].ravel(), crossing[:, :6].ravel())
    assert found
    assert max(lattice.evidence for lattice in found) < 0.35
