"""The verdict on marks, given what a flawless network would see and then some flaws."""

import math
from dataclasses import replace
from functools import cache
from time import monotonic

import numpy as np
import pytest

from gridlens.model import make_rule
from gridlens.reading.digits import read_digits
from gridlens.reading.drafts import Drawing, judge_drawing
from gridlens.reading.kakuro import see_kakuro
from gridlens.reading.settings import Settings
from gridlens.reading.suguru import see_suguru
from gridlens.reading.variants import see_variant
from gridlens.vision.markings import BADGES, FAMILIES, NUMBERS, SIGNS, Markings, on_board, place_of, with_ring
from gridlens.vision.values import SYMBOLS, CellReadings, Clue, Lattice
from training.synthetic.dice import Dice
from training.synthetic.marked_board import draw_marked, pick_marked_style
from training.synthetic.solvable import NAMES, solvable_puzzle

pytestmark = pytest.mark.usefixtures("plain_fonts")
SURE = 1 - 1e-6


@cache
def example(name):
    return solvable_puzzle(Dice(name), name)


class Sight:
    """What the networks would say of a drawn puzzle, to be tampered with before it is read."""

    def __init__(self, puzzle):
        dice, board = Dice("sight"), puzzle.board
        style = replace(pick_marked_style(dice, puzzle, on_screen=True), given_ground=None, walls="heavy")
        bare = replace(puzzle, givens=board.empty_grid)
        drawn = draw_marked(dice, bare, style, None, entries=board.empty_grid)
        marks, self.puzzle = drawn.marks, puzzle
        maps = {name: marks[name].clip(1 - SURE, SURE) for name in ("is_cell", "shaded", "wall", "link", "has_number")}
        maps |= {name: np.eye(len(looks))[marks[name]] for name, looks in (("badge", BADGES), ("sign", SIGNS))}
        maps |= dict.fromkeys(("written", "entry", "covered", "number_box"))
        lattice = Lattice(drawn.points, np.ones(drawn.points.shape[:2], bool), 1)
        self.markings = Markings(lattice, FAMILIES[marks["family"].max()], 1, tile=1, **maps)
        self.numbers = {
            (NUMBERS[sort], (row - 1, column - 1)): (SURE, Clue((row - 1, column - 1), None, {text.decode(): 1.0}))
            for (row, column, sort), text in np.ndenumerate(with_ring(marks)["number"])
            if text
        }
        zeros, symbols = np.zeros(lattice.shape), np.eye(len(SYMBOLS))[np.array(puzzle.givens)]
        ground = 240 - 40 * on_board(marks["shaded"]).clip(0)[..., None] * np.ones(3)
        self.cells = CellReadings(lattice, None, None, symbols, zeros, (), zeros, zeros, ground, zeros.copy(), zeros)

    def blur_sign(self, cells, chances):
        self.markings.sign[place_of(*cells)] = [chances.get(look, 0) for look in SIGNS]

    def read(self):
        markings = self.markings
        if markings.family == "kakuro":
            drawing = see_kakuro(self.cells, markings, self.numbers, ())
        elif markings.family == "suguru":
            drawing = see_suguru(markings, ())
        else:
            drawing = see_variant(self.cells, markings, self.numbers, Settings(), lambda: 0)
        if not isinstance(drawing, Drawing):
            return drawing
        return judge_drawing(drawing, self.cells, read_digits(self.cells, drawing.largest), monotonic() + 60)


def constraints(puzzle):
    return {(type(each), frozenset(each.cells)) for each in puzzle.constraints}


@pytest.mark.parametrize("name", NAMES)
def test_a_flawless_sight_gives_the_puzzle_back(name):
    puzzle, solution = example(name)
    reading = Sight(puzzle).read()
    assert (reading.status, reading.solution, reading.doubts) == ("solved", solution, ())
    assert (reading.puzzle.kind, constraints(reading.puzzle)) == (puzzle.kind, constraints(puzzle))
    assert any("only if all its" in note for note in reading.notes) == (name in ("kropki", "consecutive", "xv"))


def needed_sign():
    """A Futoshiki, one of its signs, and that sign's look."""
    puzzle, _ = example("futoshiki")
    sight, cells = Sight(puzzle), tuple(sorted(puzzle.rules[0].cells))
    return sight, cells, SIGNS[sight.markings.sign[place_of(*cells)].argmax()]


def test_a_missed_sign_is_never_made_up_for():
    sight, cells, _ = needed_sign()
    sight.blur_sign(cells, {"": 1})
    assert sight.read().status == "multiple"


def test_a_faint_sign_that_the_puzzle_needs_is_asked_about():
    sight, cells, look = needed_sign()
    sight.blur_sign(cells, {"": 0.8, look: 0.2})
    reading = sight.read()
    assert (reading.status, reading.solution) == ("unsure", example("futoshiki")[1])
    assert [(d.about, d.cells, d.seen, d.used) for d in reading.doubts] == [("mark", cells, "", look)]


def test_a_misread_sum_is_repaired_and_reported():
    puzzle, solution = example("kakuro")
    sight = Sight(puzzle)
    place, (presence, clue) = max(sight.numbers.items(), key=lambda item: -abs(int(*item[1][1].texts) - 20))
    true = int(*clue.texts)
    sight.numbers[place] = presence, replace(clue, texts={str(true + 1): 0.7, str(true): 0.3})
    reading = sight.read()
    assert (reading.status, reading.solution) == ("solved", solution)
    assert [(d.about, d.seen, d.used) for d in reading.doubts] == [("clue", f"{true + 1}+", f"{true}+")]


