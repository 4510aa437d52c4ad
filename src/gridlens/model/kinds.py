"""The one table of the kinds of puzzle."""

from typing import Literal, NamedTuple

from gridlens.errors import GridlensError
from gridlens.model.checks import invalid
from gridlens.model.constraints import OPERATORS, Operator

Kind = Literal[
    "sudoku", "jigsaw", "killer", "kenken", "futoshiki", "skyscrapers", "kakuro", "suguru", "samurai", "latin"
]
MAX_SIZE = 16
MAX_KENKEN_SIZE = 9
MAX_SIDE = 30


class KindFacts(NamedTuple):
    title: str
    smallest: int = 2
    largest: int = MAX_SIZE
    is_oblong: bool = False
    """Whether its rows and columns may differ in number."""
    has_boxes: bool = False
    has_regions: bool = False
    """If it has boxes too, regions may take their place."""
    operators: tuple[Operator, ...] = ()
    """Those that its cages may have."""
    own_rule: str = ""
    """The name of the rule that its clues are."""


KIND_FACTS: dict[Kind, KindFacts] = {
    "sudoku": KindFacts("Sudoku", has_boxes=True),
    "jigsaw": KindFacts("Jigsaw", has_regions=True),
    "killer": KindFacts("Killer", has_boxes=True, has_regions=True, operators=("+", "=")),
    "kenken": KindFacts("KenKen", largest=MAX_KENKEN_SIZE, operators=OPERATORS),
    "futoshiki": KindFacts("Futoshiki", own_rule="greater-than"),
    "skyscrapers": KindFacts("Skyscrapers", own_rule="skyscraper"),
    "kakuro": KindFacts("Kakuro", largest=MAX_SIDE, is_oblong=True, operators=("+", "="), own_rule="run"),
    "suguru": KindFacts("Suguru", largest=MAX_SIDE, is_oblong=True, has_regions=True),
    "samurai": KindFacts("Samurai", smallest=21, largest=21, has_boxes=True),
    "latin": KindFacts("Latin square"),
}
KINDS = tuple(KIND_FACTS)


def noun_of(kind: Kind) -> str:
    """What an error calls a puzzle of this kind, after "a"."""
    return {"skyscrapers": "skyscrapers puzzle", "latin": "latin square"}.get(kind, kind)


def check_size(kind: Kind, rows: int, columns: int | None = None) -> None:
    """Raise `GridlensError` unless a puzzle of this kind can have this size."""
    if kind not in KINDS:
        raise invalid(f"{kind!r} is not a kind of puzzle. Use one of {', '.join(KINDS)}.")
    facts, columns = KIND_FACTS[kind], rows if columns is None else columns
    problem, least, most = f"The board is {rows}×{columns}. A {noun_of(kind)}", facts.smallest, facts.largest
    if max(rows, columns) > most:
        raise GridlensError("too_large", f"{problem} can be at most {most}×{most}.")
    if min(rows, columns) < least:
        raise invalid(f"{problem} must be at least {least}×{least}.")
    if rows != columns and not facts.is_oblong:
        raise invalid(f"{problem} must be square.")
