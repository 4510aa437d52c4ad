"""PDFs put together by hand, for what no drawing program would write."""

import zlib


def pdf_drawing(operators, *, pages=1, box=b"0 0 600 800", objects=(), catalog=b"", page=b""):
    """Every page draws `operators`. `objects` are streams, as entries and data, named /X1, /X2 and so on."""
    streams = [*objects, (b"/Filter /FlateDecode", zlib.compress(operators, 1))]
    contents, tree = len(streams), len(streams) + 1
    names = b" ".join(b"/X%d %d 0 R" % (number, number) for number in range(1, contents))
    kids = b" ".join(b"%d 0 R" % (tree + number) for number in range(1, pages + 1))
    entries = b"/Parent %d 0 R /Contents %d 0 R /MediaBox [%s] %s" % (tree, contents, box, page)
    bodies = [
        *(b"<<%s /Length %d>>\nstream\n%s\nendstream" % (head, len(data), data) for head, data in streams),
        b"<</Type /Pages /Count %d /Kids [%s]>>" % (pages, kids),
        *[b"<</Type /Page %s /Resources <</XObject <<%s>>>>>>" % (entries, names)] * pages,
        b"<</Type /Catalog /Pages %d 0 R %s>>" % (tree, catalog),
    ]
    file, table = b"%PDF-1.7\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(bodies) + 1)
    for number, body in enumerate(bodies, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<</Size %d /Root %d 0 R>>\n" % (len(bodies) + 1, len(bodies))
    return file + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(file)


def scan(data, size, filters=b"/DCTDecode", entries=b""):
    image = b"/Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace /DeviceRGB" % size
    return b"%s /Filter %s %s" % (image, filters, entries), data
