"""The sheet that a method writes on. It keeps the board, the moves and the clock, so that no method has to."""

from time import monotonic

from gridlens.model import Cell, Grid, Problem
from gridlens.solving.methods.values import Action, Belief, Move

MAX_MOVES = 10_000


class OutOfTimeError(Exception):
    """Ends a method from within one of its moves."""


class Sheet:
    def __init__(self, puzzle: Problem, deadline: float) -> None:
        """`deadline` is a time of `monotonic`."""
        self.values = {(r, c): puzzle.givens[r][c] for r, c in puzzle.board.cells}
        """What stands in each cell, or 0. Methods read it, and change it only through moves."""
        self.moves: list[Move] = []
        self.counts = {"place": 0, "guess": 0, "retreat": 0}
        self._board = puzzle.board
        self.deadline = deadline
        self._written: list[Cell] = []
        self._guesses: list[int] = []
        """Where in `_written` each standing guess is."""

    @property
    def grid(self) -> Grid:
        return self._board.grid_of(self.values.values())

    def place(self, cell: Cell, value: int, beliefs: tuple[Belief, ...] = ()) -> None:
        """Write a value that the method takes to be forced."""
        self._write("place", cell, value, beliefs)

    def guess(self, cell: Cell, value: int, beliefs: tuple[Belief, ...] = ()) -> None:
        """Write one of several values that may fit."""
        self._guesses.append(len(self._written))
        self._write("guess", cell, value, beliefs)

    def retreat(self) -> None:
        """Erase the latest standing guess, and all that was written after it."""
        start = self._guesses.pop()
        guessed = self._written[start]
        self._note("retreat", guessed, self.values[guessed], ())
        for cell in self._written[start:]:
            self.values[cell] = 0
        del self._written[start:]

    def check_time(self) -> None:
        if monotonic() > self.deadline:
            raise OutOfTimeError

    def _write(self, action: Action, cell: Cell, value: int, beliefs: tuple[Belief, ...]) -> None:
        self._note(action, cell, value, beliefs)
        self.values[cell] = value
        self._written.append(cell)

    def _note(self, action: Action, cell: Cell, value: int, beliefs: tuple[Belief, ...]) -> None:
        self.check_time()
        self.counts[action] += 1
        if len(self.moves) < MAX_MOVES:
            self.moves.append(Move(action, cell, value, beliefs))
