"""The job that tells an editor which rules there are, and what it takes to draw each."""

from dataclasses import MISSING, fields
from typing import Any

from typing_extensions import TypedDict

from gridlens.model import RULES, Board, Rule
from gridlens.model.rules.rule import Placement
from gridlens.service.options import BoardRequest, read_board

_STAND_INS: dict[str, Any] = {"cells": [(0, 0)], "copy": [(0, 0)], "value": 1, "values": [1]}
"""Only a rule can say its sentence, and any values will do for that."""


class SortJson(TypedDict):
    rule: str
    term: str
    sentence: str
    placement: Placement
    lists: list[str]
    """Its fields that hold cells."""
    number: str | None
    """Its field that holds a number."""
    has_values: bool
    usual: list[int]
    """What that number mostly is. If there are several, it can be no other."""


def rules(fields: BoardRequest) -> list[SortJson]:
    """The sorts of rule that can be added to a puzzle."""
    puzzle = read_board(fields).puzzle
    return [_described(sort, puzzle.board) for sort in RULES.values() if puzzle.admits(sort) and sort.needs != "blocks"]


def _described(sort: type[Rule], board: Board) -> SortJson:
    names = [field.name for field in fields(sort)]
    needed = {field.name: _STAND_INS[field.name] for field in fields(sort) if field.default is MISSING}
    return {
        "rule": sort.name,
        "term": sort.term,
        "sentence": sort(**needed).sentence(board),
        "placement": sort.placement,
        "lists": [name for name in names if name not in ("value", "total", "values")] if "cells" in names else [],
        "number": next((name for name in names if name in ("value", "total")), None),
        "has_values": "values" in names,
        "usual": list(sort.usual_values),
    }
