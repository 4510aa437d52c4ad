"""What the page can ask for, as jobs with plain data in and out, for the server and for a browser's worker alike.

A job's docstring and types describe it in /openapi.json. It checks its request itself: a client may send anything.
"""

from collections.abc import Callable
from typing import Any

from gridlens.errors import GridlensError
from gridlens.results.plain import error_json
from gridlens.service.catalogue import rules
from gridlens.service.exports import convert, formats
from gridlens.service.files import solve
from gridlens.service.generated import generate, offers
from gridlens.service.puzzles import board, check, explain, figure, hint
from gridlens.service.watching import animation, methods, trace

_TABLE = (
    solve, board, figure, rules, check, hint, explain, methods, trace, animation, formats, convert, offers, generate,
)  # fmt: skip
JOBS: dict[str, Callable[[Any], Any]] = {job.__name__: job for job in _TABLE}


def run(name: str, request: object) -> Any:
    """What the job gives, or `{"error": ...}`. `solve` puts an error in a record."""
    if not isinstance(request, dict):
        message = "The request is no JSON object. Send one: a puzzle has kind, size and givens."
        return {"error": error_json(GridlensError("bad_request" if name == "generate" else "invalid_puzzle", message))}
    try:
        return JOBS[name](request)
    except GridlensError as error:
        return {"error": error_json(error)}
