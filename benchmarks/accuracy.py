"""Measure how well gridlens reads a folder of labelled pictures.

    python benchmarks/accuracy.py LABELS [--group NAME]... [--jobs N]

LABELS is a file with one JSON object a line, or a folder that holds it as `labels.jsonl`:

    file      the picture's path, relative to that file
    group     optional: the row of the table in which it counts
    tags      optional: `unsupported` if its puzzle has a rule that gridlens doesn't know; `distractor-grid`,
              `solution-grid` or `answer-grids-nearby` if it shows further grids, which have no label
    puzzles   every puzzle that it shows, possibly none, each as in the output of `gridlens solve --json`: `kind`,
              `size`, `givens`, and where they apply `regions`, `diagonal`, `cages`, `rules`, `entries`, `marks` and
              `solution`. `solutions` counts them: 0, 1 (the default) or 2 for several
    solution  in place of `puzzles`: the picture is judged by this grid alone

Each picture gets one verdict:

    exact     every puzzle has its true clues, status and solution, and nothing else is reported
    inexact   every solution is right and called solved, but a clue is off or a puzzle is reported that isn't there
    flagged   an answer is missing, or gridlens itself doesn't call it solved
    WRONG     a puzzle is called solved, and its solution isn't the picture's

The exit code is 1 if any picture is WRONG.
"""

import json
import statistics
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from labelled import Json, listing_at, read_labels, records_of, scoring_parser, values

VERDICTS = ("exact", "inexact", "flagged", "WRONG")
_TRUE_STATUS = ("none", "solved", "multiple")
_UNLABELLED_GRID_TAGS = {"distractor-grid", "solution-grid", "answer-grids-nearby"}


@dataclass(frozen=True)
class Score:
    file: str
    group: str
    verdict: str
    reason: str
    entries: tuple[int, int]
    marks: tuple[int, int]
    ms: float


def printed(puzzle: Json) -> dict[str, Any]:
    """The parts of what the page prints, in forms that compare equal however they were ordered or numbered."""
    cages = {frozenset(map(tuple, cage["cells"])): (cage["op"], cage["target"]) for cage in puzzle.get("cages") or ()}
    lone_cells = {cell: target for cells, (_, target) in cages.items() if len(cells) == 1 for cell in cells}
    labels = [label for row in puzzle.get("regions") or () for label in row] if puzzle["kind"] == "jigsaw" else []
    return {
        "kind": puzzle["kind"],
        "size": puzzle["size"],
        "diagonal": bool(puzzle.get("diagonal")),
        "givens": values(puzzle.get("givens")) | lone_cells,
        "cages": {cells: clue for cells, clue in cages.items() if len(cells) > 1},
        "rules": sorted(json.dumps(rule, sort_keys=True) for rule in puzzle.get("rules") or ()),
        "regions": [labels.index(label) for label in labels],
    }


def differences(truth: Json, found: Json) -> list[str]:
    wanted, got = printed(truth), printed(found)
    faults = [part for part in wanted if wanted[part] != got[part]]
    if faults == ["givens"]:
        cells = sorted({cell for cell, _ in wanted["givens"].items() ^ got["givens"].items()})
        faults = ["givens " + " ".join(f"r{r + 1}c{c + 1}" for r, c in cells[:6]) + " ..." * (len(cells) > 6)]
    status = _TRUE_STATUS[truth.get("solutions", 1)]
    if found["status"] != status:
        faults.append(f"status {found['status']}")
    elif status == "solved" and found["solution"] != truth["solution"]:
        faults.append("solution")
    return faults


