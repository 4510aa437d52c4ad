"""`solve` with a method, from Python and from the command."""

import io
import json
from itertools import pairwise

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

import gridlens
from gridlens.cli.group import gridlens as command
from gridlens.model import all_cells
from gridlens.solving.methods import neural, sheet
from gridlens.solving.methods.values import METHODS
from tests.pages import CLASHING_LINE, KENKEN, LINE, OPEN_LINE

NINE = gridlens.generate(difficulty="easy", seed=1)


def solve(*arguments):
    return CliRunner().invoke(command, ["solve", "--jobs=1", *map(str, arguments)], catch_exceptions=False)


def frames(gif):
    with Image.open(io.BytesIO(gif)) as image:
        return [image.seek(number) or image.convert("RGB") for number in range(image.n_frames)]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_the_solution_and_its_trace(method):
    (answer,) = gridlens.solve(NINE.puzzle, method=method).puzzles
    assert (answer.status, answer.solution) == ("solved", NINE.solution)
    assert [(trace.method, trace.reached) for trace in answer.traces] == [(method, NINE.solution)]


def test_the_engine_counts_the_solutions_and_the_method_gives_the_grid():
    (answer,) = gridlens.solve(OPEN_LINE, method="backtrack").puzzles
    assert (answer.status, answer.solution) == ("multiple", answer.traces[0].reached)
    assert gridlens.solve(CLASHING_LINE, method="propagate").puzzles[0].status == "none"


def test_a_stuck_player_is_unfinished_and_says_how_far_it_came(monkeypatch):
    cell = next(cell for cell in all_cells(9) if not NINE.puzzle.givens[cell[0]][cell[1]])
    monkeypatch.setattr(neural, "solve", lambda puzzle, sheet: sheet.place(cell, NINE.solution[cell[0]][cell[1]]))
    result = gridlens.solve(NINE.puzzle, method="neural")
    assert (result.puzzles[0].status, result.solution) == ("unfinished", None)
    assert "stuck with 1 of" in str(result)


def test_a_method_that_is_unknown_or_can_not_play_is_refused():
    with pytest.raises(ValueError, match="backtrack"):
        gridlens.solve(LINE, method="magic")
    with pytest.raises(gridlens.GridlensError, match="9×9") as refusal:
        gridlens.solve(KENKEN, method="neural")
    assert refusal.value.code == "unsupported"
    with pytest.raises(ValueError, match="method"):
        gridlens.solve(LINE).animation()


def test_an_animation_has_a_frame_for_each_move_and_a_panel_for_each_method():
    alone = gridlens.solve(KENKEN, method="propagate")
    pictures = frames(alone.animation())
    assert len(pictures) == len(alone.puzzles[0].traces[0].moves) + 2
    assert all(ImageChops.difference(*pair).getbbox() for pair in pairwise(pictures))
    pair = frames(gridlens.solve(KENKEN, method=["propagate", "backtrack"]).animation())
    assert pair[0].size == (2 * pictures[0].width, pictures[0].height)


def test_a_capped_play_still_ends_on_its_solution(monkeypatch):
    whole = frames(gridlens.solve(KENKEN, method="propagate").animation())[-1]
    monkeypatch.setattr(sheet, "MAX_MOVES", 3)
    capped = frames(gridlens.solve(KENKEN, method="propagate").animation())
    assert len(capped) == 5
    _, top, _, _ = ImageChops.difference(whole, capped[-1]).getbbox()
    assert top > whole.width  # only the words under the board differ


def test_the_command_saves_two_methods_as_a_gif_and_counts_their_moves(tmp_path):
    run = solve(KENKEN, "--method", "backtrack", "--against", "propagate", "--json", "-o", tmp_path / "race.gif")
    (answer,) = json.loads(run.stdout)["puzzles"]
    assert [trace["method"] for trace in answer["traces"]] == ["backtrack", "propagate"]
    assert (tmp_path / "race.gif").read_bytes() == gridlens.solve(KENKEN, method=["backtrack", "propagate"]).animation()
    assert solve(run.stdout).exit_code == 0
