"""Links that other programs wrote, built here from the sites' own descriptions."""

import json
import re
import tracemalloc
import zlib
from base64 import b32hexencode, urlsafe_b64encode
from dataclasses import replace
from urllib.parse import quote

import pytest

import gridlens
from gridlens import Cage, Puzzle
from gridlens.formats import read_puzzles
from gridlens.formats.links import is_puzzle_link, lz_string
from gridlens.formats.links.lz_string import compress
from gridlens.model import empty_grid, grid_from_values, make_rule
from gridlens.results.plain import puzzle_json
from tests.pages import LINE, answer_for
from tests.ruled import NAMES, ruled_puzzle

SUDOKU, DIGITS = answer_for().puzzle, LINE.replace(".", "0")
ROWS = [row for row in range(9) for _ in range(9)]
SMALL = Puzzle(kind="sudoku", size=4, givens=grid_from_values([1] + [0] * 15, 4))
BOXES = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]"
FALLING, RISING = "{c:34BBE6,wp:[[0,0],[4,4]]}", "{c:#0,wp:[[0,4],[4,0]]}"
CAGE = {"cells": ["R1C1", "R1C2"], "value": "3"}


def payload(second_cell=None, **fields):
    cells = [{"value": 1, "given": True}, second_cell or {}, *[{}] * 14]
    return compress(json.dumps({"size": 4, "grid": grid_from_values(cells, 4), **fields}))


def fpuzzles(second_cell=None, **fields):
    return f"https://www.f-puzzles.com/?load={payload(second_cell, **fields)}"


def scl(more="", regions=BOXES):
    text = f"{{id:'it\\'s',cs:50,ce:[[{{v:1}},,,],[,,,],[,,,],[,,,]],re:{regions}{more and ','}{more}}}"
    return f"https://sudokupad.app/scl{compress(text)}"


def coach(**fields):
    text = json.dumps({"gridSize": 4, "givenDigits": "1" + "0" * 15, **fields})
    return "SCv7_32_" + b32hexencode(zlib.compress(text.encode())).decode().lower().rstrip("=")


def share(text):
    return f"http://localhost:8000/#p1={urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip('=')}"


def wiki(code, page="sudoku.htm"):
    return f"https://www.sudokuwiki.org/{page}?bd={code}"


def read_link(link):
    (found,) = read_puzzles(["", "", link])
    return found


def read(link):
    assert is_puzzle_link(link)
    found = read_link(link)
    return found.error or found.puzzle


def packed_digits():
    symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
    return "".join(symbols[int(run[0]) + 10 * (len(run) - 1)] for run in re.findall(".0{0,5}", DIGITS))


@pytest.mark.parametrize(
    "link",
    [
        f"https://sudokuexchange.com/play/?s={DIGITS}",
        f"sudokuexchange.com/play?d=2&s={packed_digits()}&utm_source=x#top",
        f"https://sudokupad.app/scf{packed_digits()}",
        f"https://sudokupad.app/scf{packed_digits()}*tWater%20works**x*aMax",
        f"https://sudoku.coach/de/play/{DIGITS}",
        wiki(LINE),
        wiki("S9B" + "".join(f"0{digit}" if digit != "0" else "ep" for digit in DIGITS)),
        f"<HTTP://SudokuWiki.org/Sudoku.htm?bd={DIGITS}>",
        f"- [Today's puzzle]({wiki(DIGITS)}), enjoy",
        f"\ufeff {wiki(DIGITS)}.\r\n",
        share(json.dumps(puzzle_json(SUDOKU) | {"marks": empty_grid(9)})),
    ],
)
def test_a_sudoku_is_read_from_each_site(link):
    assert read(link) == SUDOKU


