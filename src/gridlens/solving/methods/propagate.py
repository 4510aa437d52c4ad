"""Peter Norvig's method: strike out what the rules forbid, and guess only in the cell with the fewest candidates.

Three rules strike out candidates, and each strike may set off more:
1. A cell with one candidate left holds it, so its peers don't.
2. A value with one place left in a house goes there, so that cell holds nothing else.
3. A cell keeps only the values with which its other constraints, such as a cage, can still be met.
"""

from gridlens.model import Cell, Problem
from gridlens.solving.methods.sheet import Sheet
from gridlens.solving.narrowing import sieve_of
from gridlens.solving.plan import only_forbids_repeats, plan_of

Candidates = dict[Cell, frozenset[int]]
Strike = tuple[Cell, int]
"""A value that a cell can't hold."""


def solve(puzzle: Problem, sheet: Sheet) -> None:
    solver = _Solver(puzzle, sheet)
    candidates = dict.fromkeys(sheet.values, frozenset(puzzle.board.values))
    strikes = [strike for cell, given in sheet.values.items() if given for strike in _all_but(candidates, cell, given)]
    strikes += [strike for at in range(len(solver.sieves)) for strike in solver.sift(candidates, at)]
    solver.search(candidates, strikes)


class _Solver:
    def __init__(self, puzzle: Problem, sheet: Sheet) -> None:
        self._sheet = sheet
        self._peers = {cell: sorted(peers) for cell, peers in puzzle.peers().items()}
        houses = [house.cells for house in puzzle.houses]
        self._houses_at = {cell: [house for house in houses if cell in house] for cell in sheet.values}
        plan, sieved = plan_of(puzzle), [each for each in puzzle.constraints if not only_forbids_repeats(each)]
        self.sieves = []
        self._sieves_at: dict[Cell, list[int]] = {cell: [] for cell in sheet.values}
        for number, constraint in enumerate(sieved):
            sheet.check_time()
            self.sieves.append((constraint.cells, sieve_of(constraint, plan)))
            for cell in constraint.cells:
                self._sieves_at[cell].append(number)

    def search(self, candidates: Candidates, strikes: list[Strike]) -> None:
        """Make the strikes, then try each value of the narrowest open cell, until the board is full."""
        guesses: list[tuple[Candidates, Cell, list[int]]] = []  # with the values that are yet to be tried
        while True:
            if self._propagate(candidates, strikes):
                undecided = [cell for cell, values in candidates.items() if len(values) > 1]
                if not undecided:
                    return
                cell = min(undecided, key=lambda each: len(candidates[each]))
                value, *untried = sorted(candidates[cell])
            elif guesses:
                self._sheet.retreat()
                candidates, cell, (value, *untried) = guesses.pop()
            else:
                return
            if untried:
                guesses.append((dict(candidates), cell, untried))
                self._sheet.guess(cell, value)
            strikes = _all_but(candidates, cell, value)

    def sift(self, candidates: Candidates, number: int) -> list[Strike]:
        """Rule 3. The engine's sieve does the arithmetic, on sets of values as bits."""
        self._sheet.check_time()
        cells, sieve = self.sieves[number]
        narrowed = sieve(tuple([sum(1 << value - 1 for value in candidates[cell]) for cell in cells]))
        kept = narrowed.domains if narrowed else [0] * len(cells)
        return [
            (cell, value)
            for cell, bits in zip(cells, kept, strict=True)
            for value in candidates[cell]
            if not bits >> value - 1 & 1
        ]

    def _propagate(self, candidates: Candidates, strikes: list[Strike]) -> bool:
        """Make the strikes and all that follow from them. False if that leaves a cell or a value with nowhere to go."""
        to_sift: dict[int, None] = {}
        while strikes or to_sift:
            if not strikes:
                strikes = self.sift(candidates, to_sift.popitem()[0])
                continue
            cell, value = strikes.pop()
            if value not in candidates[cell]:
                continue
            candidates[cell] -= {value}
            if not candidates[cell]:
                return False
            for house in self._houses_at[cell]:
                places = [other for other in house if value in candidates[other]]
                if not places:
                    return False
                if len(places) == 1:
                    strikes += _all_but(candidates, places[0], value)
            if len(candidates[cell]) == 1:
                (last,) = candidates[cell]
                if not self._settle(cell, last):
                    return False
                strikes += [(peer, last) for peer in self._peers[cell]]
            to_sift |= dict.fromkeys(self._sieves_at[cell])
        return True

    def _settle(self, cell: Cell, value: int) -> bool:
        """Write a cell's last candidate, unless that contradicts what is written there or around it."""
        written = self._sheet.values
        if written[cell] not in (0, value) or any(written[peer] == value for peer in self._peers[cell]):
            return False
        if not written[cell]:
            self._sheet.place(cell, value)
        return True


def _all_but(candidates: Candidates, cell: Cell, value: int) -> list[Strike]:
    return [(cell, other) for other in candidates[cell] if other != value]
