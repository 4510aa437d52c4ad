"""The engine's own search, told as moves. It deduces a whole board at once, so a dead end shows only its guess."""

from gridlens.model import Problem
from gridlens.solving.methods.sheet import OutOfTimeError, Sheet
from gridlens.solving.plan import plan_of
from gridlens.solving.search import Search


def solve(puzzle: Problem, sheet: Sheet) -> None:
    layout, cells = plan_of(puzzle).layout, puzzle.board.cells
    guesses: list[int] = []

    def narrate(start: int, deduced: int, guess: int | None) -> None:
        # A standing guess has its cell decided, and its option kept. A restart leaves none standing.
        while guesses and (start & ~layout.placing[guesses[-1]] or not start & layout.bits_of[guesses[-1]]):
            guesses.pop()
            sheet.retreat()
        for number, cell in enumerate(cells if deduced else ()):
            field = layout.field_of(number)
            if not sheet.values[cell] and not deduced >> field - 1 & 1:
                (option,) = layout.options_in(deduced & layout.field_bits[field])
                sheet.place(cell, option % layout.size + 1)
        if guess is not None:
            guesses.append(guess)
            sheet.guess(cells[guess // layout.size], guess % layout.size + 1)

    if not Search(puzzle, 1, sheet.deadline, watcher=narrate).run().finished:
        raise OutOfTimeError
