"""Games go to a file and into another browser. Exported files must import for ever: never change an example."""

import base64
import io
import json
import zlib

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject

import gridlens
from tests.browser.samples import SMALL_SUDOKU, SUDOKU
from tests.browser.test_storage import GAME_1, SOURCE_1, stored
from tests.pages import encode

FIRST_LINE = {"format": "gridlens games", "version": 1, "games": 1}
FAMILY = {"games": [GAME_1], "sources": [{**SOURCE_1, "input": {"base64": "AP8K"}}]}
_INPUT = "async ({ loadSource }, id) => [...new Uint8Array((await loadSource(id)).input)]"


def file_of(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def export(app):
    with app.page.expect_download() as saved:
        app.press("Export games")
    app.press("Done")
    return saved.value.path().read_bytes()


def bring_in(app, content, words):
    with app.page.expect_file_chooser() as chooser:
        app.press("Import games")
    chooser.value.set_files({"name": "games.jsonl", "mimeType": "", "buffer": content})
    expect(app.dialog).to_contain_text(words)
    app.press("Done")
    expect(app.dialog).to_have_count(0)


def test_a_game_moves_with_its_photo_notes_and_history(app, phone):
    app.upload(SUDOKU)
    app.type_in(1, 1, "3")
    app.type_in(2, 1, " 12")
    app.home()
    app.open_puzzle(SMALL_SUDOKU)
    app.home()
    content = export(app)
    app.page.close()

    phone.upload(content, "games.txt")
    expect(phone.dialog).to_contain_text("Added 2 games.")
    phone.press("Done")
    expect(phone.recent).to_have_count(2)
    assert export(phone) == content
    phone.tap(phone.recent.last)
    phone.expect_cell(2, 1, "notes 1 2")
    expect(phone.button("Photo")).to_be_visible()
    phone.press("Undo")
    phone.expect_cell(2, 1, "notes 1")
    phone.expect_cell(1, 1, "your 3")


@pytest.mark.server_only
def test_version_1_is_imported_once_however_an_editor_saved_it(app):
    bring_in(app, b"\xef\xbb\xbf" + file_of(FIRST_LINE, FAMILY).replace(b"\n", b"\r\n\r\n"), "Added 1 game.")
    assert stored(app, "games") == [GAME_1]
    assert app.run("services/library.js", _INPUT, SOURCE_1["id"]) == [0, 255, 10]
    bring_in(app, file_of(FIRST_LINE, FAMILY).rstrip(), "1 game was here already.")
    expect(app.recent).to_have_count(1)


@pytest.mark.server_only
def test_a_game_that_differs_here_is_kept_beside_the_imported_one(app):
    played = {**GAME_1, "board": {**GAME_1["board"], "entries": [0, 2, 2, 0]}}
    stored(app, "games", put=played)
    stored(app, "sources", put=SOURCE_1)
    bring_in(app, file_of(FIRST_LINE, FAMILY), "Added 1 game.")
    bring_in(app, file_of(FIRST_LINE, FAMILY), "1 game was here already.")
    games = stored(app, "games")
    games.remove(played)
    (copy,) = games
    assert copy["board"] == GAME_1["board"]
    assert copy["id"] == copy["origin"]["source"] + "-0-0"
    assert app.run("services/library.js", _INPUT, copy["origin"]["source"]) == [0, 255, 10]
    assert SOURCE_1 in stored(app, "sources")


@pytest.mark.server_only
def test_a_damaged_or_foreign_file_says_so_and_gives_what_is_whole(app):
    whole = file_of(FIRST_LINE, FAMILY)
    for content, words in [
        (b"", "holds no exported games"),
        (SUDOKU.read_bytes(), "holds no exported games"),
        (file_of({**FIRST_LINE, "version": 2}, FAMILY), "A newer gridlens"),
        (whole[:30], "damaged from its first line"),
        (whole[:-40], "1 game could not be read"),
        (file_of(FIRST_LINE, {**FAMILY, "games": [{**GAME_1, "board": 7}]}), "1 game could not be read"),
    ]:
        bring_in(app, content, words)
    assert stored(app, "games") == stored(app, "sources") == []
    bring_in(app, file_of({**FIRST_LINE, "games": 2}, None, FAMILY).replace(b"AP8K", b"A?8K"), "without a picture")
    assert stored(app, "games") == [GAME_1]


@pytest.mark.server_only
def test_an_import_that_storage_refuses_is_not_called_done(open_app):
    app = open_app(
        before_load="IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    bring_in(app, file_of(FIRST_LINE, FAMILY), "storage is full")
    expect(app.recent).to_have_count(0)


@pytest.mark.server_only
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_an_exported_photo_is_upright_and_does_not_say_where_it_was_taken(app, kind):
    upright, tags = Image.open(SUDOKU), Image.Exif()
    tags[0x0112] = 6
    tags.get_ifd(0x8825)[0x001C] = "My own street"
    photo = encode(upright.rotate(90, expand=True), kind, exif=tags)
    assert b"My own street" in photo
    app.upload(photo)
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    app.home()
    (source,) = json.loads(export(app).splitlines()[1])["sources"]
    exported = base64.b64decode(source["input"]["base64"])
    assert b"My own street" not in exported
    assert Image.open(io.BytesIO(exported)).size == upright.size
    assert gridlens.solve(exported).solution == gridlens.solve(SUDOKU).solution


def scan(*, packed=False):
    """A PDF of a photo that tells its place in its Exif, in a comment, after its end, and in the PDF's XMP."""
    tags = Image.Exif()
    tags.get_ifd(0x8825)[0x001C] = "My own street"
    photo = encode(Image.open(SUDOKU), "JPEG", exif=tags, comment="My own street", quality=95) + b"My own street"
    pdf = PdfWriter(clone_from=io.BytesIO(encode(Image.open(SUDOKU), "PDF")))
    pdf.xmp_metadata = b"<exif:GPSAreaInformation>My own street</exif:GPSAreaInformation>"
    stream = pdf.pages[0].images[0].indirect_reference.get_object()
    stream._data = zlib.compress(photo) if packed else photo
    stream[NameObject("/Filter")] = ArrayObject(map(NameObject, ["/FlateDecode"] * packed + ["/DCTDecode"]))
    pdf.write(content := io.BytesIO())
    return content.getvalue()


def test_an_exported_pdf_does_not_say_where_its_photo_was_taken(app):
    assert scan().count(b"My own street") == 4
    app.upload(scan())
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    app.home()
    (source,) = json.loads(export(app).splitlines()[1])["sources"]
    exported = base64.b64decode(source["input"]["base64"])
    assert b"My own street" not in exported
    before, after = (PdfReader(io.BytesIO(each), strict=True).pages[0].images[0].image for each in (scan(), exported))
    assert after.tobytes() == before.tobytes()
    assert gridlens.solve(exported).solution == gridlens.solve(SUDOKU).solution


def test_a_pdf_whose_photo_cannot_be_looked_into_is_left_out_and_its_game_keeps_the_picture(app):
    app.upload(scan(packed=True))
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    app.home()
    with app.page.expect_download() as saved:
        app.press("Export games")
    expect(app.dialog).to_contain_text("1 original is left out")
    (source,) = json.loads(saved.value.path().read_bytes().splitlines()[1])["sources"]
    assert source["input"] == {"base64": ""}
    assert source["records"][0]["preview"]["url"].startswith("data:image/")
