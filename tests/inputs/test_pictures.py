import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from gridlens import GridlensError
from gridlens.inputs.pictures import adopt_picture, decode_picture
from gridlens.inputs.sniffing import HEAD_BYTES, sniff
from tests.pages import encode, marked_picture

MARKED = marked_picture()


def assert_marked(picture):
    assert picture.full_size == MARKED.size
    assert picture.pixels.dtype == np.uint8
    assert picture.pixels.shape == (80, 120, 3)
    assert np.abs(picture.pixels.astype(int) - np.asarray(MARKED)).mean() < 6


def error_code(data):
    with pytest.raises(GridlensError) as caught:
        decode_picture(data)
    return caught.value.code


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *[(kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "PPM", "TGA", "QOI", "JPEG2000")],
        *[("PNG", mode) for mode in ("1", "L", "LA", "P", "RGBA")],
        *[("TIFF", mode) for mode in ("CMYK", "F", "I", "LAB", "YCbCr")],
        ("JPEG", "CMYK"),
        ("GIF", "P"),
        ("XBM", "1"),
    ],
)
def test_every_format_and_mode_gives_the_same_pixels(kind, mode):
    data = encode(MARKED.convert(mode), kind)
    assert sniff(data[:HEAD_BYTES]) == "picture"
    assert_marked(decode_picture(data))


def test_heic():
    assert_marked(decode_picture((Path(__file__).with_name("fixtures") / "marked.heic").read_bytes()))


@pytest.mark.parametrize("white", [65535, 4095])
def test_deep_pixels_are_scaled_not_clipped(white):
    deep = np.array([[0, white // 2, white]], np.uint16)
    assert decode_picture(encode(Image.fromarray(deep), "PNG")).pixels[0, :, 0].tolist() == [0, 127, 255]


def test_a_dim_16_bit_picture_matches_its_8_bit_original():
    deep = np.array([[10, 60, 120]], np.uint16) * 257
    assert decode_picture(encode(Image.fromarray(deep), "PNG")).pixels[0, :, 0].tolist() == [10, 60, 120]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_orientation_tags_are_applied_once(kind, orientation):
    undo = MARKED.copy()
    undo.getexif()[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_marked(decode_picture(encode(ImageOps.exif_transpose(undo), kind, exif=exif)))


def test_broken_metadata_is_ignored():
    assert_marked(decode_picture(encode(MARKED, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fnonsense")))


@pytest.mark.parametrize(("ink", "backdrop"), [("black", 255), ("navy", 255), ("white", 24)])
def test_ink_on_nothing_stays_visible(ink, backdrop):
    image = Image.new("RGBA", MARKED.size, ink)
    image.putalpha(ImageOps.invert(MARKED.convert("L")))
    pixels = decode_picture(encode(image, "PNG")).pixels
    assert pixels[-1, -1, 0] == backdrop
    assert tuple(pixels[0, 0]) == image.getpixel((0, 0))[:3]


@pytest.mark.parametrize(
    ("kind", "width", "reduced"),
    [("JPEG", 2399, 2399), ("JPEG", 4000, 2000), ("JPEG", 4800, 1200), ("PNG", 2400, 2400), ("PNG", 6000, 2000)],
)
def test_large_pictures_are_read_reduced_and_drawn_whole(kind, width, reduced):
    picture = decode_picture(encode(marked_picture((width, 240)), kind))
    assert picture.size[0] == reduced
    assert picture.full_size == picture.whole().size == (width, 240)


def test_a_callers_image_is_left_alone():
    image = marked_picture()
    image.info["comment"] = "mine"
    adopt_picture(image).whole().paste("red", (0, 0, 120, 80))
    assert image.tobytes() == MARKED.tobytes()
    assert image.info == {"comment": "mine"}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF"])
@pytest.mark.parametrize("share", [0.05, 0.7])
def test_truncated_files_are_unreadable(kind, share):
    data = encode(Image.effect_noise((64, 64), 60).convert("RGB"), kind)
    assert error_code(data[: int(len(data) * share)]) == "unreadable"


def test_unknown_data_is_unsupported():
    assert error_code(b"PK\x03\x04" + bytes(range(200))) == "unsupported"


@pytest.mark.parametrize("side", [8001, 50_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = encode(MARKED, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    assert error_code(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]) == "too_large"


def test_jpeg_has_its_own_limit():
    data = encode(MARKED, "JPEG")

    def claiming(side):
        return data.replace(struct.pack(">HH", 80, 120), struct.pack(">HH", side, side), 1)

    assert error_code(claiming(14_500)) == "too_large"
    assert decode_picture(claiming(14_400)).size == (1800, 1800)


def test_a_jpeg_of_endless_passes_is_refused():
    data = encode(MARKED, "JPEG", progressive=True)
    assert_marked(decode_picture(data + b"\xff\xda\0\2" * 200))  # what follows the picture doesn't count
    assert error_code(data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 200 + data[-2:]) == "too_large"
