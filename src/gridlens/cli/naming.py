"""What to name files after, safely on any system."""

import re
from pathlib import PurePath
from urllib.parse import unquote

from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.inputs.sources import STDIN

_LONGEST_BYTES = 150
_URL_PATH = re.compile(r"https?://[^/?#]*([^?#]*)", re.IGNORECASE)
# What Windows allows in no name, and the names that it keeps for devices whatever follows their first dot.
_FORBIDDEN = '<>:"/\\|?*'
_DEVICE = re.compile(r"^(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)


def stem_of(item: Item) -> str:
    """For the files of one page or puzzle."""
    return stem_of_input(item) + (f"-page-{item.page}" if item.page else f"-line-{item.line}" if item.line else "")


def stem_of_input(item: Item) -> str:
    """For the files of the whole input that the item is from."""
    if item.source == STDIN:
        return "stdin"
    if isinstance(item.payload, TypedPuzzle) and item.line is None:
        return "puzzle"
    url = _URL_PATH.match(item.source)  # the rest of it may hold a password or a token
    path = unquote(url[1]) if url else item.source
    name = "".join(char if char.isprintable() and char not in _FORBIDDEN else "_" for char in PurePath(path).stem)
    return _DEVICE.sub(r"\1_", name.encode()[:_LONGEST_BYTES].decode(errors="ignore").lstrip(". ")) or "picture"
