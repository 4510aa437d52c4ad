"""The phrases that sentences are made of."""

from collections.abc import Sequence

from gridlens.model import cell_name
from gridlens.phrases import listed
from gridlens.tutor.bitsets import first, members
from gridlens.tutor.board import Clue
from gridlens.tutor.position import Position

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "?": "?"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def capital(text: str) -> str:
    """The text as it starts a sentence. A cell's name stays as it is."""
    return text if text[0] == "r" and text[1].isdigit() else text[0].upper() + text[1:]


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def agreeing(bitset: int, one: str, several: str) -> str:
    """The word that goes with the size of a set."""
    return several if bitset & (bitset - 1) else one


class Words:
    """Names for the things in a position, with the digits as the puzzle prints them."""

    def __init__(self, position: Position, alphabet: Sequence[str]) -> None:
        self.position = position
        self.board = position.board
        self._alphabet = alphabet

    def cell(self, cell: int) -> str:
        return cell_name(divmod(cell, self.board.size))

    def cells(self, cells: int, joiner: str = "and") -> str:
        return listed(map(self.cell, members(cells)), joiner)

    def digit(self, digit: int) -> str:
        return self._alphabet[digit]

    def digits(self, digits: int, joiner: str = "and") -> str:
        return listed(map(self.digit, members(digits)), joiner)

    def value(self, value: int) -> str:
        return self._alphabet[value - 1]

    def house(self, house: int) -> str:
        return self.board.puzzle.houses[house].name

    def houses(self, houses: Sequence[int]) -> str:
        """Such as "rows 2 and 5", "rows 1 to 3" or "row 2 and box 7"."""
        names = [self.house(house) for house in houses]
        kind = names[0].split()[0]
        if len(names) == 1 or kind == "the" or not all(name.startswith(kind) for name in names):
            return listed(names)
        numbers = [name.split()[1] for name in names]
        is_run = len(houses) > 2 and list(houses) == list(range(houses[0], houses[-1] + 1))
        plural = "boxes" if kind == "box" else f"{kind}s"
        return f"{plural} {f'{numbers[0]} to {numbers[-1]}' if is_run else listed(numbers)}"

    def cage(self, cage: Clue) -> str:
        """Such as "the 12× cage at r1c2", named for the cell that holds its clue."""
        is_bare = self.board.puzzle.kind == "killer" or cage.cells.bit_count() == 1
        return f"the {cage.target}{'' if is_bare else _SIGNS[cage.op]} cage at {self.cell(first(cage.cells))}"

    def cage_place(self, cage: Clue) -> str:
        return f"the cage at {self.cell(first(cage.cells))}"

    def true(self, candidates: int) -> str:
        """That one of some candidates of a digit is true: "r1c2 is 5", "r1c2 or r1c3 is 5"."""
        return f"{self.cells(self.board.cells_of(candidates), 'or')} is {self.digits(self.board.digits_of(candidates))}"

    def false(self, candidates: int) -> str:
        cells = self.board.cells_of(candidates)
        return f"{self.cells(cells)} {agreeing(cells, 'is', 'are')} not {self.digits(self.board.digits_of(candidates))}"

    def struck(self, candidates: int) -> str:
        """Such as "r1c2 and r1c3 can't be 5, and r4c4 can't be 1 or 2", grouped in the shorter way."""
        board = self.board
        by_cell: dict[int, int] = {}
        for cell in members(board.cells_of(candidates)):
            digits = board.digits_of(candidates & board.stack << cell)
            by_cell[digits] = by_cell.get(digits, 0) | 1 << cell
        by_digit: dict[int, int] = {}
        for digit in members(board.digits_of(candidates)):
            cells = board.plane(candidates, digit)
            by_digit[cells] = by_digit.get(cells, 0) | 1 << digit
        groupings = [(cells, digits) for digits, cells in by_cell.items()], list(by_digit.items())
        *rest, last = (
            f"{self.cells(cells)} can't be {self.digits(digits, 'or')}" for cells, digits in min(groupings, key=len)
        )
        return f"{', '.join(rest)}, and {last}" if rest else last
