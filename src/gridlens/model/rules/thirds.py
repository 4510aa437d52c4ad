"""Lines on which any three cells in a row hold a number from each of three classes."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cache

from gridlens.model.board import Board, cell_name
from gridlens.model.checks import invalid
from gridlens.model.constraints import Automaton, Constraint, Pattern
from gridlens.model.rules.lines import LineRule
from gridlens.phrases import listed

Classes = tuple[range, range, range]


class _Thirds(LineRule):
    @abstractmethod
    def classes(self, board: Board) -> Classes: ...

    def in_words(self, board: Board) -> str:
        return listed("/".join(map(str, values)) for values in self.classes(board))

    def check(self, board: Board) -> None:
        super().check(board)
        if board.digits < 3:
            raise invalid(f"{self.subject} needs a board with at least three numbers.")
        for before, cell, after in zip(self.cells, self.cells[1:], self.cells[2:], strict=False):
            if before == after:
                raise invalid(f"{self.subject} turns back on itself at {cell_name(cell)}. Draw a branch as another.")

    def constraints(self, board: Board) -> Iterator[Constraint]:
        classes, words = self.classes(board), self.in_words(board)
        for at in range(max(1, len(self.cells) - 2)):
            cells = self.cells[at : at + 3]
            statement = f"{listed(map(cell_name, cells))} must come from different ones of the sets {words}"
            yield Pattern(self.label, cells, _each_once(classes), statement, forbids_repeats=True, term=self.term)
        # It follows from the threes, but is what a player goes by.
        for pair in zip(self.cells, self.cells[3:], strict=False):
            demand = f"{{}} and {{}}, three apart, must come from the same one of the sets {words}"
            yield self.relation(pair, _alike(classes), demand, board)


class EntropicLine(_Thirds):
    name = "entropic-line"
    term = "entropic line"
    other_names = ("entropic", "entropy", "entropy line")
    fpuzzles_key = "entropicline"
    colour = "orange"

    def classes(self, board: Board) -> Classes:
        few = (board.digits + 1) // 3
        return board.values[:few], board.values[few:-few], board.values[-few:]

    def sentence(self, board: Board) -> str:
        return f"Any three cells in a row on an orange line hold one each of {self.in_words(board)}."


class ModularLine(_Thirds):
    name = "modular-line"
    term = "modular line"
    other_names = ("modular",)
    fpuzzles_key = "modularline"
    colour = "teal"

    def classes(self, board: Board) -> Classes:
        return board.values[::3], board.values[1::3], board.values[2::3]

    def sentence(self, board: Board) -> str:
        return f"Any three cells in a row on a teal line hold one each of {self.in_words(board)}."


@cache
def _each_once(classes: Classes) -> Automaton:
    def step(seen: int, value: int) -> int | None:
        bit = next(1 << at for at, values in enumerate(classes) if value in values)
        return None if seen & bit else seen | bit

    return Automaton(0, step)


@cache
def _alike(classes: Classes) -> Callable[[int, int], bool]:
    return lambda a, b: any(a in values and b in values for values in classes)
