"""A board of Latin squares from its marks: a Futoshiki, a Skyscrapers, a Samurai, or a Sudoku with further rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gridlens.model import Board, Kind, Puzzle, box_shapes
from gridlens.model.rules.extra_houses import Diagonals
from gridlens.model.rules.houses import SAMURAI
from gridlens.reading import thresholds
from gridlens.reading.digits import read_digits
from gridlens.reading.drafts import Draft, Drawing, Meaning
from gridlens.reading.mark_parts import CHEVRONS, FIGURES, UNKNOWN, mark_parts, outside_parts
from gridlens.reading.parts import Part, Parts
from gridlens.reading.refusals import Refusal
from gridlens.reading.senses import build_puzzle, negatives_of, numbers_in, paths_in, senses_of
from gridlens.reading.settings import Settings
from gridlens.reading.shading import Addition, shading_additions
from gridlens.reading.walls import box_walls, read_regions
from gridlens.results import Doubt
from gridlens.vision.markings import Markings, Numbers, inner_edges
from gridlens.vision.values import LAYOUTS, CellReadings

_IGNORED = "Some marks leave no solution, and the puzzle has one without them, so they are left out."
_LARGEST_SUM = 45


def _blank_square(markings: Markings, kind: Kind | None) -> tuple[Puzzle, Sequence[Doubt]]:
    """The board with the boxes or regions that its walls show. `kind` is the user's."""
    size = markings.lattice.size
    if size == SAMURAI.rows:
        return Puzzle(kind="samurai", size=size), ()
    walls = np.array(inner_edges(markings.wall))
    if kind in (None, "sudoku", "jigsaw"):
        # Other lines may be heavy too, as round a Windoku's windows.
        fits = {box: float(walls.mean(axis=2)[box_walls(size, box)[..., 0]].min()) for box in box_shapes(size)}
        box = max(fits, key=fits.__getitem__, default=None)
        if box and (kind == "sudoku" or fits[box] > thresholds.MIN_BOX_WALLS):
            return Puzzle(kind="sudoku", size=size, box=box), ()
        if (regions := read_regions(walls)) and regions[2]:
            return Puzzle(kind="jigsaw", size=size, regions=regions[0]), regions[1]
        if size == SAMURAI.digits and markings.family == "sudoku":
            return Puzzle(kind="sudoku", size=size), ()
    return Puzzle(kind=kind if kind in ("futoshiki", "skyscrapers") else "latin", size=size), ()


def see_variant(
    cells: CellReadings, markings: Markings, numbers: Numbers, settings: Settings, diagonals: Callable[[], float]
) -> Drawing | Refusal | None:
    """None if nothing is drawn that makes it more than a plain Sudoku or Jigsaw. `diagonals` is how clear those are."""
    blank, doubts = _blank_square(markings, settings.kind)
    if settings.kind not in (None, blank.kind):
        return None if settings.kind in LAYOUTS else "shape"
    board, has_regions = blank.board, bool(blank.box or blank.regions)
    givens, values = read_digits(cells, board.digits).givens(), range(_LARGEST_SUM + 1) if has_regions else board.values
    outside = outside_parts(numbers, board, values, may_be_labels=has_regions) if board.is_one_square else []
    parts = Parts(mark_parts(markings, board, givens) + outside, lambda texts: paths_in(texts, blank).loose)
    if not settings.kind and (refusal := _unknown_marks(parts, blank, values)):
        return refusal
    seen, has_numbers = Counter(parts.texts().values()), any(part.seen for part in outside)
    if not settings.kind and blank.kind == "latin" and (has_numbers or any(seen[sign] for sign in CHEVRONS)):
        blank = replace(blank, kind="skyscrapers" if has_numbers else "futoshiki")
    additions = list(shading_additions(cells, markings, board, givens)) if has_regions else []
    if not (additions or any(seen) or blank.kind == "samurai" or settings.kind not in (None, *LAYOUTS)):
        return None
    strength = diagonals() if blank.kind in LAYOUTS else 0
    blank = replace(blank, diagonal=strength > thresholds.CLEAR_DIAGONALS, rules=settings.rules)
    if thresholds.FAINT_DIAGONALS < strength <= thresholds.CLEAR_DIAGONALS:
        additions += [_with_faint_diagonals(each, board, strength) for each in [Addition(()), *additions]]
    strays = tuple(sorted(filter(board.__contains__, paths_in(parts.texts(), blank).stray_cells)))
    unread = (Doubt(strays, "marks", "", 0.5, "rule"),) * bool(strays)

    def meanings(ignored: Collection[Part] = ()) -> Iterator[Meaning]:
        kept = {part: text for part, text in parts.texts().items() if part not in ignored}
        notes = (_IGNORED,) * bool(ignored)
        for senses in senses_of(kept, blank):
            build = partial(build_puzzle, blank, senses, ignored)
            steps = Addition(()), *negatives_of(Counter(kept.values()), senses), *additions
            yield [Draft(partial(build, step.rules), step.notes + notes, step.guesses + unread) for step in steps]

    # The names of rows may have been taken for clues, and a few ornaments for figures.
    figures = [part for part, text in parts.texts().items() if text in FIGURES]
    suspects = outside, figures if len(figures) <= thresholds.MAX_ORNAMENTS and not seen["line"] else []
    last_resorts = [meaning for ignored in suspects if ignored and has_regions for meaning in meanings(ignored)]
    return Drawing(parts, list(meanings()), board.digits, last_resorts, doubts)


def _with_faint_diagonals(addition: Addition, board: Board, strength: float) -> Addition:
    cells = tuple(sorted({cell for house in Diagonals().constraints(board) for cell in house.cells}))
    guess = Doubt(cells, "diagonals", "diagonals", round(strength, 4), "rule")
    return Addition((*addition.rules, Diagonals()), addition.notes, (*addition.guesses, guess))


def _unknown_marks(parts: Parts, blank: Puzzle, values: range) -> Refusal | None:
    texts = parts.texts()
    if places := [part.cells for part, text in texts.items() if text == UNKNOWN]:
        names: Counter[Refusal] = Counter(
            "signs" if len(cells) > 1 else "figures" if cells[0] in blank.board else "numbers" for cells in places
        )
        return names.most_common(1)[0][0]
    if parts.faults >= max(thresholds.MIN_MARKS, list(texts.values()).count("line") / 2):
        return "lines"
    return "numbers" if sum(value not in values for value in numbers_in(texts)) > 1 else None
