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
    from gridlens.exporting import FORMATS
    from gridlens.formats import decode_lines, looks_like_puzzle, puzzle_to_json, puzzle_to_line, read_puzzles
    from gridlens.formats.links import coach, exchange, fpuzzles, share, sudokupad, sudokuwiki  # noqa: F401
    from gridlens.formats.values import Export, TextPuzzle
    from gridlens.generating import make_puzzle
    from gridlens.inputs.sniffing import HEAD_BYTES, sniff
    from gridlens.model import KINDS, checked_values

PLAIN_LINE = "0" * 40 + "5" + "." * 40
LONGEST_MESSAGE = 2000


def check(data: bytes) -> None:
    """Any bytes give puzzles or errors, and never cost the line after them its puzzle."""
    try:
        sniff(data[:HEAD_BYTES])
        lines = list(decode_lines(io.BytesIO(data)))
    except GridlensError:
        return
    looks_like_puzzle("\n".join(lines))
    results = sorted(read_puzzles([*lines, PLAIN_LINE]), key=lambda found: found.line)
    assert results[-1].line == len(lines) + 1
    assert results[-1].puzzle
    for found in results:
        check_result(found, len(lines) + 1)


def check_result(found: TextPuzzle, line_count: int) -> None:
    assert 1 <= found.line <= line_count
    assert (found.puzzle is None) != (found.error is None)
    if found.error:
        assert found.error.message.startswith(f"Line {found.line}: ")
        assert len(found.error.message) < LONGEST_MESSAGE or "holds an error" in found.error.message
    if found.puzzle:
        (again,) = read_puzzles([json.dumps(puzzle_to_json(found.puzzle))])
        assert again.puzzle == found.puzzle
        assert found.alphabet is None or len(found.alphabet) == found.puzzle.size
        if found.entries:
            checked_values(found.entries, found.puzzle.size, "entries")


def seeds() -> Iterator[str]:
    """What we write, and the forms that we only read."""
    puzzles = [make_puzzle(kind, 4, Random(0))[0] for kind in KINDS]
    sudoku, solution = make_puzzle("sudoku", 9, Random(0))
    for puzzle in [*puzzles, sudoku]:
        for written in FORMATS.values():
            if not written.is_drawing:
                with suppress(GridlensError):
                    yield b"".join(written.write([Export(puzzle)])).decode()
        yield json.dumps(puzzle_to_json(puzzle), indent=1)
        yield f"board = {json.dumps(puzzle.givens)}".replace("],", "],\n")
        for separator, blank in [(",", ""), ("\t", ""), (" | ", " "), ("", " "), (" ", "-")]:
            rows = (separator.join(str(value or blank) for value in row) for row in puzzle.givens)
            yield "\n".join([f"Title{separator * 3}", *rows, separator * 3])
    line, grid = puzzle_to_line(sudoku.givens), "\n".join(puzzle_to_line((row,)) for row in sudoku.givens)
    yield f"[Puzzle]\n{grid}\n[State]\n{grid}\n[PencilMarks]\n1,2"
    yield "\n".join(["*---*", *(f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in grid.split()), "", "I388", "E78007"])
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
