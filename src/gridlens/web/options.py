"""The optional fields of `POST /api/solve`, checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from gridlens.model import Kind
from gridlens.reading.settings import Settings, corners_from_text
from gridlens.solving.methods.values import METHODS, Method
from gridlens.web.replies import bad_request

EXTRAS = ("figure", "lattice", "preview", "stages")


@dataclass(frozen=True)
class Options:
    settings: Settings
    page: int | None
    include: frozenset[str]
    method: Method | None = None


def options_from(fields: Mapping[str, str]) -> Options:
    include = frozenset(fields.get("include", "").replace(",", " ").split())
    if not include.issubset(EXTRAS):
        raise bad_request(f"The field include takes any of {', '.join(EXTRAS)}, with commas between them.")
    kind = cast(Kind, fields["kind"].lower()) if "kind" in fields else None
    try:
        corners = corners_from_text(fields["corners"]) if "corners" in fields else None
        settings = Settings(kind=kind, size=_count(fields, "size"), corners=corners)
    except ValueError as error:
        raise bad_request(str(error)) from error
    method = method_from(fields["method"].lower()) if "method" in fields else None
    return Options(settings, _count(fields, "page"), include, method)


def method_from(value: object) -> Method:
    for method in METHODS:
        if value == method:
            return method
    raise bad_request(f"The method must be one of {', '.join(METHODS)}.")


def _count(fields: Mapping[str, str], name: str) -> int | None:
    if name not in fields:
        return None
    text = fields[name]
    if not (text.isdecimal() and len(text) < 10 and int(text) > 0):
        raise bad_request(f"The {name} must be a whole number, from 1.")
    return int(text)
