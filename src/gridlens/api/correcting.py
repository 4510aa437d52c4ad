"""One correction: what a cell holds, what stands between two cells, or a number outside."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from gridlens.formats.values import TypedPuzzle
from gridlens.model import KIND_FACTS, RULES, Cage, Cell, Grid, Operator, Puzzle, Rule, cell_name, rule_named
from gridlens.model.board import moved, neighbours, number_alphabet
from gridlens.model.checks import invalid
from gridlens.model.rules.kakuro import ACROSS, DOWN
from gridlens.model.rules.outside import OutsideClue
from gridlens.model.rules.pairs import XV, Difference, GreaterThan, Pair, Ratio
from gridlens.model.runs import start_of, sums_of, with_runs
from gridlens.phrases import listed
from gridlens.reading.settings import Correction
from gridlens.results import Doubt

_CLUE = re.compile(r"([0-9]{1,9}) ?([-+*/?]?)")
_SIGNS = str.maketrans("x×÷:−–", "**//--")
_NOTHING = ("", "none")
_MARKS: dict[str, Callable[[tuple[Cell, ...]], Pair]] = {
    "white dot": Difference,
    "black dot": Ratio,
    "x": lambda cells: XV(cells, 10),
    "v": lambda cells: XV(cells, 5),
}
_ALIASES = dict.fromkeys(("white", "o", "○", "difference"), "white dot") | dict.fromkeys(
    ("black", "●", "ratio"), "black dot"
)
_OUTSIDE = {name: sort for name, sort in RULES.items() if issubclass(sort, OutsideClue) and sort.placement == "side"}


def with_correction(typed: TypedPuzzle, correction: Correction) -> TypedPuzzle:
    """It settles the doubts that it answers. Raises `GridlensError` if it doesn't fit the puzzle."""
    (cell, *others), text = correction
    puzzle, board = typed.puzzle, typed.puzzle.board
    if others:
        return _with_mark(typed, (cell, others[0]), text)
    if puzzle.kind == "kakuro" and "\\" in text:
        return _with_sums(typed, cell, text)
    if puzzle.kind == "kakuro" and text.lower() in ("block", "white") and (cell in board or cell in board.holes):
        return _with_block(typed, cell, is_block=text.lower() == "block")
    if cell in board.holes:
        remedy = "Give its sums, down and across, as 23\\12, or make it 'white'."
        raise invalid(f"{cell_name(cell)} holds no digit. {remedy if puzzle.cages else 'Correct a cell of a grid.'}")
    if cell in board:
        return _with_contents(typed, cell, text)
    if board.is_one_square and any(each in board for each in neighbours(cell)):
        return _with_number_outside(typed, cell, text)
    raise invalid(f"{cell_name(cell)} is off the {board} board. Correct a cell that is on it.")


def undoing(repair: Doubt, puzzle: Puzzle) -> Correction | None:
    """The correction that puts back what was seen, if the reader overruled a clue that a correction can state."""
    seen, place = repair.seen, repair.place_in(puzzle)
    if not seen or not repair.is_repair:
        return None
    if repair.is_on_a_digit:
        return None if repair.seen_digit.is_entry else (place, f"given {seen}")
    if repair.about == "mark":
        # Not a dot, as only the reader knew which colour stood for what.
        return (place, seen) if seen in ("<", ">", "^", "v", "X", "V") and place in puzzle.board.pairs() else None
    if repair.about == "outside":
        return (place, seen) if seen.isdecimal() and repair.used else None
    if repair.about != "clue" or not repair.used or not (clue := _CLUE.fullmatch(seen)):
        return None
    if puzzle.kind != "kakuro":
        return repair.cells[:1], seen
    if (start := start_of(repair.cells, puzzle.board)) not in sums_of(puzzle) or not 0 < int(clue[1]) < 100:
        return None
    return place, f"{clue[1]}\\" if start[1] == DOWN else f"\\{clue[1]}"


def _settled(typed: TypedPuzzle, puzzle: Puzzle, is_settled: Callable[[Doubt], bool]) -> TypedPuzzle:
    return replace(typed, puzzle=puzzle, doubts=tuple(doubt for doubt in typed.doubts if not is_settled(doubt)))


