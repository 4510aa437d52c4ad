import numpy as np
import pytest

from gridlens import GridlensError
from gridlens.inputs import limits
from gridlens.inputs.pdf import count_pages, page_picture, render_page
from gridlens.inputs.pictures import decode_picture
from tests.inputs.pdfs import pdf_drawing, scan
from tests.pages import encode, marked_picture, pdf_of

SLOW = b"0 0 m 600 800 l 600 0 l 0 800 l f\n" * 200_000


def failure(data, page=1):
    with pytest.raises(GridlensError) as caught:
        render_page(data, page)
    return caught.value


def test_a_small_scan_is_read_from_its_own_pixels():
    photo = encode(marked_picture((301, 203)), "JPEG")
    book = pdf_drawing(b"602 0 0 406 0 0 cm /X1 Do", box=b"0 0 602 406", objects=[scan(photo, (301, 203))])
    picture = page_picture(book, 1)
    assert np.abs(picture.pixels.astype(int) - decode_picture(photo).pixels).max() <= 1
    assert picture.full_size == picture.whole().size == (2400, 1619)


@pytest.mark.parametrize("box", [b"0 0 2000000000 2000000000", b"0 0 100000000 0.01", b"0 0 0.001 0.001", b"0 0 0 0"])
def test_any_page_box_gives_the_same_long_side(box):
    assert max(render_page(pdf_drawing(b"0 0 9 9 re f", box=box), 1).size) == 2400


def test_a_scan_has_the_limits_of_a_picture():
    error = failure(pdf_drawing(b"/X1 Do", objects=[scan(b"", (9000, 9000), b"/FlateDecode")]))
    assert (error.code, "9000×9000" in error.message) == ("too_large", True)


def test_a_page_that_bloats_the_renderer_costs_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RENDER_BYTES", 1)
    assert failure(pdf_drawing(SLOW)).code == "too_large"
    monkeypatch.undo()
    assert render_page(pdf_of(2), 2).size == (120, 80)


def test_a_book_of_endless_pages_is_given_up_until_it_is_opened_again(monkeypatch):
    book = pdf_drawing(SLOW, pages=5)
    monkeypatch.setattr(limits, "MAX_RENDER_SECONDS", 0)
    assert ["given up" in failure(book, page).message for page in range(1, 6)] == [False] * 3 + [True] * 2
    monkeypatch.setattr(limits, "MAX_RENDER_SECONDS", 60)
    assert count_pages(book) == 5
    monkeypatch.setattr(limits, "MAX_RENDER_SECONDS", 0)
    assert "too much time" in failure(book).message


def test_a_file_that_vanishes_is_an_error(tmp_path):
    assert failure(tmp_path / "gone.pdf").code == "unreadable"


@pytest.mark.parametrize("needs_appearances", [b"true", b"false"])
def test_what_was_typed_into_a_form_is_drawn(needs_appearances):
    field = b"<</Subtype /Widget /FT /Tx /T (r1c1) /V (8) /F 4 /DA (/Helv 80 Tf 0 g) /Rect [0 700 100 800]>>"
    fonts = b"/DR <</Font <</Helv <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    form = b"/AcroForm <</Fields [%s] /NeedAppearances %s %s>>" % (field, needs_appearances, fonts)
    page = np.asarray(render_page(pdf_drawing(b"", page=b"/Annots [%s]" % field, catalog=form), 1))
    assert page[:300, :300].min() < 50
    assert np.median(page[:300, :300]) == page[300:].min() == 255  # a viewer's tint on fields would pass for shading
