from gridlens import Cage, Puzzle
from gridlens.drawing.figure import Stroke, figure
from gridlens.model import all_cells, empty_grid


def test_a_cage_with_a_hole_has_two_closed_outlines_just_inside_it():
    ring = Cage(tuple(cell for cell in all_cells(3) if cell != (1, 1)), "+", 36)
    shapes = figure(Puzzle(kind="killer", size=9, givens=empty_grid(9), cages=(ring,)))
    outlines = [shape.points for shape in shapes if isinstance(shape, Stroke) and shape.dashed]
    assert all(len(points) == 5 and points[0] == points[-1] for points in outlines)
    assert [sorted({round(point.real, 6) for point in points}) for points in outlines] == [[0.1, 2.9], [0.9, 2.1]]
