"""Kakuro, Suguru, Samurai and Futoshiki as people type them."""

import io
import re
from dataclasses import replace
from random import Random

import pytest

import gridlens
from gridlens import Cage, GridlensError, Puzzle
from gridlens.formats import decode_lines, puzzle_to_line, read_puzzles
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.model import areas_of, make_rule
from tests.kinds import NEW_KINDS, sample_of
from tests.pages import LINE, answer_for
from tests.ruled import at

KAKURO = r"""
#   4\  9\  #
\3  .   .   7\
\17 3   .   .
#   \   .   .
"""
SUGURU = """
A  A2 B  B
A  C  C  B3
A  C1 C  C
"""
LETTERS, GIVENS = "AABB\nACCB\nACCC", ".2..\n...3\n.1.."
FUTOSHIKI = """
. < .   .   .
        v
.   3   . > .

.   .   .   .
^           v
.   .   .   1
"""
SAMURAI = sample_of("samurai")[0]
TYPED_KINDS = ("kakuro", "suguru", "samurai", "futoshiki")


def read(text):
    return [found.puzzle or found.error.message for found in read_puzzles([text.split("\n")])]


def essence(puzzle):
    return puzzle.kind, puzzle.givens, areas_of(puzzle.regions or ()), set(puzzle.constraints)


def samurai_rows(gap=" ", blank=".", between=""):
    board = SAMURAI.board
    rows = (
        [str(v or blank) if (r, c) in board else gap for c, v in enumerate(row)] for r, row in enumerate(SAMURAI.givens)
    )
    return [between.join(row) for row in rows]


def five_lines(order=range(5), puzzle=SAMURAI):
    firsts = [puzzle.board.squares[number] for number in order]
    return [puzzle_to_line([row[c : c + 9] for row in puzzle.givens[r : r + 9]]) for r, c in firsts]


def slipped():
    """Five lines, of which the first lacks a given that it shares."""
    first, *others = five_lines(puzzle=replace(SAMURAI, givens=sample_of("samurai")[1]))
    return "\n".join([f"{first[:80]}.", *others])


def ruled(rows):
    lines = [" | ".join(" ".join(row[start : start + 3]) for start in range(0, 21, 3)) for row in rows]
    border = "+".join(["-------"] * 7)
    return [*(line for start in range(0, 21, 3) for line in (border, *lines[start : start + 3])), border]


def test_a_kakuros_sums_go_down_before_the_backslash_and_across_after_it():
    (puzzle,) = read(KAKURO)
    runs = {"22 32": 4, "23 33 43": 9, "22 23": 3, "34 44": 7, "32 33 34": 17}
    assert set(puzzle.cages) == {Cage(at(run), "+", total) for run, total in runs.items()}
    assert (puzzle.size, puzzle.givens[2], puzzle.rules) == (4, (0, 3, 0, 0), ())


def test_a_kakuro_may_be_oblong_and_ragged_and_have_cells_with_no_clue():
    (puzzle,) = read("# 3\\\n\\4 . .\n# . . . .")
    assert (puzzle.size, puzzle.columns, len(puzzle.board.cells)) == (3, 5, 6)
    assert puzzle.rules == (make_rule("run", cells=at("32 33 34 35")),)


def test_a_sugurus_regions_are_alike_letters_that_touch():
    (puzzle,) = read(SUGURU)
    assert (puzzle.regions, puzzle.givens[0]) == (((0, 0, 1, 1), (0, 2, 2, 1), (0, 2, 2, 2)), (0, 2, 0, 0))
    assert read("Suguru\nAABAA\nAABAA")[0].regions[0] == (0, 0, 1, 2, 2)


def test_a_futoshikis_signs_point_at_the_smaller_cell():
    (puzzle,) = read(FUTOSHIKI)
    assert {rule.cells for rule in puzzle.rules} == {
        tuple(at(pair)) for pair in ("12 11", "13 23", "23 24", "41 31", "34 44")
    }
    assert puzzle.givens[1] == (0, 3, 0, 0)


