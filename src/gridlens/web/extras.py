"""What `include` adds to the record of a picture."""

import base64
import io
from collections.abc import Collection
from typing import Any

from PIL import Image

from gridlens.drawing.scenes import preview
from gridlens.drawing.stages import draw_stages
from gridlens.inputs.pictures import rescale
from gridlens.reading.scene import Scene
from gridlens.web.lessons import lesson_for

_PREVIEW_SIDE = 1600


def add_extras(record: dict[str, Any], scene: Scene, include: Collection[str]) -> None:
    picture = scene.picture
    if "lattice" in include:
        for puzzle, reading in zip(record["puzzles"], scene.page.readings, strict=False):
            points = rescale(reading.board.lattice.points, picture.size, picture.full_size)
            puzzle["lattice"] = [[[round(x, 1), round(y, 1)] for x, y in row] for row in points.tolist()]
    if "preview" in include:
        width, height = picture.full_size
        record["preview"] = {"url": _data_url(preview(scene, _PREVIEW_SIDE)), "width": width, "height": height}
    if "stages" in include:
        record["stages"] = [
            {"name": name, **lesson_for(name)._asdict(), "url": _data_url(image)}
            for name, image in draw_stages(picture.pixels, scene.page).items()
        ]


def _data_url(image: Image.Image) -> str:
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(encoded.getvalue()).decode()
