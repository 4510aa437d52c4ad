"""Answer pages, put together in order by pypdf."""

import io
import logging
import os
from contextlib import closing, suppress
from typing import Any, BinaryIO

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, StreamObject

from gridlens.drawing.books.pages import AnswerPage
from gridlens.drawing.books.privacy import remove_private_data
from gridlens.drawing.encoding import MARK
from gridlens.drawing.layers import picture_layer
from gridlens.errors import GridlensError
from gridlens.inputs.disk import read_all
from gridlens.inputs.items import PdfPage
from gridlens.inputs.pdf import count_pages, render_page

_LARGEST_SIDE = 14_400
"""In points: all that viewers promise to show."""

# Damage that pypdf works around is nothing to warn of: PDFium has read the page already.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class Book:
    def __init__(self, spool: BinaryIO) -> None:
        """Pictures wait in `spool`, an empty file, as pypdf would hold them all in memory."""
        self._writer, self._spool, self._spooled = PdfWriter(), spool, 0
        self._writer.add_metadata({"/Producer": MARK})
        self._run: list[tuple[PdfPage, bytes | None]] = []
        """The latest pages of one PDF, with their layers. They are copied together, which keeps their links."""
        self._steps: list[bytes] = []
        """The steps of those pages, which follow them all."""
        self.has_puzzles, self.step_pages = False, 0

    def add(self, page: AnswerPage) -> None:
        self.has_puzzles |= page.has_puzzles
        last, original = self._run[-1][0] if self._run else None, page.original
        if last and not (original and original.data == last.data and original.number > last.number):
            self._add_run()
        if original:
            data = self._run[0][0].data if self._run else original.data  # one copy, though each page brings its own
            self._run.append((PdfPage(data, original.number), page.layer))
        elif page.layer:
            self._add_picture(page.layer, None)
        self._steps += filter(None, [page.steps])
        if not original:
            self._add_steps()

    def write(self, file: BinaryIO) -> int:
        """Gives the number of pages."""
        if self._run:
            self._add_run()
        self._writer.write(file)
        return len(self._writer.pages)

    def _add_run(self) -> None:
        run, self._run, before = self._run, [], len(self._writer.pages)
        try:
            self._copy(run[0][0], {page.number - 1: layer for page, layer in run})
        except Exception:  # whatever keeps the pages from being copied faithfully, their pictures will do
            while len(self._writer.pages) > before:
                self._writer.remove_page(before)
            for page, layer in run:
                with suppress(GridlensError):  # the file has gone, and the count of pages tells
                    image = render_page(page.data, page.number)
                    scale = min(72 / image.info["dpi"][0], _LARGEST_SIDE / max(image.size))
                    self._add_picture(picture_layer(image, scale, is_photo=True), layer)
        self._spool_streams()
        self._add_steps()

    def _add_steps(self) -> None:
        while self._steps:
            with io.BytesIO(self._steps.pop(0)) as file, closing(PdfReader(file)) as reader:
                self._writer.append(reader)
                self.step_pages += len(reader.pages)
            self._spool_streams()

    def _copy(self, first: PdfPage, layers: dict[int, bytes | None]) -> None:
        with io.BytesIO(read_all(first.data)) as file, closing(PdfReader(file)) as reader:
            ours, theirs = self._writer.root_object, reader.root_object
            if len(reader.pages) != count_pages(first.data):
                raise ValueError("The pages are not those that were read.")
            if "/OCProperties" in ours and "/OCProperties" in theirs:
                raise ValueError("A PDF has room for one set of optional layers, and hidden ones would show.")
            for index, page in enumerate(reader.pages):
                if index in layers:
                    _draw_over(page, layers[index])
                else:  # or a link could bring it along
                    _redraw(page, {})
                    page.pop("/Annots", None)
            remove_private_data(reader)
            is_whole = len(layers) == len(reader.pages) and not self._writer.pages
            self._writer.append(reader, pages=list(layers), import_outline=is_whole)
            for key in ("/OCProperties", "/PageLabels", "/PageLayout")[: 3 if is_whole else 1]:
                if key in theirs:
                    ours[NameObject(key)] = theirs.raw_get(key).clone(self._writer)

    def _add_picture(self, picture: bytes, layer: bytes | None) -> None:
        with io.BytesIO(picture) as file, closing(PdfReader(file)) as reader:
            if layer:
                _draw_over(reader.pages[0], layer)
            self._writer.add_page(reader.pages[0])
        self._spool_streams()

    def _spool_streams(self) -> None:
        objects = self._writer._objects
        for at in range(self._spooled, len(objects)):
            if isinstance(stream := objects[at], StreamObject):
                objects[at] = _SpooledStream(stream, self._spool)
        self._spooled = len(objects)
        self._writer.reset_translation()


class _SpooledStream(StreamObject):
    def __init__(self, stream: StreamObject, spool: BinaryIO) -> None:
        super().__init__()
        self._spool, self._start = spool, spool.seek(0, os.SEEK_END)
        stream.write_to_stream(spool)
        self._length = spool.tell() - self._start

    def write_to_stream(self, stream: Any, *_: Any) -> None:
        self._spool.seek(self._start)
        stream.write(self._spool.read(self._length))


def _draw_over(page: PageObject, layer: bytes | None) -> None:
    """Each drawing becomes a form, so that no state which the page leaves behind can displace the answers."""
    forms = {"/Original": _as_form(page)}
    if layer:
        answers = PdfReader(io.BytesIO(layer)).pages[0]
        forms["/Answers"] = _as_form(answers)
        forms["/Answers"][NameObject("/Matrix")] = ArrayObject(map(FloatObject, _fitting(answers, page)))
    _redraw(page, forms)


def _as_form(page: PageObject) -> StreamObject:
    contents, form = page.get_contents(), StreamObject()
    form.set_data(b"" if contents is None else contents.get_data())
    entries = {
        "/Subtype": NameObject("/Form"),
        "/BBox": page.mediabox,
        "/Resources": page.get("/Resources", DictionaryObject()),
    }
    form.update(_dictionary(entries))
    return form.flate_encode()


def _redraw(page: PageObject, forms: dict[str, StreamObject]) -> None:
    contents = StreamObject()
    contents.set_data(" ".join(f"{name} Do" for name in forms).encode())
    page.update(_dictionary({"/Contents": contents, "/Resources": _dictionary({"/XObject": _dictionary(forms)})}))


def _dictionary(entries: dict[str, Any]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def _fitting(layer: PageObject, page: PageObject) -> tuple[float, ...]:
    """The matrix that lays the layer on the part of the page that a viewer shows, the way up that it is shown."""
    (paper_x, paper_y), (crop_x, crop_y) = (
        (sorted(box[0::2]), sorted(box[1::2])) for box in (page.mediabox, page.cropbox)
    )
    left, right = max(paper_x[0], crop_x[0]), min(paper_x[1], crop_x[1])
    bottom, top = max(paper_y[0], crop_y[0]), min(paper_y[1], crop_y[1])
    if left >= right or bottom >= top:
        raise ValueError("Viewers differ on what such a page shows.")
    corners = [complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)]
    origin, beside, _, above = (corners[(int(page.rotation / 90) + step) % 4] for step in range(4))
    across, up = (beside - origin) / layer.mediabox.width, (above - origin) / layer.mediabox.height
    return across.real, across.imag, up.real, up.imag, origin.real, origin.imag
