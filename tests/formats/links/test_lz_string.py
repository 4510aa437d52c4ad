import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlens import GridlensError
from gridlens.formats.links.lz_string import compress, decompress

# As lz-string 1.5.0 writes them.
WRITTEN_BY_THE_LIBRARY = [
    ("", "Q==="),
    ("a", "IZA="),
    ("aaaaaaaaaaaa", "IY1lA==="),
    ("abababcabc", "IYI1oY0o"),
    ('{"size":9}', "N4IgzglgXgpiBcBOAvkA"),
    ("é ✓ 😀 ✓", "JcAkyOQovBuAB75A"),
]


@pytest.mark.parametrize(("text", "packed"), WRITTEN_BY_THE_LIBRARY)
def test_it_agrees_with_the_library(text, packed):
    assert (compress(text), decompress(packed)) == (packed, text)


@given(st.text() | st.text("ab", max_size=300))
def test_any_text_survives(text):
    assert decompress(compress(text)) == text


def test_a_stream_that_is_cut_short_is_never_a_shorter_text():
    packed = compress("the quick brown fox jumps over the lazy dog").rstrip("=A")
    for end in range(len(packed)):
        with pytest.raises(GridlensError, match="cut short"):
            decompress(packed[:end])