@pytest.mark.parametrize(
    "start",
    [
        "",
        "fpuzzles",
        "f-puzzles.com/?load=",
        "<https://www.f-puzzles.com/?a=1&amp;load=",
        "https://sudokupad.app/fpuz",
        "https://beta.sudokupad.app/?puzzleid=fpuzzles",
        "https://app.crackingthecryptic.com/sudoku/fpuzzles",
    ],
)
@pytest.mark.parametrize(
    "mangle", [str, lambda text: quote(text, safe=""), lambda text: quote(quote(text)), lambda t: t.replace("+", " ")]
)
def test_a_payload_is_read_however_it_was_pasted(start, mangle):
    packed = next(
        each for each in (payload(title=f"{n**40} ✓ {7**n}") for n in range(99)) if {"+", "/"} <= set(each[30:])
    )
    assert read(start + mangle(packed)) == SMALL


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        "N4I-scan.png",
        "# p1=first page",
        "https://example.org/?bd=" + DIGITS,
        "https://sudokupad.app.example.org/scf1",
        "https://www.sudokuwiki.org/PuzImages/XWing.png",
        "https://sudokupad.app/images/board.png",
        "https://sudoku.coach/en/learn",
    ],
)
def test_other_text_and_addresses_are_no_links(text):
    assert not is_puzzle_link(text)


@pytest.mark.parametrize(
    ("link", "remedy"),
    [
        ("https://sudokupad.app/abc123xyz", "long link"),
        ("https://sudokupad.app/fpuzzlesyh63b", "long link"),
        ("https://f-puzzles.com/?id=y6abc", "?load="),
        ("https://sudoku.coach/en/s/Ab12", "SCv7_32_"),
        (wiki(DIGITS + "&shape=4", "jigsaw.aspx"), "J9B"),
        ("http://localhost/#p2=abc", "Upgrade"),
    ],
)
def test_a_link_without_the_whole_puzzle_says_what_to_do(link, remedy):
    error = read(link)
    assert error.code == "unsupported"
    assert error.message.startswith("Line 3: ") and remedy in error.message


@pytest.mark.parametrize(
    "link",
    [
        fpuzzles({"value": 2, "centerPencilMarks": [3]}),
        coach(userDigits="02" + "0" * 14, userCellCandidates="0-6"),
        wiki("S9B010b" + "0k" * 79),
        wiki("0304" + "0c" * 79),
    ],
)
def test_a_players_digits_are_entries_and_candidates_are_nothing(link):
    found = read_link(link)
    assert [value for row in found.puzzle.givens for value in row if value] == [1]
    assert [value for row in found.content.entries for value in row if value] == [found.content.entries[0][1]] == [2]


@pytest.mark.parametrize(
    "link",
    [
        fpuzzles(killercage=[CAGE], **{"diagonal+": True, "diagonal-": True}),
        scl(f"l:[{FALLING},{RISING}],ca:[{{v:'title: Tea'}},{{unique:t,sum:3,ce:[[0,0],[0,1]],v:3}}]"),
        coach(
            givenConstraints=[
                {"type": "diagonalPositive"},
                {"type": "diagonalNegative"},
                {"type": "cage", "segments": [{"cells": [0, 1], "parameters": {"sum": "3"}}]},
            ]
        ),
    ],
)
def test_cages_and_diagonals_are_read(link):
    assert read(link) == replace(SMALL, kind="killer", diagonal=True, cages=(Cage(((0, 0), (0, 1)), "+", 3),))


@pytest.mark.parametrize(
    "link",
    [wiki(DIGITS, "SudokuX.aspx"), wiki("X9B" + "0".join(["", *DIGITS])), f"sudokupad.app/scf{packed_digits()}x"],
)
def test_the_page_or_a_letter_adds_the_diagonals(link):
    assert read(link) == replace(SUDOKU, diagonal=True)


def test_sudokuwikis_regions_and_cages():
    jigsaw = read(wiki(f"{DIGITS}&shape=33&jigmap={''.join(str(row + 1) for row in ROWS)}", "jigsaw.aspx"))
    assert jigsaw == replace(SUDOKU, kind="jigsaw", box=None, regions=grid_from_values(ROWS, 9))
    killer = read(wiki(f"{''.join(str(row % 2 + 1) for row in ROWS)},{('45' + '00' * 8) * 9}", "killersudoku.aspx"))
    assert killer.cages == tuple(Cage(tuple((row, column) for column in range(9)), "+", 45) for row in range(9))


@pytest.mark.parametrize(
    "link",
    [
        fpuzzles({"c": "#FFA0A0"}, thermometer=[], antiknight=False, title="Arrows", solution=[1] * 16),
        fpuzzles(cage=[{"cells": ["R1C1"]}, {"cells": ["R1C2"], "value": "msgcorrect: Well done"}]),
        scl("ca:[{ce:[[0,0],[0,1],[0,2],[0,3]],hidden:t,unique:t}],metadata:{antiknight:f}"),
    ],
)
def test_what_binds_no_digit_is_passed_over(link):
    assert read(link) == SMALL


