"""Fuzz every route with schemathesis, against the server's own OpenAPI description.

    python -m fuzz.routes [--examples 200] [--seed 1]

It starts its own server on loopback. The field `url` is never sent, so no other address is contacted.
"""

import argparse
import re
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import httpx
import hypothesis
import schemathesis
from hypothesis import strategies as st
from schemathesis import checks

import gridlens
from gridlens.model import KINDS, all_cells
from gridlens.service.options import BoardRequest

Operation: TypeAlias = schemathesis.APIOperation[Any, Any, Any, Any]
Case: TypeAlias = schemathesis.Case[Any]

_TEXTS = ("1.....12.1....3.", "11" + "." * 79, "." * 81, "5+ 1,4; 3÷ 2,3; 6x 5,7,8; 1 6; 2 9")
_BOARD_FIELDS = list(BoardRequest.__annotations__)
_CHECKS = (
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
)
_CRASH = b"gridlens failed on this input"
"""How the server words an exception in a worker, which it answers with 422 and not with 500."""


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz the routes of a server that this command starts.")
    parser.add_argument("--examples", type=int, default=200, help="requests for each route")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with _server() as address:
        document = httpx.get(f"{address}/openapi.json", trust_env=False).json()
        del document["components"]["schemas"]["SolveForm"]["properties"]["url"]
        schema = schemathesis.openapi.from_dict(document)
        operations = [schema[path][method] for path, methods in document["paths"].items() for method in methods]
        are_sound = [_fuzz(operation, address, arguments.examples, arguments.seed) for operation in operations]
    sys.exit(0 if all(are_sound) else 1)


def _fuzz(operation: Operation, address: str, examples: int, seed: int) -> bool:
    """Print how often each status came, and the first request that shows each kind of fault. True if none does."""
    statuses: Counter[int] = Counter()
    faults: dict[str, str] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples, deadline=None, database=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(_cases(operation))
    def send(case: Case) -> None:
        response = case.call(address, timeout=90)
        statuses[response.status_code] += 1
        request = f"{case.path_parameters or ''} {case.media_type} {case.body!r:.2000}"
        if _CRASH in response.content:
            faults.setdefault("A worker failed, as the server's log tells", request)
        try:
            case.validate_response(response, checks=list(_CHECKS))
        except schemathesis.errors.FailureGroup as failures:
            for failure in failures.exceptions:
                faults.setdefault(failure.title, f"{failure.message}\n{request}")

    send()
    print(operation.label, dict(sorted(statuses.items())), flush=True)
    for title, particulars in faults.items():
        print(f"FAULT: {title}\n{particulars}", flush=True)
    return not faults


@st.composite
def _cases(draw: st.DrawFn, operation: Operation) -> Case:
    """Requests that fit the description or break it. Chance makes no puzzle, so many get a real one."""
    modes = list(schemathesis.GenerationMode) if operation.body else [schemathesis.GenerationMode.POSITIVE]
    case = draw(st.one_of([operation.as_strategy(mode) for mode in modes]))
    hypothesis.assume("url" not in repr(case.body))
    if isinstance(case.body, dict) and draw(st.integers(0, 3)):
        if operation.path == "/api/solve":
            kept: dict[str, Any] = {name: value for name, value in case.body.items() if draw(st.booleans())}
            case.body = kept | {"file": draw(st.sampled_from(_files()))}
        elif operation.path != "/api/generate":
            spared = draw(st.sets(st.sampled_from(_BOARD_FIELDS), max_size=1))
            board = draw(st.sampled_from(_boards()) | _odd_boards())
            case.body.update({name: board.get(name) for name in _BOARD_FIELDS if name not in spared})
    return case


@st.composite
def _odd_boards(draw: st.DrawFn) -> dict[str, Any]:
    """Well formed, but like nothing in print: tiny or empty, with cages and regions in pieces, and absurd targets."""
    kind, size = draw(st.sampled_from(KINDS)), draw(st.sampled_from((4, 6, 1, 2, 3, 5)))

    def rows(values: list[int]) -> list[list[int]]:
        return [values[start : start + size] for start in range(0, size**2, size)]

    def sparse_grid() -> list[list[int]]:
        filled = draw(st.dictionaries(st.integers(0, size**2 - 1), st.integers(1, size), max_size=size))
        return rows([filled.get(cell, 0) for cell in range(size**2)])

    board: dict[str, Any] = {
        "kind": kind,
        "size": size,
        "givens": sparse_grid(),
        "entries": sparse_grid(),
        "diagonal": draw(st.booleans()),
    }
    if kind == "jigsaw" or (kind == "killer" and draw(st.booleans())):
        board["regions"] = rows(draw(st.permutations(list(range(size)) * size)))
    if kind in ("killer", "kenken"):
        cells, length = draw(st.permutations(all_cells(size))), draw(st.integers(1, 4))
        groups = [cells[start : start + length] for start in range(0, draw(st.integers(0, size**2)), length)]
        signs = st.sampled_from("+" if kind == "killer" else "+-*/?")
        targets = st.integers(0, 12) | st.integers(0, 10**30)
        board["cages"] = [
            {"cells": list(map(list, group)), "op": draw(signs) if len(group) > 1 else "=", "target": draw(targets)}
            for group in groups
        ]
    return board


@cache
def _files() -> list[bytes]:
    pictures = sorted(Path(gridlens.__file__).with_name("examples").glob("*.*g"))
    return [*(text.encode() for text in _TEXTS), *(path.read_bytes() for path in pictures)]


@cache
def _boards() -> list[dict[str, Any]]:
    return [answer.to_dict() for file in _files() for answer in gridlens.solve(file).puzzles]


@contextmanager
def _server() -> Iterator[str]:
    command = [sys.executable, "-m", "gridlens", "serve", "--port", "0", "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            greeting = process.stderr.readline()
            if not (address := re.search(r"http://127\.0\.0\.1:\d+", greeting)):
                sys.exit(f"The server did not start: {greeting}")
            threading.Thread(target=sys.stderr.writelines, args=(process.stderr,), daemon=True).start()
            yield address[0]
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
