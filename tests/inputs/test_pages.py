from pathlib import Path

import pytest
from PIL import Image, TiffImagePlugin

import gridlens
from gridlens.inputs.pages import Pages
from gridlens.inputs.pictures import decode_frame, decode_picture
from gridlens.inputs.sources import items_of
from tests.pages import LINE, empty_page, encode, marked_picture, pdf_of, use_reader

FRAMES = [Image.new("RGB", (64 + 16 * number, 64), (100 * number,) * 3) for number in range(3)]


def frames_as(kind):
    if kind == "HEIF":  # FRAMES, saved by an encoder that gridlens doesn't install
        return (Path(__file__).with_name("fixtures") / "second-is-primary.heic").read_bytes()
    return encode(FRAMES[0], kind, save_all=True, append_images=FRAMES[1:])


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        ("1-3,7,10-", [1, 2, 3, 7, 10, 11]),
        (" 9 , -2,2 – 3, ", [1, 2, 3, 9]),
        ("10-999999999", [10, 11]),
        (4, [4]),
        (range(3, 0, -1), [1, 2, 3]),
    ],
)
def test_pages_come_once_and_in_order(choice, chosen):
    assert Pages.of(choice).among(11) == chosen


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ("", "No page"),
        ([], "No page"),
        ("0", "no page 0"),
        ("-0", "no page 0"),
        (-1, "no page -1"),
        ("5-2", "backwards"),
    ]
    + [(text, "neither") for text in ("-", "two", "1 2", "1-2-3", "1.5", "²", "9" * 5000)],
)
def test_a_senseless_choice_names_its_fault(choice, cause):
    with pytest.raises(ValueError, match=cause):
        Pages.of(choice)


@pytest.mark.parametrize(("choice", "read", "missing"), [("2-5", [2, 3], 4), ("7-", [], 7), ("1,9", [1], 9)])
def test_a_page_past_the_end_is_named_after_the_others(choice, read, missing):
    *found, last = items_of(pdf_of(3), Pages.of(choice))
    assert [item.page for item in found] == read
    assert last.payload.code == "not_found"
    assert f"no page {missing}: the file has 3 pages" in last.payload.message


@pytest.mark.parametrize("source", [LINE, encode(marked_picture(), "TIFF")], ids=["text", "picture"])
def test_inputs_without_pages_are_read_whatever_is_chosen(source):
    (item,) = items_of(source, Pages.of(5))
    assert not isinstance(item.payload, gridlens.GridlensError)


def page_sizes(source):
    return {item.page: decode_frame(item.payload.data, item.payload.frame).size for item in items_of(source)}


@pytest.mark.parametrize("kind", ["TIFF", "HEIF"])
def test_every_frame_of_a_scan_is_a_page(kind):
    assert page_sizes(frames_as(kind)) == {page: frame.size for page, frame in enumerate(FRAMES, 1)}


@pytest.mark.parametrize(
    ("mode", "options"), [("I;16B", {}), ("L", {"big_tiff": True}), ("1", {"compression": "group4"})]
)
def test_a_tiff_page_is_reached_in_any_layout(tmp_path, mode, options):
    first, *others = (Image.new(mode, frame.size) for frame in FRAMES)
    first.save(tmp_path / "scan.tif", save_all=True, append_images=others, **options)
    assert list(page_sizes(tmp_path / "scan.tif").values()) == [frame.size for frame in FRAMES]


def test_pages_of_any_kind_can_be_read_again_in_any_order():
    turned = Image.Exif()
    turned[0x0112] = 6
    pages = [marked_picture().convert(mode) for mode in ("P", "RGB", "1", "L")]
    data = encode(pages[0], "TIFF", save_all=True, append_images=pages[1:], exif=turned)
    for frame in (0, 0, 1, 1, 3, 2, 0, 1):
        alone = decode_picture(encode(pages[frame], "TIFF", exif=turned))
        assert decode_frame(data, frame).pixels.tolist() == alone.pixels.tolist()


def test_a_thumbnail_is_no_page(tmp_path):
    with TiffImagePlugin.AppendingTiffWriter(tmp_path / "scan.tif", new=True) as file:
        for frame, is_thumbnail in zip(FRAMES, (0, 1, 0), strict=True):
            frame.save(file, "TIFF", tiffinfo={254: is_thumbnail})
            file.newFrame()
    assert page_sizes(tmp_path / "scan.tif") == {1: FRAMES[0].size, 2: FRAMES[2].size}


def test_a_scan_that_breaks_off_says_so_after_its_whole_pages(monkeypatch):
    use_reader(monkeypatch, empty_page())
    data = frames_as("TIFF")
    codes = [result.error.code for result in gridlens.solve_all(data[: len(data) // 2])]
    assert (codes[0], codes[-1]) == ("no_puzzle", "unreadable")


@pytest.mark.parametrize(("kind", "noted"), [("GIF", True), ("PNG", True), ("WEBP", True), ("MPO", False)])
def test_an_animation_says_that_frames_were_passed_over(kind, noted):
    data = encode(marked_picture(), kind, save_all=True, append_images=[Image.new("RGB", (120, 80))])
    assert bool(decode_picture(data).notes) == noted


def test_one_call_takes_one_page(monkeypatch):
    use_reader(monkeypatch, empty_page())
    assert gridlens.check(pdf_of(3), pages=2).page == 2
    assert [result.page for result in gridlens.solve_all(pdf_of(3), pages="2-")] == [2, 3]
    assert "several pages" in gridlens.solve(frames_as("TIFF")).to_dict()["notes"][0]
    for pages, cause in ((None, "choose one with `pages`"), (4, "no page 4"), ([1, 4], "no page 4")):
        with pytest.raises(gridlens.GridlensError, match=cause):
            gridlens.solve(pdf_of(3), pages=pages)
