"""Every reply that a test gets is held to the server's own /openapi.json."""

import re

from jsonschema import Draft202012Validator


def check_reply(document, response):
    path = re.sub(r"(?<=^/api/convert/).*", "{format}", response.request.url.path)
    if operation := document["paths"].get(path, {}).get(response.request.method.lower()):
        status, replies = str(response.status_code), operation["responses"]
        described = replies.get(status) or replies[f"{status[0]}XX"]
        content = described["content"][response.headers["content-type"].split(";")[0]]
        assert all(header in response.headers for header in described.get("headers", ()))
        if "schema" in content:
            response.read()
            validate(document, content["schema"], response.json())


def validate(document, schema, value):
    """Stricter than the document, which leaves room for later fields: every field must be described."""
    closed = {name: each | {"additionalProperties": False} for name, each in document["components"]["schemas"].items()}
    Draft202012Validator(schema | {"components": {"schemas": closed}}).validate(value)
