from typing import get_args

import pytest

from gridlens import GridlensError, solve
from gridlens.api.converting import BinaryFormat, TextFormat, convert
from gridlens.formats.table import FORMATS
from tests.pages import KENKEN, LINE, OPEN_LINE


def test_the_types_name_every_format():
    assert get_args(TextFormat) == tuple(name for name, each in FORMATS.items() if not each.is_binary)
    assert get_args(BinaryFormat) == tuple(name for name, each in FORMATS.items() if each.is_binary)


def test_text_comes_as_a_string_and_pictures_as_bytes():
    assert convert(f"{LINE}\n{OPEN_LINE}".encode(), "line") == f"{LINE}\n{OPEN_LINE}"
    assert solve(convert(KENKEN, "png")).solution == solve(KENKEN).solution


def test_what_cannot_be_done_raises():
    with pytest.raises(GridlensError, match="KenKen's cages"):
        convert(KENKEN, "line")
    with pytest.raises(GridlensError, match="80 cells"):
        convert(f"{LINE}\n{LINE[1:]}".encode(), "line")
    with pytest.raises(ValueError, match="one of line, sdk"):
        convert(LINE, "docx")


def test_a_picture_that_may_be_misread_warns():
    several = "53" + "." * 7 + LINE[9:]
    with pytest.warns(UserWarning, match="several solutions|unsure"):
        assert convert(convert(several[:54] + "." * 9 + several[63:], "png"), "line").startswith("53.......")