def _with_rule(puzzle: Puzzle, old: list[Rule], new: list[Rule]) -> Puzzle:
    return puzzle if old == new else replace(puzzle, rules=(*(rule for rule in puzzle.rules if rule not in old), *new))


def _with_contents(typed: TypedPuzzle, cell: Cell, text: str) -> TypedPuzzle:
    """`text` is a cage's clue if the cell has a cage, else its given; or it says which: `entry 7`, `given 7`."""
    puzzle, (row, column) = typed.puzzle, cell
    role, _, symbol = text.lower().rpartition(" ") if re.match("(?i)entry |given ", text) else ("", "", text)
    cage = next((cage for cage in puzzle.cages if cell in cage.cells and puzzle.kind != "kakuro"), None)
    if cage and not role and (clue := _CLUE.fullmatch(text.lower().translate(_SIGNS))):
        op = cast(Operator, "=" if len(cage.cells) == 1 else clue[2] or cage.op)
        cages = tuple(Cage(cage.cells, op, int(clue[1])) if each is cage else each for each in puzzle.cages)
        return _settled(
            typed, replace(puzzle, cages=cages), lambda doubt: doubt.about == "clue" and cell in doubt.cells
        )
    alphabet = typed.alphabet or number_alphabet(puzzle.board.digits)
    values = {"": 0, ".": 0, "0": 0} | {each.lower(): value for value, each in enumerate(alphabet, 1)}
    if (value := values.get(symbol.lower())) is None:
        other_form = "a cage's clue such as 10+, " * bool(cage) + "'block', " * (puzzle.kind == "kakuro")
        remedy = f"Give {other_form}{alphabet[0]} to {alphabet[-1]}, nothing for a blank, or 'entry {alphabet[0]}'."
        raise invalid(f"{cell_name(cell)} can't hold {text!r:.40}. {remedy}")

    def put(grid: Grid, digit: int) -> Grid:
        return (*grid[:row], (*grid[row][:column], digit, *grid[row][column + 1 :]), *grid[row + 1 :])

    is_entry = role.strip() == "entry"
    typed = replace(typed, entries=put(typed.entries or puzzle.board.empty_grid, value if is_entry else 0))
    puzzle = replace(puzzle, givens=put(puzzle.givens, 0 if is_entry else value))
    return _settled(
        typed, puzzle, lambda doubt: (doubt.is_on_a_digit or doubt.about == "block") and cell in doubt.cells
    )


def _with_mark(typed: TypedPuzzle, cells: tuple[Cell, Cell], text: str) -> TypedPuzzle:
    puzzle, pair = typed.puzzle, tuple(sorted(cells))
    if pair not in puzzle.board.pairs():
        names = listed(map(cell_name, cells))
        raise invalid(f"{names} are not side by side on the {puzzle.board} board. Name two cells that share an edge.")
    old: list[Rule] = [rule for rule in puzzle.rules if isinstance(rule, Pair) and set(rule.cells) == set(pair)]
    new: list[Rule] = [] if text.lower() in _NOTHING else [_mark_of(text, cells, puzzle)]

    def is_settled(doubt: Doubt) -> bool:
        return doubt.about == "mark" and set(doubt.cells) == set(pair) and "line" not in (doubt.seen, doubt.used)

    return _settled(typed, _with_rule(puzzle, old, new), is_settled)


def _mark_of(text: str, cells: tuple[Cell, Cell], puzzle: Puzzle) -> Pair:
    """< and > compare the cells in the order given. ^ and v are as printed, between one above the other."""
    pair, word = tuple(sorted(cells)), _ALIASES.get(text.lower(), text.lower())
    is_upright = pair[0][1] == pair[1][1]
    if word in ("<", ">"):
        return GreaterThan(cells if word == ">" else cells[::-1])
    # The sign and the letter look alike, so its case decides only where the puzzle doesn't.
    has_signs, has_letters = (any(isinstance(rule, sort) for rule in puzzle.rules) for sort in (GreaterThan, XV))
    is_sign = text == "v" if has_signs == has_letters else has_signs
    if is_upright and (word == "^" or (word == "v" and is_sign)):
        return GreaterThan(pair if word == "v" else pair[::-1])
    if word in _MARKS and not (word == "v" and has_signs and not has_letters):
        return _MARKS[word](pair)
    forms = ["<", ">", *(["^", "v"] * is_upright), "'white dot'", "'black dot'", "X", "V", "nothing"]
    raise invalid(f"{text!r:.40} can't stand between {listed(map(cell_name, cells))}. Give {listed(forms, 'or')}.")


