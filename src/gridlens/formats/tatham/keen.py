"""Keen, which is KenKen: the walls, and then a clue for each cage."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gridlens.formats.tatham.packing import RUNS, areas_between, damaged, needed_parts, tokens, walls_of
from gridlens.formats.writing import NoRoomError, check_covered
from gridlens.model import Cage, Operator, Puzzle, cell_name, check_size, empty_grid

_OPERATORS: dict[str, Operator] = {"a": "+", "s": "-", "m": "*", "d": "/"}
_RUN_WITHOUT_WALL = 25
# The game's own limits. It keeps a clue's operator in the bits above its target.
_SMALLEST, _LARGEST_TARGET = 3, 2**29 - 1


def read(size: int, parts: Sequence[str]) -> Puzzle:
    check_size("kenken", size)
    parts = needed_parts(parts, "Keen", ["walls", "clues"])
    areas = areas_between(_runs(parts[0]), size, _RUN_WITHOUT_WALL)
    clues = [(clue[0], clue[1:]) for clue in tokens(parts[1], r"[asmd]\d{1,18}", "clues")]
    if len(clues) != len(areas):
        raise damaged(f"The walls make {len(areas)} cages, but there are {len(clues)} clues")
    cages = []
    for cells, (letter, target) in zip(areas, clues, strict=True):
        if letter in "sd" and len(cells) != 2:
            raise damaged(f"The clue {letter}{target} needs two cells, but {cell_name(cells[0])} has {len(cells)}")
        cages.append(Cage(cells, _OPERATORS[letter] if len(cells) > 1 else "=", int(target)))
    return Puzzle(kind="kenken", size=size, givens=empty_grid(size), cages=tuple(cages))


def _runs(text: str) -> Iterator[int]:
    runs = tokens(text, r"[_a-z]\d{0,3}", "walls")
    return map(RUNS.index, "".join(token[0] * (int(token[1:] or 1) or 1) for token in runs))


def write(puzzle: Puzzle) -> str:
    check_covered(puzzle, has_room_for_givens=False)
    if puzzle.diagonal:
        raise NoRoomError("a KenKen's rule for the diagonals")
    if puzzle.size < _SMALLEST:
        raise NoRoomError(f"a KenKen smaller than {_SMALLEST}×{_SMALLEST}")
    cages = sorted(puzzle.cages, key=lambda cage: min(cage.cells))
    walls = walls_of([cage.cells for cage in cages], puzzle.size, _RUN_WITHOUT_WALL)
    repeats = ((symbol, len(list(run))) for symbol, run in groupby(walls))
    packed = "".join(f"{symbol}{count}" if count > 2 else symbol * count for symbol, count in repeats)
    return f"{puzzle.size}:{packed},{''.join(map(_clue, cages))}"


def _clue(cage: Cage) -> str:
    if cage.target > _LARGEST_TARGET:
        raise NoRoomError(f"a target as large as {cage.target}")
    if len(cage.cells) == 1:
        return f"a{cage.target}"
    if cage.op == "?":
        raise NoRoomError(f"the hidden operator of the cage at {cell_name(min(cage.cells))}")
    if cage.op in "-/" and len(cage.cells) > 2:
        raise NoRoomError(f"{cage.op} on more than two cells, as in the cage at {cell_name(min(cage.cells))}")
    return f"{next(letter for letter, op in _OPERATORS.items() if op == cage.op)}{cage.target}"
