"""The engine's own search, told as moves. It deduces a whole board at once, so a dead end shows only its guess."""

from gridlens.model import Problem
from gridlens.solving.methods.sheet import Sheet
from gridlens.solving.narrowing import plan_of
from gridlens.solving.search import Search, Watcher


def solve(puzzle: Problem, sheet: Sheet) -> None:
    Search(puzzle, 1, watcher=_Narrator(puzzle, sheet)).run()


class _Narrator(Watcher):
    def __init__(self, puzzle: Problem, sheet: Sheet) -> None:
        self._sheet, self._layout, self._cells = sheet, plan_of(puzzle).layout, puzzle.board.cells
        self._guesses: list[int] = []

    def on_visit(self, board: int) -> None:
        self._sheet.check_time()
        # A standing guess has its cell decided, and its option kept. A restart leaves none standing.
        while self._guesses and not self._holds(board, self._guesses[-1]):
            self._guesses.pop()
            self._sheet.retreat()

    def on_deduced(self, board: int) -> None:
        layout = self._layout
        for number, cell in enumerate(self._cells):
            field = layout.field_of(number)
            if not self._sheet.values[cell] and not board >> field - 1 & 1:
                (option,) = layout.options_in(board & layout.field_bits[field])
                self._sheet.place(cell, option % layout.size + 1)

    def on_guess(self, option: int) -> None:
        number, value = divmod(option, self._layout.size)
        self._guesses.append(option)
        self._sheet.guess(self._cells[number], value + 1)

    def _holds(self, board: int, option: int) -> bool:
        return board & self._layout.placing[option] == board and bool(board & self._layout.bits_of[option])
