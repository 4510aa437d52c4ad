"""The public calls."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, starmap
from operator import index
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, cast, overload

from gridlens.api.pipeline import Task, run_item, solving_task
from gridlens.api.scheduling import reports_in_order
from gridlens.api.values import Check, Explanation, FreshPuzzle, Hint, Result, displayed
from gridlens.errors import GridlensError
from gridlens.generating import Order, make_graded_puzzle, random_seed
from gridlens.inputs.items import EncodedPicture, Item
from gridlens.inputs.pages import PageChoice, Pages
from gridlens.inputs.sources import Source, expand_folders, is_iterable_of_sources, items_of
from gridlens.model import Kind, Rule
from gridlens.reading.settings import Marks, Settings, clockwise_corners, correction, rule_from_name
from gridlens.results import Difficulty, Finding, Level
from gridlens.solving.methods.values import Method
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import explain_answer, hint_for
from gridlens.workers import limit_thread_pools_if_capped

GENERATING_TIME_LIMIT = 120.0
Methods: TypeAlias = Method | Iterable[Method] | None
Sources: TypeAlias = "Source | Iterable[Source]"


class Options(TypedDict, total=False):
    """What every call that reads an input takes, as `solve` describes it."""

    kind: Kind | None
    size: int | None
    corners: Iterable[Iterable[float]] | None
    pages: PageChoice | None
    time_limit: float
    rules: str | Rule | Iterable[str | Rule] | None
    corrections: Mapping[Any, str | int | None] | None
    entries: Iterable[Iterable[int]] | None
    marks: Marks | None


def solve(source: Source, /, *, method: Methods = None, **options: Unpack[Options]) -> Result:
    """Read and solve one picture, page of a PDF or puzzle.

    `source` is a path, an open file or its bytes, a Pillow image, an array of pixels, a square grid of numbers, a
    puzzle as text, a `Puzzle`, or anything that these calls give, as it is or as a dict. `kind`, `size` and `corners`
    (four x, y pairs, clockwise from the top left) overrule what is detected in a picture. `pages` chooses among those
    of a PDF or TIFF: a number from 1, several, or text such as "1-3,7,10-". `time_limit` is in seconds for each
    puzzle, 10 by default.

    `rules` adds rules, by name or from `make_rule`. `corrections` says what cells hold, as in `{"r1c8": "10+"}`.
    `entries` and `marks` replace the player's.

    With a `method`, the solution is that method's own, and its moves are in the answer's `traces`. Further methods
    play beside the first, for comparison.

    Raises `GridlensError` if the input can't be used. A picture that was searched always gives a result, with an
    `error` if it shows no puzzle that we can solve.

    >>> solve([[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]).solution[0]
    (1, 2, 4, 3)
    """
    return _run_one(source, options, solving_task(method), "Use gridlens.solve_all")


@overload
def solve_all(
    *sources: Sources, task: Literal["solve"] = ..., method: Methods = ..., jobs: int = ..., **options: Unpack[Options]
) -> Iterator[Result]: ...
@overload
def solve_all(
    *sources: Sources, task: Literal["check"], jobs: int = ..., **options: Unpack[Options]
) -> Iterator[Result[Check]]: ...
@overload
def solve_all(
    *sources: Sources, task: Literal["hint"], level: Level = ..., jobs: int = ..., **options: Unpack[Options]
) -> Iterator[Result[Hint]]: ...
@overload
def solve_all(
    *sources: Sources, task: Literal["explain"], jobs: int = ..., **options: Unpack[Options]
) -> Iterator[Result[Explanation]]: ...
def solve_all(
    *sources: Sources,
    task: str = "solve",
    method: Methods = None,
    level: Level = 1,
    jobs: int = 1,
    **options: Unpack[Options],
) -> Iterator[Result[Any]]:
    """Like `solve`, for any number of inputs or iterables of them, folders, PDFs and collections included.

    Gives a result for each picture, page or puzzle of a text, in order and only as it is asked for.
    A bad input gives a result with an `error`, and the others go on.
    `task` may be "check", "hint" or "explain" instead. More `jobs` than 1 are further processes, which work ahead.
    """
    tasks = {"solve": solving_task(method), "check": check_answer, "hint": _hinting(level), "explain": explain_answer}
    if task not in tasks or (method and task != "solve"):
        raise ValueError(f"The task must be one of {', '.join(tasks)}, and only solve has a method, not {task!r}.")
    if index(jobs) < 1:
        raise ValueError(f"There must be at least 1 job, not {jobs}.")
    settings, items = _begin(_each_source(sources), **options)
    runner = _Runner(tasks[task], settings, is_quick=task in ("solve", "check") and not method)
    if jobs == 1:
        return map(runner.report, items)
    return reports_in_order((replace(item, streamed=False, progress=0) for item in items), runner, jobs)


def check(source: Source, /, **options: Unpack[Options]) -> Result[Check]:
    """Say which of a player's entries are wrong. The result holds no solution. The arguments are those of `solve`."""
    return _run_one(source, options, check_answer)


def hint(source: Source, /, *, level: Level = 1, **options: Unpack[Options]) -> Result[Hint]:
    """The next deduction from a player's position, mistakes first.

    `level` 1 says where to look, 2 which technique, and 3 the move. The other arguments are those of `solve`.
    """
    return _run_one(source, options, _hinting(level))


def explain(source: Source, /, **options: Unpack[Options]) -> Result[Explanation]:
    """Every deduction from the clues to the solution, and a grade. The arguments are those of `solve`."""
    return _run_one(source, options, explain_answer)


def generate(
    kind: Kind = "sudoku",
    *,
    size: int | None = None,
    columns: int | None = None,
    difficulty: Difficulty | None = None,
    seed: int | None = None,
    rules: str | Rule | Iterable[str | Rule] | None = None,
    operators: str | None = None,
    symmetric: bool = True,
    time_limit: float = GENERATING_TIME_LIMIT,
) -> FreshPuzzle:
    """A new puzzle that has one solution. The same arguments with a `seed` give the same puzzle on any machine.

    `size` is the kind's usual one by default, and a Kakuro or Suguru may have another number of `columns`.
    `difficulty` is the grade that `explain` gives: by default "medium", or "easy" where a size has nothing harder.
    `rules` are for the whole board, such as "anti-knight". `operators` are those that a KenKen may use, such as "+-".
    Raises `ValueError` for what can't be had, and `GridlensError` past `time_limit`.
    """
    order = Order.of(
        kind, size, difficulty, columns=columns, symmetric=symmetric, operators=operators, rules=_rules(rules)
    )
    return fresh_puzzle(order, random_seed() if seed is None else index(seed), time_limit)


def fresh_puzzle(order: Order, seed: int, time_limit: float) -> FreshPuzzle:
    puzzle, solution, grade = make_graded_puzzle(order, seed, time_limit)
    return FreshPuzzle(puzzle=puzzle, solution=solution, grade=grade, seed=seed)


def _rules(rules: str | Rule | Iterable[str | Rule] | None) -> tuple[Rule, ...]:
    listed = [rules] if isinstance(rules, str | Rule) else rules or ()
    return tuple(rule_from_name(rule) if isinstance(rule, str) else rule for rule in listed)


def _hinting(level: Level) -> Task[Finding]:
    if level not in (1, 2, 3):
        raise ValueError(f"The level must be 1, 2 or 3, not {level!r}.")
    return partial(hint_for, level=level)


def _each_source(sources: Iterable[Sources]) -> Iterator[Source]:
    """Folders among the arguments are listed at once, and iterables are not run ahead of need."""
    groups = [
        (each for source in cast(Iterable[Source], group) for each in expand_folders([source]))
        if is_iterable_of_sources(group)
        else expand_folders([cast(Source, group)])
        for group in sources
    ]
    return chain.from_iterable(groups)


def _begin(
    sources: Iterable[Source],
    /,
    corners: Any = None,
    pages: PageChoice | None = None,
    rules: Any = None,
    corrections: Mapping[Any, Any] | None = None,
    **settings: Any,
) -> tuple[Settings, Iterator[Item]]:
    """Wrong options raise at once, though no item is read until it is asked for."""
    if unknown := settings.keys() - Options.__annotations__:
        raise TypeError(f"There is no option {min(unknown)!r}. Use {', '.join(Options.__annotations__)}.")
    if corrections and not isinstance(corrections, Mapping):
        raise ValueError('The corrections must be a dict, such as {"r1c8": "10+"}.')
    limit_thread_pools_if_capped()
    checked = Settings(
        corners=None if corners is None else clockwise_corners(corners),
        rules=_rules(rules),
        corrections=tuple(starmap(correction, (corrections or {}).items())),
        **settings,
    )
    chosen = None if pages is None else Pages.of(pages)
    return checked, (item for source in sources for item in items_of(source, chosen))


@dataclass(frozen=True)
class _Runner:
    task: Task[Finding]
    settings: Settings
    is_quick: bool = False

    def report(self, item: Item) -> Result[Any]:
        result = run_item(item, self.settings, self.task)
        return replace(result, puzzles=tuple(map(displayed, result.puzzles)))

    def report_fault(self, item: Item, cause: str) -> Result[Any]:
        error = GridlensError("unreadable", f"The process for this input failed ({cause}). Try fewer jobs.")
        return Result(source=item.source, page=item.page, line=item.line, error=error)


def _run_one(source: Source, options: Options, task: Task[Finding], remedy: str = "Give one at a time") -> Result[Any]:
    (settings, items), pages = _begin(expand_folders([source]), **options), options.get("pages")
    first, *others = islice(items, 2)
    if isinstance(first.payload, GridlensError):
        raise first.payload
    notes: tuple[str, ...] = ()
    if others and isinstance(others[0].payload, GridlensError) and others[0].source == first.source and pages:
        raise others[0].payload
    if others and others[0].is_later_frame and pages is None and isinstance(first.payload, EncodedPicture):
        first = replace(first, payload=EncodedPicture(first.payload.data))
        notes = (f"The file has several pages, and only one was read. {remedy}, or choose with `pages`.",)
    elif others:
        choice = ", or choose one with `pages`" if first.page else ""
        raise GridlensError("unsupported", f"This input has several files, pages or puzzles. {remedy}{choice}.")
    result = _Runner(task, settings).report(first)
    if result.error and not (result._scene and result._scene.page.error):
        raise result.error
    return replace(result, notes=(*notes, *result.notes))
