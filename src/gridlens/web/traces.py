"""The jobs behind `POST /api/methods`, `/api/trace` and `/api/animation`: solvers to watch."""

from gridlens.errors import GridlensError
from gridlens.inputs.items import Item
from gridlens.pipeline import run_item
from gridlens.puzzle import Puzzle
from gridlens.settings import Settings
from gridlens.solving.methods.playing import check_playable, play
from gridlens.solving.methods.values import METHODS, Method
from gridlens.watching import solving_task
from gridlens.web import limits
from gridlens.web.boards import read_board, read_object
from gridlens.web.options import method_from
from gridlens.web.replies import Reply, bad_request, encode


def methods(body: bytes) -> Reply:
    puzzle = read_board(read_object(body)).puzzle
    return Reply(200, encode([{"method": method, "refusal": _refusal(puzzle, method)} for method in METHODS]))


def trace(body: bytes, seconds: float = limits.MAX_PLAYING_SECONDS) -> Reply:
    fields = read_object(body)
    played = play(read_board(fields).puzzle, method_from(fields.get("method")), seconds)
    return Reply(200, encode(played.to_dict(with_moves=True)))


def animation(body: bytes) -> Reply:
    fields = read_object(body)
    item, listed = Item("board", read_board(fields)), fields.get("methods")
    if not (isinstance(listed, list) and 1 <= len(listed) <= limits.MAX_ANIMATED_METHODS):
        raise bad_request(f"The field methods must list one or two of {', '.join(METHODS)}.")
    task = solving_task(map(method_from, listed))
    return Reply(200, run_item(item, Settings(time_limit=limits.MAX_PLAYING_SECONDS), task).animation())


def _refusal(puzzle: Puzzle, method: Method) -> str | None:
    try:
        check_playable(puzzle, method)
    except GridlensError as error:
        return error.message
    return None
