"""Doubts travel with a puzzle until the user settles them."""

import json
from dataclasses import replace

import pytest

import gridlens
from gridlens.results import Doubt
from tests.formats.links.test_reading import share
from tests.pages import answer_for, digit_doubt

DOUBTS = (digit_doubt((0, 1), 0, 3, 0.25), Doubt(((0, 0), (8, 8)), "marks", "", 0.5, "rule"))
UNSURE = replace(answer_for(), status="unsure", doubts=DOUBTS).to_dict()


def outcome(text):
    (answer,) = gridlens.solve(text).puzzles
    return answer.status, answer.doubts


@pytest.mark.parametrize("carry", [str, share], ids=["record", "link"])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ("unsure", DOUBTS)),
        ({"status": None}, ("unsure", DOUBTS)),
        ({"status": "multiple"}, ("unsure", DOUBTS)),
        ({"doubts": []}, ("unsure", ())),
        ({"status": "solved"}, ("solved", DOUBTS)),
        ({"status": None, "doubts": None}, ("solved", ())),
    ],
)
def test_status_and_doubts_are_read_back(carry, change, expected):
    assert outcome(carry(json.dumps(UNSURE | change))) == expected


def test_converting_keeps_them_and_warns():
    with pytest.warns(UserWarning, match="unsure"):
        assert outcome(gridlens.convert(json.dumps(UNSURE), "json")) == ("unsure", DOUBTS)


@pytest.mark.parametrize(
    "fault", [{"cells": [[9, 0]]}, {"cells": []}, {"seen": 7}, {"used": "\x1b"}, {"confidence": 2}]
)
def test_a_malformed_doubt_is_named(fault):
    with pytest.raises(gridlens.GridlensError, match="doubt"):
        gridlens.solve(json.dumps(UNSURE | {"doubts": [UNSURE["doubts"][0] | fault]}))
