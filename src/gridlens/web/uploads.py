"""The job behind `POST /api/solve`: from the bytes of a file to its records."""

import io
import time
from collections.abc import Iterator

from gridlens.api.pipeline import run_item, solving_task
from gridlens.api.values import Result
from gridlens.errors import GridlensError
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.files import stream_items
from gridlens.inputs.items import Item
from gridlens.results import Finding
from gridlens.web import limits
from gridlens.web.boards import figure_of
from gridlens.web.options import Options
from gridlens.web.replies import Reply, encode, status_of


def solve_upload(source: str, options: Options, data: bytes) -> Reply:
    """`source` is only a label, and `data` only content: neither is ever opened as a path or fetched."""
    deadline = time.monotonic() + limits.MAX_WORK_SECONDS
    records: list[bytes] = []
    status, size = 200, 0
    task = solving_task(options.method)
    for item in _items(source, data, options.page):
        most = limits.MAX_PAGES if item.page else limits.MAX_RECORDS
        is_spent = len(records) >= most or size >= limits.MAX_REPLY_BYTES or time.monotonic() > deadline
        result = _unanswered(item) if is_spent and (item.page or item.line) else run_item(item, options.settings, task)
        records.append(encode(_record(result, options)))
        size += len(records[-1])
        status = status_of(result.error) if status == 200 else status
        if is_spent:
            break
    return Reply(status, b"[" + b",".join(records) + b"]")


def _items(source: str, data: bytes, page: int | None) -> Iterator[Item]:
    """As with the other fields, `page` has no effect on a file that it doesn't apply to."""
    last_page = None
    try:
        for item in one_by_one(stream_items(source, io.BytesIO(data))):
            if page is None or item.page is None:
                yield item
            elif item.page == page:
                yield item
                return
            else:
                last_page = item.page
    except GridlensError as error:
        yield Item(source, error)
    if last_page:
        yield Item(source, GridlensError("not_found", f"The PDF has no page {page}. Its last is {last_page}."))


def _unanswered(item: Item) -> Result:
    if item.page:
        rest = f"Page {item.page} and those after it were not read. Ask for one page at a time."
    else:
        rest = f"Line {item.line} and those after it were not read. Send them separately, or use the command line."
    error = GridlensError("too_large", f"This is too much for one request. {rest}")
    return Result(source=item.source, page=item.page, line=item.line, error=error)


def _record(result: Result[Finding], options: Options) -> dict[str, object]:
    record = result.to_dict()
    if "figure" in options.include:
        for puzzle, answer in zip(record["puzzles"], result.puzzles, strict=True):
            puzzle.update(figure_of(answer.puzzle, answer.alphabet))
    if options.include and result._scene:
        from gridlens.web.extras import add_extras  # not at the top: the server process needs no NumPy

        add_extras(record, result._scene, options.include)
    return record
