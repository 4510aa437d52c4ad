from io import BytesIO

import pytest

from gridlens.errors import GridlensError
from gridlens.formats import decode_lines


class Trickle(BytesIO):
    """A pipe that has one byte ready at a time."""

    def read1(self, size=-1):
        return self.read(1)


class Endless(BytesIO):
    def read1(self, size=-1):
        return self.getvalue() * 1000


@pytest.mark.parametrize("stream", [BytesIO, Trickle])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(stream, end, encoding):
    lines = ["Grille numéro 1", "", "5·3"]
    assert list(decode_lines(stream(end.join(lines).encode(encoding)))) == lines


def test_lines_come_before_the_stream_ends():
    assert next(decode_lines(Endless(b"first\n"))) == "first"


def test_an_empty_stream_has_no_lines():
    assert list(decode_lines(BytesIO())) == []


@pytest.mark.parametrize(
    ("stream", "code"), [(Endless(b"123"), "too_large"), (BytesIO(b"PK\x03\x04\x00"), "unsupported")]
)
def test_refusals(stream, code):
    with pytest.raises(GridlensError) as caught:
        list(decode_lines(stream))
    assert caught.value.code == code


@pytest.mark.parametrize("end", ["\n", "\r\n", "\u2028"])
@pytest.mark.parametrize("length", [1_000_001, 1_100_000, 5_000_000])
def test_a_long_line_is_cut_off_and_the_rest_go_on(length, end):
    first, cut, after, last = decode_lines(BytesIO(end.join(["a", "1" * length, "b", "2" * length]).encode()))
    assert (first, after) == ("a", "b")
    assert all(1_000_000 < len(line) < 1_100_000 for line in (cut, last))


def test_unicode_line_separators_end_lines():
    assert list(decode_lines(BytesIO("a\u2028b\u2029c\x85d".encode()))) == ["a", "b", "c", "d"]
