"""Sudoku Exchange: the givens of a plain 9×9 Sudoku, as 81 digits or packed."""

from gridlens.formats.grid_writers import beyond_givens
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.boards import Draft
from gridlens.formats.links.payloads import plain_digits, unpacked_digits
from gridlens.formats.symbols import SIZE
from gridlens.formats.values import Export, TypedPuzzle, cannot_hold


def read(address: Address) -> TypedPuzzle:
    return Draft(SIZE, plain_digits(unpacked_digits(first_word(address.code)))).finish()


def write_link(export: Export) -> str:
    puzzle = export.puzzle
    if lost := beyond_givens(puzzle) or (f"a {puzzle.size}×{puzzle.size} board" if puzzle.size != SIZE else ""):
        raise cannot_hold("sudokuexchange", lost, "tatham or json" if puzzle.kind == "kenken" else "sudokupad or json")
    return f"https://sudokuexchange.com/play/?s={''.join(str(given) for given, _ in export.cells())}"
