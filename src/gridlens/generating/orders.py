"""What the generator can be asked for: a kind, a size, a difficulty and a seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Self

from gridlens.generating.recipe import ALL_OPERATORS
from gridlens.model import KINDS, Kind
from gridlens.phrases import listed
from gridlens.results import DIFFICULTIES, Difficulty

DEFAULT_DIFFICULTY: Difficulty = "medium"
_SEEDS = 10**9

_HARDEST: dict[Kind, dict[int, Difficulty]] = {
    "sudoku": {4: "easy", 6: "hard", 8: "expert", **dict.fromkeys((9, 10, 12, 14, 15, 16), "extreme")},
    "jigsaw": {4: "easy", 5: "hard", 6: "expert", 7: "extreme", 8: "extreme", 9: "extreme"},
    "killer": {4: "easy", 6: "hard", 8: "expert", 9: "extreme"},
    "kenken": {3: "easy", 4: "hard", 5: "expert", 6: "extreme", 7: "extreme", 8: "extreme", 9: "extreme"},
}
"""The sizes on offer, each with the hardest grade that the generator reliably reaches."""
_HARDEST_AT_ONCE: dict[Kind, Difficulty] = {"sudoku": "expert", "jigsaw": "expert", "killer": "hard", "kenken": "hard"}
"""Harder ones can take a minute."""


@dataclass(frozen=True)
class Order:
    kind: Kind
    size: int
    difficulty: Difficulty
    symmetric: bool = True
    operators: str = ALL_OPERATORS

    @classmethod
    def of(
        cls,
        kind: Kind,
        size: int | None,
        difficulty: Difficulty | None,
        symmetric: bool = True,
        operators: str | None = None,
    ) -> Self:
        """Fill in the defaults. Raises ValueError for what can't be had."""
        if kind not in KINDS:
            raise ValueError(f"The kind must be one of {', '.join(KINDS)}, not {kind!r}.")
        if difficulty not in (None, *DIFFICULTIES):
            raise ValueError(f"The difficulty must be one of {', '.join(DIFFICULTIES)}, not {difficulty!r}.")
        if size is None:
            size = 6 if kind == "kenken" else 9
        if size not in _HARDEST[kind]:
            sizes = listed(map(str, _HARDEST[kind]), "or")
            raise ValueError(f"A {kind} of size {size!r} can't be generated. Use a size of {sizes}.")
        offered = difficulties_of(kind, size)
        if difficulty is None:
            difficulty = DEFAULT_DIFFICULTY if DEFAULT_DIFFICULTY in offered else offered[-1]
        if difficulty not in offered:
            others = [str(other) for other in _HARDEST[kind] if difficulty in difficulties_of(kind, other)]
            raise ValueError(
                f"No {difficulty} {size}×{size} {kind} can be generated. "
                f"Ask for {listed(offered, 'or')}, or for a size of {listed(others, 'or')}."
            )
        return cls(kind, int(size), difficulty, symmetric, _operators(operators))


def _operators(signs: str | None) -> str:
    given = set((ALL_OPERATORS if signs is None else signs).lower().translate(str.maketrans("x×÷:−", "**//-", " ,")))
    if not given <= set(ALL_OPERATORS) or given.isdisjoint("+*"):
        raise ValueError(f"The operators must be some of + - x /, with + or x for the longer cages, not {signs!r}.")
    return "".join(sign for sign in ALL_OPERATORS if sign in given)


def sizes_of(kind: Kind) -> list[int]:
    return list(_HARDEST[kind])


def difficulties_of(kind: Kind, size: int) -> tuple[Difficulty, ...]:
    return DIFFICULTIES[: DIFFICULTIES.index(_HARDEST[kind][size]) + 1]


def quick_difficulties_of(kind: Kind, size: int) -> tuple[Difficulty, ...]:
    """Those for which someone can be kept waiting."""
    return difficulties_of(kind, size)[: DIFFICULTIES.index(_HARDEST_AT_ONCE[kind]) + 1]


def random_seed() -> int:
    return SystemRandom().randrange(_SEEDS)


def seeds_from(seed: int, count: int) -> Iterator[int]:
    """`seed` and then others that follow from it, so that each puzzle of a set can be made again alone."""
    rng = Random(str(seed))
    yield seed
    yield from (rng.randrange(_SEEDS) for _ in range(count - 1))
