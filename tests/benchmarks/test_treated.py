import numpy as np
from PIL import Image

from benchmarks.treated import treat
from tests.pages import marked_picture


def test_a_screenshot_becomes_the_same_photo_for_the_same_seed(tmp_path):
    marked_picture((40, 40)).save(tmp_path / "screen.png")
    label = {"file": "screen.png", "puzzles": [{"size": 4, "corners": [[0, 0]] * 4}]}

    def photo(seed):
        treated = treat(label, tmp_path, tmp_path, seed)
        assert treated["puzzles"] == [{"size": 4}]
        with Image.open(tmp_path / treated["file"]) as image:
            return np.asarray(image.convert("L").resize((30, 30)))

    first = photo(0)
    assert first[10, 10] < 30 < 90 < first[20, 20] < 250
    assert (photo(0) == first).all()
    assert (photo(1) != first).any()
