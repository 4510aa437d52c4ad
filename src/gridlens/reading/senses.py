"""The rules that marks stand for."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from gridlens.model import Cell, Grid, Puzzle, Rule
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.negatives import NegativeDifference, NegativeRatio, NegativeXV
from gridlens.model.rules.outside import OutsideClue, Sandwich, Skyscraper, XSum
from gridlens.model.rules.pairs import XV, Difference, GreaterThan, Ratio
from gridlens.reading.mark_parts import DOTS, LETTERS
from gridlens.reading.parts import Part, Texts
from gridlens.reading.paths import Paths, follow
from gridlens.reading.shading import Addition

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


@dataclass(frozen=True)
class Senses:
    """What the marks that have several uses stand for."""

    white_dot: _PairRule
    black_dot: _PairRule
    number: type[OutsideClue]


def numbers_in(texts: Texts) -> list[int]:
    return [int(text) for part, text in texts.items() if part.about == "outside" and text]


def senses_of(texts: Texts, blank: Puzzle) -> Iterator[Senses]:
    """Dots of one colour mostly join consecutive numbers, and a dark theme may swap the two colours."""
    seen, printed = Counter(texts.values()), numbers_in(texts)
    dots: list[tuple[_PairRule, _PairRule]] = [(Difference, Ratio)]
    if seen["black dot"]:
        dots.insert(bool(seen["white dot"]), (Ratio, Difference))
    numbers: list[type[OutsideClue]] = [Skyscraper]
    if printed and (blank.box or blank.regions):
        numbers = [Skyscraper, Sandwich] if set(printed) <= set(blank.board.values) else [Sandwich, XSum]
    return (Senses(*colours, number) for colours, number in product(dots, numbers))


def negatives_of(seen: Counter[str], senses: Senses) -> Iterator[Addition]:
    used = {sense for sense, dot in zip((senses.white_dot, senses.black_dot), DOTS, strict=True) if seen[dot]}
    if used:
        note = (_ALL_GIVEN.format("dots"),)
        if len(used) == 1:
            yield Addition((NegativeDifference() if Difference in used else NegativeRatio(),), note)
        yield Addition((NegativeDifference(), NegativeRatio()), note)
    if any(seen[letter] for letter in LETTERS):
        yield Addition((NegativeXV(),), (_ALL_GIVEN.format("Xs and Vs"),))


def paths_in(texts: Texts, blank: Puzzle) -> Paths:
    figures = {part.cells[0]: text for part, text in texts.items() if len(part.cells) == 1}
    return follow((part.cells for part, text in texts.items() if text == "line"), figures, blank.board)


def build_puzzle(
    blank: Puzzle, senses: Senses, ignored: Collection[Part], added: tuple[Rule, ...], texts: Texts, givens: Grid
) -> Puzzle:
    texts = {part: text for part, text in texts.items() if text and part not in ignored}
    signs, paths = _PLAIN_SIGNS | {"white dot": senses.white_dot, "black dot": senses.black_dot}, paths_in(texts, blank)
    rules = [signs[text](part.cells) for part, text in texts.items() if text in signs]
    rules += [senses.number(part.cells, int(text)) for part, text in texts.items() if part.about == "outside"]
    for sort, looks in ((Odd, ("circle", "ring")), (Even, ("square",))):
        cells = {part.cells[0] for part, text in texts.items() if text in looks}
        if cells := cells if sort is Even else cells - paths.touched:
            rules.append(sort(tuple(sorted(cells))))
    return replace(blank, givens=givens, rules=(*rules, *paths.rules, *added, *blank.rules))
