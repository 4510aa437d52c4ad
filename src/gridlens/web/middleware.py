"""What every reply passes through."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridlens.service.options import bad_request
from gridlens.web.routes import refuse

_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(self), microphone=(), geolocation=()"),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
]
_LINGER_SECONDS = 15


async def with_security_headers(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            # Files are checked at each use, so that an upgrade never mixes old and new modules.
            caching = b"no-cache" if scope["method"] in ("GET", "HEAD") else b"no-store"
            message["headers"] = [*message["headers"], *_SECURITY_HEADERS, (b"cache-control", caching)]
        await send(message)

    await app(scope, receive, send_with_headers)


async def local_only(names: Collection[str], app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Keeps other sites' pages from a server on loopback, whether they post to it or point their own name at it."""
    if not _is_own(Headers(scope=scope), {name.lower() for name in names}):
        message = "This server answers only its own page, at localhost. To add a name, start it with --allow-host."
        app = refuse(bad_request(message), 403)
    await app(scope, receive, send)


def _is_own(headers: Headers, names: Collection[str]) -> bool:
    try:
        host, origin = urlsplit("//" + headers.get("host", "localhost")), urlsplit(headers.get("origin", ""))
        if host.hostname not in names and not _is_loopback(host.hostname):
            return False
        if "origin" not in headers or origin.hostname in names:
            return True
        return _is_loopback(origin.hostname) and origin.port == host.port
    except ValueError:
        return False


def _is_loopback(name: str | None) -> bool:
    """Raises ValueError for a name that is no address."""
    return name is not None and (f".{name}".rstrip(".").endswith(".localhost") or ip_address(name).is_loopback)


async def with_lingering_close(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """After refusing a request that is still arriving, discards the rest for a while and then hangs up.

    Most clients read no reply until they have sent everything, so closing at once would show them only a reset.
    """
    headers = Headers(scope=scope)
    is_arriving = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"

    async def receive_watching() -> Message:
        nonlocal is_arriving
        message = await receive()
        is_arriving = message.get("more_body", False)
        return message

    async def send_lingering(message: Message) -> None:
        if is_arriving and message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"connection", b"close")]
        elif is_arriving and not message.get("more_body"):
            await send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_SECONDS):
                    while is_arriving:
                        await receive_watching()
            message = {"type": "http.response.body"}
        await send(message)

    await app(scope, receive_watching, send_lingering)
