"""Every format reads back as the puzzle that was written, or refuses it by name."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import repeat
from random import Random
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from PIL import Image

import gridlens
from gridlens import Cage, GridlensError, Puzzle
from gridlens.drawing.files import write_file
from gridlens.formats import read_puzzles
from gridlens.formats.table import FORMATS, PLAINEST_TEXT
from gridlens.formats.values import Export
from gridlens.generating import make_puzzle
from gridlens.generating.cages import random_cage_cells
from gridlens.generating.jigsaw import random_regions
from gridlens.model import RULES, all_cells, box_numbers, box_shapes, empty_grid, grid_from_values
from tests.pages import KENKEN, LINE, answer_for
from tests.ruled import NAMES, rules_of

SUDOKU, CAGED = answer_for().puzzle, answer_for(KENKEN).puzzle
KILLER = Puzzle(
    kind="killer",
    size=4,
    givens=empty_grid(4),
    cages=tuple(Cage(tuple((row, column) for column in range(4)), "+", 10) for row in range(4)),
)


SIZES = {"kenken": range(3, 10), "jigsaw": range(4, 10)} | dict.fromkeys(("sudoku", "killer"), (4, 6, 8, 9, 10, 12, 16))
SUDOKU_KINDS = ("sudoku", "jigsaw", "killer")
GAMES = {
    game: shutil.which(f"sgt-{game}") or shutil.which(f"/usr/games/sgt-{game}")
    for game in ("solo", "keen", "unequal", "towers")
}
GAME_IDS = st.deferred(lambda: puzzles(["sudoku", "jigsaw", "kenken"]) | puzzles(["killer"], sizes=range(10)))


def written(name, *puzzles):
    return b"".join(write_file(FORMATS.get(name, PLAINEST_TEXT), map(Export, puzzles)))


def read_back(data):
    return [found.puzzle or found.error for found in read_puzzles(data.decode().splitlines())]


@st.composite
def puzzles(draw, kinds=tuple(SIZES), plain=False, sizes=range(17)):
    """Well formed, though seldom solvable."""
    kind, rng = draw(st.sampled_from(kinds)), Random(draw(st.integers(0, 10**6)))
    size = rng.choice([size for size in SIZES[kind] if size in sizes])
    share = 0 if kind == "kenken" else rng.choice((0.02, 0.4, 0.9))
    values = [rng.randint(1, size) * (rng.random() < share) for _ in range(size * size)]
    values[rng.randrange(len(values))] = 0
    if plain:  # the symbols of a large board must tell its alphabet
        values[:2] = size, 1
    blank = Puzzle(
        kind=kind,
        size=size,
        givens=grid_from_values(values, size),
        box=None if plain or kind in ("kenken", "jigsaw") else rng.choice(box_shapes(size)),
        regions=_numbered_in_order(random_regions(size, rng, 100)) if kind == "jigsaw" else None,
        diagonal=not plain and kind != "kenken" and rng.random() < 0.3,
    )
    if kind in ("sudoku", "jigsaw"):
        return blank
    if kind == "killer":
        length = rng.choice([length for length in range(2, size + 1) if size % length == 0])
        shapes = [tuple((r, c + i) for i in range(length)) for r in range(size) for c in range(0, size, length)]
        return replace(blank, cages=tuple(Cage(cells, "+", rng.randint(3, 45)) for cells in shapes))
    shapes = random_cage_cells(blank.givens, rng, rng.choice([(1,), (1, 2, 3, 4), (2, 60)]), distinct=False)
    signs = {1: "=", 2: "+-*/"}
    cages = (Cage(cells, rng.choice(signs.get(len(cells), "+*")), rng.randint(1, 999)) for cells in shapes)
    return replace(blank, cages=tuple(cages))


def _numbered_in_order(regions):
    labels = list(dict.fromkeys(label for row in regions for label in row))
    return [[labels.index(label) for label in row] for row in regions]


@pytest.mark.parametrize("name", ["json", "plainest"])
@settings(max_examples=40)
@given(st.lists(puzzles(), min_size=1, max_size=3))
def test_every_kind_survives_the_round_trip(name, several):
    assert read_back(written(name, *several)) == several


@settings(max_examples=40)
@given(st.lists(GAME_IDS, min_size=1, max_size=3))
def test_a_game_id_survives_the_round_trip(several):
    assert read_back(written("tatham", *several)) == several


@pytest.mark.skipif(not all(GAMES.values()), reason="sgt-puzzles is not installed")
@settings(max_examples=40)
@given(GAME_IDS)
@example(Puzzle(kind="kenken", size=9, givens=empty_grid(9), cages=(Cage(tuple(all_cells(9)), "+", 405),)))
@example(Puzzle(kind="jigsaw", size=9, givens=empty_grid(9), regions=[[row] * 9 for row in range(9)]))
def test_the_games_themselves_accept_our_ids(puzzle):
    game_id = written("tatham", puzzle).decode().strip()
    command = [GAMES["keen" if puzzle.kind == "kenken" else "solo"], "--generate", "1", game_id]
    assert subprocess.check_output(command, text=True).strip().partition(":")[2] == game_id.partition(":")[2]


@pytest.mark.skipif(not all(GAMES.values()), reason="sgt-puzzles is not installed")
@pytest.mark.parametrize(
    ("game", "parameters"),
    [*(("unequal", each) for each in ("3", "5dk", "6ade", "10dt", "10adt")), *(("towers", n) for n in ("3", "6dh"))],
)
def test_the_games_own_ids_are_solved_and_written_as_they_were(game, parameters):
    for game_id in subprocess.check_output([GAMES[game], "--generate", "2", f"{parameters}#1"], text=True).split():
        assert gridlens.solve(game_id).puzzles[0].status == "solved"
        assert gridlens.convert(game_id, "tatham") == game_id


def played(puzzle, rng):
    entries = [[0 if given else rng.randint(0, puzzle.size) for given in row] for row in puzzle.givens]
    return Export(puzzle, entries=tuple(map(tuple, entries)))


@pytest.mark.parametrize(
    ("name", "held"),
    [
        ("json", puzzles()),
        ("fpuzzles", puzzles(SUDOKU_KINDS)),
        ("sudokupad", puzzles(SUDOKU_KINDS)),
        ("sudokuwiki", puzzles(["sudoku"], sizes=[9]) | puzzles(["jigsaw"], plain=True, sizes=[9])),
        ("sudokuexchange", puzzles(["sudoku"], plain=True, sizes=[9])),
        ("line", puzzles(["sudoku"], plain=True)),
    ],
)
@settings(max_examples=30)
@given(data=st.data(), seed=st.integers(0, 99))
def test_entries_are_kept_where_there_is_room_and_never_become_clues(name, held, data, seed):
    export, target = played(data.draw(held), Random(seed)), FORMATS[name]
    assume(export.has_entries and not has_boxes_for_regions(export.puzzle))
    text = target.text_of(export)
    found = next(read_puzzles([text]))
    assert found.puzzle == export.puzzle
    assert found.content.entries == (export.entries if export.puzzle.kind in target.kinds_with_entries else None)


def has_boxes_for_regions(puzzle):
    return puzzle.regions and any(
        list(sum(puzzle.regions, ())) == box_numbers(puzzle.size, box) for box in box_shapes(puzzle.size)
    )


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from([(1,), (1, 2, 3), (2, 3, 4, 5, 9)]))
def test_any_cages_get_sudokuwikis_four_colours(seed, lengths):
    shapes = sorted(
        tuple(sorted(cells)) for cells in random_cage_cells(empty_grid(9), Random(seed), lengths, distinct=False)
    )
    cages = tuple(Cage(cells, "+" if len(cells) > 1 else "=", 9) for cells in shapes)
    killer = Puzzle(kind="killer", size=9, givens=empty_grid(9), cages=cages)
    link = written("sudokuwiki", killer).decode()
    assert re.search(r"killersudoku.aspx\?bd=[1-4]{81},\d{162}$", link)
    assert next(read_puzzles([link])).puzzle == killer


def test_a_board_keeps_the_symbols_that_it_was_printed_with():
    alphabet = tuple("0123456789ABCDEF")
    puzzle = Puzzle(kind="sudoku", size=16, givens=grid_from_values([1, 2, 16] + [0] * 253, 16))
    assert FORMATS["line"].text_of(Export(puzzle, alphabet=alphabet)).startswith("01F.")
    assert ">F<" in b"".join(write_file(FORMATS["svg"], [Export(puzzle, alphabet=alphabet)])).decode()
    without_0 = replace(puzzle, givens=grid_from_values([2, 16] + [0] * 254, 16))
    assert FORMATS["line"].text_of(Export(without_0, alphabet=alphabet)).startswith("2G.")


@pytest.mark.parametrize("name", ["line", "sdk", "csv"])
@settings(max_examples=40)
@given(puzzles(["sudoku"], plain=True), st.integers(1, 3))
def test_a_plain_sudoku_survives_the_round_trip(name, puzzle, count):
    assert read_back(written(name, *[puzzle] * count)) == [puzzle] * count


@settings(max_examples=40)
@given(st.lists(puzzles(["kenken"]), min_size=1, max_size=3))
def test_a_cage_list_survives_the_round_trip(several):
    assert read_back(written("cages", *several)) == several


def test_the_forms_that_other_programs_expect():
    assert written("line", SUDOKU) == written("plainest", SUDOKU) == f"{LINE}\n".encode()
    assert written("sdk", SUDOKU).startswith(b"53..7....\n6..195...\n")
    assert written("csv", SUDOKU) == f"id,puzzle,solution,clues,difficulty,grade,page\n1,{LINE},,30,,,\n".encode()
    assert written("cages", CAGED).startswith(b"3\n5 + A1 A2\n3 / B1 C1\n")
    assert written("tatham", CAGED) == b"3:_a_aa_a__,a5d3m6a1a2\n"
    assert written("tatham", KILLER) == b"2x2k:p,l____________,10c10c10c10c\n"


def recaged(puzzle, *cages):
    """With `cages` in place of those whose cells they take."""
    taken = {cell for cage in cages for cell in cage.cells}
    return replace(puzzle, cages=(*cages, *(cage for cage in puzzle.cages if taken.isdisjoint(cage.cells))))


@pytest.mark.parametrize(
    ("name", "puzzle", "cause"),
    [
        ("line", CAGED, "a KenKen's cages"),
        ("sdk", replace(SUDOKU, diagonal=True), "diagonals"),
        ("csv", Puzzle(kind="sudoku", size=6, givens=empty_grid(6), box=(3, 2)), "boxes of an unusual shape"),
        ("cages", KILLER, "Killer's cages"),
        ("cages", replace(CAGED, givens=((2, 0, 0), (0, 0, 0), (0, 0, 0))), "given digits"),
        ("cages", replace(CAGED, cages=CAGED.cages[1:]), "in no cage"),
        ("tatham", replace(CAGED, diagonal=True), "diagonals"),
        ("tatham", recaged(CAGED, replace(CAGED.cages[0], op="?")), "hidden operator"),
        ("tatham", recaged(CAGED, replace(CAGED.cages[2], op="-")), "more than two cells"),
        ("tatham", recaged(CAGED, Cage(((0, 0), (1, 0), (2, 2)), "+", 7)), "several pieces"),
        ("tatham", recaged(KILLER, Cage(((0, 0),), "=", 1), Cage(((0, 1), (0, 2), (0, 3)), "+", 9)), "one cell"),
        ("tatham", recaged(KILLER, Cage(tuple(all_cells(4)[:8]), "+", 20)), "8 cells"),
        ("tatham", recaged(CAGED, replace(CAGED.cages[2], target=2**29)), "as large as"),
        ("tatham", Puzzle(kind="killer", size=12, givens=empty_grid(12)), "larger than 9×9"),
        ("fpuzzles", CAGED, "KenKen's cages"),
        ("sudokupad", CAGED, "KenKen's cages"),
        ("sudokuwiki", KILLER, "4×4"),
        ("sudokuwiki", replace(SUDOKU, kind="killer", cages=KILLER.cages), "given digits"),
        ("sudokuwiki", Puzzle(kind="killer", size=9, givens=empty_grid(9), cages=KILLER.cages), "in no cage"),
        ("fpuzzles", recaged(KILLER, Cage(((0, 0),), "=", 0)), "sum of 0"),
        ("sudokuwiki", replace(SUDOKU, kind="killer", diagonal=True), "diagonals"),
        ("sudokuexchange", replace(KILLER, diagonal=True), "cages or the rule for the diagonals"),
        ("sudokuexchange", replace(KILLER, kind="sudoku", cages=()), "4×4"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_name(name, puzzle, cause):
    with pytest.raises(GridlensError, match=f"{name} can't hold .*{cause}") as caught:
        written(name, puzzle)
    assert caught.value.code == "unsupported"
    assert read_back(written("plainest", puzzle)) == [puzzle]


@pytest.mark.parametrize("rule", NAMES)
@pytest.mark.parametrize("name", [name for name, each in FORMATS.items() if not each.is_drawing])
def test_each_rule_is_written_and_read_back_or_refused_by_name(name, rule):
    puzzle = replace(SUDOKU, givens=empty_grid(9), rules=rules_of(rule))
    if rule in FORMATS[name].holds and (name != "tatham" or rule == "diagonal"):
        (found,) = read_puzzles(written(name, puzzle).decode().splitlines())
        assert set(found.puzzle.all_rules) == set(puzzle.all_rules)
        assert not found.content.rule_text
    else:
        is_in_fpuzzles = RULES[rule].fpuzzles_key or rule in ("diagonal", "candidates")
        assert name not in (("json", "fpuzzles", "sudokupad") if is_in_fpuzzles else ("json",))
        with pytest.raises(GridlensError, match=f"{name} can't hold .*{rule}"):
            written(name, puzzle)


def test_an_svg_has_the_clues_as_text():
    picture = ElementTree.fromstring(written("svg", CAGED, SUDOKU))
    boards = [[text.text for text in board.iterfind("{*}text")] for board in picture.iterfind("{*}g")]
    assert boards == [["5+", "3÷", "6×", "1", "2"], list(LINE.replace(".", ""))]


def test_several_boards_share_a_png():
    one, three = (Image.open(io.BytesIO(written("png", *[CAGED] * count))) for count in (1, 3))
    assert three.size == (2 * one.width, 2 * one.height)


@pytest.mark.parametrize("name", ["svg", "png", "pdf"])
def test_an_endless_collection_is_too_large_for_a_drawing(name):
    with pytest.raises(GridlensError, match="at most") as caught:
        next(write_file(FORMATS[name], repeat(Export(SUDOKU))))
    assert caught.value.code == "too_large"


def test_a_pdf_has_the_puzzles_and_then_their_key_as_vectors():
    export = Export(SUDOKU, answer_for().solution, (1.2, "easy"), seed=7)
    data = b"".join(write_file(FORMATS["pdf"], [export] * 3))
    pages = list(pypdfium2.PdfDocument(data))
    texts = ["".join(page.get_textpage().get_text_range().split()) for page in pages]
    assert [text.count(LINE.replace(".", "")) for text in texts] == [2, 1, 0]
    assert [text.count("534678912672195348") for text in texts] == [0, 0, 3]
    assert "Easy" in texts[0]
    assert not any(isinstance(part, pypdfium2.PdfImage) for page in pages for part in page.get_objects())
    assert data == b"".join(write_file(FORMATS["pdf"], [export] * 3))


@pytest.mark.parametrize("kind", SIZES)
def test_a_printed_puzzle_is_read_back(kind):
    puzzle, solution = make_puzzle(kind, 6, Random(3))
    assert gridlens.solve(written("pdf", puzzle)).solution == solution
