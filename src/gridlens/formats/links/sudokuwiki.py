"""SudokuWiki: 9×9 boards, whose rules follow from the page that opens them or from the code's first letter."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from string import ascii_lowercase, digits

from gridlens.errors import GridlensError
from gridlens.formats.labels import rules_in
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.draft import Draft, region_numbers
from gridlens.formats.links.payloads import damaged, plain_digits, unknown_rules
from gridlens.formats.symbols import CELLS, SIZE, excerpt
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.formats.writing import Area, Format, NoRoomError, check_connected, check_covered
from gridlens.model import Puzzle, all_cells, areas_of, cell_name, connected_parts, grid_from_values, neighbours

_SITE = "https://www.sudokuwiki.org"
_NO_RULE_IN_A_PAGE = re.compile(r"\.(?:html?|aspx?|php)$|solver|player|print|mobile|daily")
_HEADER = re.compile("([A-Z])([0-9])([A-Z])")
_WIDTHS = {"S": 2, "X": 2, "W": 2, "J": 3, "L": 4}
"""The characters for a cell in each packed form: Sudoku, Sudoku X, Windoku, Jigsaw and Killer."""
_STATES, _SUMS = 1 << 10, 1 << 6
_LAST_STATE = 2 * SIZE + (1 << SIZE) - 1
_STEPS_FOR_A_COLOUR = 200_000
_BASE_36 = digits + ascii_lowercase


def read(address: Address) -> TypedPuzzle:
    code = first_word(address.code)
    named, has_other_words = rules_in(_NO_RULE_IN_A_PAGE.sub(" ", address.page.lower()))
    if has_other_words:
        raise unknown_rules([f"the rules of SudokuWiki's page {excerpt(address.page)}"])
    if header := _HEADER.match(code):
        draft = _read_packed(header, code[header.end() :])
    elif "," in code:
        draft = _read_killer(*code.split(",", 1))
    else:
        draft = _read_candidates(code) if len(code) == 2 * CELLS else Draft(SIZE, plain_digits(code))
    draft.named += (name for name in named if name not in ("jigsaw", "killer"))
    if draft.regions is None and ("jigsaw" in named or address.parameters.keys() & {"jigmap", "shape"}):
        draft.regions = _jigsaw_map(address.parameters)
    if "killer" in named and not any(cage.total for cage in draft.cages):
        raise damaged("the Killer has no cages")
    return draft.finish()


def _numbers(code: str, width: int, base: int) -> list[int]:
    if len(code) != CELLS * width:
        raise damaged(f"it has {len(code)} characters for the cells, not {CELLS * width}")
    return [int(code[start : start + width], base) for start in range(0, len(code), width)]


def _read_packed(header: re.Match[str], code: str) -> Draft:
    form = header[1]
    if form not in _WIDTHS or header[0] != f"{form}9B":
        raise unknown_rules([f"{'KenKen cages' if form == 'K' else 'rules'} in SudokuWiki's form {header[0]}"])
    above, states = zip(*(divmod(number, _STATES) for number in _numbers(code, _WIDTHS[form], 36)), strict=True)
    if max(states) > _LAST_STATE or (form in "SXW" and any(above)):
        raise damaged("a cell is neither a digit nor candidates")
    draft = Draft(
        SIZE,
        givens=[state if state <= SIZE else 0 for state in states],
        entries=[state - SIZE if SIZE < state <= 2 * SIZE else 0 for state in states],
        players_marks=[max(state - 2 * SIZE, 0) for state in states],
        regions=above if form == "J" else None,
        named={"X": ["diagonal"], "W": ["windoku"]}.get(form, []),
    )
    if form == "L":
        _add_cages(draft, colours=[each // _SUMS for each in above], sums=[each % _SUMS for each in above])
    return draft


def _read_candidates(code: str) -> Draft:
    """The older packing: a bit for each candidate, above one that marks a given."""
    numbers = _numbers(code, 2, 32)
    values = [(number >> 1).bit_length() if (number >> 1).bit_count() == 1 else 0 for number in numbers]
    givens = [value * (number & 1) for value, number in zip(values, numbers, strict=True)]
    return Draft(SIZE, givens, values, [number >> 1 for number in numbers])


def _read_killer(first: str, second: str) -> Draft:
    if len(first) == 2 * CELLS:  # with progress: each sum above three bits of colour, then the candidates
        draft, numbers = _read_candidates(second), _numbers(first, 2, 32)
        _add_cages(draft, colours=[number & 7 for number in numbers], sums=[number >> 3 for number in numbers])
    else:
        draft = Draft(SIZE, [0] * CELLS)
        _add_cages(draft, colours=_numbers(first, 1, 10), sums=_numbers(second, 2, 10))
    return draft


def _add_cages(draft: Draft, colours: Sequence[int], sums: Sequence[int]) -> None:
    """Touching cells of one colour are one cage."""
    for area in sorted(part for cells in areas_of(grid_from_values(colours, SIZE)) for part in connected_parts(cells)):
        totals = [total for row, column in area if (total := sums[row * SIZE + column])]
        if len(totals) > 1:
            raise damaged(f"the cage at {cell_name(area[0])} has {len(totals)} sums")
        draft.add_cage(area, totals[0] if totals else None)


def _jigsaw_map(parameters: Mapping[str, str]) -> list[int]:
    if "jigmap" not in parameters:
        raise GridlensError(
            "unsupported",
            "This SudokuWiki link doesn't hold the Jigsaw's regions, at most the number of their shape. "
            "Open it, and copy a new link, which has J9B in it, or take a screenshot.",
        )
    return _numbers(first_word(parameters["jigmap"]), 1, 10)


def write(export: Export) -> str:
    puzzle = export.puzzle
    if puzzle.size != SIZE:
        raise NoRoomError(f"a {puzzle.board} board")
    if puzzle.diagonal and puzzle.kind != "sudoku":
        raise NoRoomError(f"a {puzzle.kind.capitalize()}'s rule for the diagonals")
    if puzzle.kind == "killer":
        return f"{_SITE}/killersudoku.aspx?bd={_killer_code(puzzle)}"
    states = [
        given or (entry and entry + SIZE) or (marks and marks + 2 * SIZE)
        for (given, entry), marks in zip(export.cells(), export.marks_in_order(), strict=True)
    ]
    if puzzle.kind == "jigsaw":
        numbers = (region * _STATES + state for region, state in zip(region_numbers(puzzle), states, strict=True))
        return f"{_SITE}/jigsaw.aspx?bd={_packed('J', numbers)}"
    if puzzle.diagonal:
        return f"{_SITE}/sudokux.aspx?bd={_packed('X', states)}"
    return f"{_SITE}/sudoku.htm?bd={_packed('S', states) if max(states) > SIZE else ''.join(map(str, states))}"


def _packed(form: str, numbers: Iterable[int]) -> str:
    places = [36**power for power in reversed(range(_WIDTHS[form]))]
    return f"{form}9B" + "".join(_BASE_36[number // place % 36] for number in numbers for place in places)


def _killer_code(killer: Puzzle) -> str:
    check_covered(killer, has_room_for_givens=False)
    check_connected(killer)
    if odd := [cage.target for cage in killer.cages if not 0 < cage.target < _SUMS]:
        raise NoRoomError(f"a sum of {odd[0]}")
    areas, cells = [cage.cells for cage in killer.cages], all_cells(SIZE)
    colour_of = {cell: colour for area, colour in zip(areas, _colours(areas), strict=True) for cell in area}
    sum_at = dict.fromkeys(cells, 0) | {min(cage.cells): cage.target for cage in killer.cages}
    return f"{''.join(str(colour_of[cell]) for cell in cells)},{''.join(f'{sum_at[cell]:02}' for cell in cells)}"


def _colours(areas: Sequence[Area]) -> list[int]:
    """From 1, and no two touching areas alike. Four suffice for any map, but a long search settles for more."""
    owner = {cell: number for number, area in enumerate(areas) for cell in area}
    touching = [{owner[other] for cell in area for other in neighbours(cell) if other in owner} for area in areas]
    colours, steps = [0] * len(areas), count()

    def free(area: int) -> set[int]:
        return set(range(1, 5 + next(steps) // _STEPS_FOR_A_COLOUR)) - {colours[other] for other in touching[area]}

    def fill() -> bool:
        if all(colours):
            return True
        area = min((at for at, colour in enumerate(colours) if not colour), key=lambda at: len(free(at)))
        for colour in sorted(free(area)):
            colours[area] = colour
            if fill():
                return True
        colours[area] = 0
        return False

    fill()
    return colours


FORMAT = Format(
    "sudokuwiki",
    "SudokuWiki",
    ["sudoku", "jigsaw", "killer", "diagonal"],
    write,
    is_link=True,
    kinds_with_entries=("sudoku", "jigsaw"),
    holds_marks=True,
)
