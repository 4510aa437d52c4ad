"""PDFs put together by hand, for what no drawing program would write."""

import io
import zlib

from gridlens.books.writer import PdfWriter


def pdf_drawing(operators, *, pages=1, box=b"0 0 600 800", objects=(), catalog=b"", page=b""):
    """Every page draws `operators`. `objects` are streams, as entries and data, named /X1, /X2 and so on."""
    file = io.BytesIO()
    writer = PdfWriter(file)
    names = b" ".join(b"/X%d %d 0 R" % ((writer.write_stream(*each),) * 2) for each in objects)
    tree, contents = writer.reserve(), writer.write_stream(b"/Filter /FlateDecode", zlib.compress(operators, 1))
    entries = b"/Parent %d 0 R /Contents %d 0 R /MediaBox [%s] %s" % (tree, contents, box, page)
    leaf = b"<</Type /Page %s /Resources <</XObject <<%s>>>>>>" % (entries, names)
    kids = b" ".join(b"%d 0 R" % writer.write(leaf) for _ in range(pages))
    writer.write(b"<</Type /Pages /Count %d /Kids [%s]>>" % (pages, kids), tree)
    writer.finish(writer.write(b"<</Type /Catalog /Pages %d 0 R %s>>" % (tree, catalog)))
    return file.getvalue()


def scan(data, size, filters=b"/DCTDecode", entries=b""):
    image = b"/Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace /DeviceRGB" % size
    return b"%s /Filter %s %s" % (image, filters, entries), data
