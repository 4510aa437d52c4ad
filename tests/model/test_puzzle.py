from dataclasses import replace

import numpy as np
import pytest

from gridlens.errors import GridlensError
from gridlens.model import Cage, Puzzle, box_shapes, cell_name, default_box, empty_grid, makes_target

SOLVED = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
REGIONS = ((0, 0, 0, 1), (2, 0, 1, 1), (2, 2, 3, 1), (2, 3, 3, 3))
PAIR = ((0, 0), (0, 1))


def puzzle(kind="sudoku", size=4, **fields):
    return Puzzle(kind=kind, size=size, **{"givens": empty_grid(size), **fields})


def test_boxes():
    assert [default_box(size) for size in (4, 6, 7, 8, 12, 16)] == [(2, 2), (2, 3), None, (2, 4), (3, 4), (4, 4)]
    assert box_shapes(12) == ((2, 6), (3, 4), (4, 3), (6, 2))
    assert puzzle(size=6).box == (2, 3)


def test_cells_are_named_from_one():
    assert cell_name((0, 1)) == "r1c2"


@pytest.mark.parametrize("box", box_shapes(12))
def test_boxes_tile_the_board(box):
    boxes = puzzle(size=12, box=box).houses[24:]
    assert sorted(cell for house in boxes for cell in house.cells) == [(r, c) for r in range(12) for c in range(12)]
    assert boxes[1].cells[0] == (0, box[1])


def test_each_kind_has_its_houses():
    assert len(puzzle("kenken").houses) == 8
    assert len(puzzle(diagonal=True).houses) == 14
    assert puzzle("jigsaw", regions=REGIONS).houses[8].cells == ((0, 0), (0, 1), (0, 2), (1, 1))


def test_lists_are_frozen():
    assert hash(puzzle(givens=[list(row) for row in SOLVED], box=[2, 2])) == hash(puzzle(givens=SOLVED))


@pytest.mark.parametrize(
    ("op", "values", "targets"),
    [
        ("+", (1, 2, 6), {9}),
        ("*", (1, 2, 6), {12}),
        ("-", (1, 6, 2), {3}),
        ("-", (4, 4), {0}),
        ("-", (3, 3, 4), set()),
        ("/", (2, 6, 1), {3}),
        ("/", (4, 6), set()),
        ("?", (2, 6), {3, 4, 8, 12}),
        ("=", (5,), {5}),
    ],
)
def test_arithmetic(op, values, targets):
    assert {target for target in range(40) if makes_target(op, target, values)} == targets


def test_the_checker_holds_a_grid_to_every_rule():
    assert puzzle().is_solved_by(SOLVED)
    assert not puzzle().is_solved_by(SOLVED[:3])
    assert not puzzle().is_solved_by(((1, 2, 3, 4), (2, 3, 4, 1), (3, 4, 1, 2), (4, 1, 2, 3)))
    assert not puzzle(givens=((2, 0, 0, 0), *empty_grid(4)[1:])).is_solved_by(SOLVED)
    assert not puzzle(diagonal=True).is_solved_by(SOLVED)
    assert not puzzle("kenken", cages=(Cage(PAIR, "*", 3),)).is_solved_by(SOLVED)


def test_only_killer_cages_forbid_repeats():
    kenken = puzzle("kenken", cages=(Cage(((1, 1), (2, 1), (2, 2)), "+", 9),))
    assert kenken.is_solved_by(SOLVED)
    assert not replace(kenken, kind="killer").is_solved_by(SOLVED)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "nonogram"}, "not a kind"),
        ({"size": 1}, "at least 2×2"),
        ({"size": 7}, "No boxes tile"),
        ({"givens": SOLVED[:3]}, "3 rows"),
        ({"givens": (*SOLVED[:3], (1, 2))}, "Row 4"),
        ({"givens": (*SOLVED[:3], (0, 5, 0, 0))}, "5 in r4c2"),
        ({"givens": (*SOLVED[:3], (0, "1", 0, 0))}, "whole numbers"),
        ({"box": (1, 4)}, "Use 2×2"),
        ({"regions": REGIONS}, "no regions"),
        ({"kind": "jigsaw"}, "needs regions"),
        ({"kind": "jigsaw", "regions": REGIONS, "box": (2, 2)}, "both"),
        ({"kind": "jigsaw", "regions": ((0, 0, 0, 0), *REGIONS[1:])}, "Region 0 has 5 cells"),
        ({"kind": "kenken", "box": (2, 2)}, "no boxes"),
        ({"cages": (Cage(PAIR, "+", 3),)}, "no cages"),
        ({"kind": "killer", "cages": (Cage(PAIR, "*", 2),)}, "operator"),
        ({"kind": "kenken", "cages": (Cage((), "+", 3),)}, "no cells"),
        ({"kind": "kenken", "cages": (Cage(PAIR, "=", 3),)}, "= is for one"),
        ({"kind": "kenken", "cages": (Cage(PAIR, "-", -1),)}, "without a sign"),
        ({"kind": "kenken", "cages": (Cage(((0, 4),), "=", 3),)}, "r1c5, off the"),
        ({"kind": "kenken", "cages": (Cage(PAIR, "+", 3), Cage(PAIR[1:], "=", 1))}, "r1c2 is in cage 1 and again"),
    ],
)
def test_a_malformed_puzzle_names_its_fault(fields, cause):
    with pytest.raises(GridlensError, match=cause) as caught:
        puzzle(**fields)
    assert caught.value.code == "invalid_puzzle"


@pytest.mark.parametrize(("kind", "size"), [("sudoku", 25), ("kenken", 10)])
def test_size_limits(kind, size):
    with pytest.raises(GridlensError) as caught:
        puzzle(kind, size)
    assert caught.value.code == "too_large"


def test_lists_and_numpy_values_are_stored_as_tuples_and_plain_integers():
    cages = [Cage(np.array(PAIR), "+", np.int64(3)), Cage([[1, 0]], "=", 3)]
    loose = puzzle("killer", np.int64(4), box=np.array([2, 2]), diagonal=np.True_, cages=cages)
    plain = puzzle("killer", diagonal=True, cages=(Cage(PAIR, "+", 3), Cage(((1, 0),), "=", 3)))
    assert repr(loose) == repr(plain)


@pytest.mark.parametrize(("cells", "target"), [(PAIR, "3"), (PAIR, 2.5), ((0, 1), 3), (((0, 1, 2),), 3)])
def test_a_cage_of_the_wrong_types_is_invalid(cells, target):
    with pytest.raises(GridlensError, match=r"[Aa] cage (needs|must be)"):
        Cage(cells, "+", target)


def test_the_size_is_a_whole_number():
    with pytest.raises(GridlensError, match="whole number"):
        Puzzle(kind="sudoku", size="4", givens=SOLVED)