def test_a_faint_stretch_of_a_thermometer_is_mended_by_the_drawing_alone():
    puzzle, solution = example("thermometer")
    sight, cells = Sight(puzzle), tuple(sorted(max(puzzle.rules, key=lambda rule: len(rule.cells)).cells[:2]))
    sight.markings.link[place_of(*cells)] *= 0.2
    reading = sight.read()
    assert (reading.status, reading.solution) == ("solved", solution)
    assert [(d.cells, d.seen, d.used) for d in reading.doubts] == [(cells, "", "line")]


def test_all_dots_are_not_taken_for_given_where_a_cell_is_covered():
    puzzle, _ = example("consecutive")
    sight = Sight(puzzle)
    sight.cells.covered[next(cell for cell in puzzle.board.cells if not puzzle.givens[cell[0]][cell[1]])] = 0.9
    assert sight.read().status == "unsure"


def test_dots_that_are_all_filled_are_consecutive():
    puzzle, solution = example("consecutive")
    sight = Sight(puzzle)
    sight.markings.sign[..., [SIGNS.index("o"), SIGNS.index("•")]] = sight.markings.sign[
        ..., [SIGNS.index("•"), SIGNS.index("o")]
    ]
    assert (sight.read().status, sight.read().solution) == ("solved", solution)


def test_a_stray_mark_makes_no_variant():
    sight = Sight(replace(example("windoku")[0], rules=()))
    sight.blur_sign(((0, 0), (0, 1)), {"": 0.05, "X": 0.95})
    assert sight.read() is None


def test_shaded_cells_with_no_clue_to_tell_their_meaning_are_a_guess():
    puzzle, solution = example("odd-even")
    evens = [(r, c) for r, c in puzzle.board.cells if not solution[r][c] % 2 and not puzzle.givens[r][c]]
    odds = {cell for rule in puzzle.rules if rule.name == "odd" for cell in rule.cells}
    givens = puzzle.board.grid_of(
        solution[r][c] if (r, c) in odds else puzzle.givens[r][c] for r, c in puzzle.board.cells
    )
    reading = Sight(replace(puzzle, givens=givens, rules=(make_rule("extra-region", cells=evens),))).read()
    assert (reading.status, reading.solution) == ("unsure", solution)
    assert [(d.about, d.seen, d.used) for d in reading.doubts] == [("rule", "shading", "even")]


@pytest.mark.parametrize(
    ("name", "values", "refusal"),
    [("whispers", {}, "lines"), ("pair-sum", {"value": 7}, "signs"), ("minimum", {}, "figures")],
)
def test_other_marks_are_refused_by_name(name, values, refusal):
    length = 2 if values else 4
    rules = tuple(make_rule(name, cells=[(row, at) for at in range(length)], **values) for row in (1, 4, 7))
    assert Sight(replace(example("windoku")[0], rules=rules)).read() == refusal


def test_one_disc_is_no_rule_however_clear():
    sight = Sight(replace(example("windoku")[0], rules=(make_rule("odd", cells=[(0, 0)]),)))
    assert sight.read() is None


def test_highlights_on_one_digit_do_not_bear_out_that_shading_is_even():
    puzzle, solution = example("windoku")
    fours = [(r, c) for r, c in puzzle.board.cells if solution[r][c] == 4]
    evens = [(r, c) for r, c in puzzle.board.cells if solution[r][c] == 6]
    shown = (solution[r][c] * (solution[r][c] not in (6, 7)) for r, c in puzzle.board.cells)
    shaded = make_rule("extra-region", cells=fours + evens)
    reading = Sight(replace(puzzle, givens=puzzle.board.grid_of(shown), rules=(shaded,))).read()
    assert reading.status == "unsure"


def test_signs_are_never_left_out_to_make_a_solution():
    puzzle, solution = example("greater-than")
    first, *others = puzzle.rules
    sight = Sight(replace(puzzle, givens=solution, rules=(make_rule(first.name, cells=first.cells[::-1]), *others)))
    assert sight.read().status == "none"


def test_a_line_that_is_no_rule_of_ours_is_not_passed_over():
    puzzle, solution = example("thermometer")
    taken = {cell for rule in puzzle.rules for cell in rule.cells}
    free = next(pair for pair in puzzle.board.pairs() if taken.isdisjoint(pair))
    reading = Sight(replace(puzzle, rules=(*puzzle.rules, make_rule("renban", cells=free)))).read()
    assert (reading.status, reading.solution) == ("unsure", solution)
    assert [(d.about, d.cells) for d in reading.doubts] == [("rule", free)]


def test_a_wall_that_ends_inside_a_region_is_completed():
    puzzle, solution = example("suguru")
    sight, regions = Sight(puzzle), puzzle.regions
    walls = [(a, b) for a, b in puzzle.board.pairs() if regions[a[0]][a[1]] != regions[b[0]][b[1]]]
    labels = [frozenset(regions[r][c] for r, c in wall) for wall in walls]
    wall = max(walls, key=lambda each: labels.count(labels[walls.index(each)]))
    sight.markings.wall[place_of(*wall)] = 0.3
    reading = sight.read()
    assert (reading.status, reading.solution) == ("solved", solution)
    assert [(d.cells, d.used, math.ceil(10 * d.confidence)) for d in reading.doubts] == [(wall, "wall", 3)]
