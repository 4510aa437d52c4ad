"""The API: each job of `service` is a route, and goes through the queue."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gridlens import service
from gridlens.errors import GridlensError
from gridlens.formats.links import is_puzzle_link
from gridlens.inputs.addresses import AddressGuard
from gridlens.inputs.urls import fetch
from gridlens.results import Record, plain
from gridlens.service.exports import OFFERED
from gridlens.service.files import FileRequest, read_options
from gridlens.service.options import bad_request
from gridlens.web import limits
from gridlens.web.admission import Work, WorkQueue
from gridlens.web.bodies import Form, StalledError, read_json_body
from gridlens.web.replies import Reply, answer_form, answer_json, busy, reply_of

PATHS = {job: f"/api/{job}" for job in service.JOBS} | {"convert": "/api/convert/{format}", "offers": "/api/generate"}


def api_routes(queue: WorkQueue, guard: AddressGuard) -> list[Route]:
    async def health(_request: Request) -> Response:
        return respond(reply_of({"status": "ok"})) if queue.pool.is_healthy else refuse(busy())

    routes = [Route("/healthz", health), Route(PATHS["solve"], partial(_solve, queue, guard), methods=["POST"])]
    for name in service.JOBS.keys() - {"solve", "offers"}:
        methods = ["GET", "POST"] if PATHS[name] == PATHS["offers"] else ["POST"]
        routes.append(Route(PATHS[name], partial(_run_json, queue, name), methods=methods))
    return routes


def respond(reply: Reply) -> Response:
    headers = {"Retry-After": "1"} if reply.status == 503 else {}
    if reply.suffix:  # the file's name is ours alone, so nothing that a client sent reaches a header
        headers["Content-Disposition"] = f'attachment; filename="puzzle{reply.suffix}"'
    return Response(reply.body, reply.status, headers, reply.media_type)


def refuse(error: GridlensError, status: int | None = None, source: str | None = None) -> Response:
    """With a `source`, as a record."""
    record = plain.record_json(Record(source=source or "", error=error))
    reply = reply_of([record] if source else {"error": record["error"]})
    return respond(reply._replace(status=408 if isinstance(error, StalledError) else status or reply.status))


async def _run_json(queue: WorkQueue, name: str, request: Request) -> Response:
    if request.method != "POST":
        return respond(reply_of(service.run("offers", {})))
    if name == "convert" and request.path_params["format"] not in OFFERED:
        return refuse(GridlensError("not_found", f"There is no such format. Use one of {', '.join(OFFERED)}."), 404)
    is_urgent = name in ("figure", "rules")  # they search for nothing, and the page can't draw without them
    work = Work(partial(answer_json, name, request.path_params), is_urgent=lambda _body: is_urgent)
    if name == "generate":
        if_late = "No such puzzle turned up in time. Try another seed, or ask for an easier or a smaller one."
        work = Work(work.call, limits.MAX_GENERATING_SECONDS, if_late)
    try:
        with queue.admit(is_urgent) as body:
            await read_json_body(request, body)
            return respond(await queue.run(request, work, body))
    except GridlensError as error:
        return refuse(error)


async def _solve(queue: WorkQueue, guard: AddressGuard, request: Request) -> Response:
    form = None
    try:
        with queue.admit(may_be_urgent=True) as body:
            form = Form(body)
            await form.read(request)
            url = form.fields.get("url")
            if (url is None) == (form.file_name is None):
                raise bad_request("The form needs either a file or a url field. Send exactly one of them.")
            fields = _typed_fields(form) | {"source": _source(form)}
            *_, method = read_options(fields)  # so a bad option is refused before anything is downloaded
            is_fast = method in (None, "fast")
            work = Work(partial(answer_form, fields), is_urgent=lambda upload: is_fast and not upload.is_text)
            download = None
            if url and is_puzzle_link(url):
                body.append(url.encode())
            elif url:
                download = partial(fetch, url, body.append, guard=guard)
            return respond(await queue.run(request, work, body, download))
    except GridlensError as error:
        return refuse(error, source=_source(form))


def _typed_fields(form: Form) -> dict[str, Any]:
    texts = {name: text.lower() for name, text in form.fields.items() if name in FileRequest.__annotations__}
    return {name: int(text) if text.isdecimal() and len(text) < 10 else text for name, text in texts.items()}


def _source(form: Form | None) -> str:
    return (form and (form.file_name or form.fields.get("url"))) or "upload"
