"""All that a solver, the tutor or a drawing may know of a puzzle."""

from abc import ABC, abstractmethod
from functools import cached_property, lru_cache

from gridlens.model.board import Board, Cell, Grid
from gridlens.model.constraints import Allowed, Constraint, House
from gridlens.model.rules.rule import Rule
from gridlens.model.shapes import Shape


class Problem(ABC):
    """A board with givens, and what its rules come to. It has no kind."""

    givens: Grid

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def all_rules(self) -> tuple[Rule, ...]:
        """Every rule, the usual ones first."""

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return constraints_of(self.board, self.all_rules)

    @property
    def houses(self) -> tuple[House, ...]:
        return tuple(each for each in self.constraints if isinstance(each, House))

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(shape for _, shapes in self.legend for shape in shapes)

    @cached_property
    def legend(self) -> tuple[tuple[str, tuple[Shape, ...]], ...]:
        """Each rule's sentence, with the shapes that stand for it."""
        return _legend_of(self.board, self.all_rules)

    @property
    def sentences(self) -> tuple[str, ...]:
        """How to play."""
        return tuple(dict.fromkeys(sentence for sentence, _ in self.legend))

    @property
    def known_sentences(self) -> frozenset[str]:
        """Those that go without saying under a drawing."""
        return frozenset()

    def peers(self) -> dict[Cell, set[Cell]]:
        """For each cell, the others that can't hold its value."""
        seen = {cell: {cell} for cell in self.board.cells}
        for constraint in self.constraints:
            if constraint.is_distinct:
                for cell in constraint.cells:
                    seen[cell].update(constraint.cells)
        return {cell: others - {cell} for cell, others in seen.items()}

    def cell_values(self) -> dict[Cell, frozenset[int]]:
        """The candidates of each cell on an empty board: every value, but for those beyond a Suguru region's size."""
        values = dict.fromkeys(self.board.cells, frozenset(self.board.values))
        for constraint in self.constraints:
            if isinstance(constraint, Allowed) and constraint.is_evident:
                values[constraint.cells[0]] &= constraint.values
        return values

    def is_solved_by(self, grid: Grid) -> bool:
        """Whether `grid` fills the board, keeps the givens and meets every constraint."""
        board, givens = self.board, self.givens
        return (
            [len(row) for row in grid] == [board.columns] * board.rows
            and all(0 < grid[r][c] <= board.digits and givens[r][c] in (0, grid[r][c]) for r, c in board.cells)
            and all(each.holds([grid[r][c] for r, c in each.cells]) for each in self.constraints)
        )


@lru_cache(maxsize=32)
def constraints_of(board: Board, rules: tuple[Rule, ...]) -> tuple[Constraint, ...]:
    found: list[Constraint] = []
    for rule in rules:
        found += _constraints_of_rule(board, rule)
        found += rule.constraints_among(board, rules)
    return tuple(found)


@lru_cache(maxsize=32)
def _legend_of(board: Board, rules: tuple[Rule, ...]) -> tuple[tuple[str, tuple[Shape, ...]], ...]:
    return tuple((rule.sentence(board), tuple(rule.shapes(board))) for rule in rules)


@lru_cache(maxsize=1024)
def _constraints_of_rule(board: Board, rule: Rule) -> tuple[Constraint, ...]:
    """Puzzles that differ in one cage share the rest."""
    return tuple(rule.constraints(board))
