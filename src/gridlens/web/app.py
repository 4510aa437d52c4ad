"""The application: the page, its files and the API."""

import mimetypes
from collections.abc import Collection
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from gridlens.errors import GridlensError
from gridlens.inputs.addresses import AddressGuard
from gridlens.web.admission import WorkQueue
from gridlens.web.middleware import local_only, with_lingering_close, with_security_headers
from gridlens.web.openapi import description
from gridlens.web.routes import api_routes, refuse

_STATIC = Path(__file__).with_name("static")
_EXAMPLES = Path(__file__).parents[1] / "examples"
# Python takes types from the system, and a browser refuses a module that Windows calls plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(queue: WorkQueue, guard: AddressGuard, local_names: Collection[str] | None) -> ASGIApp:
    """The caller runs the queue's pool. `local_names` are those that it answers to beside loopback's; None is any."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        *api_routes(queue, guard),
        Route("/", lambda _request: FileResponse(_STATIC / "index.html")),
        Route("/openapi.json", lambda _request: JSONResponse(description())),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/examples", StaticFiles(directory=_EXAMPLES)),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: _explain_routing})
    app.add_exception_handler(ClientDisconnect, lambda _request, _error: Response(status_code=400))
    app.router.redirect_slashes = False
    guarded: ASGIApp = app if local_names is None else partial(local_only, local_names, app)
    return partial(with_security_headers, partial(with_lingering_close, guarded))


async def _explain_routing(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail}. The page is at /, and /openapi.json lists the routes."
    status = error.status_code
    response = refuse(GridlensError("not_found" if status == 404 else "bad_request", message), status)
    response.headers.update(error.headers or {})
    return response
