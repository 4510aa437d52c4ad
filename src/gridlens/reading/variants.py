"""A board of Latin squares from its marks: a Futoshiki, a Skyscrapers, a Samurai, or a Sudoku with further rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from gridlens.model import Cell, Grid, Kind, Puzzle, Rule, box_shapes
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.extra_houses import Diagonals
from gridlens.model.rules.houses import SAMURAI
from gridlens.model.rules.negatives import NegativeDifference, NegativeRatio, NegativeXV
from gridlens.model.rules.outside import OutsideClue, Sandwich, Skyscraper, XSum
from gridlens.model.rules.pairs import XV, Difference, GreaterThan, Ratio
from gridlens.reading import thresholds
from gridlens.reading.digits import read_digits
from gridlens.reading.drafts import Draft, Drawing, Meaning
from gridlens.reading.mark_parts import CHEVRONS, DOTS, FIGURES, LETTERS, SORTS, UNKNOWN, mark_parts, outside_parts
from gridlens.reading.parts import Part, Parts, Texts
from gridlens.reading.paths import Paths, follow
from gridlens.reading.refusals import Refusal
from gridlens.reading.shading import Addition, shading_additions
from gridlens.reading.walls import box_walls, read_regions
from gridlens.results import Doubt
from gridlens.vision.markings import Markings, Numbers, inner_edges
from gridlens.vision.values import CellReadings

_PairRule = Callable[[tuple[Cell, ...]], Rule]
_PLAIN_SIGNS: dict[str, _PairRule] = {
    ">": GreaterThan,
    "v": GreaterThan,
    "<": lambda cells: GreaterThan(cells[::-1]),
    "^": lambda cells: GreaterThan(cells[::-1]),
    "X": partial(XV, value=10),
    "V": partial(XV, value=5),
}
_ALL_GIVEN = "The puzzle has one solution only if all its {} are given, so it is read that way."
_IGNORED = "Some marks leave no solution, and the puzzle has one without them, so they are left out."
_LARGEST_SUM, _USUAL_SIZE = 45, 9


@dataclass(frozen=True)
class _Senses:
    """What the marks that have several uses stand for."""

    white_dot: _PairRule
    black_dot: _PairRule
    number: type[OutsideClue]


def blank_square(markings: Markings, kind: Kind | None) -> Puzzle:
    """The board with the boxes or regions that its walls show. `kind` is the user's."""
    size = markings.lattice.size
    if size == SAMURAI.rows:
        return Puzzle(kind="samurai", size=size)
    walls = np.array(inner_edges(markings.wall))
    if kind in (None, "sudoku", "jigsaw"):
        # Other lines may be heavy too, as round a Windoku's windows.
        fits = {box: float(walls.mean(axis=2)[box_walls(size, box)[..., 0]].min()) for box in box_shapes(size)}
        box = max(fits, key=fits.__getitem__, default=None)
        if box and (kind == "sudoku" or fits[box] > thresholds.MIN_BOX_WALLS):
            return Puzzle(kind="sudoku", size=size, box=box)
        if (regions := read_regions(walls)) and regions[2]:
            return Puzzle(kind="jigsaw", size=size, regions=regions[0])
        if size == _USUAL_SIZE and markings.family == "sudoku":
            return Puzzle(kind="sudoku", size=size)
    return Puzzle(kind=kind if kind in ("futoshiki", "skyscrapers") else "latin", size=size)


