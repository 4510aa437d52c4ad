"""Roles that the network leaves open."""

import numpy as np
import pytest

from gridlens.vision.roles import FEATURES, GROUND, HANDWRITTEN, HUE, WEIGHT, with_inks_compared


def last_of(entry, *changes, clues_ground=0):
    """The chance of one more symbol, which differs in these columns from ten clear clues."""
    features = np.zeros((11, FEATURES))
    features[:, HANDWRITTEN], features[:10, GROUND] = -1.5, clues_ground
    for columns in changes:
        features[10, columns] += 2
    return with_inks_compared(np.array([0.01] * 10 + [entry]), features)[10]


def test_type_of_another_hue_is_an_entry():
    assert last_of(0.4, HUE) > 0.7


def test_the_clues_type_on_a_highlight_is_a_clue():
    assert last_of(0.6, GROUND) < 0.3


@pytest.mark.parametrize("changes", [(), (HUE, GROUND), (WEIGHT, GROUND), (HUE, HANDWRITTEN)])
def test_mixed_signs_change_nothing(changes):
    assert last_of(0.4, *changes) == pytest.approx(0.4)


def test_where_clues_are_shaded_a_plain_ground_is_no_highlight():
    assert last_of(0.6, clues_ground=1) == pytest.approx(0.6)


def test_a_sure_role_stands():
    assert last_of(0.95, GROUND) == pytest.approx(0.95)
