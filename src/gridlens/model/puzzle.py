"""A puzzle of one of the known kinds, checked when it is built."""

from dataclasses import dataclass
from functools import cache, cached_property

from gridlens.errors import GridlensError
from gridlens.model.board import Board, Cell, Grid, areas_of, box_shapes, cell_name, default_box
from gridlens.model.checks import check_cells, checked_grid, checked_values, invalid, whole_number
from gridlens.model.constraints import Constraint
from gridlens.model.kinds import KIND_FACTS, Kind, check_size, noun_of
from gridlens.model.problem import Problem
from gridlens.model.rules import RULES, kakuro, suguru
from gridlens.model.rules.cages import Cage, KillerCage, with_signs
from gridlens.model.rules.extra_houses import Diagonals, FallingDiagonal, RisingDiagonal
from gridlens.model.rules.houses import SAMURAI, Boxes, Regions, RowsAndColumns, RowsAndColumnsOfTiles
from gridlens.model.rules.rule import Need, Rule

_NO_GIVENS: Grid = ((0,),)
"""Stands for a grid of zeros, whose size isn't known yet."""
_DIAGONALS = {Diagonals(), FallingDiagonal(), RisingDiagonal()}
_NEEDS: dict[Need, str] = {
    "squares": "rows and columns that hold every number",
    "one square": "a single grid whose rows and columns hold every number",
    "regions": "a single grid of boxes or Jigsaw regions",
    "blocks": "a Kakuro's blocks",
}


@dataclass(frozen=True, kw_only=True)
class Puzzle(Problem):
    """What a page prints: the givens and the rules that bind them.

    `kind`, `box`, `regions`, `diagonal` and `cages` are the short way to write the usual rules, and `rules` holds the
    rest. A Sudoku or Killer with neither `box` nor `regions` gets the usual box for its size. `size` counts the rows,
    and `columns` is None unless they differ. A Kakuro's runs are its `cages`, and its other cells are blocks.
    A malformed puzzle raises `GridlensError`. Clues that merely contradict each other are well formed.
    """

    kind: Kind
    size: int
    columns: int | None = None
    givens: Grid = _NO_GIVENS
    box: tuple[int, int] | None = None
    regions: Grid | None = None
    diagonal: bool = False
    cages: tuple[Cage, ...] = ()
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        rows = whole_number(self.size, "size")
        columns = rows if self.columns is None else whole_number(self.columns, "number of columns")
        check_size(self.kind, rows, columns)
        self._set(size=rows, columns=None if columns == rows else columns, cages=tuple(self.cages))
        self._set(regions=_checked_regions(self, columns))
        self._set(**_with_diagonals_joined(self))
        givens = self.board.empty_grid if self.givens is _NO_GIVENS else self.givens
        self._set(givens=checked_values(givens, self.board, "givens"), box=_checked_box(self))
        _check_cages(self)
        _check_rules(self)

    def _set(self, **fields: object) -> None:
        self.__dict__.update(fields)

    @cached_property
    def board(self) -> Board:
        match self.kind:
            case "samurai":
                return SAMURAI
            case "kakuro":
                return kakuro.board_of(self.size, self.columns or self.size, (*self.cages, *self.rules))
            case "suguru":
                return suguru.board_of(self.regions or ())
        return _square(self.size)

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        usual: list[Rule]
        if self.kind == "suguru":
            usual = [suguru.CountingRegions(self.regions or ()), suguru.NoTouching()]
        elif self.kind == "kakuro":
            usual = [kakuro.Runs()]
        else:
            usual = [RowsAndColumnsOfTiles() if self.kind == "futoshiki" else RowsAndColumns()]
            usual += [Boxes(*self.box)] if self.box else [Regions(self.regions)] if self.regions else []
        if self.diagonal:
            usual.append(Diagonals())
        return (*usual, *map(self._rule_of, self.cages), *self.rules)

    @property
    def known_sentences(self) -> frozenset[str]:
        """Those of its kind."""
        own, further = KIND_FACTS[self.kind].own_rule, {*self.rules, Diagonals()}
        usual = (rule for rule in self.all_rules if rule.name == own or rule not in further)
        return frozenset(rule.sentence(self.board) for rule in usual)

    def admits(self, sort: type[Rule]) -> bool:
        """Whether it has what that sort of rule needs."""
        has = {
            "": True,
            "squares": self.board.squares,
            "one square": self.board.is_one_square,
            "regions": self.board.is_one_square and (self.box or self.regions),
            "blocks": self.kind == "kakuro",
        }
        return bool(has[sort.needs])

    def constraint_of(self, cage: Cage) -> Constraint:
        """What a cage would demand in this kind of puzzle."""
        (constraint,) = self._rule_of(cage).constraints(self.board)
        return constraint

    def _rule_of(self, cage: Cage) -> Rule:
        if self.kind == "kakuro":
            return kakuro.CluedRun(cage.cells, cage.target)
        return KillerCage(cage.cells, cage.target) if self.kind == "killer" else cage

    def printed_clue(self, text: str) -> str:
        """A cage's clue as this kind prints it: `12*` becomes `12×`, and only a KenKen shows the sign of a sum."""
        return with_signs(text if self.kind == "kenken" else text.removesuffix("+"))

    @property
    def title(self) -> str:
        """Such as "9×9 Sudoku X" or "6×6 KenKen (thermometer)"."""
        facts = KIND_FACTS[self.kind]
        further = ", ".join(dict.fromkeys(rule.name for rule in self.rules if rule.name != facts.own_rule))
        return f"{self.board} {facts.title}{' X' * self.diagonal}{f' ({further})' * bool(further)}"


