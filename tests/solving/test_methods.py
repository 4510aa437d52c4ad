from dataclasses import replace
from random import Random

import pytest

from gridlens import GridlensError, Puzzle
from gridlens.generating import make_puzzle
from gridlens.model import all_cells, empty_grid, make_rule
from gridlens.solving import find_clashes, find_solutions, search
from gridlens.solving.methods import sheet
from gridlens.solving.methods.playing import play
from tests.kinds import NEW_KINDS, sample_of
from tests.ruled import ruled_puzzle

SEARCHERS = ("fast", "backtrack", "propagate")
SHAPES = [("sudoku", 4, {}), ("sudoku", 6, {"diagonal": True}), ("sudoku", 9, {"givens": 30}), ("jigsaw", 6, {}),
          ("killer", 6, {}), ("kenken", 5, {}), ("sudoku", 16, {"givens": 190})]  # fmt: skip


def replay(puzzle, moves):
    """The board after each move, by the rule that `Move` states."""
    written = {}
    for move in moves:
        if move.action == "retreat":
            assert (written[move.cell].action, written[move.cell].value) == ("guess", move.value)
            while written.popitem()[0] != move.cell:
                pass
        else:
            assert move.cell not in written and not puzzle.givens[move.cell[0]][move.cell[1]]
            written[move.cell] = move
        board = puzzle.board
        yield board.grid_of(written[r, c].value if (r, c) in written else puzzle.givens[r][c] for r, c in board.cells)


def without_solution(seed):
    """A Sudoku with one wrong given that clashes with no other."""
    puzzle, solution = make_puzzle("sudoku", 9, Random(seed), givens=30)
    for (r, c), value in ((cell, value) for cell in all_cells(9) for value in range(1, 10)):
        if not puzzle.givens[r][c] and value != solution[r][c]:
            givens = [list(row) for row in puzzle.givens]
            givens[r][c] = value
            if not find_clashes(wrong := replace(puzzle, givens=givens)):
                return wrong
    raise AssertionError


@pytest.mark.parametrize("method", SEARCHERS)
@pytest.mark.parametrize(("kind", "size", "options"), SHAPES)
def test_the_moves_lead_to_the_solution_and_add_up_to_the_counts(method, kind, size, options):
    for seed in range(3):
        puzzle, solution = make_puzzle(kind, size, Random(seed), **options)
        trace = play(puzzle, method, 60)
        assert (trace.ending, trace.reached) == ("solved", solution)
        if not trace.capped:
            actions = [move.action for move in trace.moves]
            assert list(replay(puzzle, trace.moves))[-1] == solution
            assert (trace.guesses, trace.retreats) == (actions.count("guess"), actions.count("retreat"))
            assert trace.placements == trace.guesses + actions.count("place")


@pytest.mark.parametrize("method", SEARCHERS)
@pytest.mark.parametrize("kind", NEW_KINDS)
def test_the_moves_lead_to_the_solution_on_any_board(method, kind):
    puzzle, solution = sample_of(kind)
    if kind == "samurai":
        puzzle = replace(puzzle, givens=(*solution[:17], *puzzle.givens[17:]))
    trace = play(puzzle, method, 600)
    assert (trace.ending, trace.reached, list(replay(puzzle, trace.moves))[-1]) == ("solved", solution, solution)


@pytest.mark.parametrize("method", SEARCHERS)
def test_guesses_may_stand_in_all_of_the_largest_board(method):
    runs = [make_rule("run", cells=[(r, c), (r, c + 1)]) for r in range(30) for c in range(0, 30, 3) if r % 3 < 2]
    trace = play(Puzzle(kind="kakuro", size=30, rules=runs), method, 600)
    assert trace.ending == "solved" and trace.guesses >= 400


def test_the_neural_player_refuses_other_kinds_and_rules():
    for puzzle, _ in (*map(sample_of, NEW_KINDS), ruled_puzzle("odd")):
        with pytest.raises(GridlensError, match="only plain 9×9"):
            play(puzzle, "neural", 60)


