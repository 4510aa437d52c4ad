"""Lines whose ends set the range that the other cells lie inside, or outside."""

from functools import cache

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import invalid
from gridlens.model.constraints import Automaton, Pattern
from gridlens.model.rules.lines import LineRule
from gridlens.model.shapes import Badge, Line, Shape
from gridlens.phrases import listed


class EndedLine(LineRule):
    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.cells[0], self.cells[-1]

    @property
    def inner(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(self.cells[1:-1]))

    def check(self, board: Board) -> None:
        super().check(board)
        if len(self.cells) < 2 or any(self.cells.count(end) > 1 for end in self.ends):
            raise invalid(f"{self.subject} at {cell_name(self.cells[0])} needs two ends, which it passes only once.")


class BetweenLine(EndedLine):
    name = "between-line"
    term = "between line"
    other_names = ("between lines",)
    fpuzzles_key = "betweenline"

    def constraints(self, board: Board) -> list[Pattern]:
        if not self.inner:
            return []
        statement = f"{listed(map(cell_name, self.inner))} must lie between {listed(map(cell_name, self.ends))}"
        return [Pattern(self.label, self.ends + self.inner, _ranged(2, inside=True), statement, term=self.term)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, style="thin"), *(Badge((end,), "ring") for end in self.ends)]

    def sentence(self, board: Board) -> str:
        return "The numbers on a line between two grey rings lie strictly between those in the rings."


class Lockout(EndedLine):
    name = "lockout"
    term = "lockout line"
    other_names = ("lockout line", "lockout lines")
    fpuzzles_key = "lockout"

    def constraints(self, board: Board) -> list[Pattern]:
        gap = board.digits // 2
        statement = f"{listed(map(cell_name, self.ends))} must differ by at least {gap}"
        statement += f", with {listed(map(cell_name, self.inner))} outside their range" if self.inner else ""
        return [Pattern(self.label, self.ends + self.inner, _ranged(gap, inside=False), statement, term=self.term)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, "blue", "thin"), *(Badge((end,), "diamond", "blue") for end in self.ends)]

    def sentence(self, board: Board) -> str:
        gap = board.digits // 2
        return f"The diamonds of a line differ by at least {gap}, and its other numbers lie outside their range."


@cache
def _ranged(gap: int, *, inside: bool) -> Automaton:
    """It reads the two ends first."""

    def step(ends: tuple[int, ...], value: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return None if ends and abs(ends[0] - value) < gap else tuple(sorted((*ends, value)))
        least, most = ends
        return ends if (least < value < most if inside else not least <= value <= most) else None

    return Automaton((), step)