def fields(text, delimiter):
    return "\n".join(delimiter.join(line.split()) for line in text.split("\n"))


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        *((fields(KAKURO, each), KAKURO) for each in (",", "\t", " | ")),
        (fields(KAKURO, ";").replace(".", ""), KAKURO),
        (fields(KAKURO, ",").replace("#", ""), KAKURO),
        (re.sub("(?m)^(.+)$", r"| \1 |\n|---|---|", fields(KAKURO, " | ").replace(".", " ")), KAKURO),
        (KAKURO.replace("#", "X").replace(".", "_"), KAKURO),
        (KAKURO.replace("\\", "/"), KAKURO),
        (KAKURO.replace("4\\", "4\\-").replace("\\3", "0\\3").replace("#", "##"), KAKURO),
        (KAKURO.replace("9\\  #", "9\\  # the top row"), KAKURO),
        (SUGURU.replace(" ", "").lower(), SUGURU),
        (fields(SUGURU, ","), SUGURU),
        (SUGURU.replace("A2", "a2"), SUGURU),
        (f"{LETTERS}\n\n{GIVENS}", SUGURU),
        (f"{LETTERS}\n{GIVENS.replace('.', '0')}", SUGURU),
        (f"Regions\n{LETTERS}\n\nGivens:\n{GIVENS.replace('.', '- ')}", SUGURU),
        (f"Tectonic 4\n{GIVENS}\n\n{LETTERS}", SUGURU),
        (f"EASY\n{LETTERS}\n----\n{GIVENS}", SUGURU),
        ("\n".join(map("   ".join, zip(LETTERS.split(), GIVENS.split(), strict=True))), SUGURU),
        (".<. . .\n    v\n. 3 .>.\n\n. . . .\n^     v\n. . . 1", FUTOSHIKI),
        ("0<0 0 0\n--V-\n03 0>0\n----\n0000\n^--V\n0001", FUTOSHIKI),
        (".,<,.,,.,,.\n,,,,v,,\n.,,3,,.,>,.\n,,,,,,\n.,,.,,.,,.\n^,,,,,,v\n.,,.,,.,,1", FUTOSHIKI),
        (FUTOSHIKI.replace(".", "□").replace("^", "∧"), FUTOSHIKI),
    ],
)
def test_the_ways_of_typing_give_the_same_puzzle(text, clean):
    assert read(text) == read(clean)


@pytest.mark.parametrize(
    "lines",
    [
        samurai_rows(),
        [row.strip() for row in samurai_rows(blank="0", between=" ")],
        samurai_rows("#"),
        samurai_rows("0", "0"),
        samurai_rows(blank="-"),
        samurai_rows("", "", ","),
        [row.rstrip() for row in samurai_rows("", "", "\t")],
        ruled(samurai_rows()),
        ["".join(samurai_rows("."))],
        five_lines(),
        five_lines([0, 1, 3, 4, 2]),
        [f"{line} \n" for line in five_lines()],
        ["Samurai 7", "", *five_lines([2, 0, 1, 3, 4])],
        ["".join(five_lines())],
    ],
)
def test_a_samurai_as_people_post_it(lines):
    found = read_puzzles(decode_lines(io.BytesIO("\n".join(lines).encode())))
    assert [each.puzzle for each in found] == [SAMURAI]


def test_five_lines_with_nothing_in_common_are_a_samurai_only_under_its_name():
    shared = {6, 7, 8, 12, 13, 14}
    givens = [[v * (not {r, c} <= shared) for c, v in enumerate(row)] for r, row in enumerate(SAMURAI.givens)]
    text = "\n".join(five_lines(puzzle=replace(SAMURAI, givens=givens)))
    assert [each.kind for each in read(text)] == ["sudoku"] * 5
    assert read(f"# Samurai\n{text}") == [replace(SAMURAI, givens=givens)]


