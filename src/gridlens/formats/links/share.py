"""The share links of our own page: `#p1=`, then a puzzle as JSON, zlib-compressed, in base64url."""

import json
from base64 import urlsafe_b64decode

from gridlens.errors import GridlensError
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.payloads import inflate
from gridlens.formats.records import read_puzzle
from gridlens.formats.values import TypedPuzzle


def read(address: Address) -> TypedPuzzle:
    version, _, packed = first_word(address.code).partition("=")
    if version != "p1":
        raise GridlensError("unsupported", "This link was made by a newer gridlens. Upgrade this one to open it.")
    return read_puzzle(json.loads(inflate(urlsafe_b64decode(packed + "=="))))
