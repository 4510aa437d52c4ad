"""Finds a game ID, `parameters:description`, and tells from its look which game it is for."""

import re
from collections.abc import Iterator

from gridlens.errors import GridlensError
from gridlens.formats.symbols import CELLS, excerpt, share_of
from gridlens.formats.tatham import keen, solo, towers, unequal
from gridlens.formats.tatham.packing import damaged
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Format, check_connected, check_held
from gridlens.model import Puzzle
from gridlens.phrases import listed

_GAMES = ("Keen", "Solo", "Unequal", "Towers")
# Beside Solo's rules j, x and k, and Unequal's a, these only steer the generator: difficulty and symmetry.
_OPTION = r"md\d|d[a-z]|[mr]\d?|[jxka]"
_PARAMETERS = rf"(?P<first>\d\d?)(?:x(?P<second>\d\d?))?(?P<options>(?:{_OPTION}){{0,8}})(?P<unknown>[a-z]{{0,4}})"
# A spreadsheet takes the commas for its own, and saves them quoted, or as semicolons or tabs.
_COMMA = r"""["' ]*+[,;\t]["' ]*+"""
_DESCRIPTION = rf"""(?P<description>[^\s"'`,;#]++(?:{_COMMA}[^\s"'`,;#]++)*+)(?P<comma>{_COMMA})?"""
_GAME_ID = re.compile(rf"""[\s"'`]*+{_PARAMETERS}(?P<mark>[:#]){_DESCRIPTION}""", re.IGNORECASE)
_LATER_GAME_ID = re.compile(rf"(?<![\w.]){_PARAMETERS}(?P<mark>:)(?=\S{{8}}){_DESCRIPTION}", re.IGNORECASE)
_LONGEST_LINE = 10_000
"""Far more than any ID needs."""


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """An ID that starts its line, or follows a label or other fields."""
    at_start = _GAME_ID.match(first.ascii, 0, _LONGEST_LINE)
    match = at_start or _LATER_GAME_ID.search(first.without_urls, 0, _LONGEST_LINE)
    if match and (game := _game_of(match)):
        found = attempt(first.number, lambda: TypedPuzzle(_read(game, match)))
        # A title such as "Puzzle 3:easy,short" has no runs of walls, and no numbers.
        if at_start or found.puzzle or re.search(r"[_\d]", match["description"]):
            lines.take()
            yield found


def read_id(game: str, text: str) -> Puzzle:
    """The puzzle of an ID whose game is known, as in a permalink."""
    if game.capitalize() not in _GAMES:
        problem = f"The game {excerpt(game)} can't be read."
        raise GridlensError("unsupported", f"{problem} Give one of {listed(_GAMES, 'or')}.")
    if not (match := _GAME_ID.match(text, 0, _LONGEST_LINE)):
        raise damaged(f"{excerpt(text)} is no game ID")
    return _read(game.capitalize(), match)


def _game_of(match: re.Match[str]) -> str | None:
    """None for a time of day, a label, or a serial number before a one-line Sudoku."""
    description = re.sub(_COMMA, ",", match["description"]).lower()
    is_solo = match["second"] or _options(match) & {"j", "x", "k"}
    if not is_solo and towers.LOOK.match(description):
        return "Towers"
    own = re.sub(_COMMA, ",", _up_to_other_words(match["description"] + (match["comma"] or ""))).lower()
    if not is_solo and unequal.is_id(own, int(match["first"]), starts_line=match.re is _GAME_ID):
        return "Unequal"
    game = "Solo" if is_solo else "Keen"
    if match["unknown"] and not re.search(r"_|\d[a-z]", description):
        return None
    if match["mark"] == "#":
        return game
    first_field = re.split("[,:]", description)[0]
    if len(first_field) == CELLS and share_of(first_field) == 1:
        return None
    return game if is_solo or match["options"] or re.match(r"_*[a-z]\w*,[a-z]|_+[a-z,\d]", description) else None


def _up_to_other_words(description: str) -> str:
    """Unequal's ends in a comma, so what follows a space is not its own, unless all its commas have spaces."""
    return description.partition(" ")[0] if re.match(r"\S*?,\S", description) else description


def _options(match: re.Match[str]) -> set[str]:
    return set(re.findall(_OPTION, match["options"].lower()))


def _read(game: str, match: re.Match[str]) -> Puzzle:
    if match["mark"] == "#":
        problem = f"{excerpt(match[0].strip())} is a random seed, which only the game itself can expand."
        raise GridlensError("unsupported", f"{problem} Open it there, and copy the ID from Game > Specific.")
    if unknown := match["unknown"]:
        problem = f"The parameter {unknown!r} is no rule of {listed(_GAMES, 'or')}."
        raise GridlensError("unsupported", f"{problem} Give an ID of those.")
    first, second, options = int(match["first"]), int(match["second"] or 0), _options(match)
    description = match["description"].lower()
    if game == "Unequal":
        return unequal.read(first, re.split(_COMMA, _up_to_other_words(description)), is_adjacent="a" in options)
    parts = re.split(_COMMA, description)
    if game != "Solo":
        return keen.read(first, parts) if game == "Keen" else towers.read(first, parts)
    if "j" in options or second == 1:
        return solo.read(first * (second or 1), None, options, parts)
    box = (first, second or first)
    return solo.read(box[0] * box[1], box, options, parts)


def write(export: Export) -> str:
    puzzle = export.puzzle
    if puzzle.kind in ("futoshiki", "latin"):
        return unequal.write(puzzle)
    if puzzle.kind == "skyscrapers":
        return towers.write(puzzle)
    check_held(puzzle, _SOLO_AND_KEEN)
    check_connected(puzzle)
    return keen.write(puzzle) if puzzle.kind == "kenken" else solo.write(puzzle)


_SOLO_AND_KEEN = ["sudoku", "jigsaw", "killer", "kenken", "box", "regions", "diagonal"]
FORMAT = Format("tatham", "Tatham game ID", [*_SOLO_AND_KEEN, "futoshiki", "skyscrapers", *unequal.ADJACENT], write)
