"""Keen and Solo, of Simon Tatham's puzzle collection: game IDs, and saved games."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, groupby
from string import ascii_lowercase

from gridlens.errors import GridlensError
from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.symbols import CELLS, entries_beyond, excerpt, share_of
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Area, Format, NoRoomError, check_connected, check_covered, regions_of
from gridlens.model import (
    Cage,
    Cell,
    Grid,
    Kind,
    Operator,
    Puzzle,
    all_cells,
    cell_name,
    check_size,
    empty_grid,
    grid_from_values,
)
from gridlens.model.checks import invalid

# Beside the rules j, x and k, these only steer the generator: difficulty and symmetry.
_OPTION = r"md\d|d[a-z]|[mr]\d?|[jxka]"
_PARAMETERS = rf"(?P<first>\d\d?)(?:x(?P<second>\d\d?))?(?P<options>(?:{_OPTION}){{0,8}})(?P<unknown>[a-z]{{0,4}})"
# A spreadsheet takes the commas for its own, and saves them quoted, or as semicolons or tabs.
_COMMA = r"""["' ]*+[,;\t]["' ]*+"""
_DESCRIPTION = rf"""(?P<description>[^\s"'`,;#]++(?:{_COMMA}[^\s"'`,;#]++)*+)"""
_GAME_ID = re.compile(rf"""[\s"'`]*+{_PARAMETERS}(?P<mark>[:#]){_DESCRIPTION}""", re.IGNORECASE)
_LATER_GAME_ID = re.compile(rf"(?<![\w.]){_PARAMETERS}(?P<mark>:)(?=\S{{8}}){_DESCRIPTION}", re.IGNORECASE)
_MORE_OF_AN_ID = re.compile(r"(?=.*_)[a-z_]{10}|(?:[asmd]\d+){2}|\d\w*+:[a-z_\d]{4}")
_LONGEST_LINE = 10_000
"""Far more than any ID needs."""
_KEEN_OPERATORS: dict[str, Operator] = {"a": "+", "s": "-", "m": "*", "d": "/"}
_KEEN_RUN_WITHOUT_WALL, _SOLO_RUN_WITHOUT_WALL = 25, 26

_RUNS = "_" + ascii_lowercase
"""Each symbol stands for as many open edges, or blanks, as its place here."""
# The games' own limits. Keen keeps a clue's operator in the bits above its target.
_SMALLEST_KEEN, _LARGEST_KEEN_TARGET = 3, 2**29 - 1
_SMALLEST_SOLO_X, _LARGEST_KILLER = 4, 9


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """An ID that starts its line, or follows a label or other fields."""
    at_start = _GAME_ID.match(first.ascii, 0, _LONGEST_LINE)
    match = at_start or _LATER_GAME_ID.search(first.without_urls, 0, _LONGEST_LINE)
    if match and not _is_something_else(match):
        found = attempt(first.number, lambda: TypedPuzzle(_read(match)))
        # A title such as "Puzzle 3:easy,short" has no runs of walls, and no numbers.
        if at_start or found.puzzle or re.search(r"[_\d]", match["description"]):
            lines.take()
            yield found


def read_id(game: str, text: str) -> Puzzle:
    """The puzzle of an ID whose game is known, as in a permalink."""
    if game.lower() not in ("keen", "solo"):
        raise GridlensError("unsupported", f"The game {excerpt(game)} can't be read. Give one of Keen or Solo.")
    if not (match := _GAME_ID.match(text, 0, _LONGEST_LINE)):
        raise _damaged(f"{excerpt(text)} is no game ID")
    return _read(match)


def read_saved_game(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """Each line is `KEY:length:value`."""
    fields: list[tuple[str, str]] = []
    while first.raw.startswith("SAVEFILE:") and (line := lines.peek()):
        field = re.match(r"([A-Z]{1,8}) *:\d+:(.*)", line.raw)
        if line.raw.strip() and (not field or (fields and field[1] == "SAVEFILE")):
            break
        lines.take()
        fields += [(field[1], field[2].strip())] if field else []
    if fields:
        yield attempt(first.number, _replay, fields)


def _replay(fields: list[tuple[str, str]]) -> TypedPuzzle:
    header, moves = dict(fields), [field for field in fields if field[0] in ("MOVE", "SOLVE", "RESTART")]
    position = int(header["STATEPOS"]) if re.fullmatch("[0-9]{1,9}", header.get("STATEPOS", "")) else 0
    if not header.keys() >= {"GAME", "PARAMS", "DESC"} or not 0 < position <= len(moves) + 1:
        raise invalid("The saved game breaks off. Save it again, or copy its ID from Game > Specific.")
    # PARAMS are for the next new game, and CPARAMS for this one.
    puzzle = read_id(header["GAME"], f"{header.get('CPARAMS', header['PARAMS'])}:{header['DESC']}")
    cells = all_cells(puzzle.size)
    values: dict[Cell, int] = {}
    marks: dict[Cell, int] = {}
    for key, move in moves[: position - 1]:
        if key != "MOVE":  # the game's own solution is no player's work
            values, marks = {}, {}
        elif move == "M":
            marks = {cell: bits_of(puzzle.board.values) for cell in cells if not values.get(cell)}
        elif made := re.fullmatch("([RP])([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2})", move):
            cell, value = (int(made[3]), int(made[2])), int(made[4])
            if made[1] == "P" and value:
                marks[cell] = marks.get(cell, 0) ^ bits_of([value])
            else:
                values[cell], marks[cell] = value, 0
    game = TypedPuzzle(puzzle, entries_beyond(puzzle, [values.get(cell, 0) for cell in cells]))
    return with_marks(game, [marks.get(cell, 0) for cell in cells])


def _is_something_else(match: re.Match[str]) -> bool:
    """A time of day, a label, or a serial number before a one-line Sudoku."""
    description = re.sub(_COMMA, ",", match["description"])
    if match["unknown"] and not re.search(r"_|\d[a-z]", description):
        return True
    if match["mark"] == "#":
        return False
    first_field = re.split("[,:]", description)[0]
    if len(first_field) == CELLS and share_of(first_field) == 1:
        return True
    return not (match["second"] or match["options"] or re.match(r"_*[a-z]\w*,[a-z]|_+[a-z,\d]", description, re.I))


def _read(match: re.Match[str]) -> Puzzle:
    if match["mark"] == "#":
        problem = f"{excerpt(match[0].strip())} is a random seed, which only the game itself can expand."
        raise GridlensError("unsupported", f"{problem} Open it there, and copy the ID from Game > Specific.")
    if unknown := match["unknown"]:
        raise GridlensError(
            "unsupported", f"The parameter {unknown!r} is no rule of Keen or Solo. Give an ID of those."
        )
    first, second = int(match["first"]), int(match["second"] or 0)
    rules = set(re.findall(_OPTION, match["options"].lower())) & {"j", "x", "k"}
    parts = re.split(_COMMA, match["description"].lower())
    if not second and not rules:
        return _read_keen(first, parts)
    if "j" in rules or second == 1:
        return _read_solo(first * (second or 1), None, rules, parts)
    box = (first, second or first)
    return _read_solo(box[0] * box[1], box, rules, parts)


def _read_keen(size: int, parts: list[str]) -> Puzzle:
    check_size("kenken", size)
    parts = _needed_parts(parts, "Keen", ["walls", "clues"])
    areas = _areas_of(_keen_runs(parts[0]), size, _KEEN_RUN_WITHOUT_WALL)
    clues = [(clue[0], clue[1:]) for clue in _tokens(parts[1], r"[asmd]\d{1,18}", "clues")]
    if len(clues) != len(areas):
        raise _damaged(f"The walls make {len(areas)} cages, but there are {len(clues)} clues")
    cages = []
    for cells, (letter, target) in zip(areas, clues, strict=True):
        if letter in "sd" and len(cells) != 2:
            raise _damaged(f"The clue {letter}{target} needs two cells, but {cell_name(cells[0])} has {len(cells)}")
        cages.append(Cage(cells, _KEEN_OPERATORS[letter] if len(cells) > 1 else "=", int(target)))
    return Puzzle(kind="kenken", size=size, givens=empty_grid(size), cages=tuple(cages))


def _read_solo(size: int, box: tuple[int, int] | None, rules: set[str], parts: list[str]) -> Puzzle:
    kind: Kind = "killer" if "k" in rules else "sudoku" if box else "jigsaw"
    check_size(kind, size)
    parts = _needed_parts(
        parts, "Solo", ["givens"] + ["region walls"] * (not box) + ["cage walls", "sums"] * ("k" in rules)
    )
    return Puzzle(
        kind=kind,
        size=size,
        givens=_grid(parts[0], size, "givens"),
        box=box,
        regions=None if box else _regions(_solo_areas(parts[1], size), size),
        diagonal="x" in rules,
        cages=_killer_cages(_solo_areas(parts[-2], size), _grid(parts[-1], size, "sums")) if "k" in rules else (),
    )


def _needed_parts(parts: list[str], game: str, names: list[str]) -> list[str]:
    """Further parts are other fields of a table, unless they look like more of an ID."""
    if len(parts) < len(names) or any(_MORE_OF_AN_ID.match(part) for part in parts[len(names) :]):
        raise _damaged(f"Commas part this {game} ID into {len(parts)}, but it needs {len(names)}: {', '.join(names)}")
    return parts[: len(names)]


def _damaged(problem: str) -> GridlensError:
    return invalid(f"{problem}. Copy the whole game ID again.")


def _tokens(text: str, pattern: str, name: str) -> list[str]:
    if stray := re.sub(pattern, "", text):
        raise _damaged(f"{excerpt(stray)} has no meaning in the {name}")
    return re.findall(pattern, text)


def _keen_runs(text: str) -> Iterator[int]:
    tokens = _tokens(text, r"[_a-z]\d{0,3}", "walls")
    return map(_RUNS.index, "".join(token[0] * (int(token[1:] or 1) or 1) for token in tokens))


def _solo_areas(text: str, size: int) -> list[Area]:
    return _areas_of(map(_RUNS.index, _tokens(text, "[_a-z]", "walls")), size, _SOLO_RUN_WITHOUT_WALL)


@cache
def _inner_edges(size: int) -> list[tuple[Cell, Cell]]:
    """The cells on either side of each edge, in the order in which an ID lists its walls."""
    upright = [((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1)]
    return upright + [((r, c), (r + 1, c)) for c in range(size) for r in range(size - 1)]


def _areas_of(runs: Iterable[int], size: int, run_without_wall: int) -> list[Area]:
    """The cells that open edges join, ordered by first cell. Each run of open edges but one ends in a wall."""
    edges = _inner_edges(size)
    is_open: list[bool] = []
    for run in runs:
        is_open += [True] * run + [False] * (run != run_without_wall)
        if len(is_open) > len(edges) + 1:
            break
    if len(is_open) != len(edges) + 1 or is_open[-1]:  # an imaginary wall ends the list
        amount = "few" if len(is_open) <= len(edges) else "many"
        raise _damaged(f"The walls describe too {amount} edges for a {size}×{size} board")
    area_of = {cell: [cell] for cell in all_cells(size)}
    for one, other in compress(edges, is_open):
        if (area := area_of[one]) is not area_of[other]:
            area += area_of[other]
            for cell in area:
                area_of[cell] = area
    return [tuple(sorted(area)) for cell, area in area_of.items() if cell == min(area)]


def _grid(text: str, size: int, name: str) -> Grid:
    tokens = _tokens(text, r"\d{1,9}|[_a-z]", name)
    values = [value for token in tokens for value in ([int(token)] if token.isdigit() else [0] * _RUNS.index(token))]
    if len(values) != size * size:
        raise _damaged(f"The {name} fill {len(values)} cells, but the board has {size * size}")
    return grid_from_values(values, size)


def _regions(areas: list[Area], size: int) -> Grid:
    numbers = {cell: number for number, area in enumerate(areas) for cell in area}
    return grid_from_values([numbers[cell] for cell in all_cells(size)], size)


def _killer_cages(areas: list[Area], sums: Grid) -> tuple[Cage, ...]:
    cages = []
    for area in areas:
        targets = [sums[r][c] for r, c in area if sums[r][c]]
        if len(targets) != 1:
            raise _damaged(f"The cage at {cell_name(area[0])} has {len(targets)} sums, but needs one")
        cages.append(Cage(area, "+" if len(area) > 1 else "=", targets[0]))
    return tuple(cages)


def write(export: Export) -> str:
    puzzle = export.puzzle
    check_connected(puzzle)
    return _keen_id(puzzle) if puzzle.kind == "kenken" else _solo_id(puzzle)


def _keen_id(puzzle: Puzzle) -> str:
    check_covered(puzzle, has_room_for_givens=False)
    if puzzle.diagonal:
        raise NoRoomError("a KenKen's rule for the diagonals")
    if puzzle.size < _SMALLEST_KEEN:
        raise NoRoomError(f"a KenKen smaller than {_SMALLEST_KEEN}×{_SMALLEST_KEEN}")
    cages = sorted(puzzle.cages, key=lambda cage: min(cage.cells))
    walls = _walls([cage.cells for cage in cages], puzzle.size, _KEEN_RUN_WITHOUT_WALL)
    repeats = ((symbol, len(list(run))) for symbol, run in groupby(walls))
    packed = "".join(f"{symbol}{count}" if count > 2 else symbol * count for symbol, count in repeats)
    return f"{puzzle.size}:{packed},{''.join(map(_keen_clue, cages))}"


def _keen_clue(cage: Cage) -> str:
    if cage.target > _LARGEST_KEEN_TARGET:
        raise NoRoomError(f"a target as large as {cage.target}")
    if len(cage.cells) == 1:
        return f"a{cage.target}"
    if cage.op == "?":
        raise NoRoomError(f"the hidden operator of the cage at {cell_name(min(cage.cells))}")
    if cage.op in "-/" and len(cage.cells) > 2:
        raise NoRoomError(f"{cage.op} on more than two cells, as in the cage at {cell_name(min(cage.cells))}")
    return f"{next(letter for letter, op in _KEEN_OPERATORS.items() if op == cage.op)}{cage.target}"


def _solo_id(puzzle: Puzzle) -> str:
    size, cells = puzzle.size, all_cells(puzzle.size)
    if puzzle.diagonal and size < _SMALLEST_SOLO_X:
        raise NoRoomError(f"the rule for the diagonals on a {size}×{size} board")
    parts = [_packed(puzzle.givens)]
    if areas := regions_of(puzzle):
        parts.append(_walls(areas, size, _SOLO_RUN_WITHOUT_WALL))
    if puzzle.kind == "killer":
        _check_killer(puzzle)
        sums = {min(cage.cells): cage.target for cage in puzzle.cages}
        parts.append(_walls([cage.cells for cage in puzzle.cages], size, _SOLO_RUN_WITHOUT_WALL))
        parts.append(_packed(grid_from_values([sums.get(cell, 0) for cell in cells], size)))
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


def _walls(areas: Sequence[Area], size: int, run_without_wall: int) -> str:
    owner = {cell: number for number, area in enumerate(areas) for cell in area}
    walls, run = "", 0
    for one, other in _inner_edges(size):
        is_wall = owner[one] != owner[other]
        run += not is_wall
        if is_wall or run == run_without_wall:
            walls, run = walls + _RUNS[run], 0
    return walls + _RUNS[run]


def _packed(grid: Grid) -> str:
    parts = []
    for is_filled, run in groupby((value for row in grid for value in row), bool):
        values = list(run)
        whole, rest = divmod(len(values), len(ascii_lowercase))
        parts.append("_".join(map(str, values)) if is_filled else "z" * whole + (_RUNS[rest] if rest else ""))
    return "".join(parts)


FORMAT = Format(
    "tatham", "Tatham game ID", ["sudoku", "jigsaw", "killer", "kenken", "box", "regions", "diagonal"], write
)
