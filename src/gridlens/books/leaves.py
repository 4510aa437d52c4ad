"""What one result adds to a book. It is made wherever the result is, and is small enough to send."""

from dataclasses import dataclass

from gridlens.drawing.layers import Layer, picture_layer
from gridlens.inputs.items import Item, PdfPage
from gridlens.results import Finding, Result

_A4 = (595.28, 841.89)


@dataclass(frozen=True)
class Leaf:
    ground: PdfPage | tuple[float, float]
    """The page to draw on, or the width and height of a blank one, in points."""
    layer: Layer
    has_puzzles: bool


def leaf_of(item: Item, result: Result[Finding]) -> Leaf | None:
    """A cover or an answer key stays in its book as it is. What couldn't be read at all is left out."""
    scene, has_puzzles = result._scene, bool(result.puzzles)
    if scene and isinstance(item.payload, PdfPage):
        return Leaf(item.payload, scene.draw_layer(result.puzzles) if has_puzzles else Layer(), has_puzzles)
    if has_puzzles:
        image = result.answer_picture()
    elif scene:
        image = scene.picture.whole()
    else:
        return None
    scale = min(min(_A4) / min(image.size), max(_A4) / max(image.size))
    return Leaf((image.width * scale, image.height * scale), picture_layer(image, is_photo=bool(scene)), has_puzzles)
