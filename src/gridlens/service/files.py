"""The job that reads: from a file's bytes, or from pixels, to records."""

import io
import json
import time
from collections.abc import Iterator
from dataclasses import replace

from typing_extensions import TypedDict

from gridlens.api.pipeline import keep_answer, run_item, solving_task
from gridlens.api.values import Result
from gridlens.errors import GridlensError
from gridlens.formats.links import is_puzzle_link
from gridlens.formats.unread_rules import notes_on
from gridlens.formats.values import TypedPuzzle
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.browser import refuse_pictures
from gridlens.inputs.files import stream_items
from gridlens.inputs.items import Item, RgbaPixels
from gridlens.inputs.limits import IN_BROWSER
from gridlens.inputs.pages import Pages
from gridlens.model import Kind
from gridlens.reading.settings import Settings, corners_from_text
from gridlens.results import Answer, Finding
from gridlens.results.plain import record_json
from gridlens.results.schema import RecordJson
from gridlens.service.options import Fields, bad_request, one_of, whole_number
from gridlens.solving.methods.values import METHODS, Method

_EXTRAS = ("lattice", "preview", "stages", "ambiguous")
# Past any of these, a file's remaining pages or puzzles are left unanswered.
MAX_PAGES = 50
MAX_RECORDS = 10_000
MAX_REPLY_BYTES = 32 * 1024 * 1024
MAX_WORK_SECONDS = 30


class FileRequest(TypedDict, total=False):
    file: bytes
    """A picture, a PDF or puzzles as text."""
    kind: Kind
    size: int
    """The cells along a side."""
    corners: str
    """x,y,x,y,x,y,x,y clockwise from the puzzle's top left."""
    page: int
    """The one page of a PDF to read, from 1."""
    method: Method
    """The solver that fills the grid."""
    include: str
    """Any of lattice, preview, stages and ambiguous, with commas between them. With the last, a link that has several
    solutions without its written rules gives its puzzle, not an error."""


class SolveRequest(FileRequest, total=False):
    pixels: tuple[int, int, bytes]
    """In place of file: the width, the height and the RGBA bytes of an upright picture, as a canvas gives them."""
    full_size: tuple[int, int]
    """The width and height of the upright picture, if pixels are reduced from it, or if it was left undecoded.
    `wants_detail` in the record then asks for more pixels."""
    url: str
    """In place of file: a puzzle site's link. Any other address gives fetch_failed, as no job downloads."""
    source: str
    """Only a label. It is never opened as a path or fetched."""


def solve(fields: SolveRequest) -> list[RecordJson]:
    """Read and solve a picture, a PDF or puzzles as text. Gives a record for each picture, page or puzzle."""
    source, deadline = fields.get("source") or "upload", time.monotonic() + MAX_WORK_SECONDS
    records: list[RecordJson] = []
    try:
        settings, pages, include, method = read_options(fields)
        task, size = solving_task(method), 0
        for item in _items(source, fields, pages):
            most = MAX_PAGES if item.page else MAX_RECORDS
            is_spent = len(records) >= most or size >= MAX_REPLY_BYTES or time.monotonic() > deadline
            if is_spent and (item.page or item.line):
                return [*records, _unanswered(item)]
            result = run_item(item, settings, task)
            if result.error and "ambiguous" in include:
                result = _without_written_rules(item, settings) or result
            records.append(_record(result, include))
            size += len(json.dumps(records[-1], separators=(",", ":")))
    except GridlensError as error:
        records.append(record_json(Result(source=source, error=error)))
    return records


def _without_written_rules(item: Item, settings: Settings) -> Result[Answer] | None:
    """So that a player can switch them on. Any other outcome than several solutions stays refused."""
    if not isinstance(item.payload, TypedPuzzle) or not (notes := notes_on(item.payload)):
        return None
    bare = replace(item.payload, stored_solution=None, rule_text="", unexplained=())
    result = run_item(replace(item, payload=bare), settings, keep_answer)
    return replace(result, notes=notes) if [each.status for each in result.puzzles] == ["multiple"] else None


def read_options(fields: Fields) -> tuple[Settings, Pages | None, list[str], Method | None]:
    method, corners, page = fields.get("method"), fields.get("corners"), whole_number(fields, "page")
    if page is not None and page < 1:
        raise bad_request("The page must be a whole number, from 1.")
    try:
        pages = None if page is None else Pages.of(page)
        points = None if corners is None else corners_from_text(str(corners))
        settings = Settings(kind=fields.get("kind"), size=whole_number(fields, "size"), corners=points)
    except ValueError as error:
        raise bad_request(str(error)) from error
    return settings, pages, _included(fields), None if method is None else one_of("method", method, METHODS)


def _included(fields: Fields) -> list[str]:
    names = fields.get("include") or []
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    if isinstance(names, list) and all(name in _EXTRAS for name in names):
        return names
    raise bad_request(f"The field include takes any of {', '.join(_EXTRAS)}, with commas between them.")


def _items(source: str, fields: Fields, pages: Pages | None) -> Iterator[Item]:
    full_size = _full_size(fields)
    match fields.get("file"), fields.get("pixels"), fields.get("url"):
        case None, [int(width), int(height), bytes() | bytearray() | memoryview() as data], None:
            yield Item(source, RgbaPixels(width, height, data, full_size))
        case bytes() | bytearray() | memoryview() as data, None, None:
            if IN_BROWSER:
                refuse_pictures(bytes(data), full_size)
            yield from one_by_one(stream_items(source, io.BytesIO(data), pages))
        case None, None, str(url):
            if not is_puzzle_link(url):
                raise GridlensError("fetch_failed", "The address holds no puzzle itself. Download it, and give that.")
            yield from one_by_one(stream_items(source, io.BytesIO(url.encode()), pages))
        case _:
            raise bad_request("Give either a file's bytes, or pixels as their width, height and RGBA bytes.")


def _full_size(fields: Fields) -> tuple[int, int] | None:
    match fields.get("full_size"):
        case None:
            return None
        case [int(width), int(height)] if min(width, height) > 0:
            return width, height
    raise bad_request("The field full_size must be a width and a height in pixels.")


def _record(result: Result[Finding], include: list[str]) -> RecordJson:
    record, scene = record_json(result), result._scene
    if scene and scene.wants_detail and not (scene.picture.sharper or scene.picture.whole):
        record["wants_detail"] = True
    if scene and "lattice" in include:
        placements = scene.placements(scene.picture.full_size)
        for puzzle, placed, reading in zip(record["puzzles"], placements, scene.page.readings, strict=False):
            puzzle["lattice"] = [[[round(x, 1), round(y, 1)] for x, y in row] for row in placed.points.tolist()]
            if placed.tile < 1:
                puzzle["tile"] = round(float(placed.tile), 2)
            if reading.notes:
                puzzle["notes"] = list(reading.notes)
        if scene.page.left_out:
            record["left_out"] = [reason for _, reason in scene.page.left_out]
    if scene and {"preview", "stages"}.intersection(include):
        from gridlens.drawing.data_urls import preview_json, stages_json

        if "preview" in include:
            record["preview"] = preview_json(scene)
        if "stages" in include:
            record["stages"] = stages_json(scene)
    return record


def _unanswered(item: Item) -> RecordJson:
    if item.page:
        rest = f"Page {item.page} and those after it were not read. Ask for one page at a time."
    else:
        rest = f"Line {item.line} and those after it were not read. Give them separately, or use the command line."
    error = GridlensError("too_large", f"This is too much to read at once. {rest}")
    return record_json(Result(source=item.source, page=item.page, line=item.line, error=error))