@pytest.mark.parametrize(
    ("link", "names"),
    [
        (fpuzzles(snake=[CAGE], toroidal=True), ["snake", "toroidal"]),
        (fpuzzles(fogofwar=["R1C1"], negative=["ratio", "foglight"]), ["fogofwar", "foglight"]),
        (fpuzzles(cage=[CAGE | {"value": "FOW"}], killercage=[CAGE | {"value": "DR3"}]), ["fog", "digital root"]),
        (fpuzzles(difference=[CAGE | {"value": "?"}], xv=[CAGE | {"value": "XV"}]), ["'?'", "'XV'"]),
        (fpuzzles(lockout=[{"lines": [CAGE["cells"]], "value": "3"}]), ["lockout clue '3'"]),
        (scl("ca:[{v:3,unique:f,ce:[[0,0],[1,1]]}]"), ["may repeat"]),
        (scl("metadata:{toroidal:t}"), ["toroidal"]),
        (scl(regions="[[[1,1],[1,2],[2,1],[2,2]]]"), ["no box or region"]),
        (scl("global:['nonconsecutive'],o:[{ct:[0.5,1]}]"), ["non-consecutive"]),
        (coach(givenConstraints=[{"type": "globalEntropy"}, {"type": "fog"}]), ["globalEntropy", "fog"]),
        (wiki(DIGITS, "ColourSudoku.aspx"), ["ColourSudoku"]),
        (wiki("K6B" + "0" * 200), ["KenKen"]),
    ],
)
def test_an_unknown_rule_is_refused_by_name(link, names):
    error = read(link)
    assert error.code == "unsupported"
    assert [name for name in names if name in error.message] == names


@pytest.mark.parametrize(
    "link",
    [
        "https://www.f-puzzles.com/?load=",
        fpuzzles()[:-12],
        fpuzzles(size="four"),
        fpuzzles(size=6),
        fpuzzles({"value": 5}),
        fpuzzles(killercage=[{"cells": ["R5C1"], "value": 3}]),
        fpuzzles(killercage="none"),
        fpuzzles(thermometer=[7]),
        f"f-puzzles.com/?load={compress('[' * 5000)}",
        scl("ca:[{ce:[[0]]}]"),
        scl("ca:'"),
        f"sudokupad.app/scf{packed_digits()[:-1]}",
        f"sudokuexchange.com/play/?s={DIGITS[1:]}",
        wiki(DIGITS + "0"),
        wiki("S9B" + "zz" * 81),
        wiki(DIGITS, "killersudoku.aspx"),
        wiki(f"{'1' * 81},{'45' * 81}", "killersudoku.aspx"),
        coach()[:-9],
        coach(givenDigits="12"),
        share("{}")[:-3],
        share('{"kind": "sudoku", "size": 4, "givens": [[1]]}'),
    ],
)
def test_a_damaged_link_is_invalid(link):
    assert read(link).code == "invalid_puzzle"


def test_a_board_past_the_limit_is_too_large():
    assert read(fpuzzles(size=25)).code == read(coach(gridSize=10**8)).code == "too_large"


def lz_bomb(codes):
    """Each code is the entry that it makes, a character longer than the last."""
    numbers = [(0, 2), (ord("a"), 8), *((code, code.bit_length()) for code in range(4, codes))]
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in numbers)
    return "".join(lz_string._CHARACTERS[bits[at : at + 6].ljust(6, "0")] for at in range(0, len(bits), 6))


@pytest.mark.parametrize(
    "make",
    [
        lambda: f"f-puzzles.com/?load={lz_bomb(20_000)}",
        lambda: f"sudokupad.app/scl{lz_bomb(20_000)}",
        lambda: coach(userNotes=" " * 20_000_000),
        lambda: share(" " * 20_000_000),
        lambda: wiki("0" * 1_000_001),
    ],
)
def test_a_bomb_is_refused_before_the_memory_is_spent(make):
    link = make()
    tracemalloc.start()
    try:
        error, (_, peak) = read_link(link).error, tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert error.code == "too_large"
    assert peak < 8_000_000


WHOLE = "1234341221434321"


