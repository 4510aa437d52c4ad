"""The public calls."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gridlens.errors import GridlensError
from gridlens.inputs.sources import Source, expand_folders, items_of
from gridlens.pipeline import solve_item
from gridlens.puzzle import Kind
from gridlens.results import Result
from gridlens.settings import DEFAULT_TIME_LIMIT, Settings, clockwise_corners


def solve(
    source: Source,
    /,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Iterable[Iterable[float]] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Result:
    """Read and solve one picture, one-page PDF or puzzle.

    `source` is a path, the bytes of a file, a Pillow image, an array of grey, RGB or RGBA pixels, a square grid of
    numbers, a puzzle as text, or a `Puzzle`. `kind`, `size` and `corners` (four x, y pairs, clockwise from the top
    left) overrule what is detected in a picture. `time_limit` is in seconds for each puzzle.

    Raises `GridlensError` if the input can't be used. A picture that was searched always gives a result, with an
    `error` if it shows no puzzle that we can solve.

    >>> solve([[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]).solution[0]
    (1, 2, 4, 3)
    """
    settings = _settings(kind, size, corners, time_limit)
    first, *others = islice((item for each in expand_folders([source]) for item in items_of(each)), 2)
    if isinstance(first.payload, GridlensError):
        raise first.payload
    if others:
        raise GridlensError("unsupported", "This input has several files, pages or puzzles. Use gridlens.solve_all.")
    result = solve_item(first, settings)
    if result.error and not result._scene:
        raise result.error
    return result


def solve_all(
    *sources: Source,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Iterable[Iterable[float]] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Result]:
    """Like `solve`, for any number of inputs, folders, PDFs and collections included.

    Gives a result for each picture, page or puzzle of a text, in order and only as it is asked for.
    A bad input gives a result with an `error`, and the others go on.
    """
    settings = _settings(kind, size, corners, time_limit)
    return (solve_item(item, settings) for source in expand_folders(sources) for item in items_of(source))


def _settings(
    kind: Kind | None, size: int | None, corners: Iterable[Iterable[float]] | None, time_limit: float
) -> Settings:
    checked = None if corners is None else clockwise_corners(corners)
    return Settings(kind=kind, size=size, corners=checked, time_limit=time_limit)
