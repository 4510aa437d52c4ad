"""Pictures as files. Each says in its metadata that gridlens made it, which lets `-o` replace it."""

from __future__ import annotations

import io
import struct
import zlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridlens.vision.values import Pixels

MARK = "Made with gridlens"


def encode_picture(image: Image, image_format: str, **further: Any) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    png_text = PngInfo()
    png_text.add_text("Software", MARK)
    options: dict[str, dict[str, Any]] = {
        "PNG": {"compress_level": 3, "pnginfo": png_text},
        "JPEG": {"quality": 92, "subsampling": 0, "comment": MARK},
        "WEBP": {"quality": 92, "xmp": f'<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="{MARK}"/>'.encode()},
        "TIFF": {"compression": "tiff_lzw", "software": MARK},
        "GIF": {"comment": MARK},
        "BMP": {},
    }
    encoded = io.BytesIO()
    image.save(encoded, image_format, **options[image_format] | further)
    if image_format == "BMP":  # it has no metadata, and its readers stop at the last pixel
        encoded.write(MARK.encode())
    return encoded.getvalue()


def encode_png(pixels: Pixels, level: int = 6) -> bytes:
    """Without Pillow, which a browser lacks. Each row is stored as its difference from the row above."""
    import numpy as np

    height, width, _ = pixels.shape
    rows = np.full((height, 1 + 3 * width), 2, np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    rows[1:, 1:] -= pixels[:-1].reshape(-1, 3 * width)
    header = struct.pack(">IIBB3x", width, height, 8, 2)
    chunks = (b"IHDR" + header, b"tEXtSoftware\0" + MARK.encode(), b"IDAT" + zlib.compress(rows.data, level), b"IEND")
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])
