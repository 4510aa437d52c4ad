"""The files of a folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_HIDDEN = re.compile(r"\..*|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE | re.DOTALL)


def files_under(folder: str) -> Iterator[str]:
    """Every visible file at any depth, in natural order. A folder that can't be listed stands for itself.

    Links to folders are not followed, as they can form a loop, and pipes and devices are left out, as they can block.
    """
    pending = [folder]
    while pending:
        path = pending.pop()
        try:
            names = [each.name for each in Path(path).iterdir() if not _HIDDEN.fullmatch(each.name)]
        except OSError:
            yield path
            continue
        names.sort(key=lambda name: (_natural_key(name), name), reverse=True)
        children = (os.path.join(path, name) for name in names)  # noqa: PTH118, since a Path would drop the "./"
        pending += [child for child in children if os.path.isfile(child) or _is_real_folder(Path(child))]


def _is_real_folder(path: Path) -> bool:
    """Neither a link nor one of Windows' junctions."""
    return os.path.isdir(path) and path.resolve() == path.parent.resolve() / path.name


def _natural_key(name: str) -> list[int | str]:
    """Puts page2 before page10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]+)", name.casefold()))]
