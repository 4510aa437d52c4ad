"""LZ-String in Base64, as JavaScript's library writes it. Python's ports can't stop at a limit."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from gridlens.formats.links.payloads import MAX_LENGTH, damaged, oversized

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_SIX_BITS = {character: f"{value:06b}" for value, character in enumerate(_ALPHABET)}
# Forms turn + into a space, and the library's alphabet for addresses has - for /.
_BITS = str.maketrans(_SIX_BITS | {" ": _SIX_BITS["+"], "-": _SIX_BITS["/"]})
_CHARACTERS = {bits: character for character, bits in _SIX_BITS.items()}
_PACKED = re.compile(r"[A-Za-z0-9+/ -]*")
_NARROW, _WIDE, _END = 0, 1, 2
_UNIT_BITS = {_NARROW: 8, _WIDE: 16}
_FIRST_ENTRY = 3


def decompress(packed: str) -> str:
    """Whatever follows the end of the stream is ignored."""
    match = _PACKED.match(packed)
    bits = _Bits(match[0].translate(_BITS) if match else "")
    entries, pieces, length = [""] * _FIRST_ENTRY, [""], 0
    while (code := bits.take(len(entries).bit_length())) != _END:
        previous = pieces[-1]
        if code in _UNIT_BITS:
            entry = chr(bits.take(_UNIT_BITS[code]))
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


class _Bits:
    def __init__(self, bits: str) -> None:
        self._backwards, self._left = bits[::-1], len(bits)

    def take(self, width: int) -> int:
        """The next number, whose low bit comes first."""
        self._left -= width
        if self._left < 0:
            raise damaged()
        return int(self._backwards[self._left : self._left + width], 2)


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
