"""Write a KenKen as a cage list: its size, then a cage a line."""

from string import ascii_uppercase

from gridlens.formats.colouring import areas_of_colour
from gridlens.formats.values import cannot_hold
from gridlens.model import Cell, Puzzle, all_cells, cell_name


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


def check_connected(puzzle: Puzzle, name: str, instead: str = "json") -> None:
    """For the formats that tell a cage or a region only by its outline."""
    owners = {cell: number for number, cage in enumerate(puzzle.cages) for cell in cage.cells}
    maps = {"cage": [owners.get(cell, -1 - at) for at, cell in enumerate(all_cells(puzzle.size))]} if owners else {}
    if puzzle.regions:
        maps["region"] = [label for row in puzzle.regions for label in row]
    for noun, labels in maps.items():
        firsts: dict[int, Cell] = {}
        for (row, column), *_ in areas_of_colour(labels, puzzle.size):
            if (first := firsts.setdefault(labels[row * puzzle.size + column], (row, column))) != (row, column):
                raise cannot_hold(name, f"a {noun} in several pieces, as at {cell_name(first)}", instead)
