"""The socket to listen on, and the addresses at which it is reached."""

import errno
import re
import socket
from ipaddress import ip_address

import psutil

_VIRTUAL_INTERFACE = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vbox|vmware|virtualbox|u?tun|tap|wg|tailscale")
_BACKLOG = 1024
_UNREAD_REPLY_MS = 60_000


class StartError(Exception):
    """The server can't start, in words for whoever runs it."""


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise StartError(f"The host {host!r} is unknown. Give --host an address of this machine.") from error
    family, kind, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
    both_versions = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    try:
        bound = socket.create_server(place, family=family, backlog=_BACKLOG, dualstack_ipv6=both_versions)
    except OSError as error:
        explanations = {
            errno.EADDRINUSE: f"Port {port} is in use. Choose another with --port, or --port 0 for any free one.",
            errno.EACCES: f"You may not listen on port {port}. Choose one above 1023 with --port.",
        }
        otherwise = f"Can't listen on {host!r}: {error.strerror}. Give --host an address of this machine."
        raise StartError(explanations.get(error.errno or 0, otherwise)) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a client that never reads would keep its reply in memory
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_REPLY_MS)
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, which delays a reply by 40 ms.
    return socket.socket(family, kind, socket.IPPROTO_TCP, bound.detach())


def reachable_hosts(bound: str) -> list[str]:
    """What to type in a browser to reach a socket bound to this address, the likeliest for a phone first."""
    address = ip_address(bound)
    if not address.is_unspecified:
        return [bound]
    return [*_network_addresses(), "127.0.0.1"] if address.version == 4 else ["::1"]


def _network_addresses() -> list[str]:
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = [
        (bool(_VIRTUAL_INTERFACE.match(name.lower())), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(ranked)]


def url_of(host: str, port: int, secure: bool) -> str:
    return f"{'https' if secure else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
