"""The files of a folder."""

import os
import re
from collections.abc import Iterator

_SYSTEM_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
_JUNCTION = 0xA0000003


def files_under(folder: str) -> Iterator[str]:
    """Every visible file at any depth, in natural order. A folder that can't be listed stands for itself.

    Links to folders are not followed, as they can form a loop, and pipes and devices are left out, as they can block.
    """
    pending = [(folder, True)]
    while pending:
        path, is_folder = pending.pop()
        try:
            children = _children(path) if is_folder else None
        except OSError:
            children = None
        if children is None:
            yield path
        else:
            pending += reversed(children)


def _children(folder: str) -> list[tuple[str, bool]]:
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if entry.name[0] != "." and entry.name.lower() not in _SYSTEM_LITTER]
    visible.sort(key=lambda entry: (_natural_key(entry.name), entry.name))
    children = [(entry.path, _is_real_folder(entry)) for entry in visible]
    return [(path, is_folder) for path, is_folder in children if is_folder or os.path.isfile(path)]


def _is_real_folder(entry: os.DirEntry[str]) -> bool:
    """Windows has junctions as well as links, and counts them as folders."""
    if not entry.is_dir(follow_symlinks=False):
        return False
    return getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", None) != _JUNCTION


def _natural_key(name: str) -> list[int | str]:
    """Puts page2 before page10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]+)", name.casefold()))]
