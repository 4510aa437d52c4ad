"""From a board's symbols to values: which alphabet it uses, and what is a clue and what an entry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridlens.model import Grid, Puzzle, grid_from_values, number_alphabet
from gridlens.reading import thresholds
from gridlens.reading.others import with_others
from gridlens.reading.repair import Change, Changes, GivenChange, Verdict
from gridlens.results import Digit, Doubt
from gridlens.vision.values import BLANK, SYMBOLS, CellReadings, Floats


@dataclass(frozen=True, eq=False)
class Digits:
    """The values of a board's cells, which are numbered in reading order."""

    alphabet: tuple[str, ...]
    values: Floats
    """For each cell, the probability of a blank and of each value."""
    entry: Floats
    foreign: Floats
    """For each cell, the probability of a symbol that is none of the alphabet's."""
    cover: Floats
    """For each cell, the probability that something lies over it."""
    columns: int

    @cached_property
    def clues(self) -> Floats:
        """Like `values`, with a player's entries counted as blanks."""
        clues = self.values * (1 - self.entry[:, None])
        clues[:, 0] = 1 - clues[:, 1:].sum(axis=1)
        return np.asarray(clues.clip(1e-9, 1))

    @cached_property
    def likeliest(self) -> list[int]:
        return list(self.clues.argmax(axis=1).tolist())

    @cached_property
    def covered(self) -> Floats:
        """For each cell, whether it looks empty but has something lying over it."""
        return np.asarray((self.values[:, 0] > 0.5) & (self.cover > 0.5))

    @property
    def hidden(self) -> float:
        """The chance that a clue is hidden, judged by the likeliest cover on a cell that shows none."""
        return float(self.cover[np.equal(self.likeliest, 0)].max(initial=thresholds.MIN_HIDDEN_CHANCE))

    @property
    def written(self) -> Grid:
        """Each cell's likeliest value, be it a clue or an entry."""
        return grid_from_values(self.values.argmax(axis=1).tolist(), self.columns)

    def bear_out(self, puzzle: Puzzle) -> bool:
        """Whether its givens all seem to be digits. One odd cell that it doesn't rest on is a highlight or a smudge."""
        foreign = self.foreign * (1 - self.entry) > 0.5
        return not (foreign.sum() > 1 or np.ravel(puzzle.givens)[foreign].any())

    def changes(self) -> list[Change]:
        costs = np.log(self.clues.max(axis=1, keepdims=True) / self.clues)
        costs[np.arange(len(costs)), self.likeliest] = np.inf
        cells, values = np.nonzero(costs < thresholds.MAX_REPAIR_COST)
        guesses = np.equal(self.likeliest, 0)[cells] & (2 * self.clues[cells, values] < 1 - self.clues[cells, 0])
        return list(map(GivenChange, cells.tolist(), values.tolist(), costs[cells, values].tolist(), guesses.tolist()))

    def givens(self, changes: Changes = ()) -> Grid:
        return grid_from_values(self._changed(changes), self.columns)

    def entries(self, changes: Changes) -> Grid:
        return grid_from_values(self._entries(changes), self.columns)

    def doubts(self, verdict: Verdict) -> tuple[Doubt, ...]:
        """Every repair, every cell where a rival reading differs, and whatever else is uncertain."""
        used, entries, first_entries = self._changed(verdict.repairs), self._entries(verdict.repairs), self._entries(())
        cells = np.arange(len(used))
        as_entry = self.values[cells, entries] * np.where(entries, self.entry, 1)
        confidence = np.where(used, self.clues[cells, used], as_entry) * (1 - self.foreign)
        no_clue, has_entry = np.equal(used, 0), np.not_equal(entries, 0)
        # An empty cell that could only hold an entry matters less than one that could hold a clue.
        only_entry = no_clue & ~has_entry & (self.entry > thresholds.MIN_CONFIDENCE)
        uncertain = confidence < np.where(only_entry, thresholds.MIN_BLANK_CONFIDENCE, thresholds.MIN_CONFIDENCE)
        if verdict.solution and has_entry.any():
            # A player is about to be told of a mistake. Which wrong digit they wrote doesn't matter.
            right, unread = np.ravel(verdict.solution), 1 - self.values[cells, entries]
            innocent = self.values[cells, right] + self.values[:, 0] > thresholds.MAX_DOUBT_OF_A_MISTAKE
            # No more entries than stains, or none that is clear, may be stains themselves: a pen, print from the back.
            stains = no_clue & ~has_entry & (uncertain | self.covered)
            innocent |= has_entry.sum() <= stains.sum() or unread[has_entry].prod() > 1 - thresholds.MIN_CONFIDENCE
            uncertain = np.where(has_entry & (entries != right), innocent, uncertain)
        uncertain |= self.covered
        disputed = [change.part for change in verdict.repairs + verdict.rival if isinstance(change, GivenChange)]
        doubts = (
            Doubt.of_digit(
                "covered" if self.covered[cell] else "digit",
                divmod(cell, self.columns),
                _digit(self.likeliest[cell], first_entries[cell]),
                _digit(used[cell], entries[cell]),
                round(float(confidence[cell]), 4),
                self.alphabet,
            )
            for cell in sorted({*disputed, *np.flatnonzero(uncertain).tolist()})
        )
        return tuple(with_others(doubt, self._chances(*doubt.cells[0])) for doubt in doubts)

    def _chances(self, row: int, column: int) -> dict[str, float]:
        cell = row * self.columns + column
        chances = {"": self.values[cell, 0]}
        for value, chance in enumerate(self.values[cell, 1:], 1):
            chances[Digit(value).text(self.alphabet)] = chance * (1 - self.entry[cell])
            chances[Digit(value, is_entry=True).text(self.alphabet)] = chance * self.entry[cell]
        return chances

    def _changed(self, changes: Changes) -> list[int]:
        values = self.likeliest.copy()
        for change in changes:
            if isinstance(change, GivenChange):
                values[change.part] = change.value
        return values

    def _entries(self, changes: Changes) -> list[int]:
        weighed = self.values * self.entry[:, None]
        weighed[:, 0] = self.values[:, 0]
        return list(np.where(self._changed(changes), 0, weighed.argmax(axis=1)).tolist())


