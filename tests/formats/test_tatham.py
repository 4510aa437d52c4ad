from urllib.parse import quote

import pytest

import gridlens
from gridlens import Cage
from gridlens.formats import looks_like_puzzle, read_puzzles

KEEN = "3:_a_a2_a_2,a5d3m6a1a2"


def read(text):
    (found,) = read_puzzles([text])
    return found.error or found.puzzle


def test_keen_cages_follow_their_first_cells():
    assert read(KEEN).cages == (
        Cage(((0, 0), (1, 0)), "+", 5),
        Cage(((0, 1), (0, 2)), "/", 3),
        Cage(((1, 1), (2, 0), (2, 1)), "*", 6),
        Cage(((1, 2),), "=", 1),
        Cage(((2, 2),), "=", 2),
    )


@pytest.mark.parametrize("text", [KEEN, f"{KEEN} 3de 213321132", f'"{KEEN}",easy', KEEN.replace("3:", "3dxm:")])
def test_a_typed_id_is_solved(text):
    assert gridlens.solve(text).solution == ((2, 1, 3), (3, 2, 1), (1, 3, 2))


def test_the_games_differ_in_which_long_run_has_no_wall():
    rows = [tuple((r, c) for c in range(6)) for r in range(6)]
    assert [cage.cells for cage in read("6:ye_30," + "a21" * 6).cages] == rows
    assert [cage.cells for cage in read(f"2x3k:zj,zd{'_' * 30}," + "21e" * 6).cages] == rows


def test_solo_parameters():
    assert read("2x3db:1_2zh").box == (2, 3)
    assert read("3x2:zj").box == (3, 2)
    assert read("4x4:16_1zzzzzzzzzt").givens[0][:3] == (16, 1, 0)
    assert (read("2x2x:p").diagonal, read("2x2r2dx:p").diagonal) == (True, False)
    jigsaw = read("4jx:p,l" + "_" * 12)
    assert (jigsaw.kind, jigsaw.diagonal, jigsaw.regions[2]) == ("jigsaw", True, (2, 2, 2, 2))


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("6dn#12345", "unsupported", "Game > Specific"),
        (KEEN[:-2], "invalid_puzzle", "5 cages, but there are 4 clues"),
        (KEEN.split(",")[0], "invalid_puzzle", "walls, clues"),
        (KEEN.replace("m6", "s6"), "invalid_puzzle", "r2c2 has 3"),
        (KEEN.replace("m6", "q6"), "invalid_puzzle", "'q6'"),
        (KEEN.replace("_2,", "_,"), "invalid_puzzle", "too few edges"),
        (KEEN.replace("_2,", "_999,"), "invalid_puzzle", "too many edges"),
        ("2x2:o", "invalid_puzzle", "15 cells"),
        ("2x2:5o", "invalid_puzzle", "5 in r1c1"),
        ("2x2:p,l____________,p", "invalid_puzzle", "needs 1"),
        ("2x2k:p,l____________,p", "invalid_puzzle", "r1c1 has 0 sums"),
        ("4j:p,x", "invalid_puzzle", "Region 0 has 16 cells"),
        ("5x5:zz", "too_large", "25×25"),
    ],
)
def test_a_faulty_id_names_its_cause(text, code, cause):
    error = read(text)
    assert (error.code, error.message[:8]) == (code, "Line 1: ")
    assert cause in error.message
    assert looks_like_puzzle(text)


def test_a_serial_number_before_a_sudoku_is_no_id():
    assert read("7:" + "_" * 80 + "5").givens[8][8] == 5
    assert not looks_like_puzzle("3x3#1.png")


@pytest.mark.parametrize(
    "text",
    [
        f"Monday: {KEEN}",
        f'7,"{KEEN}",easy',
        f"{KEEN},easy",
        KEEN.replace(",", ";"),
        '"' + KEEN.replace(",", '","') + '"',
    ],
)
def test_an_id_among_other_fields(text):
    assert read(text) == read(KEEN)


def test_an_unknown_parameter_is_refused_by_name():
    assert (read("2x2w:1_2n").code, read("2x2w:1_2n").message[:25]) == ("unsupported", "Line 1: The parameter 'w'")


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#{KEEN}",
        f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#{quote(KEEN)}",
        f"Try [this](http://example.org/games/keen.html#{KEEN}).",
    ],
)
def test_a_permalink_holds_the_id(link):
    assert read(link) == read(KEEN)


@pytest.mark.parametrize(("end", "cause"), [("keen.html#4de%23123", "random seed"), ("net.html#5x5:abc", "'net'")])
def test_other_permalinks_are_refused_and_never_fetched(end, cause):
    with pytest.raises(gridlens.GridlensError, match=cause):
        gridlens.solve(f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{end}")


def saved(position, *moves):
    fields = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("GAME", "Keen"), ("PARAMS", "6dn")]
    fields += [("CPARAMS", "3de"), ("DESC", KEEN[2:]), ("STATEPOS", str(position)), *moves]
    return "\n".join(f"{key:8}:{len(value)}:{value}" for key, value in fields)


