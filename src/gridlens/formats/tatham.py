"""Game IDs of Keen and Solo, from Simon Tatham's puzzle collection."""

import re
from collections.abc import Iterable, Iterator

from gridlens.errors import GridlensError
from gridlens.formats.symbols import CELLS, excerpt, share_of, to_ascii
from gridlens.formats.values import Line, Piece, TextPuzzle, failure, invalid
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
KEEN_OPERATORS: dict[str, Operator] = {"a": "+", "s": "-", "m": "*", "d": "/"}
KEEN_RUN_WITHOUT_WALL, SOLO_RUN_WITHOUT_WALL = 25, 26
_COPY_IT_WHOLE = "Copy the whole game ID again."

Area = tuple[Cell, ...]


def take_game_ids(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each line that starts with a game ID by its puzzle."""
    for piece in pieces:
        if isinstance(piece, Line) and (match := _GAME_ID.match(to_ascii(piece.text[:_LONGEST_LINE]))):
            yield _read_id(match, piece.number) or piece
        else:
            yield piece


def find_game_id(text: str, line: int) -> TextPuzzle | None:
    """The puzzle of an ID that follows a label or other fields."""
    match = _LATER_GAME_ID.search(text, 0, _LONGEST_LINE)
    found = match and _read_id(match, line)
    # A title such as "Puzzle 3:easy,short" has no runs of walls, and no numbers.
    return found if match and found and (found.puzzle or re.search(r"[_\d]", match["description"])) else None


def _read_id(match: re.Match[str], line: int) -> TextPuzzle | None:
    if _is_something_else(match):
        return None
    try:
        return TextPuzzle(line, _read(match))
    except GridlensError as error:
        return failure(line, error.message, error.code)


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
        raise GridlensError(
            "unsupported",
            f"{excerpt(match[0].strip())} is a random seed, which only the game itself can expand. "
            "Open it there and copy the ID from Game > Specific, which has a colon.",
        )
    if match["unknown"]:
        raise GridlensError(
            "unsupported", f"The parameter {match['unknown']!r} is no rule of Keen or Solo. Give an ID of those games."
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
    areas = areas_of(_keen_runs(parts[0]), size, KEEN_RUN_WITHOUT_WALL)
    clues = [(clue[0], clue[1:]) for clue in _tokens(parts[1], r"[asmd]\d{1,18}", "clues")]
    if len(clues) != len(areas):
        raise invalid(f"The walls make {len(areas)} cages, but there are {len(clues)} clues. {_COPY_IT_WHOLE}")
    cages = []
    for cells, (letter, target) in zip(areas, clues, strict=True):
        if letter in "sd" and len(cells) != 2:
            raise invalid(
                f"The clue {letter}{target} needs a cage of two cells, "
                f"but the one at {cell_name(cells[0])} has {len(cells)}. {_COPY_IT_WHOLE}"
            )
        cages.append(Cage(cells, KEEN_OPERATORS[letter] if len(cells) > 1 else "=", int(target)))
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
        raise invalid(
            f"Commas part this {game} ID into {len(parts)}, but it needs {len(names)}: {', '.join(names)}. "
            + _COPY_IT_WHOLE
        )
    return parts[: len(names)]


def _tokens(text: str, pattern: str, name: str) -> list[str]:
    if stray := re.sub(pattern, "", text):
        raise invalid(f"{excerpt(stray)} has no meaning in the {name}. {_COPY_IT_WHOLE}")
    return re.findall(pattern, text)


def _run_length(symbol: str) -> int:
    return 0 if symbol == "_" else ord(symbol) - ord("a") + 1


def _keen_runs(text: str) -> Iterator[int]:
    for token in _tokens(text, r"[_a-z]\d{0,3}", "walls"):
        yield from [_run_length(token[0])] * max(1, int(token[1:] or 1))


def _solo_areas(text: str, size: int) -> list[Area]:
    return areas_of(map(_run_length, _tokens(text, "[_a-z]", "walls")), size, SOLO_RUN_WITHOUT_WALL)


def inner_edges(size: int) -> list[tuple[Cell, Cell]]:
    """The cells on either side of each edge, in the order in which an ID lists its walls."""
    upright = [((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1)]
    return upright + [((r, c), (r + 1, c)) for c in range(size) for r in range(size - 1)]


def areas_of(runs: Iterable[int], size: int, run_without_wall: int) -> list[Area]:
    """The cells that open edges join, ordered by first cell. Each run of open edges but one ends in a wall."""
    edges = inner_edges(size)
    is_open: list[bool] = []
    for run in runs:
        is_open += [True] * run + [False] * (run != run_without_wall)
        if len(is_open) > len(edges) + 1:
            break
    if len(is_open) != len(edges) + 1 or is_open[-1]:  # an imaginary wall ends the list
        amount = "few" if len(is_open) <= len(edges) else "many"
        raise invalid(f"The walls describe too {amount} edges for a {size}×{size} board. {_COPY_IT_WHOLE}")
    area_of: dict[Cell, Area] = {cell: (cell,) for cell in all_cells(size)}
    for (one, other), joined in zip(edges, is_open, strict=False):
        if joined:
            area = tuple(sorted({*area_of[one], *area_of[other]}))
            area_of.update(dict.fromkeys(area, area))
    return sorted(set(area_of.values()))


def _grid(text: str, size: int, name: str) -> Grid:
    values: list[int] = []
    for token in _tokens(text, r"\d{1,9}|[_a-z]", name):
        values += [int(token)] if token.isdigit() else [0] * _run_length(token)
        if len(values) > size * size:
            raise invalid(f"The {name} fill more than the board's {size * size} cells. {_COPY_IT_WHOLE}")
    if len(values) < size * size:
        raise invalid(f"The {name} fill {len(values)} cells, but the board has {size * size}. {_COPY_IT_WHOLE}")
    return grid_from_values(values, size)


def _regions(areas: list[Area], size: int) -> Grid:
    for area in areas:
        if len(area) != size:
            raise invalid(f"The region at {cell_name(area[0])} has {len(area)} cells, not {size}. {_COPY_IT_WHOLE}")
    numbers = {cell: number for number, area in enumerate(areas) for cell in area}
    return grid_from_values([numbers[cell] for cell in all_cells(size)], size)


def _killer_cages(areas: list[Area], sums: Grid) -> tuple[Cage, ...]:
    cages = []
    for area in areas:
        targets = [sums[r][c] for r, c in area if sums[r][c]]
        if len(targets) != 1:
            raise invalid(f"The cage at {cell_name(area[0])} has {len(targets)} sums, but needs one. {_COPY_IT_WHOLE}")
        cages.append(Cage(area, "+" if len(area) > 1 else "=", targets[0]))
    return tuple(cages)
