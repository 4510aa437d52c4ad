"""The phrases that sentences are made of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gridlens.model import EqualSums, Pattern, Relation, cell_name, makes_target
from gridlens.phrases import listed
from gridlens.solving.sieves import Values
from gridlens.tutor.bitboard import Clue, Condition, term_of
from gridlens.tutor.bitsets import bitset_of, first, members, union
from gridlens.tutor.fillings import Way
from gridlens.tutor.position import Position

MAX_LISTED = 8
"""More combinations or arrangements than this are counted, not spelled out."""
MARKS = 0
"""Stands for the player's pencil marks among the numbers of steps."""
_MOST_CELLS_NAMED = 3
_MOST_CELLS_OF_A_LINE = 6
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def capital(text: str) -> str:
    """The text as it starts a sentence. A cell's name stays as it is."""
    return text if text[0] == "r" and text[1].isdigit() else text[0].upper() + text[1:]


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def agreeing(bitset: int, one: str, several: str) -> str:
    """The word that goes with the size of a set."""
    return several if bitset & (bitset - 1) else one


def in_turn(clauses: Sequence[str]) -> str:
    """Clauses that may have an "and" or "or" of their own, as one."""
    *rest, last = clauses
    return f"{', '.join(rest)}, and {last}" if rest else last


class Words:
    """Names for the things in a position, with the digits as the puzzle prints them."""

    def __init__(
        self,
        position: Position,
        alphabet: Sequence[str],
        live: int = -1,
        sources: Mapping[int, int] | None = None,
        is_hurried: bool = False,
    ) -> None:
        """`live` are the candidates that the reader still has, and `sources` what each step leaned on has removed."""
        self.position = position
        self.is_hurried = is_hurried
        self.board = position.board
        self.live = live & position.live
        self._sources = sources or {}
        self._alphabet = alphabet

    def cell(self, cell: int) -> str:
        return cell_name(self.board.coordinates[cell])

    def cells(self, cells: int, joiner: str = "and") -> str:
        return listed(map(self.cell, members(cells)), joiner)

    def digit(self, digit: int) -> str:
        return self._alphabet[digit]

    def digits(self, digits: int, joiner: str = "and") -> str:
        low, high = first(digits), digits.bit_length() - 1
        if digits.bit_count() == high - low + 1 > 3:
            return f"{self.digit(low)} to {self.digit(high)}"
        return listed(map(self.digit, members(digits)), joiner)

    def state(self, cell: int) -> str:
        """What a cell can be or can't be, whichever is shorter."""
        digits = self.position.options[cell] or 1 << self.position.values_in(1 << cell)[0] - 1
        gone = (1 << self.board.size) - 1 ^ digits
        if 0 < gone.bit_count() < digits.bit_count():
            return f"{self.cell(cell)} can't be {self.digits(gone, 'or')}"
        return f"{self.cell(cell)} is {self.digits(digits, 'or')}"

    def sources(self, candidates: int = -1) -> str:
        """Such as "steps 2 and 5" or "your marks": what took these candidates away."""
        numbers = [number for number, removed in self._sources.items() if removed & candidates]
        steps = [str(number) for number in numbers if number != MARKS]
        names = ["your marks"] * (MARKS in numbers)
        return listed([*names, f"step{'s' * (len(steps) > 1)} {listed(steps)}"] if steps else names)

    def basis(self) -> str:
        """What ends a step that leans on others."""
        return f" This builds on {self.sources()}." if self._sources else ""

    def because(self, candidates: int) -> str:
        """In brackets, the one or two houses whose digits rule out all these candidates, if there are such."""
        board, held = self.board, defaultdict[int, int](int)
        for digit, cell in (divmod(each, board.area) for each in members(candidates)):
            copies = board.plane(self.position.placed, digit)
            if not (houses := [house for house in board.houses_at[cell] if board.houses[house] & copies]):
                return ""
            held[next((house for house in houses if house in held), houses[0])] |= 1 << digit
        facts = [f"{self.house(house)} has {self.digits(digits)}" for house, digits in held.items()]
        return f" ({', '.join(facts)})" if len(facts) <= 2 else ""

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
        if (term := term_of(self.board.cages[cage])) != "cage":
            name = re.sub(r"^the \d+ ", "the ", self.cage(cage))
            return name if term in name and self.board.cages[cage].is_distinct else self.cells(cage.cells)
        overlapping = [other for other in self.board.cages if other.cells & cage.cells and other != cage]
        if any(first(other.cells) == first(cage.cells) for other in overlapping):
            return f"the cage of {self.cells(cage.cells)}"
        return f"the cage at {self.cell(first(cage.cells))}"

    def clue(self, clue: Clue | Condition) -> str:
        if isinstance(clue, Clue):
            return self.cage(clue)
        constraint = clue.constraint
        return f"{self._source(clue)} ({constraint.statement})" if isinstance(constraint, Relation) else constraint.name

    def demand(self, condition: Condition, after: Condition | None = None) -> str:
        """Such as "the white dot says that r1c1 and r1c2 differ by 1". It leaves out a name that `after` just gave."""
        constraint, source = condition.constraint, self._source(condition)
        statement = constraint.statement if isinstance(constraint, Relation | Pattern | EqualSums) else "it must be met"
        if after and self._source(after) == source:
            return f"{'another ' * (after.constraint.name != constraint.name)}that {statement}"
        return f"{source} says that {statement}"

    def _source(self, condition: Condition) -> str:
        """Its name, without the two cells that its statement names anyway."""
        name, term = condition.constraint.name, condition.constraint.term
        is_repeated = len(condition.order) == 2 and all(self.cell(cell) in name for cell in condition.order)
        return f"the {term}" if is_repeated and term else name

    def place(self, condition: Condition) -> str:
        houses = self.board.houses
        return self.house(houses.index(condition.cells)) if condition.cells in houses else self.line(condition.order)

    def line(self, cells: Sequence[int]) -> str:
        if len(cells) > _MOST_CELLS_OF_A_LINE:
            return f"the line through {self.cell(cells[0])} and {self.cell(cells[-1])}"
        return self.cells(bitset_of(cells))

    def seeing(self, cells: int, others: int) -> str:
        """The verb for how some cells are peers of others."""
        touch = all(not self.board.peers[cell] & others & ~self.board.touching[cell] for cell in members(cells))
        return agreeing(cells, "touches", "touch") if touch else agreeing(cells, "sees", "see")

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
        for digit, cell in (divmod(each, board.area) for each in members(candidates if board.has_far_peers else 0)):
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
        """A step's outcome: what its cells can't be or, where that is shorter, what is left for them."""
        board, gone = self.board, candidates & self.live
        left: defaultdict[int, int] = defaultdict(int)
        for cell in members(board.cells_of(gone)):
            own = self.live & board.stack << cell
            if 0 < (own & ~gone).bit_count() <= (own & gone).bit_count() > 1:
                left[board.digits_of(own & ~gone)] |= 1 << cell
        clauses = [
            f"{self.cells(cells)} {agreeing(digits, 'can only be', agreeing(cells, 'is', 'are'))} "
            + self.digits(digits, "or")
            for digits, cells in left.items()
        ]
        mixed = clauses + self.denials(gone & ~(union(left.values()) * board.stack))
        wordings = [in_turn(mixed), in_turn(self.denials(gone))]
        if (block := board.candidates(board.cells_of(gone), board.digits_of(gone))) & self.live == gone:
            wordings.append(self.denied(block))
        return min(wordings, key=len) + self.aside(gone, by)

    def cleared(self, candidates: int, group: str) -> str:
        """The same where some digits leave all the rest of a group, whose cells may be too many to name."""
        gone = candidates & self.live
        if self.board.cells_of(gone).bit_count() <= _MOST_CELLS_NAMED:
            return self.struck(gone)
        return f"no other cell of {group} can be {self.digits(self.board.digits_of(gone), 'or')}"

    def denied(self, candidates: int, by: int = 0) -> str:
        """Such as "r1c2 and r1c3 can't be 5, and r4c4 can't be 1 or 2"."""
        return in_turn(self.denials(candidates)) + self.aside(candidates, by)

    def denials(self, candidates: int) -> list[str]:
        board = self.board
        by_cell: defaultdict[int, int] = defaultdict(int)
        by_digit: defaultdict[int, int] = defaultdict(int)
        for cell in members(board.cells_of(candidates)):
            by_cell[board.digits_of(candidates & board.stack << cell)] |= 1 << cell
        for digit in members(board.digits_of(candidates)):
            by_digit[board.plane(candidates, digit)] |= 1 << digit
        groupings = [(cells, digits) for digits, cells in by_cell.items()], list(by_digit.items())
        return [
            f"{self.cells(cells)} can't be {self.digits(digits, 'or')}" for cells, digits in min(groupings, key=len)
        ]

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