def judge(label: Json, found: list[Json]) -> tuple[str, str]:
    """A picture's verdict, and the reason unless it is exact."""
    tags, claims = set(label.get("tags", ())), [puzzle for puzzle in found if puzzle["status"] == "solved"]
    if "solution" in label:
        right = [[*values(puzzle["solution"]).values()] == [*values(label["solution"]).values()] for puzzle in claims]
        if not all(right) and not tags & _UNLABELLED_GRID_TAGS:
            return "WRONG", "solution"
        return ("exact", "") if any(right) else ("flagged", " ".join(p["status"] for p in found) or "not found")
    truths = label["puzzles"]
    if "unsupported" in tags:  # the label has no solution to judge a reading with further rules by
        claims = [puzzle for puzzle in claims if not puzzle.get("rules") and puzzle["kind"] != "samurai"]
    solutions = [truth.get("solution") for truth in truths]
    foreign = [puzzle for puzzle in claims if puzzle["solution"] not in solutions]
    nearest = (
        min((differences(truth, puzzle) for puzzle in found), key=len, default=["not found"]) for truth in truths
    )
    reason = "; ".join(", ".join(faults) for faults in nearest if faults)
    may_show_more = bool(truths and not reason and tags & _UNLABELLED_GRID_TAGS)
    if foreign and not may_show_more:
        return "WRONG", reason or "solved a puzzle that isn't there"
    neighbours = sum(any(0 in row for row in puzzle["givens"]) for puzzle in foreign)
    if not reason and (len(found) == len(truths) + neighbours or (not truths and "unsupported" in tags)):
        return "exact", ""
    claimed = [puzzle["solution"] for puzzle in claims]
    all_solved = bool(truths) and all(solution in claimed for solution in solutions)
    return "inexact" if all_solved else "flagged", reason or f"reported {len(found)} puzzles, not {len(truths)}"


def score(label: Json, records: list[Json]) -> Score:
    found = [puzzle for record in records for puzzle in record["puzzles"]]
    verdict, reason = judge(label, found) if records else ("flagged", "no output")
    if reason and (errors := [record["error"]["code"] for record in records if record["error"]]):
        reason += f" ({errors[0]})"
    entries, marks = (cells_right(label, found, field) for field in ("entries", "marks"))
    ms = sum(record["ms"] for record in records)
    return Score(label["file"], label.get("group", "pictures"), verdict, reason, entries, marks, ms)


def cells_right(label: Json, found: list[Json], field: str) -> tuple[int, int]:
    """How many cells have this field right, of those that have it or were read as having it."""
    right = total = 0
    for wanted in filter(None, (values(truth.get(field)) for truth in label.get("puzzles", ()))):
        readings = [values(puzzle.get(field)) for puzzle in found] or [{}]
        agreeing, cells = max((len(got.items() & wanted.items()), -len(got | wanted)) for got in readings)
        right, total = right + agreeing, total - cells
    return right, total


def share(counts: Iterable[tuple[int, int]]) -> str:
    right, total = map(sum, zip(*counts, strict=True))
    return f"{right / total:.1%} of {total}" if total else ""


def table_row(name: str, scores: list[Score]) -> str:
    counts = Counter(each.verdict for each in scores)
    cells = [
        name,
        str(len(scores)),
        f"{counts['exact']} ({counts['exact'] / len(scores):.1%})",
        *(str(counts[verdict]) for verdict in VERDICTS[1:]),
        share(each.entries for each in scores),
        share(each.marks for each in scores),
        f"{statistics.median(each.ms for each in scores):.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> int:
    parser = scoring_parser(__doc__)
    arguments = parser.parse_args()
    listing = listing_at(arguments.labels)
    labels = read_labels(parser, listing, arguments.group)
    if not labels:
        parser.error(f"{listing} lists no such pictures")

    paths = [str(listing.parent / label["file"]) for label in labels]
    records = records_of("solve", paths, arguments.jobs)
    scores = [score(label, records[path]) for label, path in zip(labels, paths, strict=True)]
    for miss in (each for each in scores if each.verdict != "exact"):
        print(f"{miss.verdict:8} {miss.file}: {miss.reason}")
    print("\n| Group | Pictures | Exact | Inexact | Flagged | WRONG | Entries right | Marks right | Median ms |")
    print("|---" * 9 + "|")
    for group in sorted({each.group for each in scores}):
        print(table_row(group, [each for each in scores if each.group == group]))
    print(table_row("all", scores))
    return int(any(each.verdict == "WRONG" for each in scores))


if __name__ == "__main__":
    sys.exit(main())
