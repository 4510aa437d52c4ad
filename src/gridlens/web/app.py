"""The application: the page, its files and the API."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from gridlens.inputs.addresses import AddressGuard
from gridlens.version import __version__
from gridlens.web.admission import WorkQueue
from gridlens.web.middleware import LingeringClose, LocalOnly, SecurityHeaders
from gridlens.web.replies import RequestError
from gridlens.web.routes import respond, work_routes

_STATIC = Path(__file__).with_name("static")
_EXAMPLES = Path(__file__).parents[1] / "examples"
# Python takes types from the system, and a browser refuses a module that Windows calls plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(queue: WorkQueue, guard: AddressGuard, local_names: Collection[str] | None) -> ASGIApp:
    """The caller runs the queue's pool for as long as it serves the app.

    `local_names` are those that it answers to beside loopback's own. With None it answers to any.
    """
    app = FastAPI(
        title="gridlens",
        summary="Read and solve Sudoku, KenKen, Killer and Jigsaw puzzles.",
        version=__version__,
        docs_url=None,  # both pages of documentation load scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={HTTPException: _explain_routing, ClientDisconnect: _answer_nobody},
    )
    app.include_router(work_routes(queue, guard))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/examples", StaticFiles(directory=_EXAMPLES))
    return SecurityHeaders(LingeringClose(app if local_names is None else LocalOnly(app, local_names)))


async def _explain_routing(request: Request, error: HTTPException) -> Response:
    code = "not_found" if error.status_code == 404 else "bad_request"
    message = f"{error.detail}. The page is at /, and /openapi.json lists the routes."
    response = respond(RequestError(error.status_code, code, message).as_object())
    response.headers.update(error.headers or {})
    # The router names only the first route of a path, and some paths have one for each method.
    if error.status_code == 405 and (methods := request.app.openapi()["paths"].get(request.scope["path"])):
        response.headers["Allow"] = ", ".join(sorted(methods)).upper()
    return response


async def _answer_nobody(_request: Request, _error: ClientDisconnect) -> Response:
    return Response(status_code=400)
