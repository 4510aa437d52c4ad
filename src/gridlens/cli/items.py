"""The items of all of a command's inputs, as one stream."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from gridlens.inputs.items import Item, TypedPuzzle
from gridlens.inputs.pages import Pages
from gridlens.inputs.sources import STDIN, Source, items_of


def every_item(sources: Sequence[Source], pages: Pages | None, *, find_collections: bool = False) -> Iterator[Item]:
    """Every item, with its progress counted over the whole run.

    `find_collections` sets `in_collection`, for which a text's first puzzle must wait for the second or for the end.
    """
    for index, source in enumerate(sources):
        items, in_collection = items_of(source, pages), False
        if find_collections and not _is_keyboard(source):
            items, in_collection = _look_ahead(items)
        for item in items:
            yield replace(item, progress=(index + item.progress) / len(sources), in_collection=in_collection)


def _is_keyboard(source: Source) -> bool:
    return source == STDIN and sys.stdin is not None and sys.stdin.isatty()


def _look_ahead(items: Iterator[Item]) -> tuple[Iterator[Item], bool]:
    """The same items, and whether they are a collection."""
    first = next(items)
    is_text = isinstance(first.payload, TypedPuzzle) or first.line is not None
    second = list(islice(items, 1)) if is_text and not first.followers else []
    return chain([first], second, items), bool(second or first.followers)
