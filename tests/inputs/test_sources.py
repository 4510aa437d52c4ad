import os

import pypdfium2
import pytest

from gridlens import GridlensError
from gridlens.inputs.items import EncodedPicture, TypedPuzzle
from gridlens.inputs.limits import MAX_FILE_BYTES
from gridlens.inputs.pdf import page_picture
from gridlens.inputs.sources import expand_folders, items_of
from tests.pages import LINE, encode, marked_picture, pdf_of


def error_of(source):
    (item,) = items_of(source)
    return item.payload


@pytest.fixture(params=["file", "bytes"])
def given_as(request, tmp_path):
    def source(data):
        (tmp_path / "misleading.jpg").write_bytes(data)
        return tmp_path / "misleading.jpg" if request.param == "file" else data

    return source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_is_known_by_content(given_as, encoding):
    items = list(items_of(given_as(f"{LINE}\n{LINE[1:]}\n{LINE}\n".encode(encoding))))
    assert [item.line for item in items] == [1, 2, 3]
    assert [type(item.payload) for item in items] == [TypedPuzzle, GridlensError, TypedPuzzle]


def test_a_picture_is_one_item(given_as):
    (item,) = items_of(given_as(encode(marked_picture(), "PNG")))
    assert isinstance(item.payload, EncodedPicture)


def test_a_pdf_is_an_item_a_page(given_as):
    items = list(items_of(given_as(pdf_of(3))))
    assert [item.page for item in items] == [1, 2, 3]
    image = page_picture(items[2].payload.data, 3).whole()
    assert image.size == (2400, 1600)
    assert image.getpixel((300, 300))[0] < 20 < 235 < image.getpixel((2000, 300))[0]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "unreadable"),
        (b"%PDF-1.7\nbroken", "unreadable"),
        (b'<?xml version="1.0"?>\n<svg xmlns="x"/>', "unsupported"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "unsupported"),
        (b"Dear diary,\n", "unsupported"),
        pytest.param(b"1" * 1_100_000, "too_large", id="long line"),
    ],
)
def test_bad_content(given_as, data, code):
    assert error_of(given_as(data)).code == code


def test_too_many_pages(tmp_path):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(501):
            document.new_page(100, 100)
        document.save(tmp_path / "book.pdf")
    assert error_of(tmp_path / "book.pdf").code == "too_large"


def test_an_encrypted_pdf_says_so():
    key = b"<" + b"ab" * 32 + b">"
    encryption = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O %s /U %s >> /Root" % (key, key)
    error = error_of(pdf_of(1).replace(b"/Root", encryption))
    assert error.code == "unreadable"
    assert "encrypted" in error.message


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    path = tmp_path / "huge.png"
    path.write_bytes(encode(marked_picture(), "PNG"))
    os.truncate(path, MAX_FILE_BYTES + 1)
    assert error_of(path).code == "too_large"


@pytest.mark.parametrize(
    ("argument", "code"),
    [
        ("missing.jpg", "not_found"),
        ("", "not_found"),
        ("nul\0byte", "not_found"),
        pytest.param("name" * 2000, "not_found", id="long name"),
        (LINE[1:], "invalid_puzzle"),
        ("file:///a.jpg", "fetch_failed"),
    ],
)
def test_bad_arguments(argument, code):
    assert error_of(argument).code == code


def test_a_link_that_holds_a_puzzle_is_never_fetched(monkeypatch):
    monkeypatch.delattr("gridlens.inputs.urls.download")
    (item,) = items_of(f"https://sudokuexchange.com/play/?s={LINE.replace('.', '0')}")
    assert item.payload.puzzle.givens[0][:2] == (5, 3)


def test_folders_give_their_visible_files_in_natural_order(tmp_path):
    for name in ("p10.txt", "p2.txt", "inner/a.txt", ".hidden", ".git/config", "Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(LINE)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert expand_folders([tmp_path]) == [str(tmp_path / name) for name in ("inner/a.txt", "p2.txt", "p10.txt")]


def test_an_empty_folder_is_an_error(tmp_path):
    (source,) = expand_folders([tmp_path])
    assert "no files" in error_of(source).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_progress_follows_the_lines_of_a_file(tmp_path, encoding):
    (tmp_path / "set.txt").write_text(f"{LINE}\n" * 4, encoding)
    assert [item.progress for item in items_of(tmp_path / "set.txt")] == pytest.approx([0.25, 0.5, 0.75, 1], abs=0.02)