@pytest.mark.parametrize("method", [*SEARCHERS, "neural"])
def test_no_move_repeats_a_digit_in_a_house_and_an_impossible_puzzle_ends(method):
    puzzle = without_solution(1)
    trace = play(puzzle, method, 60)
    assert trace.ending == ("stuck" if method == "neural" else "exhausted")
    for grid in replay(puzzle, trace.moves):
        for house in puzzle.houses:
            values = [grid[r][c] for r, c in house.cells if grid[r][c]]
            assert len(values) == len(set(values))


def test_the_engines_restarts_are_told_as_retreats(monkeypatch):
    monkeypatch.setattr(search, "_QUICK_NODES", 2)
    monkeypatch.setattr(search, "_FIRST_RESTART", 1)
    puzzles = [make_puzzle("sudoku", 9, Random(seed)) for seed in range(12)]
    traces = [play(puzzle, "fast", 60) for puzzle, _ in puzzles]
    assert any(trace.retreats for trace in traces)
    for (puzzle, solution), trace in zip(puzzles, traces, strict=True):
        assert list(replay(puzzle, trace.moves))[-1] == solution


def test_backtrack_goes_in_reading_order_and_propagate_needs_far_fewer_guesses():
    puzzle, _ = make_puzzle("sudoku", 9, Random(2), givens=28)
    plain, clever = play(puzzle, "backtrack", 60), play(puzzle, "propagate", 60)
    assert plain.moves[0].cell == next(cell for cell in all_cells(9) if not puzzle.givens[cell[0]][cell[1]])
    assert 10 * clever.guesses < plain.guesses


def test_a_long_trace_is_capped_but_counted_and_finished(monkeypatch):
    puzzle, solution = make_puzzle("sudoku", 9, Random(2), givens=28)
    whole = play(puzzle, "backtrack", 60)
    monkeypatch.setattr(sheet, "MAX_MOVES", 20)
    capped = play(puzzle, "backtrack", 60)
    assert capped == replace(whole, moves=whole.moves[:20])
    assert capped.reached == solution and capped.to_dict(with_moves=True)["capped"]


@pytest.mark.parametrize("method", [*SEARCHERS, "neural"])
def test_each_method_stops_at_the_time_limit(method):
    puzzle, _ = make_puzzle("sudoku", 9, Random(0))
    assert play(puzzle, method, -1).ending == "out_of_time"


@pytest.mark.parametrize("method", [*SEARCHERS, "neural"])
def test_clashing_and_full_boards_need_no_move(method):
    puzzle, solution = make_puzzle("sudoku", 9, Random(0))
    full, clashing = (play(replace(puzzle, givens=givens), method, 60) for givens in (solution, [[1] * 9] * 9))
    assert (full.ending, full.moves, clashing.moves) == ("solved", (), ())
    assert clashing.ending != "solved"


def test_the_neural_player_solves_minimal_puzzles_alone(monkeypatch):
    puzzles = [make_puzzle("sudoku", 9, Random(seed)) for seed in range(8)]
    monkeypatch.delattr(search.Search, "run")
    for puzzle, solution in puzzles:
        trace = play(puzzle, "neural", 60)
        assert (trace.ending, trace.reached, trace.retreats) == ("solved", solution, 0)


def test_the_neural_player_places_the_digit_that_it_is_surest_of():
    puzzle, _ = make_puzzle("sudoku", 9, Random(3))
    moves = play(puzzle, "neural", 60).moves
    for move, before in zip(moves, [puzzle.givens, *replay(puzzle, moves)], strict=False):
        assert move.beliefs[9 * move.cell[0] + move.cell[1]] == (move.value, max(chance for _, chance in move.beliefs))
        assert [value == 0 for value, _ in move.beliefs] == [before[r][c] > 0 for r, c in all_cells(9)]


def test_the_neural_player_calls_an_open_choice_a_guess():
    blank = Puzzle(kind="sudoku", size=9, givens=empty_grid(9))
    assert find_solutions(blank).status == "multiple"
    assert play(blank, "neural", 60).moves[0].action == "guess"


@pytest.mark.parametrize(
    ("kind", "size", "options"), [("sudoku", 6, {}), ("sudoku", 9, {"diagonal": True}), ("kenken", 4, {})]
)
def test_the_neural_player_refuses_other_puzzles(kind, size, options):
    with pytest.raises(GridlensError, match="only plain 9×9") as caught:
        play(make_puzzle(kind, size, Random(0), **options)[0], "neural", 60)
    assert caught.value.code == "unsupported"
