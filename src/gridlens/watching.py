"""Answers whose solution comes from a chosen method, with its moves."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gridlens.pipeline import Task, keep_answer
from gridlens.results import Answer
from gridlens.solving.methods.values import METHODS, Method


def solving_task(methods: Method | Iterable[Method] | None) -> Task[Answer]:
    chosen = (methods,) if isinstance(methods, str) else tuple(methods or ())
    for method in chosen:
        if method not in METHODS:
            raise ValueError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
    return partial(_played_by, chosen) if chosen else keep_answer


def _played_by(methods: tuple[Method, ...], answer: Answer, time_limit: float) -> Answer:
    """The engine has counted the solutions, and its count stands. Its grid gives way to the first method's."""
    from gridlens.solving.methods.playing import play

    traces = tuple(play(answer.puzzle, method, time_limit) for method in methods)
    if answer.solution is None:
        return replace(answer, traces=traces)
    if traces[0].ending == "solved":
        return replace(answer, solution=traces[0].reached, traces=traces)
    return replace(answer, status="unfinished", solution=None, traces=traces)
