"""Jobs for new puzzles."""

from typing_extensions import TypedDict

from gridlens.generating import REACH, Order, make_graded_puzzle, quick_offers, random_seed
from gridlens.model import KIND_FACTS, Kind
from gridlens.results import Difficulty, plain
from gridlens.results.schema import GeneratedJson
from gridlens.service.options import Fields, bad_request, whole_number


class GenerateRequest(TypedDict, total=False):
    kind: Kind
    """By default sudoku."""
    size: int
    """By default the kind's usual one."""
    columns: int
    """For a Kakuro or Suguru that isn't square."""
    difficulty: Difficulty
    """By default medium, or easy if there is nothing harder."""
    seed: int
    """By default a random one."""


class OfferJson(TypedDict):
    kind: Kind
    title: str
    size: int
    usual: bool
    """Whether this is the kind's default size."""
    difficulties: list[Difficulty]


def offers(_fields: Fields) -> list[OfferJson]:
    """The kinds, sizes and difficulties that can be generated in a few seconds."""
    return [
        {"kind": kind, "title": facts.title, "size": size, "usual": size == REACH[kind].usual, "difficulties": levels}
        for kind, facts in KIND_FACTS.items()
        for size, levels in quick_offers(kind).items()
    ]


def generate(fields: GenerateRequest) -> GeneratedJson:
    """Make a puzzle that has one solution."""
    size, columns, seed = (whole_number(fields, name) for name in ("size", "columns", "seed"))
    kind: Kind = "sudoku" if fields.get("kind") in (None, "") else fields["kind"]
    try:
        order = Order.of(kind, size, fields.get("difficulty"), columns=columns)
    except ValueError as error:
        raise bad_request(str(error)) from None
    seed = random_seed() if seed is None else seed
    puzzle, solution, grade = make_graded_puzzle(order, seed)
    return plain.generated_json(puzzle, solution, grade, seed)
