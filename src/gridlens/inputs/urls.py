"""Downloads, limited in size, time and redirects."""

import asyncio
import io
import os
import ssl
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.request import getproxies, proxy_bypass

import httpx

from gridlens.errors import GridlensError
from gridlens.inputs.addresses import AddressGuard
from gridlens.inputs.limits import MAX_DOWNLOAD_SECONDS, MAX_REDIRECTS, check_file_size
from gridlens.version import __version__

Sink = Callable[[bytes], object]

_CONNECT_SECONDS = 5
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
            target, cookies = httpx.URL(url), httpx.Cookies()
            for _ in range(MAX_REDIRECTS + 1):
                location = await _visit(_checked(target), cookies, write, guard)
                if location is None:
                    return
                target = target.join(location)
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
    raise _failure(f"The URL redirects more than {MAX_REDIRECTS} times")


def _checked(url: httpx.URL) -> httpx.URL:
    if url.scheme not in ("http", "https"):
        raise GridlensError("fetch_failed", "Only http and https URLs are fetched. Give one, or the file itself.")
    if not url.host or "%" in url.host or (url.port is not None and not 0 < url.port < 2**16):
        raise httpx.InvalidURL("no host, or no such port")
    return url


async def _visit(url: httpx.URL, cookies: httpx.Cookies, write: Sink, guard: AddressGuard | None) -> str | None:
    """Receive the file, or give the place that the site redirects to."""
    # Cookies go by the host's name, though the request may go to an address that other hosts share.
    named = httpx.Request("GET", url.copy_with(userinfo=b""))
    named.headers.encoding = "latin-1"  # which gives a cookie's bytes back as they came
    cookies.set_cookie_header(named)
    # A client for each hop, so that no connection verified for one host serves another.
    async with _client(None if guard else _proxy_for(url)) as client:
        client.headers.update(named.headers)
        response = await (_open_guarded(client, url, guard) if guard else _open(client, url))
        try:
            if response.has_redirect_location:
                setting = httpx.Response(response.status_code, headers=response.headers, request=named)
                setting.headers.encoding = named.headers.encoding
                cookies.extract_cookies(setting)
                return response.headers["location"]
            await _receive(response, write)
            return None
        finally:
            await response.aclose()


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


def _client(proxy: httpx.Proxy | None) -> httpx.AsyncClient:
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    try:
        trusted = trusted_authorities()
    except OSError as error:
        message = "The trusted certificates can't be loaded. Check SSL_CERT_FILE and SSL_CERT_DIR."
        raise GridlensError("fetch_failed", message) from error
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))  # `_visit` keeps them; httpx fails on all but ASCII
    return httpx.AsyncClient(
        verify=trusted, proxy=proxy, trust_env=False, timeout=timeout, headers=_HEADERS, cookies=no_cookies
    )


@cache
def trusted_authorities() -> ssl.SSLContext:
    """Mozilla's, or those that SSL_CERT_FILE or SSL_CERT_DIR names."""
    return httpx.create_ssl_context()


async def _open(client: httpx.AsyncClient, url: httpx.URL) -> httpx.Response:
    return await client.send(client.build_request("GET", url), stream=True)


async def _open_guarded(client: httpx.AsyncClient, url: httpx.URL, guard: AddressGuard) -> httpx.Response:
    name = url.raw_host.decode("ascii")
    *earlier, last = (
        client.build_request(
            "GET",
            url.copy_with(host=str(address)),
            extensions={"sni_hostname": name},  # also the name that the certificate must bear
        )
        for address in await guard.addresses_of(name)
    )
    for request in earlier:
        try:
            return await client.send(request, stream=True)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    return await client.send(last, stream=True)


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
