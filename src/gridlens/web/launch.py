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
from gridlens.web.greeting import greeting, invitation
from gridlens.web.network import listen, reachable_hosts, url_of
from gridlens.web.pool import WorkerPool
from gridlens.web.server import Server


def launch(
    *,
    host: str,
    port: int,
    lan: bool,
    certificate_file: Path | None,
    key_file: Path | None,
    jobs: int,
    queue_length: int,
    allowed_hosts: Sequence[str],
) -> bool:
    """Serve until a signal comes, and say whether it was Ctrl-C. Raises `StartError`."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # the client is told, and could flood the log
    identity = load_identity(certificate_file, key_file) if certificate_file else None
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        hosts = reachable_hosts(bound)
        fingerprint = None
        if lan and not identity:
            identity = self_signed_identity([*hosts, "localhost"])
            fingerprint = identity.fingerprint
        # A name is shown as it was given, since the user's certificate is for the name.
        shown = [host] if certificate_file and hosts == [bound] else hosts
        urls = [url_of(each, port, secure=identity is not None) for each in shown]

        def greet() -> None:
            click.echo(greeting(urls), err=True)
            if lan:
                click.echo(invitation(urls[0], fingerprint, sys.stderr.encoding or "ascii"), err=True)
            if lan and ip_address(hosts[0]).is_loopback:
                click.echo("Only this machine can reach that address. Join a network, or change --host.", err=True)

        named = [] if host in (bound, "localhost") else [host]
        local_names = [*named, *allowed_hosts] if ip_address(bound).is_loopback else None
        queue = WorkQueue(WorkerPool(jobs), queue_length)
        server = Server(queue, AddressGuard(), identity.context if identity else None, greet, local_names)
        server.serve_on(listener)
    return server.interrupted
