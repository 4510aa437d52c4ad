"""Choose among the things that a drawing may mean, and judge the reading."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gridlens.errors import GridlensError
from gridlens.model import Grid, Puzzle, number_alphabet
from gridlens.reading import thresholds
from gridlens.reading.digits import Digits
from gridlens.reading.parts import Part, Parts, Texts
from gridlens.reading.repair import Changes, Search, Verdict
from gridlens.reading.values import Reading
from gridlens.results import Doubt
from gridlens.solving import find_solutions_within
from gridlens.solving.search import Search as Hunt
from gridlens.vision.values import CellReadings


@dataclass(frozen=True, eq=False)
class Draft:
    """One way to make a puzzle of the parts and the givens."""

    build: Callable[[Texts, Grid], Puzzle]
    notes: tuple[str, ...] = ()
    """What it assumes."""
    guesses: tuple[Doubt, ...] = ()
    """What it assumes on too little evidence to be `solved`."""
    is_plausible: Callable[[Texts], bool] = lambda _: True
    """A quick test that spares the search for repairs some solving."""


Meaning = Sequence[Draft]
"""Each adds rules to the first, and is wanted only if that has several solutions."""


@dataclass(frozen=True)
class Drawing:
    """A board's parts, and what they may mean, the likeliest first."""

    parts: Parts
    meanings: Sequence[Meaning]
    largest: int
    """The highest value of a cell."""
    last_resorts: Sequence[Meaning] = ()
    """These count only if they give one solution as they stand, and no other meaning does, even when repaired."""
    doubts: Sequence[Doubt] = ()
    """About what is no part, such as a Jigsaw's walls."""


def judge_drawing(drawing: Drawing, board: CellReadings, digits: Digits, deadline: float) -> Reading:
    digits = _with_needless_clues_as_entries(drawing, digits)
    judge = _Judge(drawing.parts, digits, deadline)
    draft, verdict, trusted = judge.choose(drawing.meanings)
    if verdict.status in ("none", "multiple"):
        draft, verdict, trusted = judge.resort_to(drawing.last_resorts) or (draft, verdict, trusted)
    puzzle = draft.build(drawing.parts.texts(verdict.repairs), digits.givens(verdict.repairs))
    # What is assumed to make up for too few clues may only make up for a covered one.
    trusted &= not draft.guesses and not (draft.notes and digits.covered.any()) and digits.bear_out(puzzle)
    trusted &= board.lattice.cell_pixels >= thresholds.MIN_TRUSTED_CELL_PIXELS
    # With most of its marks overruled, the picture is not of this puzzle.
    marked = sum(bool(part.seen) for part in drawing.parts.texts())
    trusted &= sum(isinstance(each.part, Part) for each in verdict.repairs) <= marked * thresholds.MAX_REPAIRED_SHARE
    status = "unsure" if verdict.status == "solved" and not trusted else verdict.status
    entries, area = digits.entries(verdict.repairs), puzzle.board
    entries = area.grid_of(entries[row][column] * (entries[row][column] <= area.digits) for row, column in area.cells)
    on_digits = (doubt for doubt in digits.doubts(verdict) if doubt.cells[0] in area)
    doubts = (*drawing.parts.doubts(verdict, area), *on_digits, *drawing.doubts, *draft.guesses)
    alphabet = digits.alphabet if len(digits.alphabet) == area.digits else number_alphabet(area.digits)
    return Reading(board, puzzle, entries, alphabet, status, verdict.solution, doubts, notes=draft.notes)


def _with_needless_clues_as_entries(drawing: Drawing, digits: Digits) -> Digits:
    """Nothing shows whose digits they are if all look alike. If the marks need none, they are likelier a player's."""
    is_unclear = (digits.values[:, 0] < 0.5) & (np.abs(digits.entry - 0.5) < thresholds.MIN_CONFIDENCE - 0.5)
    if is_unclear.sum() < thresholds.MIN_MARKS:
        return digits
    bare = drawing.meanings[0][0].build(drawing.parts.texts(), tuple((0,) * len(row) for row in digits.givens()))
    if find_solutions_within(bare, thresholds.NODES_PER_READING).status != "solved":
        return digits
    weighed = digits.entry * thresholds.NEEDLESS_CLUE_ODDS
    return replace(digits, entry=weighed / (weighed + 1 - digits.entry))


@dataclass(frozen=True)
class _Judge:
    parts: Parts
    digits: Digits
    deadline: float

    def choose(self, meanings: Sequence[Meaning]) -> tuple[Draft, Verdict, bool]:
        """The draft to use, its verdict, and whether the choice can be trusted."""
        if len(meanings) == len(meanings[0]) == 1:
            return meanings[0][0], self._verdict(meanings[0][0]), True
        tried = [self._try(meaning) for meaning in meanings]
        solutions = {grid for drafts in tried for _, status, grid in drafts if status == "solved"}
        for at, drafts in enumerate(tried):
            if drafts[-1][1] == "solved":
                # A likelier meaning with several solutions is not rejected, so this one's being unique proves nothing.
                rivalled = len(solutions) > 1 or any(earlier[0][1] != "none" for earlier in tried[:at])
                return drafts[-1][0], self._verdict(drafts[-1][0]), not rivalled
        first = next((drafts[0][0] for drafts in tried if drafts[0][1] != "none"), meanings[0][0])
        still_open = [draft for drafts in tried for draft, status, _ in drafts if status == "unfinished"]
        refuted = [draft for drafts in tried for draft, status, _ in drafts if status == "none"]
        verdicts = {}
        for draft in (still_open + refuted)[: thresholds.MAX_REPAIRED_MEANINGS]:
            verdict = verdicts[draft] = self._verdict(draft)
            if verdict.status in ("solved", "unsure") and not verdict.too_few_clues:
                return draft, verdict, draft is first or draft in meanings[0]
        return first, verdicts.get(first) or self._verdict(first), True

    def resort_to(self, meanings: Sequence[Meaning]) -> tuple[Draft, Verdict, bool] | None:
        lasts = (self._try(meaning)[-1] for meaning in meanings)
        return next(((draft, self._verdict(draft), True) for draft, status, _ in lasts if status == "solved"), None)

    def _try(self, meaning: Meaning) -> list[tuple[Draft, str, Grid | None]]:
        """Its drafts as first read, up to one that is solved. Whatever refutes the first refutes them all."""
        tried: list[tuple[Draft, str, Grid | None]] = []
        for draft in meaning:
            found = Hunt(self._first(draft), 2, self.deadline, thresholds.NODES_FOR_MEANING).run()
            if found.status == "none" and not tried:
                return [(each, "none", None) for each in meaning]
            tried.append((draft, found.status, found.grids[0] if found.grids else None))
            if found.status == "solved":
                break
        return tried

    def _first(self, draft: Draft) -> Puzzle:
        return draft.build(self.parts.texts(), self.digits.givens())

    def _changed(self, draft: Draft, changes: Changes) -> Puzzle | None:
        texts = self.parts.texts(changes)
        try:
            return draft.build(texts, self.digits.givens(changes)) if draft.is_plausible(texts) else None
        except GridlensError:
            return None

    def _verdict(self, draft: Draft) -> Verdict:
        digits, build = self.digits, partial(self._changed, draft)
        limits = thresholds.MAX_RIVAL_COST_WITHOUT_CAGES, thresholds.MAX_SOLVES_WITH_MARKS
        search = Search(digits.changes() + self.parts.changes, build, digits.hidden, self.deadline, *limits)
        return search.judge(self._first(draft), digits.written)