@pytest.mark.parametrize(
    "text", [KAKURO, SUGURU, f"\n{LETTERS}\n\n{GIVENS}\n", FUTOSHIKI, "\n".join(["", *samurai_rows(), ""])]
)
@pytest.mark.parametrize(
    "around", ["Monday's puzzle{}", "4x4{}", "```{}```", "# from a friend{}# the end", "+-----+{}+-----+"]
)
def test_titles_and_frames_do_no_harm(text, around):
    (puzzle,) = read(text)
    assert read(around.format(text)) == read(text.replace("\n", "\n> ")) == read(text.replace("\n", "\n\n")) == [puzzle]
    assert read(f"{LINE}\n{text}{text}\n{LINE}") == [answer_for().puzzle, puzzle, puzzle, answer_for().puzzle]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KAKURO.replace("\\17", "\\1o"), r"Line 4: .*at r3c1 is no cell"),
        (KAKURO.replace("4\\", "\\4"), r"Line 2: The clue \\4 at r1c2 has no white cell to its right"),
        (KAKURO.replace("#   4", "4"), "at r1c1 has no white cell below"),
        (SUGURU.replace("C1 ", ""), "Line 4: The row has 3 letters"),
        (SUGURU.replace("C1", "C12"), "Line 4: '2' is no cell"),
        (SUGURU.replace("C1", "C7"), "7 in r3c2"),
        (SUGURU.replace("B", "C").replace("A", "C"), "12 cells|no puzzle"),
        (f"{LETTERS}\n\n{GIVENS[:-5]}", "2 rows, but the regions have 3"),
        (f"{LETTERS}\n\n{GIVENS[:-1]}", "Line 7: The row has 3 cells"),
        (f"AABB\nAABB\nCCDD\nCCDD\n\n{GIVENS}\n....", "may be a Jigsaw"),
        (FUTOSHIKI.replace("        v", "      v"), "Line 3: It is unclear"),
        (re.sub(" +", " ", FUTOSHIKI), "It is unclear"),
        (FUTOSHIKI.replace("3   ", ""), "Line 4: The row has 3 cells"),
        (FUTOSHIKI.replace(".   .   .   1\n", ""), "3 rows of 4"),
        (FUTOSHIKI.replace("        v", ".   .   v   ."), "'v' is no cell"),
        ("\n".join(samurai_rows()[:-1]), "20 rows"),
        ("\n".join(row[: 20 if at == 3 else 21] for at, row in enumerate(samurai_rows())), "Line 4: .* 17 cells"),
        ("\n".join(samurai_rows("1")), "r1c10 is in a gap"),
        (slipped(), "r9c9"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_slip_is_one_error_that_names_its_cause(text, cause):
    (message,) = read(text)
    assert re.search(cause, message)


def test_older_forms_stay_what_they_were():
    rng, rows = Random(0), re.findall(".{9}", LINE)
    shuffled = ["".join(rng.sample(LINE, 81)) for _ in range(5)]
    texts = ["\n".join(["Samurai", *shuffled]), "\n".join([LINE] * 5), "\n".join([*rows[:4], "    ^", *rows[4:]])]
    texts += ["\n".join([title, *rows]).replace(".", "x") for title in ("Suguru", "Kakuro", "Futoshiki", "# # #")]
    assert {each.kind for text in texts for each in read(text)} == {"sudoku"}
    assert read("# 3/ 2 3\n# 2/ 1 4\n3+ 1,2\n3+ 3,4")[0].kind == "kenken"


@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if not each.is_drawing])
@pytest.mark.parametrize("kind", NEW_KINDS)
def test_each_kind_is_written_and_read_back_or_refused(name, kind):
    puzzle, _ = sample_of(kind)
    if kind in FORMATS[name].holds and (name, kind) != ("tatham", "latin"):
        text = b"".join(FORMATS[name].write_text([Export(puzzle)] * 2)).decode()
        assert list(map(essence, read(text))) == [essence(puzzle)] * 2
    else:
        with pytest.raises(GridlensError, match=f"{name} can't hold a "):
            FORMATS[name].text_of(Export(puzzle))


def test_plain_text_is_a_typed_grid_where_no_line_holds_the_puzzle():
    texts = [gridlens.convert(sample_of(kind)[0], "text") for kind in TYPED_KINDS]
    assert [text[:4] for text in texts[:3]] + [texts[3][:2]] == ["Kaku", "Sugu", "Samu", "5:"]
    assert [each.kind for each in read("\n".join([*texts, LINE, *texts[::-1]]))] == [
        *TYPED_KINDS,
        "sudoku",
        *TYPED_KINDS[::-1],
    ]


def test_large_boards_and_runs_at_the_edge_are_written():
    dominoes = [[(r * 30 + c) // 2 for c in range(30)] for r in range(30)]
    signs = [make_rule("greater-than", cells=cells) for cells in ([(11, 11), (10, 11)], [(0, 0), (0, 1)])]
    givens = [[(r + c) % 13 * (r % 2) for c in range(12)] for r in range(12)]
    for puzzle in (
        Puzzle(kind="suguru", size=30, regions=dominoes),
        Puzzle(kind="futoshiki", size=12, givens=givens, rules=signs),
    ):
        assert list(map(essence, read(FORMATS["grid"].text_of(Export(puzzle))))) == [essence(puzzle)]
    cages = [Cage(at("11 12"), "+", 3), Cage(at("11 21"), "+", 4), Cage(at("33"), "=", 5), Cage(at("33"), "=", 6)]
    text = FORMATS["grid"].text_of(Export(Puzzle(kind="kakuro", size=3, cages=cages)))
    assert fields(text, " ") == "Kakuro\n# 4\\ # #\n\\3 . . #\n# . # 6\\\n# # \\5 ."
