"""A file in any format. The picture formats are made here, so that `formats` needs no drawing."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gridlens.drawing import svg
from gridlens.drawing.encoding import encode_png
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.layout import USUAL, Layout
from gridlens.errors import GridlensError
from gridlens.formats.values import Export
from gridlens.formats.writing import Format

_MOST_IN_A_PDF = 50_000


def write_file(target: Format, exports: Iterable[Export], layout: Layout = USUAL) -> Iterator[bytes]:
    """Its pieces, each as soon as it is ready. Raises `GridlensError` for what the format can't hold."""
    if not target.is_drawing:
        yield from target.write_text(exports)
        return
    most = target.most_puzzles or _MOST_IN_A_PDF
    boards = list(islice(exports, most + 1))  # a drawing is made whole in memory
    if len(boards) > most:
        raise GridlensError("too_large", f"One {target.title} holds at most {most:,} puzzles. Split the collection.")
    figures = (puzzle_figure(board.puzzle, board.alphabet) for board in boards)
    if target.name == "svg":
        titles = dict.fromkeys(board.puzzle.title for board in boards)
        yield f"{svg.render(list(figures), ', '.join(titles))}\n".encode()
    elif target.name == "png":
        from gridlens.drawing import png

        yield encode_png(png.render(list(figures)))
    else:
        from gridlens.drawing.booklet import draw_booklet

        yield draw_booklet(boards, layout)
