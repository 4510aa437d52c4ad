"""Links that hold a puzzle themselves. Nothing is ever fetched for one."""

from importlib import import_module

from gridlens.errors import GridlensError
from gridlens.formats.links.addresses import MAX_LENGTH, address_of
from gridlens.formats.values import TextPuzzle, failure

__all__ = ["is_puzzle_link", "read_link"]


def is_puzzle_link(text: str) -> bool:
    """Whether `text` starts with a puzzle site's link or code, be it whole, damaged, or only a puzzle's ID."""
    return address_of(text) is not None


def read_link(text: str, line: int) -> TextPuzzle:
    """The puzzle in the link that stands on `line`, or the error in its place."""
    if len(text) > MAX_LENGTH:
        return failure(line, "The link is longer than 1 MB, which no puzzle needs. Ask for a new one.", "too_large")
    if (address := address_of(text)) is None:
        return failure(line, "This is no link of a puzzle site. Give the puzzle as text or a picture.", "unsupported")
    try:
        typed = import_module(f"{__name__}.{address.site}").read(address)
    except GridlensError as error:
        return failure(line, error.message, error.code)
    return TextPuzzle(line, typed.puzzle, typed.entries, alphabet=typed.alphabet, typed=typed)
