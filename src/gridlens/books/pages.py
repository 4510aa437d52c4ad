"""What one result adds to a book. It is made wherever the result is, and is small enough to send."""

from dataclasses import dataclass

from gridlens.drawing.layers import picture_layer
from gridlens.inputs.items import Item, PdfPage
from gridlens.results import Finding, Result

_A4 = (595.28, 841.89)


@dataclass(frozen=True)
class AnswerPage:
    original: PdfPage | None
    layer: bytes | None
    """A PDF of one page, to lay over the original or else to stand alone."""
    has_puzzles: bool


def answer_page(item: Item, result: Result[Finding]) -> AnswerPage | None:
    """A cover or an answer key stays in its book as it is. What couldn't be read at all is left out."""
    scene, has_puzzles = result._scene, bool(result.puzzles)
    if scene and isinstance(item.payload, PdfPage):
        return AnswerPage(item.payload, scene.draw_layer(result.puzzles) if has_puzzles else None, has_puzzles)
    if has_puzzles:
        image = result.answer_picture()
    elif scene:
        image = scene.picture.whole()
    else:
        return None
    scale = min(min(_A4) / min(image.size), max(_A4) / max(image.size))
    return AnswerPage(None, picture_layer(image, scale, is_photo=bool(scene)), has_puzzles)
