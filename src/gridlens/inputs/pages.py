"""Which pages of a document to read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import TypeAlias

from gridlens.errors import GridlensError
from gridlens.phrases import counted, printable

PageChoice: TypeAlias = str | int | Iterable[int]

_SPAN = re.compile(r"([0-9]{1,9})?\s*([-–])?\s*([0-9]{1,9})?")
_HOW = "Give page numbers from 1 and ranges, with commas between them, as in 1-3,7,10-."


@dataclass(frozen=True)
class Pages:
    spans: tuple[tuple[int, int | None], ...] = ((1, None),)
    """The first and last page of each range. A last of None is the document's."""

    @classmethod
    def of(cls, choice: PageChoice) -> Pages:
        """From text such as `1-3,7,10-`, a number, or several. Raises ValueError for a senseless choice."""
        spans: list[tuple[int, int | None]]
        if isinstance(choice, str):
            spans = [_read_span(part.strip()) for part in choice.split(",") if part.strip()]
        else:
            spans = [(page, page) for page in map(index, choice if isinstance(choice, Iterable) else [choice])]
        if not spans:
            raise ValueError(f"No page is named. {_HOW}")
        for first, last in spans:
            if first < 1 or last == 0:
                raise ValueError(f"There is no page {min(first, 0)}. {_HOW}")
            if last is not None and last < first:
                raise ValueError(f"The range {first}-{last} runs backwards. Write {last}-{first}.")
        return cls(tuple(spans))

    def among(self, count: int) -> list[int]:
        """Those of `count` pages that are chosen, each once and in the document's order."""
        return sorted({page for first, last in self.spans for page in range(first, min(last or count, count) + 1)})

    def check_within(self, count: int) -> None:
        past = [max(first, count + 1) for first, last in self.spans if (last or first) > count]
        if past:
            message = f"There is no page {min(past)}: the file has {counted(count, 'page')}. Choose among those."
            raise GridlensError("not_found", message)


def _read_span(text: str) -> tuple[int, int | None]:
    match = _SPAN.fullmatch(text)
    first, dash, last = match.groups() if match else (None, None, None)
    if not (first or last) or (last and not dash):
        raise ValueError(f"'{printable(text)}' is neither a page nor a range. {_HOW}")
    return int(first or 1), int(last) if last else None if dash else int(first or 1)
