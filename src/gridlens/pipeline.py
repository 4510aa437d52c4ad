"""From one item of input to its result."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from gridlens.errors import GridlensError
from gridlens.formats.unread_rules import check_rules_complete, notes_on
from gridlens.inputs.files import read_all
from gridlens.inputs.items import DecodedPicture, EncodedPicture, Item, PdfPage, TypedPuzzle
from gridlens.model import empty_grid
from gridlens.results import Answer, Found, Result, number_alphabet
from gridlens.settings import Point, Settings
from gridlens.solving import find_clashes, find_solutions

if TYPE_CHECKING:
    from gridlens.inputs.pictures import Picture
    from gridlens.reading.values import Reading
    from gridlens.scene import Scene


Task = Callable[[Answer, float], Found]
"""What to make of a solved puzzle, within a time limit."""


def keep_answer(answer: Answer, _time_limit: float) -> Answer:
    return answer


def run_item(item: Item, settings: Settings, task: Task[Found]) -> Result[Found]:
    """Bad input gives a result with an error, never an exception."""
    started = time.perf_counter()
    answers: tuple[Answer, ...] = ()
    found: tuple[Found, ...] = ()
    notes: tuple[str, ...] = ()
    error = scene = None
    try:
        if isinstance(item.payload, GridlensError):
            error = item.payload
        elif isinstance(item.payload, TypedPuzzle):
            answers = (solve_typed(item.payload, settings.time_limit),)
            notes = notes_on(item.payload)
        else:
            scene = _read(item.payload, settings, item.page)
            error = scene.page.error
            if error and item.page and not scene.page.boards:  # a cover or a blank page needs no advice on photography
                error = GridlensError("no_puzzle", "No grid was found on this page.")
            if not error:
                answers = tuple(_answer_of(found, scene.corners_of(found)) for found in scene.page.readings)
        found = tuple(task(answer, settings.time_limit) for answer in answers)
    except GridlensError as caught:
        error = caught
    ms = (time.perf_counter() - started) * 1000
    return Result(
        source=item.source,
        page=item.page,
        line=item.line,
        puzzles=found,
        error=error,
        notes=scene.notes if scene else notes,
        ms=ms,
        _scene=scene,
    )


def solve_typed(typed: TypedPuzzle, time_limit: float) -> Answer:
    """Raises `GridlensError` if the solutions show that the text has a rule which was not read."""
    puzzle = typed.puzzle
    alphabet = typed.alphabet or number_alphabet(puzzle.size)
    solutions = find_solutions(puzzle, time_limit=time_limit)
    solution = solutions.grids[0] if solutions.status in ("solved", "multiple") else None
    check_rules_complete(typed, solutions.status, solution)
    return Answer(
        puzzle=puzzle,
        status="unsure" if typed.unsure and solutions.status == "solved" else solutions.status,
        solution=solution,
        doubts=typed.doubts,
        entries=typed.entries or empty_grid(puzzle.size),
        alphabet=alphabet,
        clashes=find_clashes(puzzle, alphabet) if solutions.status == "none" else (),
    )


def _read(payload: EncodedPicture | DecodedPicture | PdfPage, settings: Settings, page: int | None) -> Scene:
    picture = _picture_of(payload)  # first, so that a bad file is refused without loading the reader

    from gridlens.scene import read_scene

    return read_scene(picture, settings, may_be_key=(page or 1) > 1)


def _picture_of(payload: EncodedPicture | DecodedPicture | PdfPage) -> Picture:
    from gridlens.inputs.pictures import adopt_picture, decode_frame, decode_picture

    if isinstance(payload, EncodedPicture):
        return decode_frame(payload.data, payload.frame) if payload.number else decode_picture(read_all(payload.data))
    if isinstance(payload, DecodedPicture):
        return adopt_picture(payload.image)

    from gridlens.inputs.pdf import page_picture

    return page_picture(payload.data, payload.number)


def _answer_of(reading: Reading, corners: tuple[Point, ...]) -> Answer:
    return Answer(
        puzzle=reading.puzzle,
        status=reading.status,
        solution=reading.solution,
        entries=reading.entries,
        alphabet=reading.alphabet,
        doubts=reading.doubts,
        clashes=find_clashes(reading.puzzle, reading.alphabet) if reading.status == "none" else (),
        corners=corners,
    )
