"""What the static site's page could not turn into pixels, and why."""

from gridlens.errors import GridlensError
from gridlens.inputs.limits import MAX_JPEG_PIXELS, MAX_PIXELS, check_pixels, check_scans
from gridlens.inputs.sniffing import HEAD_BYTES, decoding_error, picture_format, sniff

_IN_EVERY_BROWSER = (None, "JPEG", "PNG", "GIF", "WebP", "BMP")


def refuse_pictures(data: bytes, full_size: tuple[int, int] | None) -> None:
    """Text and PDFs pass. A picture that is still a file was too large for the page to decode, or it failed to."""
    if sniff(head := data[:HEAD_BYTES]) != "picture":
        return
    name = picture_format(head)
    if full_size:
        check_pixels(*full_size, MAX_JPEG_PIXELS if name == "JPEG" else MAX_PIXELS)
    if name == "JPEG":
        check_scans(data)
    if name in _IN_EVERY_BROWSER:
        raise decoding_error(name)
    raise GridlensError(
        "unsupported", f"This browser can't open this {name} picture. Take a screenshot of it, or save it as JPEG."
    )
