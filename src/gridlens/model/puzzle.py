"""A puzzle of one of the known kinds, checked when it is built."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from gridlens.errors import GridlensError
from gridlens.model.board import Board, Cell, Grid, box_shapes, cell_name, default_box, empty_grid
from gridlens.model.checks import check_cells, checked_regions, checked_values, invalid, whole_number
from gridlens.model.constraints import OPERATORS, Constraint, Operator
from gridlens.model.problem import Problem
from gridlens.model.rules import RULES
from gridlens.model.rules.cages import Cage, KillerCage, with_signs
from gridlens.model.rules.houses import Boxes, Diagonals, Regions, RowsAndColumns
from gridlens.model.rules.rule import Rule

Kind = Literal["sudoku", "jigsaw", "killer", "kenken"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_SIZE = 16
MAX_KENKEN_SIZE = 9


class _KindFacts(NamedTuple):
    title: str
    largest: int = MAX_SIZE
    operators: tuple[Operator, ...] = ()
    """Those that its cages may have."""


_FACTS: dict[Kind, _KindFacts] = {
    "sudoku": _KindFacts("Sudoku"),
    "jigsaw": _KindFacts("Jigsaw"),
    "killer": _KindFacts("Killer", operators=("+", "=")),
    "kenken": _KindFacts("KenKen", MAX_KENKEN_SIZE, OPERATORS),
}
_NO_GIVENS: Grid = ((0,),)
"""Stands for a grid of zeros, whose size isn't known yet."""
_SQUARES = {size: Board(size, size, size) for size in range(MAX_SIZE + 1)}


@dataclass(frozen=True, kw_only=True)
class Puzzle(Problem):
    """What a page prints: the givens and the rules that bind them.

    `kind`, `box`, `regions`, `diagonal` and `cages` are the short way to write the usual rules, and `rules` holds the
    rest. A Sudoku or Killer with neither `box` nor `regions` gets the usual box for its size.
    A malformed puzzle raises `GridlensError`. Clues that merely contradict each other are well formed.
    """

    kind: Kind
    size: int
    givens: Grid = _NO_GIVENS
    box: tuple[int, int] | None = None
    regions: Grid | None = None
    diagonal: bool = False
    cages: tuple[Cage, ...] = ()
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", whole_number(self.size, "size"))
        check_size(self.kind, self.size)
        givens = empty_grid(self.size) if self.givens is _NO_GIVENS else self.givens
        object.__setattr__(self, "givens", checked_values(givens, self.size, "givens"))
        if self.regions is not None:
            object.__setattr__(self, "regions", checked_regions(self.regions, self.size))
        object.__setattr__(self, "box", _checked_box(self))
        object.__setattr__(self, "cages", tuple(self.cages))
        _check_cages(self)
        rules = _checked_rules(self)
        object.__setattr__(self, "diagonal", bool(self.diagonal) or Diagonals() in rules)
        object.__setattr__(self, "rules", tuple(rule for rule in rules if rule != Diagonals()))

    @property
    def board(self) -> Board:
        return _SQUARES[self.size]

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        usual: list[Rule] = [RowsAndColumns()]
        if self.box:
            usual.append(Boxes(*self.box))
        if self.regions:
            usual.append(Regions(self.regions))
        if self.diagonal:
            usual.append(Diagonals())
        return (*usual, *map(self._rule_of, self.cages), *self.rules)

    def constraint_of(self, cage: Cage) -> Constraint:
        """What a cage would demand in this kind of puzzle."""
        (constraint,) = self._rule_of(cage).constraints(self.board)
        return constraint

    def _rule_of(self, cage: Cage) -> Rule:
        return KillerCage(cage.cells, cage.target) if self.kind == "killer" else cage

    def printed_clue(self, text: str) -> str:
        """A cage's clue as this kind prints it: `12*` becomes `12×`, and a Killer shows no sign."""
        return with_signs(text.removesuffix("+") if self.kind == "killer" else text)

    @property
    def title(self) -> str:
        """Such as "9×9 Sudoku X" or "6×6 KenKen (thermometer)"."""
        further = ", ".join(dict.fromkeys(rule.name for rule in self.rules))
        return f"{self.board} {_FACTS[self.kind].title}{' X' * self.diagonal}{f' ({further})' * bool(further)}"


