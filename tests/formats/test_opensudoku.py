from itertools import chain, islice, repeat

import pytest

import gridlens
from gridlens.formats import puzzle_to_line, read_puzzles

LINE = "".join(str(at // 9 + 1) if at % 10 == 0 else "." for at in range(81))
GAME = f"<game data='{LINE.replace('.', '0')}' />"
CELLS = ["0|1,5,|1|" if cell == "." else f"{cell}|-|0|" for cell in LINE]


def read(*lines):
    return [each.error or puzzle_to_line(each.puzzle.givens) for each in read_puzzles(lines)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_game_has_its_line(encoding):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n<opensudoku>\n<name>Été #1</name>\n<!-- {GAME} -->'
    text = f"{head}\n{GAME}\n{GAME}{GAME}\n</opensudoku>\n{LINE} easy"
    assert [(each.line, each.error) for each in gridlens.solve_all(text.encode(encoding))] == [
        (line, None) for line in (5, 6, 6, 8)
    ]


@pytest.mark.parametrize("line_end", ["&#10;", "\n"])
@pytest.mark.parametrize(
    ("version", "notes", "end"), [(1, "1,5,", "|"), (2, "17", "||"), (2, "0", "|"), (3, "17", "|")]
)
def test_editable_digits_are_entries(line_end, version, notes, end):
    cells = [f"0|{notes}|1" if cell == "." else f"{cell}|{notes}|0" for cell in LINE]
    data = f"version: {version}{line_end}{end.join([cells[0], f'7|{notes}|1', *cells[2:]])}{end}"
    text = f'<opensudoku version="2"><folder name="a"><game state="0" data="{data}"/></folder></opensudoku>'
    (found,) = read_puzzles(text.split("\n"))
    assert (puzzle_to_line(found.puzzle.givens), puzzle_to_line(found.content.entries)) == (LINE, ".7" + "." * 79)


@pytest.mark.parametrize(
    ("game", "code", "cause"),
    [
        (GAME.replace("10", "1"), "invalid_puzzle", "80 cells"),
        (GAME.replace("10", "1k"), "invalid_puzzle", "'k' at r1c2"),
        ("<game/>", "invalid_puzzle", "no data"),
        (GAME[:40], "invalid_puzzle", "never ends"),
        (f'<game data="version: 1 {"".join(CELLS[:70])}"/>', "invalid_puzzle", "with 70"),
        ('<game data="version: 9 0|0|1|"/>', "unsupported", "version '9'"),
        (GAME.replace("data", "noTouch='true' data"), "unsupported", "'notouch'"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_game_spares_the_next(game, code, cause):
    error, good = read("<opensudoku><folder>", game, GAME, "</folder>", "</opensudoku>")
    assert (error.code, error.message[:8], good) == (code, "Line 2: ", LINE)
    assert cause in error.message


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (['<!DOCTYPE opensudoku [<!ENTITY a "aa">', '<!ENTITY b "&a;&a;">]>', "<opensudoku>&b;", GAME], "entities"),
        (['<!DOCTYPE opensudoku [<!ENTITY a SYSTEM "games.xml">]>', "<opensudoku>&a;</opensudoku>"], "entities"),
        (['<?xml version="1.0"?>', "<crossword>", GAME, "</crossword>"], "'crossword'"),
        (["<opensudoku>", "<thermo cells='1 2'/>", GAME, "</opensudoku>"], "'thermo'"),
        (["<opensudoku>", '<game data="', *["1"] * 1000, "</opensudoku>"], "never ends"),
        (["<opensudoku>", "<name>Cut</name>"], "breaks off"),
    ],
)
def test_other_xml_is_refused(lines, cause):
    (error,) = read(*lines)
    assert cause in error.message


def test_a_collection_streams():
    found = islice(read_puzzles(chain(["<opensudoku>"], repeat(GAME))), 300)
    assert [each.line for each in found if each.puzzle] == list(range(2, 302))
