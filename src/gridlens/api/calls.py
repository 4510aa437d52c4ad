"""The public calls."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import index
from typing import Any, TypedDict, Unpack

from gridlens.api.pipeline import Task, run_item, solving_task
from gridlens.api.values import Check, Explanation, FreshPuzzle, Hint, Result, displayed
from gridlens.errors import GridlensError
from gridlens.generating import Order, make_graded_puzzle, random_seed
from gridlens.inputs.items import EncodedPicture, Item
from gridlens.inputs.pages import PageChoice, Pages
from gridlens.inputs.sources import Source, expand_folders, items_of
from gridlens.model import Kind
from gridlens.reading.settings import Settings, clockwise_corners
from gridlens.results import Difficulty, Finding, Level
from gridlens.solving.methods.values import Method
from gridlens.tutor.checking import check_answer
from gridlens.tutor.hints import explain_answer, hint_for
from gridlens.workers import limit_thread_pools_if_capped


class Options(TypedDict, total=False):
    """What every call that reads an input takes, as `solve` describes it."""

    kind: Kind | None
    size: int | None
    corners: Iterable[Iterable[float]] | None
    pages: PageChoice | None
    time_limit: float


def solve(source: Source, /, *, method: Method | Iterable[Method] | None = None, **options: Unpack[Options]) -> Result:
    """Read and solve one picture, page of a PDF or puzzle.

    `source` is a path, the bytes of a file, a Pillow image, an array of grey, RGB or RGBA pixels, a square grid of
    numbers, a puzzle as text, or a `Puzzle`. `kind`, `size` and `corners` (four x, y pairs, clockwise from the top
    left) overrule what is detected in a picture. `pages` chooses among those of a PDF or TIFF: a number from 1,
    several, or text such as "1-3,7,10-". `time_limit` is in seconds for each puzzle, 10 by default.

    With a `method`, the solution is that method's own, and its moves are in the answer's `traces`. Further methods
    play beside the first, for comparison.

    Raises `GridlensError` if the input can't be used. A picture that was searched always gives a result, with an
    `error` if it shows no puzzle that we can solve.

    >>> solve([[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]).solution[0]
    (1, 2, 4, 3)
    """
    return _run_one(source, options, solving_task(method), "Use gridlens.solve_all")


def solve_all(
    *sources: Source, method: Method | Iterable[Method] | None = None, **options: Unpack[Options]
) -> Iterator[Result]:
    """Like `solve`, for any number of inputs, folders, PDFs and collections included.

    Gives a result for each picture, page or puzzle of a text, in order and only as it is asked for.
    A bad input gives a result with an `error`, and the others go on.
    """
    task, (settings, items) = solving_task(method), _begin(sources, **options)
    return (_run(item, settings, task) for item in items)


def check(source: Source, /, **options: Unpack[Options]) -> Result[Check]:
    """Say which of a player's entries are wrong. The result holds no solution. The arguments are those of `solve`."""
    return _run_one(source, options, check_answer)


def hint(source: Source, /, *, level: Level = 1, **options: Unpack[Options]) -> Result[Hint]:
    """The next deduction from a player's position, mistakes first.

    `level` 1 says where to look, 2 which technique, and 3 the move. The other arguments are those of `solve`.
    """
    if level not in (1, 2, 3):
        raise ValueError(f"The level must be 1, 2 or 3, not {level!r}.")
    return _run_one(source, options, partial(hint_for, level=level))


def explain(source: Source, /, **options: Unpack[Options]) -> Result[Explanation]:
    """Every deduction from the clues to the solution, and a grade. The arguments are those of `solve`."""
    return _run_one(source, options, explain_answer)


def generate(
    kind: Kind = "sudoku", *, size: int | None = None, difficulty: Difficulty | None = None, seed: int | None = None
) -> FreshPuzzle:
    """A new puzzle that has one solution. The same arguments with a `seed` give the same puzzle on any machine.

    `size` is 9 by default, and 6 for a KenKen. `difficulty` is the grade that `explain` gives: by default "medium",
    or "easy" where a size has nothing harder. Raises `ValueError` for a size or difficulty that can't be had.
    """
    return fresh_puzzle(Order.of(kind, size, difficulty), random_seed() if seed is None else index(seed))


def fresh_puzzle(order: Order, seed: int) -> FreshPuzzle:
    puzzle, solution, grade = make_graded_puzzle(order, seed)
    return FreshPuzzle(puzzle=puzzle, solution=solution, grade=grade, seed=seed)


def _begin(
    sources: Iterable[Source], /, corners: Any = None, pages: PageChoice | None = None, **settings: Any
) -> tuple[Settings, Iterator[Item]]:
    """Wrong options raise at once, though no item is read until it is asked for."""
    limit_thread_pools_if_capped()
    checked = Settings(corners=None if corners is None else clockwise_corners(corners), **settings)
    chosen = None if pages is None else Pages.of(pages)
    return checked, (item for source in expand_folders(sources) for item in items_of(source, chosen))


def _run(item: Item, settings: Settings, task: Task[Finding]) -> Result[Any]:
    result = run_item(item, settings, task)
    return replace(result, puzzles=tuple(map(displayed, result.puzzles)))


def _run_one(source: Source, options: Options, task: Task[Finding], remedy: str = "Give one at a time") -> Result[Any]:
    (settings, items), pages = _begin([source], **options), options.get("pages")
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
    result = _run(first, settings, task)
    if result.error and not (result._scene and result._scene.page.error):
        raise result.error
    return replace(result, notes=(*notes, *result.notes))
