"""The share links of our own page: `#p1=`, then a puzzle as JSON, zlib-compressed, in base64url."""

from base64 import urlsafe_b64decode

from gridlens.errors import GridlensError
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.payloads import damaged, inflate, json_object
from gridlens.formats.records import read_puzzle
from gridlens.formats.values import TypedPuzzle


def read(address: Address) -> TypedPuzzle:
    version, _, packed = first_word(address.code).partition("=")
    if version != "p1":
        raise GridlensError("unsupported", "This link was made by a newer gridlens. Upgrade this one to open it.")
    try:
        data = urlsafe_b64decode(packed + "==")
    except ValueError:
        raise damaged() from None
    fields = json_object(inflate(data))
    if "givens" not in fields or "puzzles" in fields:
        raise damaged("it unpacks to no puzzle")
    return read_puzzle(fields)