def is_plain(puzzle: Problem) -> bool:
    """Whether it is the classic 9×9 Sudoku, with no other rule."""
    return puzzle.board == _square(9) and puzzle.all_rules == (RowsAndColumns(), Boxes(3, 3))


@cache
def _square(size: int) -> Board:
    return Board(size, size, size)


def _with_diagonals_joined(puzzle: Puzzle) -> dict[str, object]:
    """Each rule once, in the order given, and `diagonal` in place of the rules for both diagonals."""
    rules = tuple(puzzle.rules)
    for rule in rules:
        if type(rule) not in RULES.values():
            raise invalid(f"{rule!r} is not a rule. Make one as in gridlens.make_rule('windoku').")
    named = _DIAGONALS.intersection(rules)
    both = bool(puzzle.diagonal) or Diagonals() in named or len(named) > 1
    return {"diagonal": both, "rules": tuple(dict.fromkeys(rule for rule in rules if not (both and rule in named)))}


def _checked_regions(puzzle: Puzzle, columns: int) -> Grid | None:
    kind, size, facts = puzzle.kind, puzzle.size, KIND_FACTS[puzzle.kind]
    if puzzle.regions is None:
        if facts.has_regions and not facts.has_boxes:
            raise invalid(f"A {kind} needs regions: a grid with the number of each cell's region.")
        return None
    if not facts.has_regions:
        raise invalid(f"A {noun_of(kind)} has no regions. Remove them, or make the kind jigsaw.")
    regions = checked_grid(puzzle.regions, size, columns, "regions")
    for cells in areas_of(regions) if kind != "suguru" else ():
        if len(cells) != size:
            label = regions[cells[0][0]][cells[0][1]]
            raise invalid(f"Region {label} has {len(cells)} cells. Every region of a {size}×{size} board needs {size}.")
    return regions


def _checked_box(puzzle: Puzzle) -> tuple[int, int] | None:
    size, box = puzzle.board.digits, puzzle.box
    if puzzle.regions is not None and box is not None:
        raise invalid("The puzzle has both a box and regions. Give one of them.")
    if puzzle.regions is not None or not KIND_FACTS[puzzle.kind].has_boxes:
        if box is not None:
            raise invalid(f"A {noun_of(puzzle.kind)} has no boxes. Remove the box, or make the kind sudoku or killer.")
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
    allowed = KIND_FACTS[puzzle.kind].operators
    if puzzle.cages and not allowed:
        raise invalid(f"A {noun_of(puzzle.kind)} has no cages. Remove them, or make the kind killer or kenken.")
    owners: dict[Cell, int] = {}
    for number, cage in enumerate(puzzle.cages, 1):
        for cell in cage.cells if puzzle.kind != "kakuro" else ():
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
    if puzzle.kind == "kakuro":
        kakuro.check_runs([cage.cells for cage in puzzle.cages], puzzle.board)


def _check_rules(puzzle: Puzzle) -> None:
    for rule in (Diagonals(), *puzzle.rules) if puzzle.diagonal else puzzle.rules:
        if not puzzle.admits(type(rule)):
            problem = f"The rule {rule.name} doesn't fit a {noun_of(puzzle.kind)}, as it needs {_NEEDS[rule.needs]}."
            raise GridlensError("unsupported", f"{problem} Remove it.")
        rule.check(puzzle.board)
