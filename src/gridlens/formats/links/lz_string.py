"""LZ-String in Base64, as JavaScript's library writes it. Python's ports can't stop at a limit."""

import io
import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from gridlens.formats.links.payloads import MAX_LENGTH, damaged, oversized

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_SIX_BITS = {character: f"{value:06b}" for value, character in enumerate(_ALPHABET)}
# Forms turn + into a space, and the library's alphabet for addresses has - for /.
_BITS = str.maketrans(_SIX_BITS | {" ": _SIX_BITS["+"], "-": _SIX_BITS["/"]})
_CHARACTERS = {bits: character for character, bits in _SIX_BITS.items()}
_NOT_PACKED = re.compile("[^A-Za-z0-9+/ -]")
_NARROW, _WIDE, _END = 0, 1, 2
_UNIT_BITS = {_NARROW: 8, _WIDE: 16}
_FIRST_ENTRY = 3


def decompress(packed: str) -> str:
    """Whatever follows the end of the stream is ignored."""
    bits = io.StringIO(_NOT_PACKED.split(packed, maxsplit=1)[0].translate(_BITS))

    def take(width: int) -> int:
        if len(number := bits.read(width)) < width:
            raise damaged()
        return int(number[::-1], 2)  # its low bit comes first

    entries, pieces, length = [""] * _FIRST_ENTRY, [""], 0
    while (code := take(len(entries).bit_length())) != _END:
        previous = pieces[-1]
        if code in _UNIT_BITS:
            entry = chr(take(_UNIT_BITS[code]))
            entries.append(entry)
        elif code < len(entries):
            entry = entries[code]
        elif code == len(entries) and previous:
            entry = previous + previous[0]
        else:
            raise damaged()
        if (length := length + len(entry)) > MAX_LENGTH:
            raise oversized()
        if previous:
            entries.append(previous + entry[0])
        pieces.append(entry)
    return "".join(pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in _numbers(text))
    bits += "0" * (6 - len(bits) % 6)  # the library pads a full character too
    packed = "".join(_CHARACTERS[bits[start : start + 6]] for start in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def _numbers(text: str) -> Iterator[tuple[int, int]]:
    """Each number of the stream, with its width in bits."""
    wide = text.encode("utf-16-le", "surrogatepass")
    units = "".join(chr(low | high << 8) for low, high in zip(wide[::2], wide[1::2], strict=True))
    codes: dict[str, int] = {}
    start, previous = 0, ""
    while start < len(units):
        # The reader's dictionary decides the width, and it learns each longer entry a step after ours.
        width, unit = (_FIRST_ENTRY + len(codes)).bit_length(), units[start]
        is_new = unit not in codes
        codes.setdefault(unit, _FIRST_ENTRY + len(codes))
        if previous:
            codes[previous + unit] = _FIRST_ENTRY + len(codes)
        end = start + 1
        while end < len(units) and not is_new and units[start : end + 1] in codes:
            end += 1
        if is_new:
            kind = _NARROW if ord(unit) < 256 else _WIDE
            yield from ((kind, width), (ord(unit), _UNIT_BITS[kind]))
        else:
            yield codes[units[start:end]], width
        start, previous = end, units[start:end]
    yield _END, (_FIRST_ENTRY + len(codes)).bit_length()
