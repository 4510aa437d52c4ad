"""Solo, which is Sudoku, Jigsaw and Killer: the givens, and then the walls and sums that its rules need."""

from collections.abc import Sequence

from gridlens.formats.tatham.packing import (
    RUNS,
    areas_between,
    damaged,
    needed_parts,
    packed_grid,
    tokens,
    unpacked_grid,
    walls_of,
)
from gridlens.formats.writing import Area, NoRoomError, check_covered
from gridlens.model import Cage, Grid, Kind, Puzzle, all_cells, areas_of, cell_name, check_size, grid_from_values

_RUN_WITHOUT_WALL = 26
_SMALLEST_X, _LARGEST_KILLER = 4, 9
"""The game's own limits."""


def read(size: int, box: tuple[int, int] | None, rules: set[str], parts: Sequence[str]) -> Puzzle:
    kind: Kind = "killer" if "k" in rules else "sudoku" if box else "jigsaw"
    check_size(kind, size)
    parts = needed_parts(
        parts, "Solo", ["givens"] + ["region walls"] * (not box) + ["cage walls", "sums"] * ("k" in rules)
    )
    return Puzzle(
        kind=kind,
        size=size,
        givens=unpacked_grid(parts[0], size, "givens"),
        box=box,
        regions=None if box else _regions(_areas(parts[1], size), size),
        diagonal="x" in rules,
        cages=_killer_cages(_areas(parts[-2], size), unpacked_grid(parts[-1], size, "sums")) if "k" in rules else (),
    )


def _areas(text: str, size: int) -> list[Area]:
    return areas_between(map(RUNS.index, tokens(text, "[_a-z]", "walls")), size, _RUN_WITHOUT_WALL)


def _regions(areas: list[Area], size: int) -> Grid:
    numbers = {cell: number for number, area in enumerate(areas) for cell in area}
    return grid_from_values([numbers[cell] for cell in all_cells(size)], size)


def _killer_cages(areas: list[Area], sums: Grid) -> tuple[Cage, ...]:
    cages = []
    for area in areas:
        targets = [sums[r][c] for r, c in area if sums[r][c]]
        if len(targets) != 1:
            raise damaged(f"The cage at {cell_name(area[0])} has {len(targets)} sums, but needs one")
        cages.append(Cage(area, "+" if len(area) > 1 else "=", targets[0]))
    return tuple(cages)


def write(puzzle: Puzzle) -> str:
    size, cells = puzzle.size, all_cells(puzzle.size)
    if puzzle.diagonal and size < _SMALLEST_X:
        raise NoRoomError(f"the rule for the diagonals on a {size}×{size} board")
    parts = [packed_grid(puzzle.givens)]
    if puzzle.regions:
        parts.append(walls_of(areas_of(puzzle.regions), size, _RUN_WITHOUT_WALL))
    if puzzle.kind == "killer":
        _check_killer(puzzle)
        sums = {min(cage.cells): cage.target for cage in puzzle.cages}
        parts.append(walls_of([cage.cells for cage in puzzle.cages], size, _RUN_WITHOUT_WALL))
        parts.append(packed_grid(grid_from_values([sums.get(cell, 0) for cell in cells], size)))
    shape = f"{puzzle.box[0]}x{puzzle.box[1]}" if puzzle.box else f"{size}j"
    return f"{shape}{'x' * puzzle.diagonal}{'k' * (puzzle.kind == 'killer')}:{','.join(parts)}"


def _check_killer(killer: Puzzle) -> None:
    size = killer.size
    if size > _LARGEST_KILLER:
        raise NoRoomError(f"a Killer larger than {_LARGEST_KILLER}×{_LARGEST_KILLER}")
    check_covered(killer, has_room_for_givens=True)
    for cage in killer.cages:
        if not 0 < cage.target <= size**3:
            raise NoRoomError(f"a sum of {cage.target}")
        if not 1 < len(cage.cells) <= size:
            cells = "one cell" if len(cage.cells) == 1 else f"{len(cage.cells)} cells"
            raise NoRoomError(f"a Killer cage of {cells}, as at {cell_name(min(cage.cells))}")
