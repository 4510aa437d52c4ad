"""Write a puzzle as a line of JSON, in the shape that `--json` prints."""

import json

from gridlens.formats.json_lines import SCHEMA, doubt_to_json, puzzle_to_json
from gridlens.formats.values import Export
from gridlens.model import empty_grid


def write_json(export: Export) -> str:
    fields = puzzle_to_json(export.puzzle) | {"entries": export.entries or empty_grid(export.puzzle.size)}
    if export.alphabet:
        fields["alphabet"] = export.alphabet
    if export.status or export.solution or export.doubts:
        fields["status"] = export.status or ("solved" if export.solution else "unsure")
        fields["doubts"] = [doubt_to_json(doubt) for doubt in export.doubts]
    if export.solution:
        fields["solution"] = export.solution
    if export.grade:
        fields["grade"] = dict(zip(("score", "label"), export.grade, strict=True))
    if export.seed is not None:
        fields["seed"] = export.seed
    return json.dumps({"schema": SCHEMA, "error": None, "puzzles": [fields]}, separators=(",", ":"))