@pytest.mark.parametrize(("position", "top_row"), [(1, (0, 0, 0)), (4, (0, 1, 3)), (5, (0, 0, 3)), (6, (0, 0, 0))])
def test_a_saved_games_moves_are_entries_up_to_its_position(position, top_row):
    moves = [("MOVE", move) for move in ("R1,0,1", "P0,0,2", "R2,0,3", "R1,0,0")] + [("RESTART", KEEN[2:])]
    (answer,) = gridlens.solve(saved(position, *moves)).puzzles
    assert (answer.puzzle, answer.entries) == (read(KEEN), (top_row, (0, 0, 0), (0, 0, 0)))


def test_a_saved_game_that_breaks_off_is_named():
    with pytest.raises(gridlens.GridlensError, match="breaks off"):
        gridlens.solve(saved(3, ("MOVE", "R1,0,1")))


UNEQUAL, TOWERS = "4:0,0,0,0,0D,0,0,0U,0,0,2R,0,0,0,0,0,", "4://2//3/1//////////4,e3j"


def test_unequals_letters_point_at_the_smaller_cell():
    puzzle = read(UNEQUAL)
    assert (puzzle.kind, puzzle.givens[2]) == ("futoshiki", (0, 0, 2, 0))
    assert [rule.cells for rule in puzzle.rules] == [((1, 0), (2, 0)), ((1, 3), (0, 3)), ((2, 2), (2, 3))]


def test_adjacent_is_white_dots_that_are_all_given():
    puzzle = read("3a:0R,0L,0,0,0,0D,0,0,1U,")
    assert (puzzle.kind, puzzle.rules[-1].name) == ("latin", "non-consecutive")
    assert [(rule.name, *rule.cells) for rule in puzzle.rules[:-1]] == [
        ("difference", (0, 0), (0, 1)),
        ("difference", (1, 2), (2, 2)),
    ]


def test_the_clues_of_towers_go_top_bottom_left_right():
    puzzle = read(TOWERS)
    assert (puzzle.kind, puzzle.givens[1]) == ("skyscrapers", (0, 3, 0, 0))
    assert [(*rule.cells[:2], rule.value) for rule in puzzle.rules] == [
        ((0, 2), (1, 2), 2),
        ((3, 0), (2, 0), 3),
        ((3, 1), (2, 1), 1),
        ((3, 3), (3, 2), 4),
    ]


@pytest.mark.parametrize("game_id", [UNEQUAL, TOWERS, TOWERS[:-4], "3:1,0,0,0,2,0,0,0,0,"])
@pytest.mark.parametrize("form", ["{} 4de 1234", "{} 3", '"{}",easy', "{},easy", "{}\t2", "{},,,"])
def test_an_id_of_unequal_or_towers_before_other_fields(game_id, form):
    assert read(form.format(game_id)) == read(game_id)
    assert read(game_id).size == int(game_id[0])


@pytest.mark.parametrize(("game", "game_id"), [("unequal", UNEQUAL), ("towers", TOWERS)])
def test_unequal_and_towers_in_labels_permalinks_and_saved_games(game, game_id):
    link = f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html#"
    forms = [link + game_id, link + quote(game_id, safe=""), f"Monday: {game_id}", game_id.replace(",", ", ")]
    assert [read(form) for form in forms] == [read(game_id)] * 4
    text = saved(4, ("MOVE", "R1,0,1"), ("MOVE", "F0,0,1024"), ("MOVE", "P0,0,2"))
    text = text.replace("Keen", game.title()).replace("3de", "4de").replace(KEEN[2:], game_id[2:])
    (found,) = read_puzzles(text.split("\n"))
    assert (found.puzzle, found.content.entries[0], found.content.marks[0][0]) == (read(game_id), (0, 1, 0, 0), 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (UNEQUAL[:-4], "14 cells"),
        (UNEQUAL + "0,", "17 cells"),
        (UNEQUAL.replace("0D", "0L"), "L of r2c1 points off"),
        (UNEQUAL.replace("4:", "4a:"), "not the other way"),
        (TOWERS.replace("//2", "/2"), "15 places"),
        (TOWERS.replace("/2", "/7"), "clue 7"),
        (TOWERS[:-1], "6 cells"),
    ],
)
def test_a_faulty_id_of_unequal_or_towers_names_its_cause(text, cause):
    assert cause in read(text).message


@pytest.mark.parametrize("separator", ",/")
def test_a_numbered_sudoku_with_separators_is_no_id(separator):
    assert read("Puzzle 4:" + separator.join("1000" * 4)).kind == "sudoku"


@pytest.mark.parametrize("game_id", [UNEQUAL, TOWERS])
@pytest.mark.parametrize("above", ["```", "# Monday", ",,,"])
def test_ids_that_are_mostly_digits_are_no_rows_of_a_grid(game_id, above):
    assert [found.puzzle for found in read_puzzles([above, *[game_id] * 4])] == [read(game_id)] * 4
