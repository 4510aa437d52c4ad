"""Jobs on one puzzle: its answer, its figure, and help for its player."""

from dataclasses import replace
from typing import NotRequired, TypeVar, get_args

from typing_extensions import TypedDict

from gridlens.api.pipeline import solve_typed
from gridlens.drawing.figure_json import figure_json
from gridlens.model import Board, Cell
from gridlens.reading.settings import DEFAULT_TIME_LIMIT
from gridlens.results import Answer, Doubt, Level, plain, schema
from gridlens.service.options import BoardRequest, Fields, bad_request, one_of, read_board
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import explain_answer, hint_for

_Json = TypeVar("_Json", bound=schema.FindingJson)


class CheckRequest(BoardRequest):
    """A board in play, and how far its reading can be trusted."""

    doubted: NotRequired[schema.Rows]
    """Cells that may be misread. An entry there is never called a mistake."""
    unsure: NotRequired[bool]
    """Whether the clues may be misread, as the status unsure says."""


class HintRequest(CheckRequest):
    level: NotRequired[Level]
    """Where to look (the default), which technique, the move."""


class DrawnJson(TypedDict):
    title: str
    figure: schema.FigureJson


def board(fields: BoardRequest) -> schema.AnswerJson:
    """Solve one puzzle."""
    return plain.answer_json(solve_typed(read_board(fields), DEFAULT_TIME_LIMIT))


def figure(fields: BoardRequest) -> DrawnJson:
    """What it takes to draw a puzzle, which is not solved."""
    typed = read_board(fields)
    return {"title": typed.puzzle.title, "figure": figure_json(typed.puzzle, typed.alphabet)}


def check(fields: CheckRequest) -> schema.CheckJson:
    """Say which entries are wrong, and no more."""
    return _without_doubted(plain.check_json(check_answer(_as_read(fields), DEFAULT_TIME_LIMIT)))


def hint(fields: HintRequest) -> schema.HintJson:
    """The next deduction, mistakes first."""
    level: Level = 1 if fields.get("level") is None else one_of("level", fields["level"], get_args(Level))
    found = hint_for(_as_read(fields), DEFAULT_TIME_LIMIT, level=level)
    return _without_doubted(plain.hint_json(found, patterns=True))


def explain(fields: BoardRequest) -> schema.ExplanationJson:
    """Every deduction from the clues, and a grade."""
    found = explain_answer(solve_typed(read_board(fields), DEFAULT_TIME_LIMIT), DEFAULT_TIME_LIMIT)
    return plain.explanation_json(found, patterns=True)


def _as_read(fields: Fields) -> Answer:
    """The solved puzzle, trusted no more than the client trusts its reading."""
    typed = read_board(fields)
    doubted, unsure = _doubted(fields.get("doubted"), typed.puzzle.board), fields.get("unsure")
    if not isinstance(unsure, bool | None):
        raise bad_request("The field unsure must be true or false.")
    doubts = typed.doubts + tuple(Doubt(cells=(cell,), seen="", used="", confidence=0) for cell in doubted)
    return solve_typed(replace(typed, doubts=doubts, unsure=typed.unsure or bool(unsure)), DEFAULT_TIME_LIMIT)


def _doubted(value: object, board: Board) -> list[Cell]:
    listed = [] if value is None else value
    if isinstance(listed, list) and len(listed) <= len(board.cells):
        cells = [cell for cell in board.cells if list(cell) in listed]
        if len(cells) == len(listed):
            return cells
    raise bad_request(f"The field doubted must list cells of the {board} board as [row, column] from 0, each once.")


def _without_doubted(data: _Json) -> _Json:
    """The cells of `doubted` came without particulars, so they are not given back as doubts."""
    data["doubts"] = [doubt for doubt in data["doubts"] if doubt["seen"] or doubt["used"] or doubt["confidence"]]
    return data
