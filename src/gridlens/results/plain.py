"""Results as plain data, in the shapes of `schema`."""

from collections.abc import Iterable, Mapping
from typing import TypeVar, cast

from gridlens.errors import GridlensError
from gridlens.model import KIND_FACTS, Grid, Puzzle, number_alphabet
from gridlens.results import schema, wording
from gridlens.results.doubts import Doubt
from gridlens.results.steps import Grade, Step
from gridlens.results.values import Answer, Check, Explanation, Finding, Hint, Record, bare_answer

_Json = TypeVar("_Json", bound=Mapping[str, object])


def record_json(record: Record[Finding]) -> schema.RecordJson:
    data: schema.RecordJson = {
        "schema": schema.SCHEMA,
        "source": record.source,
        "page": record.page or 0,
        "line": record.line or 0,
        "ms": round(record.ms, 2),
        "error": error_json(record.error) if record.error else None,
        "puzzles": list(map(finding_json, record.puzzles)),
        "notes": list(record.notes),
    }
    return _without_empty(data, "page", "line", "notes")


def error_json(error: GridlensError) -> schema.ErrorJson:
    data: schema.ErrorJson = {"code": error.code, "message": error.message}
    return data | {"options": list(error.options)} if error.options else data


def finding_json(finding: Finding) -> schema.AnswerJson | schema.CheckJson:
    if isinstance(finding, Check):
        return hint_json(finding) if isinstance(finding, Hint) else check_json(finding)
    assert isinstance(finding, Answer)
    return explanation_json(finding) if isinstance(finding, Explanation) else answer_json(finding)


def puzzle_json(puzzle: Puzzle) -> schema.PuzzleJson:
    """The fields that don't apply are absent."""
    data: schema.PuzzleJson = {
        "kind": puzzle.kind,
        "size": puzzle.size,
        "columns": puzzle.columns or 0,
        "box": list(puzzle.box or ()),
        "regions": rows(puzzle.regions or ()),
        "diagonal": puzzle.diagonal,
        "givens": rows(puzzle.givens),
        "rules": [rule.to_dict() for rule in puzzle.rules],
    }
    if KIND_FACTS[puzzle.kind].operators:
        data["cages"] = [{"cells": rows(cage.cells), "op": cage.op, "target": cage.target} for cage in puzzle.cages]
    return _without_empty(data, "columns", "box", "regions", "diagonal", "rules")


def doubt_json(doubt: Doubt) -> schema.DoubtJson:
    data: schema.DoubtJson = {
        "cells": rows(doubt.cells),
        "seen": doubt.seen,
        "used": doubt.used,
        "confidence": round(float(doubt.confidence), 4),
        "about": doubt.about,
    }
    if doubt.others:
        data["others"] = [{"text": text, "confidence": confidence} for text, confidence in doubt.others]
    if doubt.is_on_a_digit:
        data["seen_digit"] = {"value": doubt.seen_digit.value, "is_entry": doubt.seen_digit.is_entry}
        data["used_digit"] = {"value": doubt.used_digit.value, "is_entry": doubt.used_digit.is_entry}
    return data


def answer_json(answer: Answer) -> schema.AnswerJson:
    data: schema.AnswerJson = {
        **_shared(answer),
        "solution": rows(answer.solution) if answer.solution else None,
        "traces": [trace.to_dict() for trace in answer.traces],
    }
    return _without_empty(data, "traces")


def check_json(check: Check) -> schema.CheckJson:
    data: schema.CheckJson = {
        **_shared(check),
        "mistakes": rows(check.mistakes),
        "unclear": rows(check.unclear),
        "lost_marks": rows(check.lost_marks),
        "complete": check.complete,
        "verdict": wording.verdict(check),
    }
    return _without_empty(data, "lost_marks")


def generated_json(puzzle: Puzzle, solution: Grid, grade: Grade, seed: int) -> schema.GeneratedJson:
    return {**answer_json(bare_answer(puzzle, solution)), "grade": grade_json(grade), "seed": seed}


def hint_json(hint: Hint, *, patterns: bool = False) -> schema.HintJson:
    whole: schema.HintStepJson = {"text": hint.text, "cells": rows(hint.cells)}
    if hint.technique:
        whole["technique"] = hint.technique
    if hint.steps:
        whole["place"] = rows(move for step in hint.steps for move in step.place)
        whole["remove"] = rows(move for step in hint.steps for move in step.remove)
        whole["trial"] = any(step.trial for step in hint.steps)
    data: schema.HintJson = {
        **check_json(hint),
        "level": hint.level,
        "hint": whole if hint.text else None,
        "steps": [step_json(step, patterns) for step in hint.steps],
        "skipped": rows(hint.skipped),
    }
    return _without_empty(data, "steps", "skipped")


def explanation_json(explanation: Explanation, *, patterns: bool = False) -> schema.ExplanationJson:
    return {
        **answer_json(explanation),
        "grade": grade_json(explanation.grade) if explanation.grade else None,
        "steps": [step_json(step, patterns) for step in explanation.steps],
        "verdict": wording.verdict(explanation),
    }


def step_json(step: Step, with_pattern: bool = False) -> schema.StepJson:
    data: schema.StepJson = {
        "technique": step.technique,
        "text": step.text,
        "cells": rows(step.cells),
        "place": rows(step.place),
        "remove": rows(step.remove),
        "trial": step.trial,
    }
    if with_pattern:
        data["uses"] = rows(step.uses)
        data["links"] = [
            {"start": list(start), "end": list(end), "strong": strong} for start, end, strong in step.links
        ]
    return data


def grade_json(grade: Grade) -> schema.GradeJson:
    return {"score": grade.score, "label": grade.label}


def rows(values: Iterable[Iterable[int]]) -> schema.Rows:
    return [[int(value) for value in row] for row in values]


def _shared(finding: Finding) -> schema.FindingJson:
    data: schema.FindingJson = {
        **puzzle_json(finding.puzzle),
        "entries": rows(finding.entries),
        "marks": rows(finding.marks or ()),
        "status": finding.status,
        "doubts": list(map(doubt_json, finding.doubts)),
        "clashes": [{"cells": rows(clash.cells), "text": clash.text} for clash in finding.clashes],
        "alphabet": [] if finding.alphabet == number_alphabet(finding.puzzle.board.digits) else list(finding.alphabet),
        "corners": [list(corner) for corner in finding.corners or ()],
        "lattice": [],
        "tile": 0,
        "notes": [],
    }
    return _without_empty(data, "marks", "alphabet", "corners", "lattice", "tile", "notes")


def _without_empty(data: _Json, *keys: str) -> _Json:
    return cast(_Json, {key: value for key, value in data.items() if value or key not in keys})
