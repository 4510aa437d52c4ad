"""The errors that the readers and writers of links share."""

from collections.abc import Iterable

from gridlens.errors import GridlensError
from gridlens.formats.values import cannot_hold
from gridlens.phrases import listed

_MOST_NAMED = 8


def damaged(cause: str = "") -> GridlensError:
    detail = f": {cause}" if cause else ""
    return GridlensError("invalid_puzzle", f"The link is cut short or damaged{detail}. Copy all of it again.")


def oversized() -> GridlensError:
    return GridlensError("too_large", "The link unpacks to more than 1 MB, which no puzzle needs. Ask for a new one.")


def only_an_id(site: str, remedy: str) -> GridlensError:
    return GridlensError(
        "unsupported",
        f"This {site} link holds only an ID, not the puzzle, and gridlens fetches nothing for it. {remedy}",
    )


def no_kenken(format_name: str) -> GridlensError:
    return cannot_hold(format_name, "a KenKen's cages, with their operators", "cages, tatham or json")


def unknown_rules(names: Iterable[str]) -> GridlensError:
    distinct = list(dict.fromkeys(names))
    if len(distinct) > _MOST_NAMED:
        distinct[_MOST_NAMED:] = [f"{len(distinct) - _MOST_NAMED} more"]
    return GridlensError(
        "unsupported",
        f"The puzzle has {listed(distinct)}, which gridlens doesn't know and won't leave out. "
        "Solve it on the site that the link leads to.",
    )
