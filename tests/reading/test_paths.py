"""From stretches of line to thermometers and arrows."""

from itertools import pairwise

import pytest

from gridlens.model import Board
from gridlens.reading.paths import follow

BOARD = Board(6, 6, 6)


def cells(text):
    return tuple((int(name[0]) - 1, int(name[1]) - 1) for name in text.split())


def followed(*lines, **figures):
    links = {tuple(sorted(pair)) for line in lines for pair in pairwise(cells(line))}
    paths = follow(sorted(links), {cell: look for look, text in figures.items() for cell in cells(text)}, BOARD)
    return {(rule.name, rule.cells) for rule in paths.rules}, paths.loose


def test_a_thermometer_runs_from_its_bulb_and_may_branch():
    rules, loose = followed("33 23 12", "23 14 15", circle="33")
    assert rules == {("thermometer", cells("33 23 12")), ("thermometer", cells("33 23 14 15"))}
    assert loose == 0


def test_arrows_share_a_ring_and_cross_each_other():
    rules, loose = followed("31 32 33", "31 41", "22 32 42", ring="31 22", arrowhead="33 41 42")
    assert rules == {("arrow", cells(line)) for line in ("31 32 33", "31 41", "22 32 42")}
    assert loose == 0


def test_an_arrow_counts_no_cell_beyond_the_board():
    assert followed("14 03 12 21", ring="14", arrowhead="21") == ({("arrow", cells("14 12 21"))}, 0)


def test_a_ring_is_a_hollow_bulb_where_nothing_has_an_arrowhead():
    assert followed("11 12 13", ring="11") == ({("thermometer", cells("11 12 13"))}, 0)


@pytest.mark.parametrize(
    ("lines", "figures", "loose"),
    [
        (["11 12 13"], {}, 2),
        (["11 12 13"], {"ring": "11 13"}, 2),
        (["11 12", "13 14"], {"ring": "11", "arrowhead": "14"}, 3),
    ],
    ids=["no bulb", "between two rings", "a broken arrow"],
)
def test_other_lines_make_no_rule(lines, figures, loose):
    assert followed(*lines, **figures) == (set(), loose)
