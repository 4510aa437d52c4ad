"""/openapi.json, made from the types that the jobs take and give."""

from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from typing_extensions import TypedDict, is_typeddict

from gridlens.results.schema import ErrorJson
from gridlens.service import JOBS
from gridlens.service.exports import OFFERED, FileJson
from gridlens.service.files import FileRequest
from gridlens.version import __version__
from gridlens.web.routes import PATHS

_RETRY = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


class SolveForm(FileRequest, total=False):
    url: str
    """In place of file: a public http or https URL, or a puzzle link."""


class FailureJson(TypedDict):
    error: ErrorJson


class HealthJson(TypedDict):
    status: Literal["ok"]


@cache
def description() -> dict[str, Any]:
    components: dict[str, Any] = {}

    @cache
    def content(shape: Any, media_type: str = "application/json") -> dict[str, Any]:
        # A TypedDict takes no configuration, but inherits that of a list around it.
        adapter = TypeAdapter(list[shape], config=ConfigDict(use_attribute_docstrings=True))
        schema = adapter.json_schema(ref_template="#/components/schemas/{model}")
        components.update(schema["$defs"] | components)
        for base in filter(is_typeddict, getattr(shape, "__orig_bases__", ())):
            content(base)  # pydantic misses the docstrings of inherited fields
            components[shape.__name__]["properties"] |= components[base.__name__]["properties"]
        return {"content": {media_type: {"schema": schema["items"]}}}

    def operation(name: str, text: str | None, success: dict[str, Any], failure: Any = FailureJson) -> dict[str, Any]:
        responses = {
            "200": {"description": "It went well.", **success},
            "4XX": {"description": "The request or its input can't be used.", **content(failure)},
            "503": {"description": "The server is busy.", "headers": _RETRY, **content(failure)},
        }
        return {"operationId": name, "description": text, "responses": responses}

    health = "200 once the models are loaded, however full the queue is. 503 while no worker can be started."
    paths: dict[str, Any] = {"/healthz": {"get": operation("health", health, content(HealthJson))}}
    for name, job in JOBS.items():
        takes, gives = get_type_hints(job).values()
        file_types = [each.media_type for each in OFFERED.values()] if name == "convert" else ["image/gif"]
        success = {"content": {each: {} for each in file_types}} if gives is FileJson else content(gives)
        described = operation(name, job.__doc__, success, gives if name == "solve" else FailureJson)
        if name != "offers":
            body = content(SolveForm, "multipart/form-data") if name == "solve" else content(takes)
            described["requestBody"] = {"required": True, **body}
        paths.setdefault(PATHS[name], {})["get" if name == "offers" else "post"] = described
    formats = {"name": "format", "in": "path", "required": True, "schema": {"type": "string", "enum": list(OFFERED)}}
    paths[PATHS["convert"]]["post"]["parameters"] = [formats]
    info = {"title": "gridlens", "summary": "Read and solve Sudoku and its relatives.", "version": __version__}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": components}}
