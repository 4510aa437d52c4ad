"""Downloads, limited in size, time and redirects."""

import asyncio
import io
import os
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx

from gridlens.errors import GridlensError
from gridlens.inputs.addresses import AddressGuard
from gridlens.inputs.limits import MAX_DOWNLOAD_SECONDS, MAX_REDIRECTS, check_file_size
from gridlens.version import __version__

Sink = Callable[[bytes], object]

_TIMEOUT = httpx.Timeout(None, connect=5)
_NO_REUSE = httpx.Limits(max_keepalive_connections=0)
_HEADERS = {
    "User-Agent": f"gridlens/{__version__}",
    "Accept": "image/*, application/pdf, text/plain, */*;q=0.5",
    "Accept-Encoding": "identity",  # a few compressed bytes could unpack past any limit
}


def download(url: str) -> bytes:
    """The file at a URL that this machine's own user gave, so from any address and through the user's proxy."""
    outcome: Future[bytes] = Future()

    async def run() -> None:
        received = io.BytesIO()
        try:
            await fetch(url, received.write, guard=None)
            outcome.set_result(received.getvalue())
        except Exception as error:
            outcome.set_exception(error)

    # On a thread, since a notebook already runs a loop, and closing ours waits for a look-up that hangs.
    threading.Thread(target=lambda: asyncio.run(run()), daemon=True).start()
    return outcome.result()


async def fetch(url: str, write: Sink, *, guard: AddressGuard | None) -> None:
    """Pass the file to `write` in pieces. With a `guard`, every hop goes straight to an address that it permits."""
    try:
        async with asyncio.timeout(MAX_DOWNLOAD_SECONDS):
            client = httpx.AsyncClient(transport=_Route(guard), headers=_HEADERS, timeout=_TIMEOUT, trust_env=False)
            client.max_redirects = MAX_REDIRECTS
            async with client, client.stream("GET", url, follow_redirects=True) as response:
                await _receive(response, write)
    except httpx.TooManyRedirects as error:
        raise _failure(f"The URL redirects more than {MAX_REDIRECTS} times") from error
    except (TimeoutError, httpx.TimeoutException) as error:
        raise _failure("The site took too long") from error
    except (httpx.InvalidURL, ValueError) as error:
        raise GridlensError("fetch_failed", "The URL is malformed. Copy the picture's whole address.") from error
    except httpx.ConnectError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise _failure("The site's certificate isn't trusted") from error
        raise _failure("The site can't be reached") from error
    except (httpx.HTTPError, OSError) as error:
        raise _failure("The download broke off") from error


def _checked(url: httpx.URL) -> httpx.URL:
    if url.scheme not in ("http", "https"):
        raise GridlensError("fetch_failed", "Only http and https URLs are fetched. Give one, or the file itself.")
    if not url.host or "%" in url.host or (url.port is not None and not 0 < url.port < 2**16):
        raise httpx.InvalidURL("no host, or no such port")
    return url


@dataclass
class _Route(httpx.AsyncBaseTransport):
    """Makes each hop on a connection of its own, so that none verified for one host serves another.

    The client follows redirects and keeps cookies. It fails on any but ASCII ones, so it sees them escaped.
    """

    guard: AddressGuard | None

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        response = await self._send(request, _checked(request.url))
        if not response.has_redirect_location:
            return response
        await response.aclose()  # the client would read its body, however long
        headers = [
            (name, value.decode("latin-1").encode("unicode_escape") if name.lower() == b"set-cookie" else value)
            for name, value in response.headers.raw
        ]
        return httpx.Response(response.status_code, headers=headers)

    async def _send(self, request: httpx.Request, url: httpx.URL) -> httpx.Response:
        name, proxy, headers = url.raw_host.decode(), None if self.guard else _proxy_for(url), request.headers.copy()
        headers.encoding = "latin-1"
        if "cookie" in headers:
            headers["cookie"] = headers["cookie"].encode().decode("unicode_escape")
        # An address stands in for the host, but the certificate must still bear the host's name.
        extensions = {**request.extensions, "sni_hostname": name} if self.guard else request.extensions
        hosts = map(str, await self.guard.addresses_of(name)) if self.guard else [url.host]
        *earlier, last = (
            httpx.Request("GET", url.copy_with(host=host), headers=headers, extensions=extensions) for host in hosts
        )
        send = httpx.AsyncHTTPTransport(trusted_authorities(), proxy=proxy, limits=_NO_REUSE).handle_async_request
        for attempt in earlier:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await send(attempt)
        return await send(last)


def _proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """Only the variable that applies to this URL is parsed. Its value may hold a password, so it is never shown."""
    proxies = getproxies()
    scheme = url.scheme if url.scheme in proxies else "all"
    if scheme not in proxies or proxy_bypass(f"{url.host}:{url.port}" if url.port else url.host):
        return None
    address = proxies[scheme]
    try:
        return httpx.Proxy(_checked(httpx.URL(address if "://" in address else f"http://{address}")))
    except (GridlensError, ValueError, httpx.InvalidURL) as error:
        name = f"{scheme}_proxy" if f"{scheme}_proxy" in list(os.environ) else f"{scheme.upper()}_PROXY"
        message = f"{name} is no proxy's address. Set it as in http://proxy.example.org:8080, or unset it."
        raise GridlensError("fetch_failed", message) from error


@cache
def trusted_authorities() -> ssl.SSLContext:
    """Mozilla's, or those that SSL_CERT_FILE or SSL_CERT_DIR names."""
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        message = "The trusted certificates can't be loaded. Check SSL_CERT_FILE and SSL_CERT_DIR."
        raise GridlensError("fetch_failed", message) from error


async def _receive(response: httpx.Response, write: Sink) -> None:
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        raise _failure(f"The site answered {status.strip()}")
    if response.headers.get("content-encoding", "").lower() not in ("", "identity"):
        raise _failure("The site sends the file only compressed")
    check_file_size(int(response.headers.get("content-length", 0)))
    size = 0
    async for piece in response.aiter_raw():
        size += len(piece)
        check_file_size(size)
        write(piece)


def _failure(cause: str) -> GridlensError:
    return GridlensError("fetch_failed", f"{cause}. Check the URL, or download the file and give that.")
