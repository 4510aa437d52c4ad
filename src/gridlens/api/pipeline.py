"""From one item of input to its result."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from gridlens.api.amending import amended, typed_from
from gridlens.api.values import Result
from gridlens.errors import GridlensError
from gridlens.formats.unread_rules import check_rules_complete, notes_on
from gridlens.inputs.disk import read_all
from gridlens.inputs.items import EncodedPicture, Item, PdfPage, PicturePayload, RgbaPixels, TypedPuzzle
from gridlens.model import number_alphabet
from gridlens.reading.settings import Settings
from gridlens.results import Answer, Finding, Found, Record
from gridlens.solving import find_clashes, find_solutions
from gridlens.solving.methods.playing import play
from gridlens.solving.methods.values import METHODS, Method

if TYPE_CHECKING:
    from gridlens.inputs.pixels import Picture
    from gridlens.reading.scene import Scene


Task = Callable[[Answer, float], Found]
"""What to make of a solved puzzle, within a time limit."""


def keep_answer(answer: Answer, _time_limit: float) -> Answer:
    return answer


def solving_task(methods: Method | Iterable[Method] | None) -> Task[Answer]:
    chosen = (methods,) if isinstance(methods, str) else tuple(methods or ())
    for method in chosen:
        if method not in METHODS:
            raise ValueError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
    return partial(_played_by, chosen) if chosen else keep_answer


def _played_by(methods: tuple[Method, ...], answer: Answer, time_limit: float) -> Answer:
    """The engine has counted the solutions, and its count stands. Its grid gives way to the first method's."""
    traces = tuple(play(answer.puzzle, method, time_limit) for method in methods)
    if answer.solution is None:
        return replace(answer, traces=traces)
    if traces[0].ending == "solved":
        return replace(answer, solution=traces[0].reached, traces=traces)
    return replace(answer, status="unfinished", solution=None, traces=traces)


def run_item(item: Item, settings: Settings, task: Task[Found]) -> Result[Found]:
    """Bad input gives a result with an error, never an exception."""
    started = time.perf_counter()
    found: tuple[Found, ...] = ()
    notes: tuple[str, ...] = ()
    error = scene = None
    try:
        if isinstance(item.payload, GridlensError):
            raise item.payload
        if isinstance(item.payload, TypedPuzzle):
            answers: tuple[Answer, ...] = (solve_typed(amended(item.payload, settings), settings.time_limit),)
            notes = notes_on(item.payload)
        elif isinstance(item.payload, Record) and not (settings.overrule_detection and _scene_of(item.payload)):
            scene, notes, error = _scene_of(item.payload), item.payload.notes, item.payload.error
            answers = _solved_again(item.payload.puzzles, settings)
        else:
            scene = _read(item.payload, settings, item.page)
            answers = _solved_again(scene.answers, settings) if settings.name_cells else scene.answers
            notes, error = scene.notes, scene.page.error
            if error and item.page and not scene.page.shows_a_grid:  # a cover or a blank page needs no advice
                error = GridlensError("no_puzzle", "No grid was found on this page.")
        found = tuple(task(answer, settings.time_limit) for answer in answers)
    except GridlensError as caught:
        error = caught
    ms = (time.perf_counter() - started) * 1000
    return Result(
        source=item.source, page=item.page, line=item.line, puzzles=found, error=error, notes=notes, ms=ms, _scene=scene
    )


def _solved_again(findings: Sequence[Finding], settings: Settings) -> tuple[Answer, ...]:
    if settings.name_cells and len(findings) > 1:
        cause = f"The picture has {len(findings)} puzzles, and the cells that were given can belong to only one."
        raise GridlensError("unsupported", cause, "Choose it by its corners.", ("corners",))
    return tuple(
        replace(solve_typed(amended(typed_from(each), settings), settings.time_limit), corners=each.corners)
        for each in findings
    )


def solve_typed(typed: TypedPuzzle, time_limit: float) -> Answer:
    """Raises `GridlensError` if the solutions show that the text has a rule which was not read."""
    puzzle = typed.puzzle
    alphabet = typed.alphabet or number_alphabet(puzzle.board.digits)
    solutions = find_solutions(puzzle, time_limit=time_limit)
    solution = solutions.grids[0] if solutions.status in ("solved", "multiple") else None
    check_rules_complete(typed, solutions.status, solution)
    return Answer(
        puzzle=puzzle,
        status="unsure" if typed.unsure and solutions.status == "solved" else solutions.status,
        solution=solution,
        doubts=typed.doubts,
        entries=typed.entries or puzzle.board.empty_grid,
        marks=typed.marks,
        alphabet=alphabet,
        clashes=find_clashes(puzzle, alphabet) if solutions.status == "none" else (),
    )


def _scene_of(record: Record[Finding]) -> Scene | None:
    return record._scene if isinstance(record, Result) else None


def _read(payload: PicturePayload | Record[Finding], settings: Settings, page: int | None) -> Scene:
    picture = _picture_of(payload)  # first, so that a bad file is refused without loading the reader

    from gridlens.reading.scene import read_scene

    return read_scene(picture, settings, may_be_key=(page or 1) > 1)


def _picture_of(payload: PicturePayload | Record[Finding]) -> Picture:
    if isinstance(payload, Record):
        return cast("Scene", _scene_of(payload)).picture
    if isinstance(payload, RgbaPixels):
        from gridlens.inputs.pixels import rgba_picture

        return rgba_picture(payload.width, payload.height, payload.data, payload.full_size)
    if isinstance(payload, PdfPage):
        from gridlens.inputs.pdf import page_picture

        return page_picture(payload.data, payload.number)

    from gridlens.inputs.pictures import adopt_picture, decode_frame, decode_picture

    if isinstance(payload, EncodedPicture):
        return decode_frame(payload.data, payload.frame) if payload.number else decode_picture(read_all(payload.data))
    return adopt_picture(payload.image)
