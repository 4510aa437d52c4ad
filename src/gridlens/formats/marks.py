"""Pencil marks, as readers and writers share them: for each cell, a set of bits with 1 for the value 1."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gridlens.formats.values import TypedPuzzle
from gridlens.model import Grid, Puzzle, box_numbers, grid_from_values


def bits_of(values: Iterable[int | str]) -> int:
    return sum({1 << int(value) >> 1 for value in values})


def values_in(bits: int) -> list[int]:
    return [value for value in range(1, bits.bit_length() + 1) if bits >> value - 1 & 1]


def with_marks(typed: TypedPuzzle, bits: Sequence[int]) -> TypedPuzzle:
    """`bits` are in reading order. Programs keep them under a digit too, where the player no longer sees them."""
    board = typed.puzzle.board
    filled = _filled(typed.puzzle, typed.entries)
    marks = [0 if digit else each & (1 << board.digits) - 1 for digit, each in zip(filled, bits, strict=False)]
    for row, column in board.holes if len(bits) == len(filled) else ():
        marks[row * board.columns + column] = 0
    fits = any(marks) and len(bits) == len(filled)
    return replace(typed, marks=grid_from_values(marks, board.columns)) if fits else typed


def with_struck(typed: TypedPuzzle, struck: Iterable[tuple[int, int]]) -> TypedPuzzle:
    """For programs that keep every candidate, and list only the struck ones: each a cell's number and a value."""
    if not (struck := list(struck)):
        return typed
    bits = open_candidates(typed.puzzle, typed.entries)
    for cell, value in struck:
        bits[cell] &= ~bits_of([value])
    return with_marks(typed, bits)


def open_candidates(sudoku: Puzzle, entries: Grid | None) -> list[int]:
    """For each cell in reading order, its digit, or else those that its row, column and box lack."""
    size, filled = sudoku.size, _filled(sudoku, entries)
    boxes = box_numbers(size, sudoku.box or (1, size))
    places = [(("row", at // size), ("column", at % size), ("box", box)) for at, box in enumerate(boxes)]
    taken = {(house, digit) for houses, digit in zip(places, filled, strict=True) for house in houses}
    return [
        bits_of([digit] if digit else (v for v in sudoku.board.values if taken.isdisjoint((h, v) for h in houses)))
        for houses, digit in zip(places, filled, strict=True)
    ]


def _filled(puzzle: Puzzle, entries: Grid | None) -> list[int]:
    rows = zip(puzzle.givens, entries or puzzle.board.empty_grid, strict=True)
    return [given or entry for givens, played in rows for given, entry in zip(givens, played, strict=True)]
