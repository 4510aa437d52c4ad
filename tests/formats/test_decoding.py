from io import BytesIO

import pytest

from gridlens.errors import GridlensError
from gridlens.formats import decode_lines


def lines_of(stream):
    return (line.lstrip("\ufeff") for chunk in decode_lines(stream) for line in chunk)


class Trickle(BytesIO):
    """A pipe that has one byte ready at a time, after those that were sniffed."""

    def read1(self, size=-1):
        return self.read(1 if self.tell() else 8)


class Endless(BytesIO):
    def read1(self, size=-1):
        return self.getvalue() * 1000


@pytest.mark.parametrize("stream", [BytesIO, Trickle])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(stream, end, encoding):
    lines = ["Grille numéro 1", "", "5·3"]
    assert list(lines_of(stream(end.join(lines).encode(encoding)))) == lines


def test_lines_come_before_the_stream_ends():
    assert next(lines_of(Endless(b"first\n"))) == "first"


def test_an_empty_stream_has_no_lines():
    assert list(lines_of(BytesIO())) == []


def test_a_stray_zero_byte_spoils_only_its_line():
    assert list(lines_of(BytesIO(b"1234\n" * 20_000 + b"a\0\nlast")))[-2:] == ["a\0", "last"]


def test_an_endless_line_is_too_large():
    with pytest.raises(GridlensError, match="100 MB"):
        list(lines_of(Endless(b"1" * 999 + b"2")))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["3÷ 2,3", "5·3…", "é" * 40_000], ids=["cage", "blanks", "long"])
def test_other_characters_may_follow_any_amount_of_ascii(encoding, text):
    assert list(lines_of(BytesIO(("1234\n" * 20_000 + text).encode(encoding))))[-1] == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        "├──┼──┤ │ 5 3 · │",
        "5+ 1,4 3÷ 2,3 6× 5,7,8",
        "觉筷邓井觉筷邓井,m6s2a7s1a10d3",
        "数独 \uff15\uff13..7",
        "|-+*_.|" * 9,
    ],
)
def test_text_that_is_mostly_signs_is_text(encoding, text):
    assert list(lines_of(BytesIO(f"{text}\n{text}\n".encode(encoding)))) == [text] * 2


@pytest.mark.parametrize("end", ["\n", "\r\n", "\u2028"])
@pytest.mark.parametrize("length", [1_000_001, 1_100_000, 5_000_000])
def test_a_long_line_is_cut_off_and_the_rest_go_on(length, end):
    first, cut, after, last = lines_of(BytesIO(end.join(["a", "1" * length, "b", "2" * length]).encode()))
    assert (first, after) == ("a", "b")
    assert all(1_000_000 < len(line) < 1_200_000 for line in (cut, last))


def test_unicode_line_separators_end_lines():
    assert list(lines_of(BytesIO("a\u2028b\u2029c\x85d".encode()))) == ["a", "b", "c", "d"]