def _digit(clue: int, entry: int) -> Digit:
    return Digit(clue or entry, is_entry=bool(entry))


def read_digits(board: CellReadings, largest: int = 0) -> Digits:
    """`largest` is the highest value, if not the board's side."""
    symbols = board.symbols.reshape(-1, len(SYMBOLS)).astype(float)
    alphabet = max(_alphabets(largest or board.lattice.size), key=lambda letters: symbols[:, _columns(letters)].sum())
    values = symbols[:, _columns(alphabet)] + 1e-9
    inside = values.sum(axis=1)
    outside = thresholds.FOREIGN_SYMBOL_PRIOR * (1 - inside).clip(0)
    # A symbol from another alphabet is most likely a misread value, not a blank.
    values[:, 1:] *= ((1 - values[:, 0]).clip(1e-9) / values[:, 1:].sum(axis=1))[:, None]
    entry, foreign = board.entry.astype(float).ravel().clip(1e-7, 1 - 1e-7), outside / (outside + inside)
    return Digits(alphabet, values, entry, foreign, board.covered.ravel(), board.lattice.shape[1])


def _alphabets(size: int) -> list[tuple[str, ...]]:
    numbers = number_alphabet(size)
    return [numbers] if size <= 9 else [numbers, tuple("123456789ABCDEFG"[:size]), tuple("0123456789ABCDEF"[:size])]


def _columns(alphabet: tuple[str, ...]) -> list[int]:
    return [BLANK, *map(SYMBOLS.index, alphabet)]
