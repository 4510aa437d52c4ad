"""The routes that give work to the queue.

One that takes JSON is a job, as in `boards`, and a row of `_JSON_ROUTES`.
"""

from functools import partial
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from gridlens.errors import GridlensError
from gridlens.formats.links import is_puzzle_link
from gridlens.inputs.addresses import AddressGuard
from gridlens.inputs.urls import fetch
from gridlens.web import advice, exports, fresh, limits, schema, traces
from gridlens.web.admission import Work, WorkQueue
from gridlens.web.boards import figure, solve_board
from gridlens.web.bodies import Form, read_json_body
from gridlens.web.options import options_from
from gridlens.web.replies import BUSY, Reply, RequestError, bad_request, busy, encode
from gridlens.web.uploads import solve_upload

_GIF = "image/gif"
_GENERATING = Work(
    fresh.generate,
    limits.MAX_GENERATING_SECONDS,
    f"No such puzzle turned up within {limits.MAX_GENERATING_SECONDS} seconds. "
    "Try again with another seed, or ask for an easier or a smaller one.",
)


class _JsonRoute(NamedTuple):
    name: str
    work: Work
    takes: type[BaseModel]
    gives: object
    description: str


_JSON_ROUTES = (
    _JsonRoute("board", Work(solve_board), schema.Board, schema.Answer, "Solve one puzzle, given as in a record."),
    _JsonRoute("figure", Work(figure), schema.Board, dict, "A puzzle's title and rules, to draw. It is not solved."),
    _JsonRoute("check", Work(advice.check), schema.Position, schema.Check, "Say which entries are wrong, and no more."),
    _JsonRoute("hint", Work(advice.hint), schema.HintRequest, schema.Hint, "The next deduction, mistakes first."),
    _JsonRoute("explain", Work(advice.explain), schema.Board, schema.Explanation, "Every deduction, and a grade."),
    _JsonRoute("generate", _GENERATING, schema.Order, schema.FreshPuzzle, "Make a puzzle with one solution."),
    _JsonRoute(
        "methods", Work(traces.methods), schema.Board, list[schema.Player], "Which methods can play this puzzle."
    ),
    _JsonRoute("trace", Work(traces.trace), schema.TraceRequest, schema.Trace, "The moves of one method."),
    _JsonRoute(
        "formats", Work(exports.formats), schema.Board, list[schema.Rendition], "A puzzle as each text and link."
    ),
)


def work_routes(queue: WorkQueue, guard: AddressGuard) -> APIRouter:
    router = APIRouter()

    @router.post(
        "/api/solve",
        response_model=list[schema.Record],
        responses=schema.failures(list[schema.Record]),
        openapi_extra=schema.form_body(),
    )
    async def solve(request: Request) -> Response:
        """Read and solve a picture, a PDF or puzzles as text. Gives a record for each picture, page or puzzle."""
        return await _answer_form(queue, guard, request)

    for route in _JSON_ROUTES:
        _add_json_route(router, queue, route)

    @router.post(
        "/api/animation",
        response_class=Response,
        responses=schema.file_reply(_GIF),
        openapi_extra=schema.json_body(schema.AnimationRequest),
    )
    async def animation(request: Request) -> Response:
        """One or two methods at play, side by side."""
        return _attach(await _run_json(queue, request, Work(traces.animation)), _GIF, ".gif")

    @router.post(
        "/api/convert/{format}",
        response_class=Response,
        responses=schema.file_reply(*(each.media_type for each in exports.OFFERED.values())),
        openapi_extra=schema.json_body(schema.Board) | schema.path_choice("format", exports.OFFERED),
    )
    async def convert(request: Request) -> Response:
        """One puzzle as a file, without its solution."""
        name = request.path_params["format"]
        if not (chosen := exports.OFFERED.get(name)):
            message = f"There is no such format. Use one of {', '.join(exports.OFFERED)}."
            return respond(RequestError(404, "not_found", message).as_object())
        reply = await _run_json(queue, request, Work(partial(exports.convert, name)))
        return _attach(reply, chosen.media_type, exports.suffix_of(chosen))

    @router.get("/api/generate", response_model=list[schema.Offer])
    async def offers() -> Response:
        """The kinds, sizes and difficulties that can be generated."""
        return respond(Reply(200, encode(fresh.offers())))

    @router.get("/healthz", response_model=schema.Health, responses={BUSY: {"model": schema.Failure}})
    async def health() -> Response:
        """200 once the models are loaded, however full the queue is. 503 while no worker can be started."""
        return respond(Reply(200, b'{"status":"ok"}') if queue.pool.is_healthy else busy().as_object())

    return router


def respond(reply: Reply) -> Response:
    headers = {"Retry-After": "1"} if reply.status == BUSY else None
    return Response(reply.body, reply.status, headers, "application/json")


def _attach(reply: Reply, media_type: str, suffix: str) -> Response:
    """The file's name is ours alone, so nothing that a client sent reaches a header."""
    if reply.status != 200:
        return respond(reply)
    return Response(reply.body, 200, {"Content-Disposition": f'attachment; filename="puzzle{suffix}"'}, media_type)


def _add_json_route(router: APIRouter, queue: WorkQueue, route: _JsonRoute) -> None:
    @router.post(
        f"/api/{route.name}",
        name=route.name,
        description=route.description,
        response_model=route.gives,
        responses=schema.failures(schema.Failure),
        openapi_extra=schema.json_body(route.takes),
    )
    async def answer(request: Request) -> Response:
        return respond(await _run_json(queue, request, route.work))


async def _run_json(queue: WorkQueue, request: Request, work: Work) -> Reply:
    try:
        with queue.admit() as body:
            await read_json_body(request, body)
            return await queue.run(request, work, body)
    except (GridlensError, RequestError) as error:
        return RequestError.of(error).as_object()


async def _answer_form(queue: WorkQueue, guard: AddressGuard, request: Request) -> Response:
    form = None
    try:
        with queue.admit(may_read=True) as body:
            form = Form(body)
            await form.read(request)
            url = form.fields.get("url")
            if (url is None) == (form.file_name is None):
                raise bad_request("The form needs either a file or a url field. Send exactly one of them.")
            options = options_from(form.fields)
            work = Work(partial(solve_upload, _source(form), options), may_read=options.method in (None, "fast"))
            download = None
            if url and is_puzzle_link(url):
                body.append(url.encode())
            elif url:
                download = partial(fetch, url, body.append, guard=guard)
            return respond(await queue.run(request, work, body, download))
    except (GridlensError, RequestError) as error:
        return respond(RequestError.of(error).as_records(_source(form)))


def _source(form: Form | None) -> str:
    return (form and (form.file_name or form.fields.get("url"))) or "upload"
