"""What a written format is, and the refusals that the writers share. No writer ever drops a rule."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from gridlens.errors import GridlensError
from gridlens.formats.values import Export
from gridlens.model import (
    KIND_FACTS,
    KINDS,
    RULES,
    Cell,
    Kind,
    Puzzle,
    areas_of,
    cell_name,
    connected_parts,
    default_box,
)
from gridlens.phrases import listed

Area = tuple[Cell, ...]
EVERYTHING = (*KINDS, "box", "regions", *RULES)
_IN_WORDS = {
    "sudoku": "the boxes of a Sudoku",
    "jigsaw": "a Jigsaw's regions",
    "killer": "a Killer's cages",
    "kenken": "a KenKen's cages",
    "futoshiki": "a Futoshiki",
    "skyscrapers": "a Skyscrapers puzzle",
    "kakuro": "a Kakuro",
    "suguru": "a Suguru",
    "samurai": "a Samurai",
    "latin": "a board without boxes",
    "box": "boxes of an unusual shape",
    "regions": "a Killer's irregular regions",
    "diagonal": "the rule for the diagonals",
}


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    """What a person calls it."""
    holds: Collection[str]
    """All that it can hold, as `rules_of` names it."""
    writer: Callable[[Export], str] | None
    """None for a picture, which `drawing` makes. It may raise `NoRoomError`."""
    suffixes: tuple[str, ...] = ()
    """Of the file names that imply it."""
    media_type: str = "text/plain"
    join: Callable[[int, str], str] = lambda _number, text: text
    """A puzzle's text as it stands in a file, given its number there from 1."""
    most_puzzles: int | None = None
    is_binary: bool = False
    is_link: bool = False
    kinds_with_entries: Collection[Kind] = ()
    """Those for which it has room for a player's entries."""
    holds_marks: bool = False
    """Where it has room for entries, it has room for pencil marks too."""
    lists_solution: bool = False
    """It has a place for the solution where no player sees it: a field, or an answer key."""
    lists_grade: bool = False

    @property
    def is_drawing(self) -> bool:
        return self.writer is None

    def text_of(self, export: Export, number: int = 1) -> str | None:
        """One puzzle, or None for a picture. Raises `GridlensError` if the format can't hold it."""
        try:
            check_held(export.puzzle, self.holds)
            return self.join(number, self.writer(export)) if self.writer else None
        except NoRoomError as error:
            cause = f"The format {self.name} can't hold {error}."
            raise GridlensError("unsupported", cause, "Use json, which holds every puzzle.") from None

    def write_text(self, exports: Iterable[Export]) -> Iterator[bytes]:
        """A file in pieces, each as soon as it can."""
        return (f"{self.text_of(export, number)}\n".encode() for number, export in enumerate(exports, 1))


class NoRoomError(Exception):
    """Says what a format can't hold."""


def rules_of(puzzle: Puzzle) -> list[str]:
    """The puzzle's kind, and the name of everything that it adds to the usual one of that kind."""
    facts = KIND_FACTS[puzzle.kind]
    added = {
        "box": puzzle.box not in (None, default_box(puzzle.board.digits)),
        "regions": puzzle.regions and facts.has_boxes,
        "diagonal": puzzle.diagonal,
    }
    further = (rule.name for rule in puzzle.rules if rule.name != facts.own_rule)
    return [puzzle.kind, *filter(added.get, added), *dict.fromkeys(further)]


def check_held(puzzle: Puzzle, holds: Collection[str]) -> None:
    if lost := [rule for rule in rules_of(puzzle) if rule not in holds]:
        raise NoRoomError(listed((_IN_WORDS.get(rule, f"the {rule} rule") for rule in lost), "or"))


def after_a_gap(number: int, text: str) -> str:
    return text if number == 1 else f"\n{text}"


def check_covered(puzzle: Puzzle, *, has_room_for_givens: bool) -> None:
    """For the formats that know only boards which are covered in cages."""
    if not has_room_for_givens and any(map(any, puzzle.givens)):
        raise NoRoomError("given digits beside the cages")
    if sum(len(cage.cells) for cage in puzzle.cages) < len(puzzle.board.cells):
        raise NoRoomError("cells that are in no cage")


def check_connected(puzzle: Puzzle) -> None:
    """For the formats that tell a cage or a region only by its outline."""
    for noun, areas in ("cage", [cage.cells for cage in puzzle.cages]), ("region", areas_of(puzzle.regions or ())):
        for cells in areas:
            if len(connected_parts(cells)) > 1:
                raise NoRoomError(f"a {noun} in several pieces, as at {cell_name(min(cells))}")