def see_variant(
    cells: CellReadings, markings: Markings, numbers: Numbers, blank: Puzzle, diagonals: float
) -> Drawing | Refusal | None:
    """None if nothing is drawn that makes it more than a plain Sudoku or Jigsaw. `diagonals` is how clear those are."""
    board, has_regions = blank.board, bool(blank.box or blank.regions)
    givens = read_digits(cells, board.digits).givens()
    values = range(_LARGEST_SUM + 1) if has_regions else board.values
    outside = outside_parts(numbers, board, values, may_be_labels=has_regions) if board.is_one_square else []
    marks = mark_parts(markings, board)
    figures = [part for part in marks if part.seen in FIGURES]
    # An app may set the clues on discs or tiles.
    if all(givens[r][c] for part in figures for r, c in part.cells) and not any(part.seen == "line" for part in marks):
        marks = [part for part in marks if part not in figures]
    parts = Parts(marks + outside, lambda texts: _paths(texts, blank).loose)
    seen = Counter(parts.texts().values())
    if seen[UNKNOWN] >= thresholds.MIN_MARKS - 1:
        return _unknown_mark(parts.texts(), blank)
    if parts.faults > max(thresholds.MAX_FAULTS, seen["line"] / 3):
        return "lines"
    printed = [int(text) for part, text in parts.texts().items() if part.about == "outside" and text]
    if sum(value not in values for value in printed) > 1:
        return "numbers"
    if blank.kind == "latin" and (printed or any(seen[sign] for sign in CHEVRONS)):
        blank = replace(blank, kind="skyscrapers" if printed else "futoshiki")
    additions = list(shading_additions(cells, markings, board, givens)) if has_regions else []
    if blank.kind in ("sudoku", "jigsaw", "latin") and not additions and not any(seen):
        return None
    if has_regions and diagonals > thresholds.CLEAR_DIAGONALS:
        blank = replace(blank, diagonal=True)
    elif has_regions and diagonals > thresholds.FAINT_DIAGONALS:
        line = tuple(sorted({cell for house in Diagonals().constraints(board) for cell in house.cells}))
        faint = Addition((Diagonals(),), guesses=(Doubt(line, "diagonals", "diagonals", round(diagonals, 4), "rule"),))
        additions += [_joined(addition, faint) for addition in [Addition(()), *additions]]

    def meanings(ignored: Collection[Part] = ()) -> Iterator[Meaning]:
        kept = Counter(text for part, text in parts.texts().items() if part not in ignored)
        notes = (_IGNORED,) * bool(ignored)
        for senses in _senses(kept, [] if ignored is outside else printed, blank):
            yield [
                Draft(partial(_build, blank, senses, added.rules, ignored), added.notes + notes, added.guesses)
                for added in (Addition(()), *_negatives(kept, senses), *additions)
            ]

    # Labels or ornaments may have been taken for marks. Leaving marks out can't make a wrong solution the only one.
    suspects = [outside, *([part for part in marks if part.seen in sort] for sort in SORTS)]
    last_resorts = [meaning for sort in suspects if sort and has_regions for meaning in meanings(sort)]
    return Drawing(parts, list(meanings()), board.digits, last_resorts)


def _joined(one: Addition, other: Addition) -> Addition:
    return Addition(one.rules + other.rules, one.notes + other.notes, one.guesses + other.guesses)


def _senses(seen: Counter[str], printed: list[int], blank: Puzzle) -> Iterator[_Senses]:
    """Dots of one colour mostly join consecutive numbers, and a dark theme may swap the two colours."""
    dots: list[tuple[_PairRule, _PairRule]] = [(Difference, Ratio)]
    if seen["black dot"]:
        dots.insert(bool(seen["white dot"]), (Ratio, Difference))
    numbers: list[type[OutsideClue]] = [Skyscraper]
    if printed and (blank.box or blank.regions):
        numbers = [Skyscraper, Sandwich] if set(printed) <= set(blank.board.values) else [Sandwich, XSum]
    return (_Senses(*colours, number) for colours, number in product(dots, numbers))


def _negatives(seen: Counter[str], senses: _Senses) -> Iterator[Addition]:
    used = {sense for sense, dot in zip((senses.white_dot, senses.black_dot), DOTS, strict=True) if seen[dot]}
    if used:
        note = (_ALL_GIVEN.format("dots"),)
        if len(used) == 1:
            yield Addition((NegativeDifference() if Difference in used else NegativeRatio(),), note)
        yield Addition((NegativeDifference(), NegativeRatio()), note)
    if any(seen[letter] for letter in LETTERS):
        yield Addition((NegativeXV(),), (_ALL_GIVEN.format("Xs and Vs"),))


def _paths(texts: Texts, blank: Puzzle) -> Paths:
    figures = {part.cells[0]: text for part, text in texts.items() if len(part.cells) == 1}
    return follow((part.cells for part, text in texts.items() if text == "line"), figures, blank.board)


def _build(
    blank: Puzzle, senses: _Senses, added: tuple[Rule, ...], ignored: Collection[Part], texts: Texts, givens: Grid
) -> Puzzle:
    texts = {part: text for part, text in texts.items() if text and part not in ignored}
    signs, paths = _PLAIN_SIGNS | {"white dot": senses.white_dot, "black dot": senses.black_dot}, _paths(texts, blank)
    rules = [signs[text](part.cells) for part, text in texts.items() if text in signs]
    rules += [senses.number(part.cells, int(text)) for part, text in texts.items() if part.about == "outside"]
    for sort, looks in ((Odd, ("circle", "ring")), (Even, ("square",))):
        cells = {part.cells[0] for part, text in texts.items() if text in looks}
        if cells := cells if sort is Even else cells - paths.touched:
            rules.append(sort(tuple(sorted(cells))))
    return replace(blank, givens=givens, rules=(*rules, *paths.rules, *added, *blank.rules))


def _unknown_mark(texts: Texts, blank: Puzzle) -> Refusal:
    places = [part.cells for part, text in texts.items() if text == UNKNOWN]
    names: Counter[Refusal] = Counter(
        "signs" if len(cells) > 1 else "figures" if cells[0] in blank.board else "numbers" for cells in places
    )
    return names.most_common(1)[0][0]
