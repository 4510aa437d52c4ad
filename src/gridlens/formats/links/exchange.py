"""Sudoku Exchange: the givens of a plain 9×9 Sudoku, as 81 digits or packed."""

from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.draft import Draft
from gridlens.formats.links.payloads import plain_digits, unpacked_digits
from gridlens.formats.symbols import SIZE
from gridlens.formats.values import Export, TypedPuzzle
from gridlens.formats.writing import Format, NoRoomError


def read(address: Address) -> TypedPuzzle:
    return Draft(SIZE, plain_digits(unpacked_digits(first_word(address.code)))).finish()


def write(export: Export) -> str:
    if export.puzzle.size != SIZE:
        raise NoRoomError(f"a {export.puzzle.board} board")
    return f"https://sudokuexchange.com/play/?s={''.join(str(given) for given, _ in export.cells())}"


FORMAT = Format("sudokuexchange", "Sudoku Exchange", ["sudoku"], write, is_link=True)
