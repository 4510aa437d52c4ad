"""A file in any format. The picture formats are made here, so that `formats` needs no drawing."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gridlens.drawing.encoding import encode_picture
from gridlens.errors import GridlensError
from gridlens.formats.values import Export
from gridlens.formats.writing import Format

_MOST_IN_A_PDF = 50_000


def write_file(target: Format, exports: Iterable[Export]) -> Iterator[bytes]:
    """Its pieces, each as soon as it is ready. Raises `GridlensError` for what the format can't hold."""
    if not target.is_drawing:
        yield from target.write_text(exports)
        return
    most = target.most_puzzles or _MOST_IN_A_PDF
    boards = list(islice(exports, most + 1))  # a drawing is made whole in memory
    if len(boards) > most:
        raise GridlensError("too_large", f"One {target.title} holds at most {most:,} puzzles. Split the collection.")
    yield _draw(target.name, boards)


def _draw(name: str, boards: list[Export]) -> bytes:
    if name == "svg":
        from gridlens.drawing.svg import draw_svg

        return f"{draw_svg(boards)}\n".encode()
    if name == "png":
        from gridlens.drawing.png import draw_puzzles

        return encode_picture(draw_puzzles(boards), "PNG", compress_level=6)

    from gridlens.drawing.booklet import draw_booklet

    return draw_booklet(boards)
