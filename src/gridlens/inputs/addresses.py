"""Which addresses a server may download from on a stranger's word."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from gridlens.errors import GridlensError

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some releases of Python count these as global.
_SPECIAL = tuple(
    map(
        ip_network,
        (
            "168.63.129.16/32",  # Azure's host agent
            "192.0.0.0/24",  # protocol assignments
            "192.88.99.0/24",  # 6to4 relays
            "2001::/23",  # protocol assignments, Teredo among them
            "2002::/16",  # 6to4, which wraps any IPv4 address
            "3fff::/20",  # documentation
        ),
    )
)


def is_public(address: Address) -> bool:
    """Whether it belongs to one host on the internet. IPv4-mapped and other wrapped forms don't."""
    if address in _NAT64:  # how a network without IPv4 reaches sites that have nothing else
        return is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _SPECIAL)


async def resolve_with_system(host: str) -> list[Address]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(place[0]) for *_, place in found))


@dataclass(frozen=True)
class AddressGuard:
    resolve: Callable[[str], Awaitable[list[Address]]] = resolve_with_system
    permits: Callable[[Address], bool] = is_public

    async def addresses_of(self, host: str) -> list[Address]:
        """Where to connect. The caller must use these very addresses: a second look-up could answer otherwise."""
        try:
            addresses = [ip_address(host)]
        except ValueError:
            try:
                addresses = await self.resolve(host)
            except (OSError, UnicodeError):
                addresses = []
        # One message for both, or it would tell which names exist inside the server's network.
        if not addresses or not all(map(self.permits, addresses)):
            raise GridlensError(
                "fetch_failed",
                "The URL leads to a host that is unknown or not on the public internet. "
                "Check its spelling, or download the picture and upload it.",
            )
        return addresses
