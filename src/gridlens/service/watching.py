"""Jobs that let a method play a puzzle, to be watched."""

from dataclasses import replace

from gridlens.api.values import Result
from gridlens.model import Puzzle
from gridlens.results import bare_answer
from gridlens.service.exports import FileJson, RefusalJson, refusal_of
from gridlens.service.options import BoardRequest, bad_request, one_of, read_board
from gridlens.solving.methods.playing import check_playable, play
from gridlens.solving.methods.values import METHODS, Method, Trace, TraceJson

MAX_PLAYING_SECONDS = 3
"""A method's moves are capped long before, and a hopeless search would only count on."""
MAX_NEURAL_SECONDS = 15
"""The neural player always comes to an end, and a busy machine should not rob it of that."""


class TraceRequest(BoardRequest):
    method: Method


class AnimationRequest(BoardRequest):
    methods: list[Method]
    """One or two."""


class MethodJson(RefusalJson):
    method: Method


def methods(fields: BoardRequest) -> list[MethodJson]:
    """Which methods can play a puzzle."""
    puzzle = read_board(fields).puzzle
    return [{"method": method, **refusal_of(check_playable, puzzle, method)[1]} for method in METHODS]


def trace(fields: TraceRequest) -> TraceJson:
    """The moves of one method."""
    return _play(read_board(fields).puzzle, one_of("method", fields.get("method"), METHODS)).to_dict(with_moves=True)


def animation(fields: AnimationRequest) -> FileJson:
    """A GIF of one or two methods at play, side by side."""
    typed, listed = read_board(fields), fields.get("methods")
    if not (isinstance(listed, list) and len(listed) in (1, 2)):
        raise bad_request(f"The field methods must list one or two of {', '.join(METHODS)}.")
    played = tuple(_play(typed.puzzle, method) for method in [one_of("method", name, METHODS) for name in listed])
    answer = replace(bare_answer(typed.puzzle, None, typed.alphabet), traces=played)
    return {"suffix": ".gif", "media_type": "image/gif", "data": Result(source="", puzzles=(answer,)).animation()}


def _play(puzzle: Puzzle, method: Method) -> Trace:
    return play(puzzle, method, MAX_NEURAL_SECONDS if method == "neural" else MAX_PLAYING_SECONDS)
