from collections import defaultdict
from itertools import groupby, product

import numpy as np
import pytest

from gridlens.vision.clues import likeliest_texts
from gridlens.vision.values import CLUE_CHARACTERS


def test_beam_search_agrees_with_summing_every_path():
    steps = np.zeros((3, len(CLUE_CHARACTERS) + 1))
    used = [0, 2, 11]
    steps[:, used] = np.random.default_rng(0).dirichlet(np.ones(3), 3)
    wanted = defaultdict(float)
    for path in product(used, repeat=3):
        text = "".join(CLUE_CHARACTERS[index - 1] for index, _ in groupby(path) if index)
        wanted[text] += steps[range(3), path].prod()
    found = likeliest_texts(steps)
    assert list(found)[:5] == sorted(wanted, key=wanted.get, reverse=True)[:5]
    assert found == pytest.approx({text: wanted[text] for text in found})
