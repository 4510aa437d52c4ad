"""The objects of a PDF, each written as soon as it is known. The libraries keep them all in memory until the end."""

from array import array
from typing import BinaryIO

from gridlens.drawing.encoding import MARK


class PdfWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = array("Q", [0])
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> int:
        """A number to refer to an object by. If it is never written, it stands for null."""
        self._offsets.append(0)
        return len(self._offsets) - 1

    def write(self, value: bytes, number: int | None = None) -> int:
        return self._write(number, value)

    def write_stream(self, entries: bytes, data: bytes, number: int | None = None) -> int:
        return self._write(number, b"<<%s /Length %d>>\nstream\n" % (entries, len(data)), data, b"\nendstream")

    def finish(self, catalog: int) -> None:
        for number, offset in enumerate(self._offsets):
            if number and not offset:
                self.write(b"null", number)
        about = self.write(b"<</Producer (%s)>>" % MARK.encode())
        table = self._file.tell()
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(self._offsets))
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        self._file.write(b"trailer\n<</Size %d /Root %d 0 R /Info %d 0 R>>\n" % (len(self._offsets), catalog, about))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % table)

    def _write(self, number: int | None, *pieces: bytes) -> int:
        number = number or self.reserve()
        self._offsets[number] = self._file.tell()
        self._file.writelines((b"%d 0 obj\n" % number, *pieces, b"\nendobj\n"))
        return number


def numbers(*values: float) -> bytes:
    """A PDF knows no exponents."""
    return b" ".join(b"%.5f" % value for value in values)
