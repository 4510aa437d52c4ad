"""Write a puzzle as a line of JSON, in the shape that `--json` prints."""

import json

from gridlens.formats.json_lines import SCHEMA, puzzle_to_json
from gridlens.formats.values import Export
from gridlens.model import empty_grid


def write_json(export: Export) -> str:
    fields = puzzle_to_json(export.puzzle) | {"entries": export.entries or empty_grid(export.puzzle.size)}
    if export.alphabet:
        fields["alphabet"] = export.alphabet
    if export.solution:
        fields |= {"status": "solved", "solution": export.solution, "doubts": []}
    if export.grade:
        fields["grade"] = dict(zip(("score", "label"), export.grade, strict=True))
    if export.seed is not None:
        fields["seed"] = export.seed
    return json.dumps(
        {"schema": SCHEMA, "error": None, "puzzles": [{**fields, **export.remarks}]}, separators=(",", ":")
    )
