"""The jobs behind `POST /api/methods`, `/api/trace` and `/api/animation`: solvers to watch."""

from dataclasses import replace

from gridlens.api.values import Result
from gridlens.errors import GridlensError
from gridlens.model import Puzzle
from gridlens.results import bare_answer
from gridlens.solving.methods.playing import check_playable, play
from gridlens.solving.methods.values import METHODS, Method, Trace
from gridlens.web import limits
from gridlens.web.boards import read_board, read_object
from gridlens.web.options import method_from
from gridlens.web.replies import Reply, bad_request, encode


def methods(body: bytes) -> Reply:
    puzzle = read_board(read_object(body)).puzzle
    return Reply(200, encode([{"method": method, **_refusal(puzzle, method)} for method in METHODS]))


def trace(body: bytes) -> Reply:
    fields = read_object(body)
    played = _play(read_board(fields).puzzle, method_from(fields.get("method")))
    return Reply(200, encode(played.to_dict(with_moves=True)))


def animation(body: bytes) -> Reply:
    fields = read_object(body)
    board, listed = read_board(fields), fields.get("methods")
    if not (isinstance(listed, list) and 1 <= len(listed) <= limits.MAX_ANIMATED_METHODS):
        raise bad_request(f"The field methods must list one or two of {', '.join(METHODS)}.")
    played = tuple(_play(board.puzzle, method) for method in [method_from(name) for name in listed])
    answer = replace(bare_answer(board.puzzle, None, board.alphabet), traces=played)
    return Reply(200, Result(source="board", puzzles=(answer,)).animation())


def _play(puzzle: Puzzle, method: Method) -> Trace:
    return play(puzzle, method, limits.MAX_NEURAL_SECONDS if method == "neural" else limits.MAX_PLAYING_SECONDS)


def _refusal(puzzle: Puzzle, method: Method) -> dict[str, str | None]:
    try:
        check_playable(puzzle, method)
    except GridlensError as error:
        return {"refusal": error.message, "cause": error.cause}
    return {"refusal": None, "cause": None}
