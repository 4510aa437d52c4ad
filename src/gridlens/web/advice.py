"""The jobs behind `POST /api/check`, `/api/hint` and `/api/explain`."""

from dataclasses import replace
from typing import Any

from gridlens.api.pipeline import solve_typed
from gridlens.model import Cell, all_cells
from gridlens.reading.settings import DEFAULT_TIME_LIMIT
from gridlens.results import Answer, Doubt, Explanation, Hint, Level, plain
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import explain_answer, hint_for
from gridlens.web.boards import read_board, read_object
from gridlens.web.replies import Reply, bad_request, encode

_LEVELS: tuple[Level, ...] = (1, 2, 3)


def check(body: bytes) -> Reply:
    return _reply(dict(plain.check_json(check_answer(_as_read(read_object(body)), DEFAULT_TIME_LIMIT))))


def hint(body: bytes) -> Reply:
    fields = read_object(body)
    level = _level(fields.get("level"))
    return _reply(_with_patterns(hint_for(_as_read(fields), DEFAULT_TIME_LIMIT, level=level)))


def explain(body: bytes) -> Reply:
    answer = solve_typed(read_board(read_object(body)), DEFAULT_TIME_LIMIT)
    return _reply(_with_patterns(explain_answer(answer, DEFAULT_TIME_LIMIT)))


def _as_read(fields: dict[str, Any]) -> Answer:
    """The solved puzzle, trusted no more than the client trusts its reading."""
    board = read_board(fields)
    doubted, unsure = _doubted(fields.get("doubted"), board.puzzle.size), fields.get("unsure")
    if not isinstance(unsure, bool | None):
        raise bad_request("The field unsure must be true or false.")
    doubts = board.doubts + tuple(Doubt(cells=(cell,), seen="", used="", confidence=0) for cell in doubted)
    return solve_typed(replace(board, doubts=doubts, unsure=board.unsure or bool(unsure)), DEFAULT_TIME_LIMIT)


def _doubted(value: object, size: int) -> list[Cell]:
    listed = [] if value is None else value
    if isinstance(listed, list) and len(listed) <= size**2:
        cells = [cell for cell in all_cells(size) if list(cell) in listed]
        if len(cells) == len(listed):
            return cells
    raise bad_request(f"The field doubted must list cells as [row, column] from 0 to {size - 1}, each once.")


def _level(value: object) -> Level:
    for level in _LEVELS:
        if value is None or (value == level and value is not True):
            return level
    raise bad_request("The level must be 1 (where to look), 2 (which technique) or 3 (the move).")


def _with_patterns(advice: Hint | Explanation) -> dict[str, Any]:
    """With what a drawing of each step needs."""
    data: dict[str, Any] = dict(plain.finding_json(advice))
    for step, fields in zip(advice.steps, data.get("steps", ()), strict=True):
        fields["uses"] = plain.rows(step.uses)
        fields["links"] = [link._asdict() for link in step.links]
    return data


def _reply(data: dict[str, Any]) -> Reply:
    # The cells of `doubted` came without particulars, so they are not given back as doubts.
    doubts = [doubt for doubt in data["doubts"] if doubt["seen"] or doubt["used"] or doubt["confidence"]]
    return Reply(200, encode(data | {"doubts": doubts}))
