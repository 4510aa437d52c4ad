import pytest

from gridlens.formats import puzzle_to_line, read_puzzles

SOLUTION = "".join(str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
LINE = "".join(value if at % 3 == 2 else "." for at, value in enumerate(SOLUTION))
PLAYED = "17" + LINE[2:]
ENTRIES = "17" + "." * 79


def rows(line):
    return [line[at : at + 9] for at in range(0, 81, 9)]


RULED = ["*-----------*", *(f"|{row[:3]}|{row[3:6]}|{row[6:]}|" for row in rows(LINE)), "*-----------*", ""]


def read(lines):
    return [
        found.error.message
        if found.error
        else (puzzle_to_line(found.puzzle.givens), found.content.entries and puzzle_to_line(found.content.entries))
        for found in read_puzzles(lines)
    ]


def test_moves_become_entries():
    moves = ["I001", "I015", "E03004", "I017", "I034", "I030", "I023"]
    assert read([*RULED, *moves, *RULED]) == [(LINE, ENTRIES), (LINE, None)]


@pytest.mark.parametrize("move", ["I818", "I0012", "Q001", "I00"])
def test_a_bad_move_is_named(move):
    error, good = read([*RULED, move, "I001", *RULED])
    assert error.startswith(f"Line 13: '{move}' is not a move")
    assert good == (LINE, None)


def test_the_state_becomes_entries_and_notes_are_left_out():
    game = ["#AMe", "[Properties]", "URL=https://example.org", "[Puzzle]", *rows(LINE), "[State]", *rows(PLAYED)]
    game += ["[Solution]", *rows(SOLUTION), "[PencilMarks]", *["12,,3,,,45,,,"] * 9]
    assert read(game * 2) == [(LINE, ENTRIES)] * 2


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        (["[State]", *rows("..9" + LINE[3:])], "changes the clue in r1c3"),
        (["[State]", *rows(PLAYED)[:8]], "8 rows"),
        (["[Regions]", *rows(SOLUTION)], "section 'regions' may hold a rule"),
    ],
)
def test_a_faulty_section_is_named(section, cause):
    (error,) = read(["[Puzzle]", *rows(LINE), *section])
    assert cause in error


def test_another_word_in_brackets_is_a_title():
    assert read([*RULED, "[Easy]", *rows(LINE), "[Puzzle]", *rows(LINE)]) == [(LINE, None)] * 3
