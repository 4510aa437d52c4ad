"""Measure the tutor on files of puzzles that have one solution each.

    python benchmarks/explaining.py FILE... [--sample N] [--time-limit SECONDS] [--techniques]

Each line holds a puzzle in a one-line format, as JSON, or as the `link` of a JSON object, which is skipped if refused.
A second word that is a number is its Sudoku Explainer rating, and the grades of all rated puzzles are correlated with
those. Any other second word names a level, which gets a row of its own.

Times are CPU time. A hint starts from the clues, and is short if it has one or two steps.
The exit code is 1 if a step disagrees with the solution.
"""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from random import Random
from statistics import correlation, median

from gridlens.formats import read_puzzles
from gridlens.model import Puzzle
from gridlens.results import DIFFICULTIES, Grade
from gridlens.solving import find_solutions
from gridlens.tutor.lessons import explain, next_steps

ALPHABET = "123456789ABCDEFG"
COLUMNS = (
    *("Set", "Puzzles", "Finished", "No trial", "Unsound", "Steps", "Median ms", "Worst ms"),
    *("Hint ms", "Short hints", "Labels"),
)


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    level: str
    rating: float | None


@dataclass(frozen=True)
class Run:
    grade: Grade
    finished: bool
    sound: bool
    trial: bool
    techniques: Counter[str]
    seconds: float
    hint_seconds: float
    hint_steps: int


def load(path: Path, sample: int | None) -> list[Case]:
    """The puzzles of a file, or the same random `sample` of them on every run."""
    lines = [_words(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    cases = []
    for text, *notes in Random(0).sample(lines, sample) if sample and sample < len(lines) else lines:
        found = next(read_puzzles([text]))
        if found.puzzle is None and text.startswith("http"):
            continue
        if found.puzzle is None:
            sys.exit(f"{path}: {found.error}")
        note = notes[0] if notes else ""
        is_rating = note.replace(".", "", 1).isdecimal()
        cases.append(Case(found.puzzle, "" if is_rating else note, float(note) if is_rating else None))
    return cases


def _words(line: str) -> list[str]:
    return [json.loads(line).get("link", line)] if line.startswith("{") else line.split()


def measure(puzzle: Puzzle, time_limit: float) -> Run:
    solutions = find_solutions(puzzle, time_limit=inf)
    if solutions.status != "solved":
        sys.exit(f"A puzzle's status is {solutions.status}. Give only puzzles that have one solution.")
    solution = solutions.grids[0]
    start = time.process_time()
    hint = next_steps(puzzle, puzzle.board.empty_grid, alphabet=ALPHABET, time_limit=time_limit)
    hinted = time.process_time()
    explanation = explain(puzzle, alphabet=ALPHABET, time_limit=time_limit)
    end = time.process_time()
    steps = explanation.steps
    sound = all(solution[r][c] == value for step in steps for r, c, value in step.place)
    sound &= all(solution[r][c] != value for step in steps for r, c, value in step.remove)
    trial, techniques = any(step.trial for step in steps), Counter(step.technique for step in steps)
    return Run(
        explanation.grade, explanation.finished, sound, trial, techniques, end - hinted, hinted - start, len(hint)
    )


def table_row(name: str, runs: Sequence[Run]) -> str:
    labels = Counter(run.grade.label for run in runs)
    no_trial = sum(run.finished and not run.trial for run in runs)
    cells = [
        name,
        len(runs),
        sum(run.finished for run in runs),
        f"{no_trial} ({no_trial / len(runs):.0%})",
        sum(not run.sound for run in runs),
        f"{median(run.techniques.total() for run in runs):.0f}",
        f"{median(run.seconds for run in runs) * 1000:.0f}",
        f"{max(run.seconds for run in runs) * 1000:.0f}",
        f"{median(run.hint_seconds for run in runs) * 1000:.1f}",
        sum(0 < run.hint_steps <= 2 for run in runs),
        " / ".join(str(labels[label]) for label in DIFFICULTIES),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    places = defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    return [(places[value][0] + places[value][-1]) / 2 for value in values]


def rank_correlation(ones: Sequence[float], others: Sequence[float]) -> float:
    """Spearman's."""
    return correlation(ranks(ones), ranks(others))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="one puzzle a line")
    parser.add_argument("--sample", type=int, metavar="N", help="use only N puzzles of each file, the same each time")
    parser.add_argument("--time-limit", type=float, default=60, metavar="SECONDS", help="for each explanation or hint")
    parser.add_argument("--techniques", action="store_true", help="also count the steps of each technique")
    arguments = parser.parse_args(argv)
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be at least 1")

    print(f"| {' | '.join(COLUMNS)} |\n" + "|---" * len(COLUMNS) + "|")
    done: list[tuple[Case, Run]] = []
    for path in arguments.files:
        try:
            results = [(case, measure(case.puzzle, arguments.time_limit)) for case in load(path, arguments.sample)]
        except (OSError, UnicodeError) as error:
            sys.exit(f"{path}: {error}")
        for level in sorted({case.level for case, _ in results}):
            runs = [run for case, run in results if case.level == level]
            print(table_row(f"{path.stem} {level}".strip(), runs), flush=True)
        done += results
    ratings = [case.rating for case, _ in done if case.rating is not None]
    scores = [run.grade.score for case, run in done if case.rating is not None]
    if len(set(ratings)) > 1 and len(set(scores)) > 1:
        print(f"\nRank correlation with {len(ratings)} ratings: {rank_correlation(ratings, scores):.3f}")
    if arguments.techniques:
        print()
        for technique, count in sum((run.techniques for _, run in done), Counter[str]()).most_common():
            print(f"{count:8} {technique}")
    return 0 if all(run.sound for _, run in done) else 1


if __name__ == "__main__":
    sys.exit(main())
