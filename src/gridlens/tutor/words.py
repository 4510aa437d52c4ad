"""The phrases that sentences are made of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from gridlens.model import Relation, cell_name, makes_target
from gridlens.phrases import listed
from gridlens.solving.sieves import Values
from gridlens.tutor.bitboard import Clue, Condition
from gridlens.tutor.bitsets import first, members, union
from gridlens.tutor.fillings import Way, combinations_for, fillings_of
from gridlens.tutor.position import Position

MAX_LISTED = 8
"""More combinations or arrangements than this are counted, not spelled out."""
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
        return cell_name(self.board.coordinates[cell])

    def cells(self, cells: int, joiner: str = "and") -> str:
        return listed(map(self.cell, members(cells)), joiner)

    def digit(self, digit: int) -> str:
        return self._alphabet[digit]

    def digits(self, digits: int, joiner: str = "and") -> str:
        return listed(map(self.digit, members(digits)), joiner)

    def value(self, value: int) -> str:
        return self._alphabet[value - 1]

    def house(self, house: int) -> str:
        return self.board.house_constraints[house].name

    def houses(self, houses: Sequence[int]) -> str:
        """Such as "rows 2 and 5", "rows 1 to 3" or "row 2 and box 7"."""
        names = [self.house(house) for house in houses]
        parts = [match for name in names if (match := re.fullmatch(r"(\w+) (\d+)", name))]
        if not 1 < len(parts) == len(names) or len({part[1] for part in parts}) > 1:
            return listed(names)
        noun, numbers = parts[0][1], [int(part[2]) for part in parts]
        is_run = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
        plural = "boxes" if noun == "box" else f"{noun}s"
        return f"{plural} {f'{numbers[0]} to {numbers[-1]}' if is_run else listed(map(str, numbers))}"

    def cage(self, cage: Clue) -> str:
        """Such as "the 12× cage at r1c2". A hidden operator shows as "?"."""
        name = self.board.cages[cage].name
        return name.replace(str(cage.target), f"{cage.target}?", 1) if cage.op == "?" else name

    def cage_place(self, cage: Clue) -> str:
        """Without its clue: by its first cell, unless another cage starts there too."""
        overlapping = [other for other in self.board.cages if other.cells & cage.cells and other != cage]
        if any(first(other.cells) == first(cage.cells) for other in overlapping):
            return f"the cage of {self.cells(cage.cells)}"
        return f"the cage at {self.cell(first(cage.cells))}"

    def clue(self, clue: Clue | Condition) -> str:
        if isinstance(clue, Clue):
            return self.cage(clue)
        constraint = clue.constraint
        return f"{constraint.name} ({constraint.statement})" if isinstance(constraint, Relation) else constraint.name

    def sights(self, pairs: Iterable[tuple[int, int]]) -> str:
        """Why the cells of each pair are far peers: "r1c1 is a knight's move from r2c3 and the 5 in r3c2"."""
        seen: dict[tuple[str, str], list[str]] = {}
        for cell, other in pairs:
            both = 1 << cell | 1 << other
            cause = next(each for cells, each in self.board.others if each.is_distinct and not both & ~cells)
            separation = isinstance(cause, Relation) and cause.separation
            verb, why = (f"is {separation}", "") if separation else ("sees", f" because of {cause.name}")
            held = "".join(f"the {self.value(value)} in " for value in self.position.values_in(1 << other))
            seen.setdefault((f"{self.cell(cell)} {verb}", why), []).append(held + self.cell(other))
        return "; ".join(f"{start} {listed(others)}{why}" for (start, why), others in seen.items())

    def aside(self, candidates: int, others: int) -> str:
        """In brackets, why these candidates clash with those others, where no house or cage says so."""
        board = self.board
        pairs: dict[int, tuple[int, int]] = {}
        for digit, cell in (divmod(each, board.area) for each in members(candidates if board.others else 0)):
            for other in members(board.far_peers[cell] & board.plane(others, digit)):
                pairs.setdefault(1 << cell | 1 << other, (cell, other))
        either_way = pairs.values(), [(other, cell) for cell, other in pairs.values()]
        return f" ({min(map(self.sights, either_way), key=len)})" if pairs else ""

    def true(self, candidates: int) -> str:
        """That one of some candidates of a digit is true: "r1c2 is 5", "r1c2 or r1c3 is 5"."""
        return f"{self.cells(self.board.cells_of(candidates), 'or')} is {self.digits(self.board.digits_of(candidates))}"

    def false(self, candidates: int, by: int = 0) -> str:
        """`by` are the candidates that rule these out."""
        cells, digits = self.board.cells_of(candidates), self.digits(self.board.digits_of(candidates))
        return f"{self.cells(cells)} {agreeing(cells, 'is', 'are')} not {digits}{self.aside(candidates, by)}"

    def struck(self, candidates: int, by: int = 0) -> str:
        """Such as "r1c2 and r1c3 can't be 5, and r4c4 can't be 1 or 2", grouped in the shorter way."""
        board = self.board
        by_cell: defaultdict[int, int] = defaultdict(int)
        by_digit: defaultdict[int, int] = defaultdict(int)
        for cell in members(board.cells_of(candidates)):
            by_cell[board.digits_of(candidates & board.stack << cell)] |= 1 << cell
        for digit in members(board.digits_of(candidates)):
            by_digit[board.plane(candidates, digit)] |= 1 << digit
        groupings = [(cells, digits) for digits, cells in by_cell.items()], list(by_digit.items())
        *rest, last = (
            f"{self.cells(cells)} can't be {self.digits(digits, 'or')}" for cells, digits in min(groupings, key=len)
        )
        return (f"{', '.join(rest)}, and {last}" if rest else last) + self.aside(candidates, by)

    def combination(self, clue: Clue, values: Sequence[int]) -> str:
        """Such as "1+2+4" or "6÷2". Under a hidden operator, it shows one that works."""
        op = clue.op
        if op == "?":
            op = next(shown for shown in ("+", "*", "-", "/") if makes_target(shown, clue.target, values))
        ordered = sorted(values, reverse=op in "-/")
        return {"+": "+", "-": "−", "*": "×", "/": "÷"}[op].join(map(self.value, ordered))

    def combinations(self, clue: Clue, choices: Sequence[Values], joiner: str = "or") -> str:
        if len(choices) > MAX_LISTED:
            return f"one of {len(choices)} combinations"
        return listed((self.combination(clue, values) for values in choices), joiner)

    def choices(self, clue: Clue) -> str:
        """Such as "can only be 1+8 or 4+5", with a word on the combinations that arithmetic alone would allow too."""
        left = fillings_of(self.position, clue).combinations
        filled = Counter(self.position.values_in(clue.cells))
        lost = [
            each for each in combinations_for(self.board, clue) or () if each not in left and filled <= Counter(each)
        ]
        text = f"can only be {self.combinations(clue, left)}"
        if not lost:
            return text
        if len(lost) > 3:
            return f"{text} with the candidates that are left"
        return f"{text} ({self.combinations(clue, lost, 'and')} no longer fit{'s' if len(lost) == 1 else ''})"

    def subject(self, clue: Clue) -> str:
        """A printed cage, with the digits that it has so far, or the clue that a reckoning has just led to."""
        if clue not in self.board.cages:
            return f"this {'equation' if clue.inverse else 'sum' if clue.op == '+' else 'product'}"
        filled = self.position.values_in(clue.cells)
        return self.cage(clue) + (f", which already has {listed(map(self.value, filled))}," if filled else "")

    def arrangements(self, cells: int, ways: Iterable[Way]) -> str:
        """Such as "(1, 3) or (3, 1)": the digits of the cells, in reading order."""
        area, scope = self.board.area, cells * self.board.stack
        in_reading_order = (sorted(members(way.uses & scope), key=lambda each: each % area) for way in ways)
        rows = sorted({tuple(each // area for each in candidates) for candidates in in_reading_order})
        if len(rows) > MAX_LISTED:
            return f"one of {number(len(rows))} arrangements"
        return listed((f"({', '.join(map(self.digit, row))})" for row in rows), "or")

    def used_by(self, ways: Iterable[Way]) -> int:
        return union(way.uses for way in ways) & self.position.live

    def equation(self, clue: Clue) -> str:
        """An implied clue, such as "r1c1 + r1c2 − r2c3 = 7"."""
        plus, minus = (" + ", " − ") if clue.op == "+" else (" × ", " ÷ ")
        taken = "".join(minus + self.cell(cell) for cell in members(clue.inverse))
        return f"{plus.join(map(self.cell, members(clue.cells ^ clue.inverse)))}{taken} = {clue.target}"
