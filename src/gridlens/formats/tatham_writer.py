"""Write a game ID for Keen or Solo."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from gridlens.formats.cage_writer import check_cages_alone, check_connected, check_covered
from gridlens.formats.tatham import (
    KEEN_OPERATORS,
    KEEN_RUN_WITHOUT_WALL,
    SOLO_RUN_WITHOUT_WALL,
    Area,
    inner_edges,
)
from gridlens.formats.values import cannot_hold
from gridlens.model import Cage, Grid, Puzzle, all_cells, cell_name, grid_from_values

_NAME = "tatham"
_RUNS = "_" + ascii_lowercase
_KEEN_LETTERS = {op: letter for letter, op in KEEN_OPERATORS.items()}
_INSTEAD_OF_SOLO = "fpuzzles or json"
# The games' own limits. Keen keeps a clue's operator in the bits above its target.
_SMALLEST_KEEN, _LARGEST_KEEN_TARGET = 3, 2**29 - 1
_SMALLEST_SOLO_X, _LARGEST_KILLER = 4, 9


def write_game_id(puzzle: Puzzle) -> str:
    check_connected(puzzle, _NAME)
    return _keen_id(puzzle) if puzzle.kind == "kenken" else _solo_id(puzzle)


def _keen_id(puzzle: Puzzle) -> str:
    check_cages_alone(puzzle, _NAME)
    if puzzle.size < _SMALLEST_KEEN:
        raise cannot_hold(_NAME, f"a KenKen smaller than {_SMALLEST_KEEN}×{_SMALLEST_KEEN}", "cages or json")
    cages = sorted(puzzle.cages, key=lambda cage: min(cage.cells))
    walls = _walls([cage.cells for cage in cages], puzzle.size, KEEN_RUN_WITHOUT_WALL)
    repeats = ((symbol, len(list(run))) for symbol, run in groupby(walls))
    packed = "".join(f"{symbol}{count}" if count > 2 else symbol * count for symbol, count in repeats)
    return f"{puzzle.size}:{packed},{''.join(map(_keen_clue, cages))}"


def _keen_clue(cage: Cage) -> str:
    if cage.target > _LARGEST_KEEN_TARGET:
        raise cannot_hold(_NAME, f"a target as large as {cage.target}", "cages or json")
    if len(cage.cells) == 1:
        return f"a{cage.target}"
    if cage.op == "?":
        raise cannot_hold(_NAME, f"the hidden operator of the cage at {cell_name(min(cage.cells))}")
    if cage.op in "-/" and len(cage.cells) > 2:
        raise cannot_hold(_NAME, f"{cage.op} on more than two cells, as in the cage at {cell_name(min(cage.cells))}")
    return f"{_KEEN_LETTERS[cage.op]}{cage.target}"


def _solo_id(puzzle: Puzzle) -> str:
    size, cells = puzzle.size, all_cells(puzzle.size)
    if puzzle.diagonal and size < _SMALLEST_SOLO_X:
        raise cannot_hold(_NAME, f"the rule for the diagonals on a {size}×{size} board", _INSTEAD_OF_SOLO)
    parts = [_grid(puzzle.givens)]
    if regions := puzzle.regions:
        labels = {regions[r][c] for r, c in cells}
        areas = [tuple((r, c) for r, c in cells if regions[r][c] == label) for label in labels]
        parts.append(_walls(areas, size, SOLO_RUN_WITHOUT_WALL))
    if puzzle.kind == "killer":
        _check_killer(puzzle)
        sums = {min(cage.cells): cage.target for cage in puzzle.cages}
        parts.append(_walls([cage.cells for cage in puzzle.cages], size, SOLO_RUN_WITHOUT_WALL))
        parts.append(_grid(grid_from_values([sums.get(cell, 0) for cell in cells], size)))
    shape = f"{puzzle.box[0]}x{puzzle.box[1]}" if puzzle.box else f"{size}j"
    return f"{shape}{'x' * puzzle.diagonal}{'k' * (puzzle.kind == 'killer')}:{','.join(parts)}"


def _check_killer(killer: Puzzle) -> None:
    size = killer.size
    if size > _LARGEST_KILLER:
        raise cannot_hold(_NAME, f"a Killer larger than {_LARGEST_KILLER}×{_LARGEST_KILLER}", _INSTEAD_OF_SOLO)
    check_covered(killer, _NAME, _INSTEAD_OF_SOLO)
    for cage in killer.cages:
        if not 0 < cage.target <= size**3:
            raise cannot_hold(_NAME, f"a sum of {cage.target}", _INSTEAD_OF_SOLO)
        if not 1 < len(cage.cells) <= size:
            cells = "one cell" if len(cage.cells) == 1 else f"{len(cage.cells)} cells"
            raise cannot_hold(_NAME, f"a Killer cage of {cells}, as at {cell_name(min(cage.cells))}", _INSTEAD_OF_SOLO)


def _walls(areas: Sequence[Area], size: int, run_without_wall: int) -> str:
    return "".join(_RUNS[run] for run in _open_runs(areas, size, run_without_wall))


def _open_runs(areas: Sequence[Area], size: int, run_without_wall: int) -> Iterator[int]:
    owner = {cell: number for number, area in enumerate(areas) for cell in area}
    run = 0
    for one, other in inner_edges(size):
        is_wall = owner[one] != owner[other]
        run += not is_wall
        if is_wall or run == run_without_wall:
            yield run
            run = 0
    yield run


def _grid(grid: Grid) -> str:
    parts = []
    for is_filled, run in groupby((value for row in grid for value in row), bool):
        values = list(run)
        whole, rest = divmod(len(values), len(ascii_lowercase))
        parts.append("_".join(map(str, values)) if is_filled else "z" * whole + (_RUNS[rest] if rest else ""))
    return "".join(parts)
