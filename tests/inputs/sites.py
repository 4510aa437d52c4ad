"""Web sites on loopback, and a guard whose whole internet they are."""

import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from gridlens.inputs.addresses import AddressGuard

PUBLIC, PRIVATE = ip_address("127.0.0.1"), ip_address("::ffff:127.0.0.1")
"""Both reach the test's own site, so a guard that failed would still contact nothing else."""


def stub_guard(**answers):
    """NAME.test resolves to `answers[NAME]`, and public.test to the one address that counts as public."""

    async def resolve(host):
        try:
            return {"public": [PUBLIC], **answers}[host.removesuffix(".test")]
        except KeyError:
            raise OSError("no such host") from None

    return AddressGuard(resolve, lambda address: address == PUBLIC)


def forget_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def reply(body=b"", status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in {"content_length": len(body), **headers}.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def endless(piece, pause=0.0):
    """A body with no stated length, which ends only when the client leaves."""

    def send(handler):
        reply(content_length=None)(handler)
        while not handler.server.closing.wait(pause):
            handler.wfile.write(piece)

    return send


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append(self)
        with suppress(OSError):
            self.server.pages.get(self.path, reply(status=404))(self)

    def log_message(self, *_):
        pass


@contextmanager
def running_site(tls=None):
    """Fill its `pages` with replies by path. `visits` collects the requests."""
    with ThreadingHTTPServer((str(PUBLIC), 0), _Handler) as site:
        site.pages, site.visits, site.closing = {}, [], threading.Event()
        site.url = lambda path, host="public.test": f"http{'s' if tls else ''}://{host}:{site.server_port}{path}"
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()