def is_plain(puzzle: Problem) -> bool:
    """Whether it is the classic 9×9 Sudoku, with no other rule."""
    return puzzle.board == _SQUARES[9] and puzzle.all_rules == (RowsAndColumns(), Boxes(3, 3))


def check_size(kind: Kind, size: int) -> None:
    """Raise `GridlensError` unless a puzzle of this kind can have this size."""
    if kind not in KINDS:
        raise invalid(f"{kind!r} is not a kind of puzzle. Use one of {', '.join(KINDS)}.")
    largest = _FACTS[kind].largest
    if size > largest:
        raise GridlensError("too_large", f"The board is {size}×{size}. A {kind} can be at most {largest}×{largest}.")
    if size < 2:
        raise invalid(f"The size is {size}. A board must be at least 2×2.")


def _checked_box(puzzle: Puzzle) -> tuple[int, int] | None:
    kind, size, box = puzzle.kind, puzzle.size, puzzle.box
    if puzzle.regions is not None:
        if kind not in ("jigsaw", "killer"):
            raise invalid(f"A {kind} has no regions. Remove them, or make the kind jigsaw.")
        if box is not None:
            raise invalid("The puzzle has both a box and regions. Give one of them.")
        return None
    if kind == "jigsaw":
        raise invalid("A jigsaw needs regions: a grid with the number of each cell's region.")
    if kind == "kenken":
        if box is not None:
            raise invalid("A kenken has no boxes. Remove the box, or make the kind killer.")
        return None
    shapes = box_shapes(size)
    if not shapes:
        raise invalid(f"No boxes tile a {size}×{size} board. Use a size such as 4, 6, 8, 9, 12 or 16, or a jigsaw.")
    if box is None:
        return default_box(size)
    if tuple(box) not in shapes:
        choices = " or ".join(f"{rows}×{columns}" for rows, columns in shapes)
        raise invalid(f"Boxes of {'×'.join(map(str, box))} don't tile a {size}×{size} board. Use {choices}.")
    return shapes[shapes.index((box[0], box[1]))]


def _check_cages(puzzle: Puzzle) -> None:
    allowed = _FACTS[puzzle.kind].operators
    if puzzle.cages and not allowed:
        raise invalid(f"A {puzzle.kind} has no cages. Remove them, or make the kind killer or kenken.")
    owners: dict[Cell, int] = {}
    for number, cage in enumerate(puzzle.cages, 1):
        for cell in cage.cells:
            if cell in owners:
                raise invalid(f"{cell_name(cell)} is in cage {owners[cell]} and again in cage {number}. List it once.")
            owners[cell] = number
        check_cells(cage.cells, puzzle.board, f"Cage {number}")
        if cage.op not in allowed:
            raise invalid(f"Cage {number} has the operator {cage.op!r}. A {puzzle.kind} uses {' '.join(allowed)}.")
        if cage.op == "=" and len(cage.cells) > 1:
            raise invalid(f"Cage {number} has {len(cage.cells)} cells, but = is for one. Give its operator.")
        if cage.target < 0:
            raise invalid(f"Cage {number} has the target {cage.target}. Write it without a sign.")


def _checked_rules(puzzle: Puzzle) -> tuple[Rule, ...]:
    """Each once, in the order given."""
    rules = tuple(puzzle.rules)
    for rule in rules:
        if type(rule) not in RULES.values():
            raise invalid(f"{rule!r} is not a rule. Make one as in gridlens.make_rule('windoku').")
        rule.check(puzzle.board)
    return tuple(dict.fromkeys(rules))
