"""Pictures, decoded upright and no larger than reading needs."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from gridlens.errors import GridlensError
from gridlens.inputs.colour import to_rgb
from gridlens.inputs.disk import explaining_os_errors, read_all
from gridlens.inputs.limits import MAX_JPEG_PIXELS, MAX_PAGES, MAX_PIXELS, check_pages, check_pixels, check_scans
from gridlens.inputs.pixels import READING_SIDE, SHARPER_SIDE, Picture, Size, reduction
from gridlens.inputs.sniffing import HEAD_BYTES, decoding_error, picture_format
from gridlens.vision.values import Pixels

DRAWING_SIDE = 8400
"""The most pixels on the long side of a picture to be drawn on: 50 megapixels stay whole."""

_ORIENTATION_TAG, _SUBFILE_TAG = 0x0112, 0x00FE
_THUMBNAIL_OR_MASK = 0b101
_AVIF_THREADS = 4
_STRIP_PIXELS = 80_000
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
_ANIMATION = "This is an animation, and only its first frame was read. To read another, save that as a picture."


def decode_picture(data: bytes) -> Picture:
    image, full_size, is_animated = _decode(data, READING_SIDE)
    whole = partial(_decode_whole, data)
    return Picture(_pixels_of(image), full_size, whole, (_ANIMATION,) * is_animated, partial(_sharper, whole))


def page_frames(data: Path | bytes) -> list[int]:
    """The frames of a HEIC or TIFF file that are pages. The last may be damaged, which decoding it will tell."""
    frames = []
    with _opened(data) as image:
        for frame in count():
            try:
                image.seek(frame)
                if not getattr(image, "tag_v2", {}).get(_SUBFILE_TAG, 0) & _THUMBNAIL_OR_MASK:
                    frames.append(frame)
            except EOFError:
                break
            except Exception:
                return [*frames, frame]
            check_pages(len(frames) if frame < 4 * MAX_PAGES else frame)
    return frames


def decode_frame(data: Path | bytes, frame: int) -> Picture:
    with explaining_os_errors():
        image = _kept_open(data, data.stat().st_mtime_ns if isinstance(data, Path) else 0, threading.get_ident())
    try:
        with _explaining_damage(image.format):
            image.seek(frame)  # even to 0, as a HEIC opens at its primary image
        return adopt_picture(image)
    except BaseException:
        _kept_open.cache_clear()  # or a half-decoded page could pass for a whole one next time
        raise


@lru_cache(maxsize=1)
def _kept_open(data: Path | bytes, _modified: int, _thread: int) -> Image.Image:
    """Opened anew for each page, a TIFF would be walked from its start each time."""
    content = read_all(data)
    name = picture_format(content[:HEAD_BYTES])
    with _explaining_damage(name):
        _prepare_decoder(name)
        return Image.open(io.BytesIO(content))


def adopt_picture(image: Image.Image) -> Picture:
    """Take a caller's image, leaving it as it is."""
    check_pixels(*image.size, MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS)
    if 0 in image.size:
        raise GridlensError("unreadable", "The picture has no pixels. Check how it was cropped.")
    with _explaining_damage(image.format):
        whole, full_size = _upright(image, image.size, DRAWING_SIDE)
    pixels = np.asarray(to_rgb(whole, reduction(whole.size, READING_SIDE)))
    return Picture(pixels, full_size, whole.copy, sharper=partial(_sharper, whole.copy))


def whole_image(picture: Picture) -> Image.Image:
    return picture.whole() if picture.whole else Image.fromarray(picture.pixels)


def _pixels_of(image: Image.Image) -> Pixels:
    """In strips, since Pillow would hand over a whole picture by copying it twice."""
    pixels, rows = np.empty((image.height, image.width, 3), np.uint8), max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        pixels[top : top + rows] = np.asarray(image.crop((0, top, image.width, min(top + rows, image.height))))
    return pixels


def _sharper(whole: Callable[[], Image.Image]) -> Pixels:
    image = whole()
    return np.asarray(image.reduce(reduction(image.size, SHARPER_SIDE)))


def _decode_whole(data: bytes) -> Image.Image:
    return _decode(data, DRAWING_SIDE)[0]


def _decode(data: bytes, longest: int) -> tuple[Image.Image, Size, bool]:
    """The picture, its size unreduced, and whether it is an animation's first frame."""
    with _opened(data) as image:
        stored_size, is_jpeg = image.size, image.format == "JPEG"
        check_pixels(*stored_size, MAX_JPEG_PIXELS if is_jpeg else MAX_PIXELS)
        if is_jpeg and image.info.get("progressive"):
            check_scans(data)
        is_animated = image.format in _ANIMATED_FORMATS and bool(getattr(image, "is_animated", False))
        if is_jpeg:
            shrink = max(1, max(stored_size) // (longest // 2))
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
        image.load()
        may_reuse = longest == READING_SIDE  # one that is drawn on gets saved, and must keep nothing of its file
        return *_upright(image, stored_size if is_jpeg else image.size, longest, may_reuse), is_animated


@contextmanager
def _opened(data: Path | bytes) -> Iterator[Image.Image]:
    stream: BinaryIO
    with explaining_os_errors(), io.BytesIO(data) if isinstance(data, bytes) else data.open("rb") as stream:
        name = picture_format(stream.read(HEAD_BYTES))
        stream.seek(0)
        with _explaining_damage(name):
            _prepare_decoder(name)
            if name == "JPEG":  # `Image.open` loads other plugins, and its own limit on pixels is below ours
                yield JpegImagePlugin.JpegImageFile(stream)
            else:
                yield Image.open(stream)


def _upright(image: Image.Image, stored_size: Size, longest: int, may_reuse: bool = False) -> tuple[Image.Image, Size]:
    """RGB without metadata, reduced and turned as its tag says, and the size that it would have unreduced."""
    image.load()
    orientation = 1
    with suppress(Exception):  # broken metadata must not cost a sound picture
        orientation = int(image.getexif()[_ORIENTATION_TAG])
    plain = to_rgb(image, reduction(image.size, longest))
    plain = plain.copy() if plain is image and not may_reuse else plain
    plain.info, unturned = {}, plain.size
    plain.getexif().clear()
    plain.getexif()[_ORIENTATION_TAG] = orientation
    ImageOps.exif_transpose(plain, in_place=True)
    return plain, stored_size if plain.size == unturned else (stored_size[1], stored_size[0])


@cache
def _prepare_decoder(name: str | None) -> None:
    if name == "HEIC":
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False)
    if name == "AVIF":
        from PIL import AvifImagePlugin

        # By default there is a thread a core, and each takes some 70 MB of address space.
        AvifImagePlugin.DEFAULT_MAX_THREADS = AvifImagePlugin.DEFAULT_MAX_THREADS or _AVIF_THREADS


@contextmanager
def _explaining_damage(name: str | None) -> Iterator[None]:
    """Turn whatever a decoder raises, which is any exception at all, into an error with a remedy."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except GridlensError:
        raise
    except (Image.DecompressionBombError, MemoryError) as error:
        message = "The picture has too many pixels to decode. Crop it to the puzzle, or shrink it."
        raise GridlensError("too_large", message) from error
    except ImportError as error:
        message = f"The decoder for {name} is missing ({error}). Reinstall gridlens, or save the picture as JPEG."
        raise GridlensError("unsupported", message) from error
    except Exception as error:
        raise decoding_error(name or (None if isinstance(error, UnidentifiedImageError) else "picture")) from error
