"""Jobs for new puzzles."""

from typing_extensions import TypedDict

from gridlens.generating import Order, make_graded_puzzle, random_seed, sizes_of
from gridlens.generating.orders import quick_difficulties_of
from gridlens.model import KINDS, Kind
from gridlens.results import Difficulty, plain
from gridlens.results.schema import GeneratedJson
from gridlens.service.options import Fields, bad_request, whole_number


class GenerateRequest(TypedDict, total=False):
    kind: Kind
    """By default sudoku."""
    size: int
    """By default 9, and 6 for KenKen."""
    difficulty: Difficulty
    """By default medium, or easy if there is nothing harder."""
    seed: int
    """By default a random one."""


class OfferJson(TypedDict):
    kind: Kind
    size: int
    difficulties: list[Difficulty]


def offers(_fields: Fields) -> list[OfferJson]:
    """The kinds, sizes and difficulties that can be generated in a few seconds."""
    boards = [(kind, size) for kind in KINDS for size in sizes_of(kind)]
    return [
        {"kind": kind, "size": size, "difficulties": list(quick_difficulties_of(kind, size))} for kind, size in boards
    ]


def generate(fields: GenerateRequest) -> GeneratedJson:
    """Make a puzzle that has one solution."""
    size, seed = whole_number(fields, "size"), whole_number(fields, "seed")
    kind: Kind = "sudoku" if fields.get("kind") in (None, "") else fields["kind"]
    try:
        order = Order.of(kind, size, fields.get("difficulty"))
    except ValueError as error:
        raise bad_request(str(error)) from None
    seed = random_seed() if seed is None else seed
    puzzle, solution, grade = make_graded_puzzle(order, seed)
    return plain.generated_json(puzzle, solution, grade, seed)
