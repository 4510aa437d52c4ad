"""Phrases for a cage's combinations and arrangements."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gridlens.model import makes_target
from gridlens.phrases import listed
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.fillings import Values, Way, combinations_for, fillings_of
from gridlens.tutor.words import Words, number

MAX_LISTED = 8
"""More combinations or arrangements than this are counted, not spelled out."""


def combination(words: Words, clue: Clue, values: Sequence[int]) -> str:
    """Such as "1+2+4" or "6÷2". Under a hidden operator, it shows one that works."""
    op = clue.op
    if op == "?":
        op = next(shown for shown in ("+", "*", "-", "/") if makes_target(shown, clue.target, values))
    ordered = sorted(values, reverse=op in "-/")
    return {"+": "+", "-": "−", "*": "×", "/": "÷"}[op].join(map(words.value, ordered))


def combinations(words: Words, clue: Clue, choices: Sequence[Values], joiner: str = "or") -> str:
    if len(choices) > MAX_LISTED:
        return f"one of {len(choices)} combinations"
    return listed((combination(words, clue, values) for values in choices), joiner)


def choices(words: Words, clue: Clue) -> str:
    """Such as "can only be 1+8 or 4+5", with a word on the combinations that arithmetic alone would allow too."""
    left = fillings_of(words.position, clue).combinations
    filled = Counter(words.position.values_in(clue.cells))
    lost = [each for each in combinations_for(words.board, clue) or () if each not in left and filled <= Counter(each)]
    text = f"can only be {combinations(words, clue, left)}"
    if not lost:
        return text
    if len(lost) > 3:
        return f"{text} with the candidates that are left"
    return f"{text} ({combinations(words, clue, lost, 'and')} no longer fit{'s' if len(lost) == 1 else ''})"


def named(words: Words, clue: Clue) -> str:
    """A printed cage, with the digits that it has so far."""
    filled = words.position.values_in(clue.cells)
    return words.cage(clue) + (f", which already has {listed(map(words.value, filled))}," if filled else "")


def arrangements(words: Words, cells: int, ways: Iterable[Way]) -> str:
    """Such as "(1, 3) or (3, 1)": the digits of the cells, in reading order."""
    area, scope = words.board.area, cells * words.board.stack
    in_reading_order = (sorted(members(way.uses & scope), key=lambda each: each % area) for way in ways)
    rows = sorted({tuple(each // area for each in candidates) for candidates in in_reading_order})
    if len(rows) > MAX_LISTED:
        return f"one of {number(len(rows))} arrangements"
    return listed((f"({', '.join(map(words.digit, row))})" for row in rows), "or")


def used_by(words: Words, ways: Iterable[Way]) -> int:
    return union(way.uses for way in ways) & words.position.live


def equation(words: Words, clue: Clue) -> str:
    """An implied clue, such as "r1c1 + r1c2 − r2c3 = 7"."""
    plus, minus = (" + ", " − ") if clue.op == "+" else (" × ", " ÷ ")
    taken = "".join(minus + words.cell(cell) for cell in members(clue.inverse))
    return f"{plus.join(map(words.cell, members(clue.cells ^ clue.inverse)))}{taken} = {clue.target}"
