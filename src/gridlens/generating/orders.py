"""What the generator can be asked for: a kind, a size, a difficulty and a seed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import NamedTuple, Self

from gridlens.errors import GridlensError
from gridlens.model import KIND_FACTS, KINDS, MAX_SIDE, Grid, Kind, Puzzle, Rule
from gridlens.phrases import listed
from gridlens.results import DIFFICULTIES, Difficulty

DEFAULT_DIFFICULTY: Difficulty = "medium"
ALL_OPERATORS = "+-*/"
_SEEDS = 10**9


class Reach(NamedTuple):
    """What can be made of one kind."""

    usual: int
    sizes: Sequence[int]
    hardest: dict[int, Difficulty]
    """From each size up, the hardest grade that is reliably reached."""
    hardest_at_once: Difficulty
    """Harder ones can take a minute."""
    sizes_at_once: Sequence[int] = ()
    """If not all are quick to make."""
    symmetric: bool = False


REACH: dict[Kind, Reach] = {
    "sudoku": Reach(
        9, (4, 6, 8, 9, 10, 12, 14, 15, 16), {4: "easy", 6: "hard", 8: "expert", 9: "extreme"}, "expert", symmetric=True
    ),
    "jigsaw": Reach(9, range(4, 10), {4: "easy", 5: "hard", 6: "expert", 7: "extreme"}, "expert", symmetric=True),
    "killer": Reach(9, (4, 6, 8, 9), {4: "easy", 6: "hard", 8: "expert", 9: "extreme"}, "hard", symmetric=True),
    "kenken": Reach(6, range(3, 10), {3: "easy", 4: "hard", 5: "expert", 6: "extreme"}, "hard"),
    "futoshiki": Reach(5, range(3, 10), {3: "easy", 4: "hard", 5: "expert", 6: "extreme"}, "hard", range(4, 8)),
    "skyscrapers": Reach(5, range(3, 10), {3: "easy", 4: "hard", 5: "expert", 7: "extreme"}, "hard", range(4, 8)),
    "kakuro": Reach(10, range(5, MAX_SIDE + 1), {5: "medium", 6: "hard"}, "hard", (6, 8, 10, 12), symmetric=True),
    "suguru": Reach(
        7, range(4, MAX_SIDE + 1), {4: "medium", 5: "hard", 6: "expert", 11: "hard", 13: "medium"}, "hard", range(5, 10)
    ),
    "samurai": Reach(21, (21,), {21: "expert"}, "hard", symmetric=True),
    "latin": Reach(9, range(3, 10), {3: "easy", 8: "expert"}, "hard"),
}


@dataclass(frozen=True)
class Order:
    kind: Kind
    size: int
    columns: int | None = None
    difficulty: Difficulty | None = None
    """None for a puzzle that won't be graded."""
    symmetric: bool = False
    """Whether givens, cages and blocks look the same after a half turn."""
    operators: str = ALL_OPERATORS
    rules: tuple[Rule, ...] = ()
    box: tuple[int, int] | None = None
    givens: int = 0

    @classmethod
    def of(
        cls,
        kind: Kind,
        size: int | None,
        difficulty: Difficulty | None,
        *,
        columns: int | None = None,
        symmetric: bool = True,
        operators: str | None = None,
        rules: Iterable[Rule] = (),
    ) -> Self:
        """Fill in the defaults. Raises ValueError for what can't be had."""
        if kind not in KINDS:
            raise ValueError(f"The kind must be one of {', '.join(KINDS)}, not {kind!r}.")
        if difficulty not in (None, *DIFFICULTIES):
            raise ValueError(f"The difficulty must be one of {', '.join(DIFFICULTIES)}, not {difficulty!r}.")
        reach = REACH[kind]
        size = reach.usual if size is None else size
        columns = size if columns is None else columns
        for side in size, columns:
            if side not in reach.sizes:
                raise ValueError(
                    f"A {kind} of size {side!r} can't be generated. Use a size of {_in_words(reach.sizes)}."
                )
        if size != columns and not KIND_FACTS[kind].is_oblong:
            oblong = listed((other for other in KINDS if KIND_FACTS[other].is_oblong), "or")
            raise ValueError(f"A {kind} is square. Give one size, or ask for a {oblong}.")
        offered = min(difficulties_of(kind, size), difficulties_of(kind, columns), key=len)
        order = cls(
            kind,
            int(size),
            None if size == columns else int(columns),
            difficulty or (DEFAULT_DIFFICULTY if DEFAULT_DIFFICULTY in offered else offered[-1]),
            symmetric and reach.symmetric,
            _operators(operators),
            tuple(sorted(set(rules), key=lambda rule: rule.name)),
        )
        if order.difficulty not in offered:
            others = [other for other in reach.sizes if difficulty in difficulties_of(kind, other)]
            resizing = f", or for a size of {_in_words(others)}" if others else ""
            raise ValueError(f"No {order} can be generated. Ask for {listed(offered, 'or')}{resizing}.")
        _check_rules(order)
        return order

    def __str__(self) -> str:
        rules = f" with {listed(rule.name for rule in self.rules)}" if self.rules else ""
        return f"{self.difficulty or ''} {self.size}×{self.columns or self.size} {self.kind}{rules}".lstrip()

    def blank(self, regions: Grid | None = None) -> Puzzle:
        """The board and the rules, with no clues."""
        return Puzzle(
            kind=self.kind, size=self.size, columns=self.columns, box=self.box, regions=regions, rules=self.rules
        )


