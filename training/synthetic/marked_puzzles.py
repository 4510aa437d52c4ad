"""Random puzzles with signs, lines, blocks and outer clues. They need no solution, as they are only to be looked at."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from gridlens.model import Board, Cage, Cell, Kind, Puzzle, Rule, default_box, make_rule
from gridlens.model.board import moved
from gridlens.model.rules.kakuro import runs_of
from training.synthetic.content import cells_where, pick_content
from training.synthetic.dice import Dice

_Marks = Callable[[Dice, Board], Iterator[Rule]]
_STEPS = [step for step in product((-1, 0, 1), (-1, 0, 1)) if any(step)]


def pick_marked_puzzle(dice: Dice, kind: Kind | None = None) -> Puzzle:
    kinds: dict[Kind, float] = {
        "sudoku": 44, "jigsaw": 8, "latin": 2, "futoshiki": 11, "skyscrapers": 14, "kakuro": 22, "suguru": 11,
        "samurai": 2,
    }  # fmt: skip
    kind = kind or dice.choices(list(kinds), list(kinds.values()))[0]
    if kind == "kakuro":
        return _kakuro(dice)
    if kind == "suguru":
        return _suguru(dice)
    size = {"sudoku": dice.choice((9, 9, 9, 9, 6, 6, 4, 8)), "jigsaw": dice.choice((6, 9)), "samurai": 21}.get(kind)
    size = size or dice.choice((3, 4, 4, 5, 5, 5, 5, 6, 6, 7, 7, 8, 9))
    regions = pick_content(dice, {(kind, size): 1}).regions if kind == "jigsaw" else None
    grid = None if regions is None else tuple(map(tuple, regions.tolist()))
    box = default_box(size) if kind == "sudoku" else None
    board = Puzzle(kind=kind, size=size, regions=grid, box=box).board
    own: dict[Kind, list[_Marks]] = {
        "futoshiki": [_signs],
        "skyscrapers": [_skyline],
        "samurai": [_windows] * dice.chance(0.25),
    }
    if (marks := own.get(kind)) is None:
        marks = dice.choices(list(_MARKS), list(_MARKS.values()), k=dice.choice((1, 1, 1, 1, 2, 2, 3)))
    rules = tuple(rule for mark in dict.fromkeys(marks) for rule in mark(dice, board))
    share = dice.choice((0, 0.06, 0.15, 0.3) if kind in ("futoshiki", "skyscrapers") else (0, 0.1, 0.2, 0.3, 0.4))
    givens = board.grid_of(dice.randint(1, board.digits) * dice.chance(share) for _ in board.cells)
    diagonal = kind == "sudoku" and dice.chance(0.1)
    return Puzzle(kind=kind, size=size, regions=grid, box=box, givens=givens, rules=rules, diagonal=diagonal)


def _kakuro(dice: Dice) -> Puzzle:
    rows = dice.randint(5, 22 if dice.chance(0.08) else 13)
    columns = dice.randint(5, 14) if dice.chance(0.45) else rows
    white = dice.arrays.random((rows, columns)) > dice.uniform(0.08, 0.25)
    for corner in range(4):
        reach = dice.choice((0, 0, 1, 2, 3))
        np.rot90(white, corner)[np.indices(np.rot90(white, corner).shape).sum(axis=0) < reach + (corner == 0)] = False
    white[0] = white[:, 0] = False
    if dice.chance(0.1):  # a frame of blocks all round
        white[-1] = white[:, -1] = False
    for _ in range(3 * dice.chance(0.9)):
        around = np.pad(white, 1)
        white &= (around[:-2, 1:-1] | around[2:, 1:-1]) & (around[1:-1, :-2] | around[1:-1, 2:])
    if white.sum() < 0.3 * white.size:
        return _kakuro(dice)
    runs = [cells for _, cells in runs_of(Board(rows, columns, 9, frozenset(cells_where(~white)), ()))]
    runs, unclued = list(dict.fromkeys(runs)), dice.choice((0, 0, 0, 0, 0.2))
    clued = [cells for at, cells in enumerate(runs) if not at or not dice.chance(unclued)]
    cages = tuple(Cage(cells, "+", dice.randint(1, dice.choice((19, 45)))) for cells in clued)
    rules = tuple(make_rule("run", cells=cells) for cells in runs if cells not in clued)
    return Puzzle(kind="kakuro", size=rows, columns=columns, cages=cages, rules=rules)


def _suguru(dice: Dice) -> Puzzle:
    rows, most = dice.randint(4, 12), dice.choice((4, 5, 5, 5, 5, 6, 7))
    columns = dice.randint(4, 11) if dice.chance(0.5) else rows
    regions, board = np.arange(rows * columns).reshape(rows, columns), Board(rows, columns, most)
    for one, other in dice.sample(pairs := board.pairs(), len(pairs)):
        if (joined := (regions == regions[one]) | (regions == regions[other])).sum() <= most:
            regions[joined] = regions[one]
    largest, share = int(np.bincount(regions.ravel()).max()), dice.uniform(0.03, 0.35)
    givens = board.grid_of(dice.randint(1, largest) * dice.chance(share) for _ in board.cells)
    return Puzzle(kind="suguru", size=rows, columns=columns, regions=tuple(map(tuple, regions.tolist())), givens=givens)


def _some_pairs(dice: Dice, board: Board) -> list[list[Cell]]:
    share = dice.choice((dice.uniform(0.08, 0.3), dice.uniform(0.08, 0.3), dice.uniform(0.3, 0.9)))
    return [dice.sample(pair, 2) for pair in board.pairs() if dice.chance(share)]


def _signs(dice: Dice, board: Board) -> Iterator[Rule]:
    return (make_rule("greater-than", cells=pair) for pair in _some_pairs(dice, board))


def _dots(dice: Dice, board: Board) -> Iterator[Rule]:
    names = dice.choice(
        (("difference",), ("difference", "difference", "ratio"), ("difference", "ratio"), ("ratio",), ("ratio",))
    )
    return (make_rule(dice.choice(names), cells=pair) for pair in _some_pairs(dice, board))


def _letters(dice: Dice, board: Board) -> Iterator[Rule]:
    return (make_rule("xv", cells=pair, value=dice.choice((5, 10))) for pair in _some_pairs(dice, board))


def _beside(dice: Dice, board: Board, sides: int, share: float) -> Iterator[tuple[Cell, ...]]:
    last = board.rows - 1
    for at in range(board.rows):
        starts = ((0, at), (1, 0)), ((at, 0), (0, 1)), ((at, last), (0, -1)), ((last, at), (-1, 0))
        yield from (board.ray(*start) for side, start in enumerate(starts) if sides >> side & 1 and dice.chance(share))


def _skyline(dice: Dice, board: Board) -> Iterator[Rule]:
    lines = _beside(dice, board, 15, dice.choice((1, dice.uniform(0.2, 1), dice.uniform(0.2, 0.6))))
    return (make_rule("skyscraper", cells=cells, value=dice.randint(1, board.digits)) for cells in lines)


def _sandwiches(dice: Dice, board: Board) -> Iterator[Rule]:
    lines = _beside(dice, board, dice.choice((3, 3, 3, 12, 15, 6, 9)), dice.choice((1, dice.uniform(0.3, 1))))
    values = 0, *range(10), *range(46)
    return (make_rule("sandwich", cells=cells, value=dice.choice(values)) for cells in lines)


def _windows(dice: Dice, board: Board) -> Iterator[Rule]:
    return iter([make_rule("windoku")] * (board.digits == 9))


def _shading(dice: Dice, board: Board) -> Iterator[Rule]:
    if dice.chance(0.5):
        share = dice.uniform(0.1, 0.55)
        yield make_rule(
            "extra-region", cells={dice.choice(board.cells), *(c for c in board.cells if dice.chance(share))}
        )
    else:
        yield from (make_rule("extra-region", cells=path) for path in random_paths(dice, board, 9, straight=True))


def _parities(dice: Dice, board: Board) -> Iterator[Rule]:
    cells = dice.sample(board.cells, max(4, round(len(board.cells) * dice.uniform(0.1, 0.5))))
    names = dice.choice((("odd",), ("even",), ("odd", "even"), ("odd", "even")))
    return (make_rule(name, cells=cells[at :: len(names)]) for at, name in enumerate(names))


def random_paths(dice: Dice, board: Board, longest: int, *, straight: bool = False) -> Iterator[list[Cell]]:
    """Walks that mostly keep clear of each other. A few branch from an earlier one, or cross it."""
    steps, paths = [step for step in _STEPS if not all(step)] if straight or dice.chance(0.3) else _STEPS, [[(-9, -9)]]
    for _ in range(dice.randint(3, max(4, len(board.cells) // 6))):
        branches = len(paths) > 1 and dice.chance(0.15)
        path = dice.choice(paths[1:])[: dice.choice((1, 1, 2, 3))] if branches else [dice.choice(board.cells)]
        taken, step, shared = {cell for each in paths for cell in each}, dice.choice(steps), len(path)
        if not branches and path[0] in taken:
            continue
        for _ in range(dice.randint(2, longest)):
            step = step if dice.chance(0.6) else dice.choice(steps)
            if (cell := moved(path[-1], step)) in board and cell not in taken and cell not in path:
                path.append(cell)
        if len(path) > shared:
            paths.append(path)
            yield path


def _swung_out(dice: Dice, path: list[Cell], board: Board) -> list[Cell]:
    """A line that begins at the border may come from two cells along it, round the outside."""
    sides = [(0, 2), (0, -2)] * (path[0][0] in (0, board.rows - 1)) + [(2, 0), (-2, 0)] * (
        path[0][1] in (0, board.rows - 1)
    )
    starts = [start for side in sides if (start := moved(path[0], side)) in board and start not in path]
    return [dice.choice(starts), *path] if starts else path


def _along(*names: str) -> _Marks:
    def rules(dice: Dice, board: Board) -> Iterator[Rule]:
        name, swings = dice.choice(names), dice.chance(0.3)
        for path in random_paths(dice, board, 6):
            yield make_rule(name, cells=_swung_out(dice, path, board) if swings else path)

    return rules


def _unread(dice: Dice, board: Board) -> Iterator[Rule]:
    """Marks that are only to be named as unknown."""
    way, corners = dice.randrange(4), [cell for cell in board.cells if max(cell) < board.rows - 1]
    for cell in dice.sample(corners, min(len(corners), dice.randint(3, 10))):
        if way == 0:
            square = [moved(cell, step) for step in product((0, 1), (0, 1))]
            yield make_rule("quadruple", cells=square, values=dice.sample(board.values, dice.randint(1, 3)))
        elif way == 1:
            pair = cell, moved(cell, dice.choice(((0, 1), (1, 0))))
            yield make_rule(dice.choice(("pair-sum", "difference")), cells=pair, value=dice.randint(3, 15))
        elif way == 2:
            yield make_rule(dice.choice(("minimum", "maximum")), cells=[cell])
        else:
            side = dice.choice((1, -1))
            start, step = dice.choice(
                (((0, cell[1]), (1, side)), ((cell[0], 0), (side, 1)), ((board.rows - 1, cell[1]), (-1, side)))
            )
            yield make_rule("little-killer", cells=board.ray(start, step), value=dice.randint(3, 60))


_MARKS: dict[_Marks, float] = {
    _signs: 22, _dots: 36, _letters: 30, _sandwiches: 8, _skyline: 1, _windows: 5, _shading: 5, _parities: 8,
    _along("thermometer"): 15, _along("arrow"): 26, _along("whispers", "renban", "palindrome", "lockout"): 3,
    _unread: 6,
}  # fmt: skip
