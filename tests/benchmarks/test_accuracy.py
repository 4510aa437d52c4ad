import pytest

from benchmarks.accuracy import judge, score
from tests.pages import LINE, OPEN_LINE, answer_for, with_entries

TRUTH = answer_for().to_dict()
MISSED_CLUE = answer_for("." + LINE[1:]).to_dict()
OTHER = answer_for(LINE[::-1]).to_dict()


@pytest.mark.parametrize(
    ("truths", "tags", "found", "verdict"),
    [
        ([TRUTH], [], [TRUTH], "exact"),
        ([TRUTH], [], [MISSED_CLUE], "inexact"),
        ([TRUTH], [], [TRUTH | {"status": "unsure"}], "flagged"),
        ([TRUTH], [], [], "flagged"),
        ([TRUTH], [], [OTHER], "WRONG"),
        ([TRUTH], [], [TRUTH, OTHER], "WRONG"),
        ([TRUTH], ["distractor-grid"], [TRUTH, OTHER], "exact"),
        ([], [], [], "exact"),
        ([], [], [answer_for(OPEN_LINE).to_dict()], "flagged"),
        ([], ["unsupported"], [answer_for(OPEN_LINE).to_dict()], "exact"),
        ([], ["unsupported"], [TRUTH], "WRONG"),
    ],
)
def test_verdicts(truths, tags, found, verdict):
    assert judge({"puzzles": truths, "tags": tags}, found)[0] == verdict


def test_a_miss_names_its_cells():
    assert judge({"puzzles": [TRUTH]}, [MISSED_CLUE])[1] == "givens r1c1"


def test_entries_count_those_missed_and_those_invented():
    truth = with_entries(answer_for(), {(0, 2): 4, (0, 3): 6}).to_dict()
    found = with_entries(answer_for(), {(0, 2): 4, (0, 5): 8}).to_dict()
    result = score({"file": "a.jpg", "puzzles": [truth]}, [{"ms": 1, "error": None, "puzzles": [found]}])
    assert result.entries == (1, 3)


@pytest.mark.parametrize(("found", "verdict"), [([MISSED_CLUE], "exact"), ([], "flagged"), ([TRUTH, OTHER], "WRONG")])
def test_a_label_may_give_only_the_solution(found, verdict):
    assert judge({"solution": TRUTH["solution"]}, found)[0] == verdict
