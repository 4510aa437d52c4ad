"""-o with a PDF, and the names of what is saved."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf.annotations import Link

import gridlens
from gridlens.cli.group import gridlens as command
from gridlens.drawing.booklet import draw_booklet
from gridlens.formats.values import Export
from gridlens.inputs.pdf import render_page
from tests.inputs.pdfs import pdf_drawing, scan
from tests.pages import LINE, answer_for, empty_page, encode, lattice_points, marked_picture, page_with, use_reader

SECRET = b"where I live"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def any_page_has_a_puzzle(monkeypatch):
    use_reader(monkeypatch, page_with(answer_for(), lattice_points(left=10, top=10, cell=6)))


def run(*arguments, stdin=None):
    return CliRunner().invoke(command, [*arguments, "--jobs=1"], input=stdin, catch_exceptions=False)


def pages_of(name="out.pdf"):
    return pypdf.PdfReader(io.BytesIO(Path(name).read_bytes()), strict=True).pages


def booklet():
    """A page of one puzzle, and its key."""
    answer = answer_for()
    return pypdf.PdfReader(io.BytesIO(draw_booklet([Export(answer.puzzle, answer.solution, seed=1)])))


def located_photo(kind="JPEG"):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[18] = SECRET.decode()
    if kind == "JPEG2000":
        data = encode(marked_picture(), kind)
        return data + (len(SECRET) + 8).to_bytes(4) + b"xml " + SECRET
    return encode(marked_picture(), kind, exif=exif, comment=SECRET, xmp=SECRET) + SECRET


def assert_no_secret(name="out.pdf"):
    reader = pypdf.PdfReader(name)
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    assert SECRET not in Path(name).read_bytes()
    assert not any(SECRET in each.get_data() for each in objects if isinstance(each, pypdf.generic.StreamObject))


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_answers_land_in_their_cells_however_the_page_is_turned_and_cropped(rotation):
    book = pypdf.PdfWriter()
    book.add_page(booklet().pages[0]).rotate(rotation).cropbox = pypdf.generic.RectangleObject([590, 800, 20, 60])
    book.write("book.pdf")
    assert run("solve", "book.pdf", "-o", "out.pdf").exit_code == 0
    (page,) = pages_of()
    assert (page.rotation, list(page.cropbox), len(page.images)) == (rotation, [590, 800, 20, 60], 0)
    (filled,) = gridlens.solve("out.pdf").puzzles
    assert np.add(filled.puzzle.givens, filled.entries).tolist() == list(map(list, answer_for().solution))


def test_a_book_keeps_its_cover_its_key_and_its_bookmarks():
    book = pypdf.PdfWriter()
    book.add_blank_page(300, 400)
    book.append(booklet())
    book.add_outline_item(title="Answers", page_number=2)
    book.write("book.pdf")
    done = run("solve", "--json", "-", "-o", "out.pdf", stdin=Path("book.pdf").read_bytes())
    cover, puzzle, key = map(json.loads, done.stdout.splitlines())
    assert (cover["error"]["code"], len(puzzle["puzzles"]), key["error"]["code"]) == ("no_puzzle", 1, "no_puzzle")
    assert "answer key" in key["error"]["message"]
    same = [render_page(Path("out.pdf"), n).tobytes() == render_page(Path("book.pdf"), n).tobytes() for n in (1, 2, 3)]
    assert same == [True, False, True]
    written = pypdf.PdfReader("out.pdf")
    assert [(mark.title, written.get_destination_page_number(mark)) for mark in written.outline] == [("Answers", 2)]


def test_links_lead_to_the_pages_that_are_kept_and_bring_along_no_other(any_page_has_a_puzzle):
    book = pypdf.PdfWriter(io.BytesIO(pdf_drawing(b"", pages=2)))
    book.append(io.BytesIO(pdf_drawing(b"%" + SECRET)))
    for target in (1, 2):
        book.add_annotation(0, Link(rect=(0, 0, 9, 9), target_page_index=target))
    book.write("book.pdf")
    run("solve", "book.pdf", "--pages=1-2", "-o", "out.pdf")
    first, second = pages_of()
    assert [link.get_object()["/Dest"][0] for link in first.annotations] == [second.indirect_reference]
    assert_no_secret()


@pytest.mark.parametrize("name", ["solve", "check", "hint", "explain"])
def test_pictures_pages_and_typed_puzzles_share_a_pdf(any_page_has_a_puzzle, name):
    Path("photo.jpg").write_bytes(located_photo())
    Path("book.pdf").write_bytes(pdf_drawing(b"", pages=4, box=b"0 0 200 100"))
    done = run(name, "photo.jpg", "book.pdf", "missing.jpg", LINE, "book.pdf", "--pages=2,4", "-o", "out.pdf")
    assert done.stderr.endswith(f"Saved out.pdf: {len(pages_of())} pages, without 1 that couldn't be read\n")
    answers = [page for page in pages_of() if "r1" not in page.extract_text()]  # steps name their rows
    assert [page.mediabox.width == 200 for page in answers] == [False, True, True, False, True, True]
    assert_no_secret()


@pytest.mark.parametrize(
    ("data", "filters"),
    [
        (located_photo(), b"/DCTDecode"),
        (base64.a85encode(located_photo()) + b"~>", b"[/ASCII85Decode /DCTDecode]"),
        (located_photo("JPEG2000"), b"/JPXDecode"),
    ],
    ids=["JPEG", "wrapped JPEG", "JPEG 2000"],
)
def test_a_kept_scan_keeps_its_pixels_and_loses_its_location(any_page_has_a_puzzle, data, filters):
    objects = [scan(data, (120, 80), filters, b"/Metadata 2 0 R"), (b"", SECRET), (b"/Type /EmbeddedFile", SECRET)]
    attached = b"/Metadata 2 0 R /Annots [<</Subtype /FileAttachment /Rect [0 0 0 0] /FS <</F (a) /EF <</F 3 0 R>>>>>>]"
    book = pdf_drawing(b"600 0 0 800 0 0 cm /X1 Do", objects=objects, catalog=b"/Metadata 2 0 R", page=attached)
    Path("book.pdf").write_bytes(book.replace(b"/X2 2 0 R", b" " * 9))
    run("solve", "book.pdf", "-o", "out.pdf")
    assert_no_secret()
    assert [picture.image.size for picture in pages_of()[0].images] == [(120, 80)]
    below_the_answers = (0, 200, 1800, 2400)
    kept, original = (render_page(Path(name), 1).crop(below_the_answers) for name in ("out.pdf", "book.pdf"))
    assert kept.tobytes() == original.tobytes()


def test_a_page_that_cannot_be_copied_safely_is_kept_as_a_picture(any_page_has_a_puzzle):
    inline = b"BI /W 120 /H 80 /BPC 8 /CS /RGB /F /DCT ID %s EI" % located_photo().removesuffix(SECRET)
    Path("book.pdf").write_bytes(pdf_drawing(b"0 0 1 1 re f 600 0 0 800 0 0 cm " + inline))
    run("solve", "book.pdf", "-o", "out.pdf")
    assert_no_secret()
    assert [round(side) for side in pages_of()[0].mediabox] == [0, 0, 600, 800]
    assert render_page(Path("out.pdf"), 1).getpixel((450, 600))[0] < 20


def test_a_state_that_the_page_leaves_behind_does_not_move_the_answers(any_page_has_a_puzzle):
    for name, operators in (("tidy", b""), ("untidy", b"q 3 0 0 3 50 50 cm q 0 0 0 0 re W n")):
        Path(f"{name}.pdf").write_bytes(pdf_drawing(operators))
        run("solve", f"{name}.pdf", "-o", f"{name}-out.pdf")
    tidy, untidy = (render_page(Path(f"{name}-out.pdf"), 1) for name in ("tidy", "untidy"))
    assert tidy.tobytes() == untidy.tobytes() != render_page(Path("tidy.pdf"), 1).tobytes()


def test_no_puzzle_makes_no_book(monkeypatch):
    use_reader(monkeypatch, empty_page())
    Path("book.pdf").write_bytes(pdf_drawing(b"", pages=2))
    done = run("solve", "book.pdf", "-o", "out.pdf")
    assert (done.exit_code, [path.name for path in Path().iterdir()]) == (1, ["book.pdf"])
    assert "out.pdf was not written" in done.stderr


def test_ctrl_c_leaves_the_earlier_book_as_it_was(monkeypatch):
    def interrupt(*_arguments, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr("gridlens.reading.scene.read_page", interrupt)
    marked_picture().save("photo.png")
    Path("out.pdf").write_text("old")
    assert run("solve", LINE, LINE, "photo.png", "-o", "out.pdf").exit_code == 130
    assert (sorted(path.name for path in Path().iterdir()), Path("out.pdf").read_text()) == (
        ["out.pdf", "photo.png"],
        "old",
    )


def test_a_folder_yet_to_be_made_is_no_way_to_an_input():
    Path("set.pdf").write_text(LINE)
    assert "never overwritten" in run("solve", "set.pdf", "-o", "new/../set.pdf").stderr
    assert Path("set.pdf").read_text() == LINE


@pytest.mark.parametrize(
    ("url", "stem"),
    [
        ("https://example.org/a/my%20photo.jpg?token=a/b.c#top", "my photo"),
        ("https://example.org/what%3F%22is%22%2A:this.jpg", "what__is___this"),
        ("https://example.org/CON.old.jpg", "CON_.old"),
        ("https://me:password@example.org", "picture"),
    ],
)
def test_saved_names_suit_every_system(monkeypatch, any_page_has_a_puzzle, url, stem):
    monkeypatch.setattr("gridlens.inputs.urls.download", lambda _: located_photo())
    run("solve", url, "-o", "out/")
    assert [path.name for path in Path("out").iterdir()] == [f"{stem}-answer.png"]