def unique(second_cell=None, **fields):
    """Its givens alone have one solution."""
    cells = [{"value": int(value), "given": True} for value in WHOLE]
    cells[1] = second_cell or {}
    return fpuzzles(grid=grid_from_values(cells, 4), **fields)


@pytest.mark.parametrize("name", NAMES)
def test_a_share_link_holds_every_rule(name):
    puzzle, _ = ruled_puzzle(name)
    assert read(share(json.dumps(puzzle_json(puzzle)))) == puzzle


@pytest.mark.parametrize(
    ("link", "name", "fields"),
    [
        (fpuzzles(killercage=[CAGE | {"value": "0"}]), "cage", {"cells": [(0, 0), (0, 1)]}),
        (fpuzzles(killercage=[{"cells": CAGE["cells"]}]), "cage", {"cells": [(0, 0), (0, 1)]}),
        (scl("ca:[{v:0,ce:[[0,0],[0,1]]}]"), "cage", {"cells": [(0, 0), (0, 1)]}),
        (fpuzzles({"givenPencilMarks": [2, 3]}), "candidates", {"cells": [(0, 1)], "values": [2, 3]}),
        ("fpuzzles" + payload({"centerPencilMarks": [2, 3]}), "candidates", {"cells": [(0, 1)], "values": [2, 3]}),
        (scl("ce:[[{v:1},{centremarks:[2]},,],[,,,],[,,,],[,,,]]"), "candidates", {"cells": [(0, 1)], "values": [2]}),
        (scl("metadata:{antiknight:t}"), "anti-knight", {}),
        (scl("global:['antiknight']"), "anti-knight", {}),
        (fpuzzles(**{"diagonal+": True}), "rising-diagonal", {}),
    ],
)
def test_further_rules_are_read(link, name, fields):
    assert read(link) == replace(SMALL, rules=(make_rule(name, **fields),))


@pytest.mark.parametrize("link", [f"sudokupad.app/scf{packed_digits()}*w", wiki(DIGITS, "Windoku.aspx")])
def test_the_page_or_a_letter_adds_the_windows(link):
    assert read(link) == replace(SUDOKU, rules=(make_rule("windoku"),))


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"ruleset": "Grey cells\nare even.\x1b"}, "Grey cells are even.\\x1b"),
        ({"cage": [{"value": "rules: Springer!"}]}, "Springer!"),
        ({"line": [{"lines": [["R1C1", "R2C2"]]}]}, "drawn lines"),
        ({"line": [{"lines": [["R1C1", "R2C2"]], "fromConstraint": "Renban"}]}, "drawn lines"),
        ({"killercage": [CAGE | {"value": "<5"}]}, "'<5'"),
        ({"second_cell": {"c": "#A8A8A8"}}, "shaded cells"),
    ],
)
def test_words_and_drawings_are_shown_and_matter_only_without_one_solution(fields, shown):
    result = gridlens.solve(unique(**fields))
    assert result.solved and shown in result.notes[0]
    with pytest.raises(gridlens.GridlensError, match=f"several solutions.*{re.escape(shown)}") as caught:
        gridlens.solve(fpuzzles(**fields))
    assert caught.value.code == "unsupported"


@pytest.mark.parametrize(
    "link",
    [
        fpuzzles({"highlight": "#FFA0A0", "highlightArray": ["#FFA0A0"]}, successMessage="Yes", line=[], text=[{}]),
        scl("u:[{class:'board-position',c2:'#FFFFFF00',ct:[2,2],w:4,h:4}],o:[],metadata:{msgcorrect:'Yes'}"),
    ],
)
def test_what_nobody_sees_as_a_rule_is_no_drawing(link):
    result = gridlens.solve(link)
    assert (result.puzzles[0].status, result.notes) == ("multiple", ())


@pytest.mark.parametrize("form", [str, list, " ".join, lambda text: text[:9] + "?" * 7])
def test_a_stored_solution_must_agree(form):
    assert gridlens.solve(unique(solution=form(WHOLE))).solved
    for link, cause in (
        (unique(solution=form(WHOLE[::-1][1:] + "1")), "r1c1"),
        (fpuzzles(solution=form(WHOLE)), "stores"),
    ):
        with pytest.raises(gridlens.GridlensError, match=cause) as caught:
            gridlens.solve(link)
        assert caught.value.code == "unsupported"
