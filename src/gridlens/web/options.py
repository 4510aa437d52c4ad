"""The optional fields of `POST /api/solve`, checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from gridlens.puzzle import Kind
from gridlens.settings import Point, Settings, clockwise_corners
from gridlens.web.replies import bad_request

EXTRAS = ("lattice", "preview", "stages")


@dataclass(frozen=True)
class Options:
    settings: Settings
    page: int | None
    include: frozenset[str]


def options_from(fields: Mapping[str, str]) -> Options:
    include = frozenset(fields.get("include", "").replace(",", " ").split())
    if not include.issubset(EXTRAS):
        raise bad_request(f"The field include takes any of {', '.join(EXTRAS)}, with commas between them.")
    kind = cast(Kind, fields["kind"].lower()) if "kind" in fields else None
    try:
        settings = Settings(kind=kind, size=_count(fields, "size"), corners=_corners(fields.get("corners")))
    except ValueError as error:
        raise bad_request(str(error)) from error
    return Options(settings, _count(fields, "page"), include)


def _count(fields: Mapping[str, str], name: str) -> int | None:
    if name not in fields:
        return None
    text = fields[name]
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise bad_request(f"The {name} must be a whole number, from 1.")
    return int(text)


def _corners(text: str | None) -> tuple[Point, ...] | None:
    if text is None:
        return None
    try:
        numbers = [float(part) for part in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) != 8:
        raise bad_request("The corners must be eight numbers, x,y for each, clockwise from the puzzle's top left.")
    return clockwise_corners(zip(numbers[::2], numbers[1::2], strict=True))
