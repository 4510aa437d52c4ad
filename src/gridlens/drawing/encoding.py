"""Pictures as files. Each says in its metadata that gridlens made it, which lets `-o` replace it."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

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