def _check_rules(order: Order) -> None:
    if not order.rules:
        return
    if KIND_FACTS[order.kind].is_oblong:
        raise ValueError(f"A {order.kind} can't be generated with further rules. Leave them out.")
    if placed := [rule.name for rule in order.rules if rule.placement != "board"]:
        raise ValueError(f"The rule {placed[0]} has cells, and only rules for the whole board can be generated.")
    try:
        order.blank(tuple((row,) * order.size for row in range(order.size)) if order.kind == "jigsaw" else None)
    except GridlensError as error:
        raise ValueError(error.message) from None


def _in_words(sizes: Sequence[int]) -> str:
    """Such as "4, 6 or 8", or "5 to 30"."""
    is_range = len(sizes) > 3 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if is_range else listed(map(str, sizes), "or")


def _operators(signs: str | None) -> str:
    given = set((ALL_OPERATORS if signs is None else signs).lower().translate(str.maketrans("x×÷:−", "**//-", " ,")))
    if not given <= set(ALL_OPERATORS) or given.isdisjoint("+*"):
        raise ValueError(f"The operators must be some of + - x /, with + or x for the longer cages, not {signs!r}.")
    return "".join(sign for sign in ALL_OPERATORS if sign in given)


def difficulties_of(kind: Kind, size: int) -> tuple[Difficulty, ...]:
    hardest = REACH[kind].hardest
    return _up_to(hardest[max(least for least in hardest if least <= size)])


def quick_offers(kind: Kind) -> dict[int, list[Difficulty]]:
    """The sizes and difficulties for which someone can be kept waiting."""
    reach = REACH[kind]
    quick = _up_to(reach.hardest_at_once)
    return {size: list(difficulties_of(kind, size)[: len(quick)]) for size in reach.sizes_at_once or reach.sizes}


def _up_to(hardest: Difficulty) -> tuple[Difficulty, ...]:
    return DIFFICULTIES[: DIFFICULTIES.index(hardest) + 1]


def random_seed() -> int:
    return SystemRandom().randrange(_SEEDS)


def seeds_from(seed: int, count: int) -> Iterator[int]:
    """`seed` and then others that follow from it, so that each puzzle of a set can be made again alone."""
    rng = Random(str(seed))
    yield seed
    yield from (rng.randrange(_SEEDS) for _ in range(count - 1))
