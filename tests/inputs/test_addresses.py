"""Addresses are only classified here. Nothing connects to them."""

import asyncio
from ipaddress import ip_address

import pytest

from gridlens import GridlensError
from gridlens.inputs.addresses import is_public
from tests.inputs.sites import PRIVATE, PUBLIC, stub_guard

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 127.0.0.1 127.9.9.9 10.1.2.3 172.16.0.9 192.168.1.9 169.254.3.4 100.64.0.9 192.0.0.99 192.0.2.9
    192.88.99.9 198.18.0.9 224.0.0.9 240.0.0.9 255.255.255.255
    :: ::1 fe80::9 fe80::9%eth0 fec0::9 fd12::9 ff0e::9 2001:db8::9 3fff::9
    ::ffff:127.0.0.1 ::ffff:10.1.2.3 ::10.1.2.3 ::ffff:0:10.1.2.3 64:ff9b::10.1.2.3 64:ff9b:1::9 2002:a01:203:: 2001::9
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_inner_and_wrapped_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["11.22.33.44", "172.32.0.9", "2a00:1:2::9", "64:ff9b::11.22.33.44"])
def test_ordinary_addresses_are_public(address):
    assert is_public(ip_address(address))


def test_a_host_that_is_private_in_part_is_refused_like_an_unknown_one():
    guard, messages = stub_guard(mixed=[PUBLIC, PRIVATE], empty=[]), set()
    for host in ("mixed.test", "empty.test", "unknown.test"):
        with pytest.raises(GridlensError) as caught:
            asyncio.run(guard.addresses_of(host))
        messages.add(caught.value.message)
    assert len(messages) == 1