def _with_number_outside(typed: TypedPuzzle, cell: Cell, text: str) -> TypedPuzzle:
    """`text` may begin with its rule's name, and must where the puzzle's other numbers don't tell it."""
    puzzle, line = typed.puzzle, OutsideClue.line_beside(cell, typed.puzzle.board)
    numbers = [rule for rule in puzzle.rules if isinstance(rule, OutsideClue) and rule.name in _OUTSIDE]
    old: list[Rule] = [rule for rule in numbers if rule.cells == line]
    new: list[Rule] = []
    if text.lower() not in _NOTHING:
        label, _, number = text.rpartition(" ")
        names = {rule.name for rule in old or numbers} or {KIND_FACTS[puzzle.kind].own_rule}
        named = rule_named(label or (min(names) if len(names) == 1 else ""))
        if not re.fullmatch("[0-9]{1,3}", number) or not named or named.name not in _OUTSIDE:
            remedy = f"For a clue there, give a number after its rule, as in 'sandwich 12': {listed(_OUTSIDE, 'or')}."
            if named and named.name in _OUTSIDE:
                remedy = "For the clue there, give a number, or nothing for none."
            raise invalid(f"{cell_name(cell)} is off the {puzzle.board} board. {remedy}")
        new = [_OUTSIDE[named.name](line, int(number))]
    return _settled(typed, _with_rule(puzzle, old, new), lambda doubt: doubt.about == "outside" and doubt.cells == line)


def _with_sums(typed: TypedPuzzle, block: Cell, text: str) -> TypedPuzzle:
    """`text` is the sum down, a backslash and the sum across. One that is left out stays as it is, and 0 is none."""
    kakuro, board = typed.puzzle, typed.puzzle.board
    if not (found := re.fullmatch(r"([0-9]{0,2}) ?\\ ?([0-9]{0,2})", text)) or block in board:
        raise invalid(f"{cell_name(block)} can't hold {text!r:.40}. A block takes its sums as 23\\12, 23\\ or \\12.")
    given = {(block, step): int(total) for total, step in zip(found.groups(), (DOWN, ACROSS), strict=True) if total}
    for _, step in given:
        if moved(block, step) not in board:
            raise invalid(f"No run {'down' if step == DOWN else 'across'} begins at {cell_name(block)}. Leave it out.")

    def is_settled(doubt: Doubt) -> bool:
        if doubt.about == "block":
            return block in doubt.cells
        return doubt.about == "clue" and start_of(doubt.cells, board) in given

    sums = {start: total for start, total in (sums_of(kakuro) | given).items() if total}
    return _settled(typed, with_runs(kakuro, board.cells, sums), is_settled)


def _with_block(typed: TypedPuzzle, cell: Cell, *, is_block: bool) -> TypedPuzzle:
    """Each sum stays in its block, for whatever run now begins there. A block takes the place of what its cell held."""
    white = {*typed.puzzle.board.cells} - {cell} | (set() if is_block else {cell})
    kakuro = with_runs(typed.puzzle, white, sums_of(typed.puzzle))
    board = kakuro.board
    entries, marks = (
        grid and board.grid_of(grid[r][c] for r, c in board.cells) for grid in (typed.entries, typed.marks)
    )
    doubts = []
    for doubt in typed.doubts:
        if doubt.about == "clue":
            block, step = start_of(doubt.cells, typed.puzzle.board)
            if block not in board and (run := board.ray(moved(block, step), step)):
                doubts.append(replace(doubt, cells=run))
        elif cell not in doubt.cells or not (is_block or doubt.about == "block"):
            doubts.append(doubt)
    return replace(typed, puzzle=kakuro, entries=entries, marks=marks, doubts=tuple(doubts))
