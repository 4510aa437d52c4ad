"""Write a KenKen as a cage list: its size, then a cage a line."""

from string import ascii_uppercase

from gridlens.formats.values import cannot_hold
from gridlens.puzzle import Puzzle


def write_cage_list(puzzle: Puzzle) -> str:
    if puzzle.kind != "kenken":
        raise cannot_hold(
            "cages", f"the {'regions' if puzzle.regions else 'boxes'} of a {puzzle.kind.capitalize()}", "tatham or json"
        )
    check_cages_alone(puzzle, "cages")
    lines = [
        f"{cage.target} {cage.op} {' '.join(f'{ascii_uppercase[column]}{row + 1}' for row, column in cage.cells)}"
        for cage in puzzle.cages
    ]
    return "\n".join([str(puzzle.size), *lines])


def check_cages_alone(kenken: Puzzle, name: str) -> None:
    """Refuse a KenKen that is more than a board covered in cages."""
    if kenken.diagonal:
        raise cannot_hold(name, "a KenKen's rule for the diagonals")
    if any(map(any, kenken.givens)):
        raise cannot_hold(name, "a KenKen's given digits")
    check_covered(kenken, name)


def check_covered(puzzle: Puzzle, name: str, instead: str = "json") -> None:
    if sum(len(cage.cells) for cage in puzzle.cages) < puzzle.size**2:
        raise cannot_hold(name, "cells that are in no cage", instead)
