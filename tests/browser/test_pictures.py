"""Pictures and files, going in and coming out: the page gives what the package gives."""

import io
from base64 import b64decode, b64encode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import gridlens
from gridlens import service
from tests.browser.hosting import hosting
from tests.browser.samples import KENKEN, KILLER, SMALL_KENKEN, SUDOKU, truth
from tests.pages import LINE, encode

_READ = """({ readInput }, [text, include]) => {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return readInput(bytes.buffer, {}, include, new AbortController().signal);
}"""


def read(app, data, *include):
    return app.run("services/jobs.js", _READ, [b64encode(data).decode(), include])


def picture_at(url):
    return Image.open(io.BytesIO(b64decode(url.partition(",")[2])))


def small_grid(page_size, side):
    page, grid = Image.new("RGB", page_size, "white"), Image.open(SUDOKU)
    grid.thumbnail((side, side))
    page.paste(grid, (700, 900))
    return page


def lying_photo():
    tag = Image.Exif()
    tag[0x0112] = 6
    return encode(Image.open(SUDOKU).resize((3552, 3988)).rotate(90, expand=True), "JPEG", exif=tag)


def ink_on_nothing(colour, zoom):
    with Image.open(KILLER) as example:
        ink = example.convert("L").resize((example.width * zoom, example.height * zoom))
    image = Image.new("RGBA", ink.size, colour)
    image.putalpha(ink.point(lambda shade: 255 - shade))
    return encode(image, "PNG")


FILES = {
    "a lying photo": lying_photo,
    "a small grid in a photo": lambda: encode(small_grid((4000, 3000), 350), "JPEG", quality=92),
    "a small grid in a screenshot": lambda: encode(small_grid((4801, 2500), 420), "PNG"),
    "a tiny grid in a photo": lambda: encode(small_grid((4790, 3000), 300), "JPEG", quality=95),
    "light ink on nothing": lambda: ink_on_nothing("white", 4),
    "dark ink on nothing": lambda: ink_on_nothing("navy", 1),
    "WebP": lambda: encode(Image.open(KENKEN), "WEBP"),
    "progressive": lambda: encode(Image.open(KENKEN), "JPEG", progressive=True) + b"a phone's video",
    "a PDF": lambda: gridlens.convert(SMALL_KENKEN, "pdf"),
    "a scan": lambda: encode(Image.open(SUDOKU), "PDF"),
}
BAD_FILES = {
    "empty": lambda: b"",
    "a short JPEG": lambda: SUDOKU.read_bytes()[:-9000],
    "a short PNG": lambda: KILLER.read_bytes()[:-2000],
    "a short PDF": lambda: b"%PDF-1.4 and no more",
    "no grid": lambda: encode(Image.radial_gradient("L"), "PNG"),
    "unknown": lambda: bytes(range(256)),
    "SVG": lambda: gridlens.convert(LINE, "svg").encode(),
    "a JPEG of no height": lambda: encode(Image.new("L", (64, 77)), "JPEG").replace(b"\0M\0@", b"\0\0\0@"),
    "too many pixels": lambda: encode(Image.new("1", (9000, 8000)), "PNG"),
}


def test_a_file_is_read_as_the_package_reads_it(app):
    for name, make in FILES.items():
        data = make()
        (ours,), (native,) = read(app, data, "preview"), service.run("solve", {"file": data, "include": "preview"})
        (puzzle,), (expected,) = ours["puzzles"], native["puzzles"]
        assert (puzzle["status"], puzzle["solution"]) == ("solved", expected["solution"]), name
        assert np.allclose(puzzle["corners"], expected["corners"], atol=4), name
        one, other = (picture_at(each["preview"].pop("url")).resize((99, 99)) for each in (ours, native))
        assert ours["preview"] == native["preview"], name
        assert np.abs(np.subtract(one, other, dtype=int)).mean() < 3, name


def test_a_small_grid_is_not_lost_on_its_way_to_the_reader(app):
    app.upload(FILES["a small grid in a photo"]())
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    assert app.digits("clue") == truth(SUDOKU)["givens"]


def test_a_bad_file_gets_the_error_that_the_package_gives(app):
    for name, make in BAD_FILES.items():
        (ours,), (native,) = read(app, make()), service.run("solve", {"file": make()})
        assert ours["error"] == native["error"] is not None, name


def test_text_is_read_in_each_encoding(app):
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        (record,) = read(app, SMALL_KENKEN.encode(encoding))
        assert record["puzzles"] == gridlens.solve(SMALL_KENKEN).to_dict()["puzzles"], encoding


def test_the_stages_are_those_of_the_package(app):
    data = KILLER.read_bytes()
    (ours,), (native,) = read(app, data, "stages"), service.run("solve", {"file": data, "include": "stages"})
    assert len(ours["stages"]) > 10
    for one, other in zip(ours["stages"], native["stages"], strict=True):
        difference = np.subtract(picture_at(one["url"]), picture_at(other["url"]), dtype=int)
        assert np.abs(difference).mean() < 8, one["name"]


def test_each_drawing_is_downloaded(app):
    app.open_puzzle(LINE)
    app.press("Share and save")
    for label in ("PNG (.png)", "PDF (.pdf)"):
        app.page.get_by_role("combobox", name="Format").select_option(label=label)
        with app.page.expect_download() as saved:
            app.press("Download")
        assert gridlens.solve(saved.value.path()).puzzles[0].puzzle == gridlens.solve(LINE).puzzles[0].puzzle


@pytest.mark.site_only
def test_a_format_that_the_browser_lacks_is_named(app):
    app.upload(encode(Image.open(SUDOKU), "TIFF"))
    expect(app.alert).to_contain_text("This browser can't open this TIFF picture. Take a screenshot")


@pytest.mark.site_only
def test_an_address_is_read_if_its_site_allows_that(app):
    def allow(handler):
        handler.send_response(200)
        handler.send_header("Access-Control-Allow-Origin", "*")
        handler.end_headers()
        return handler.wfile.write(SUDOKU.read_bytes())

    with hosting(SUDOKU.parent) as other:
        address = f"{other.address}/{SUDOKU.name}"
        app.open_text(address)
        expect(app.alert).to_contain_text("That site forbids other sites to read its files")
        app.press("Close")
        other.tamper = allow
        app.open_text(address)
        expect(app.heading("9×9 Sudoku")).to_be_visible()
    app.faults[:] = [fault for fault in app.faults if address not in fault]
