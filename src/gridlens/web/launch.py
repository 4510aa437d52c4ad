"""From the options of `gridlens serve` to a running server."""

import logging
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

import click

from gridlens.inputs.addresses import AddressGuard
from gridlens.web.admission import WorkQueue
from gridlens.web.certificates import load_identity, self_signed_identity
from gridlens.web.invitation import invitation
from gridlens.web.network import listen, reachable_hosts, url_of
from gridlens.web.server import Server


def launch(
    host: str | None,
    port: int,
    allow_host: Sequence[str],
    lan: bool,
    cert: Path | None,
    key: Path | None,
    jobs: int,
    queue: int,
) -> bool:
    """Serve until a signal comes, and say whether it was Ctrl-C. Raises `StartError`."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # the client is told, and could flood the log
    identity = load_identity(cert, key) if cert else None
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        hosts = reachable_hosts(bound)
        fingerprint = None
        if lan and not identity:
            identity = self_signed_identity([*hosts, "localhost"])
            fingerprint = identity.fingerprint
        # A name is shown as it was given, since the user's certificate is for the name.
        shown = [host] if cert and hosts == [bound] else hosts
        urls = [url_of(each, port, secure=identity is not None) for each in shown]

        def greet() -> None:
            click.echo("\nAlso at ".join([f"gridlens is ready at {urls[0]} (Ctrl-C stops it)", *urls[1:]]), err=True)
            if lan:
                click.echo(invitation(urls[0], fingerprint, sys.stderr.encoding or "ascii"), err=True)
            if lan and ip_address(hosts[0]).is_loopback:
                click.echo("Only this machine can reach that address. Join a network, or change --host.", err=True)

        named = [] if host in (bound, "localhost") else [host]
        local_names = [*named, *allow_host] if ip_address(bound).is_loopback else None
        server = Server(
            WorkQueue(jobs, queue), AddressGuard(), identity.context if identity else None, greet, local_names
        )
        server.serve_on(listener)
    return server.interrupted
