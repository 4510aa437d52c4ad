"""Fuzzes the readers of text and links with atheris.

    python -m fuzz.text CORPUS -max_total_time=600 -timeout=2

CORPUS is a folder that keeps the inputs which reached new code. It is seeded with generated puzzles in each format.
The other options are libFuzzer's. Give a saved crash in place of CORPUS to run that input alone.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["gridlens.formats"]):
    from gridlens.errors import GridlensError
    from gridlens.formats import decode_lines, looks_like_puzzle, puzzle_to_line, read_puzzles
    from gridlens.formats.table import FORMATS
    from gridlens.formats.values import Export, TextPuzzle, TypedPuzzle
    from gridlens.generating import make_puzzle
    from gridlens.inputs.sniffing import HEAD_BYTES, sniff
    from gridlens.model import Puzzle, checked_values
    from gridlens.model.rules.houses import SAMURAI
    from gridlens.results.plain import puzzle_json

LONGEST_MESSAGE = 2000
TYPED = (
    "AABB\nACCB\nACCC\n\n.2..\n...3\n.1..\n\n#,4\\,\n\\3,,\n\n0<0\n-^\n00\n"
    "3a:0R,0L,0,0,0,0D,0,0,1U,\n3:2///1////////3,d1d"
)


def check(data: bytes) -> None:
    """Any bytes give puzzles or errors."""
    try:
        sniff(data[:HEAD_BYTES])
        lines = [line for chunk in decode_lines(io.BytesIO(data)) for line in chunk]
    except GridlensError:
        return
    looks_like_puzzle("\n".join(lines))
    results = list(read_puzzles(lines))
    assert results
    for found in results:
        check_result(found, len(lines) + 1)


def check_result(found: TextPuzzle, line_count: int) -> None:
    assert 1 <= found.line <= line_count
    if found.error:
        assert found.error.message.startswith((f"Line {found.line}: ", "The text "))
        assert len(found.error.message) < LONGEST_MESSAGE or "holds an error" in found.error.message
    if isinstance(typed := found.content, TypedPuzzle):
        (again,) = read_puzzles([json.dumps(puzzle_json(typed.puzzle))])
        assert again.puzzle == found.puzzle
        assert typed.alphabet is None or len(typed.alphabet) == typed.puzzle.board.digits
        if typed.entries:
            checked_values(typed.entries, typed.puzzle.board, "entries")


def seeds() -> Iterator[str]:
    """What we write, and the forms that we only read."""
    puzzles = [make_puzzle(kind, 4, Random(0))[0] for kind in ("sudoku", "jigsaw", "killer", "kenken")]
    puzzles += [found.puzzle for found in read_puzzles(TYPED.split("\n")) if found.puzzle]
    puzzles.append(Puzzle(kind="samurai", size=21, givens=SAMURAI.grid_of(at % 10 for at in range(369))))
    yield TYPED
    sudoku, solution = make_puzzle("sudoku", 9, Random(0))
    for puzzle in [*puzzles, sudoku]:
        for written in FORMATS.values():
            if not written.is_drawing:
                with suppress(GridlensError):
                    yield written.text_of(Export(puzzle)) or ""
        yield json.dumps(puzzle_json(puzzle), indent=1)
        yield f"board = {json.dumps(puzzle.givens)}".replace("],", "],\n")
        for separator, blank in [(",", ""), ("\t", ""), (" | ", " "), ("", " "), (" ", "-")]:
            rows = (separator.join(str(value or blank) for value in row) for row in puzzle.givens)
            yield "\n".join([f"Title{separator * 3}", *rows, separator * 3])
    line, grid = puzzle_to_line(sudoku.givens), "\n".join(puzzle_to_line((row,)) for row in sudoku.givens)
    yield f"[Puzzle]\n{grid}\n[State]\n{grid}\n[PencilMarks]\n1,2"
    yield "\n".join(["*---*", *(f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in grid.split()), "", "I388", "E78007"])
    yield json.dumps({"board": sudoku.givens, "type": "Windoku", "rules": [{"rule": "cage", "cells": [[0, 0]]}]})
    yield "SAVEFILE:1:S\nGAME :4:Solo\nPARAMS :3:2x2\nDESC :1:p\nSTATEPOS:1:2\nMOVE :6:R0,0,3\n5+ r1c1 r1c2"
    yield f":0000:x:+1{line[1:]}:::\nhttps://example.org/solo.html#2x2:p"
    yield f'note;Puzzle;Solution\n"a\nb";{line};{puzzle_to_line(solution)}\nc;4,3E+77;'
    progress = "".join(f"{value}|1,5,|{int(not value)}|" for row in sudoku.givens for value in row)
    games = f'<game data="{line}"/>\n<folder><game data="version: 1&#10;{progress}"/></folder>'
    yield f'<?xml version="1.0"?>\n<!DOCTYPE opensudoku>\n<opensudoku>\n{games}\n</opensudoku>'


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    corpus = Path(sys.argv[1])
    if not corpus.is_file():
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds()):
            (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
