from dataclasses import replace

import gridlens
from gridlens import Doubt, GridlensError, Result
from tests.pages import LINE, answer_for, boards_in


def test_a_result_shows_its_board_with_the_givens_in_bold():
    (board,) = boards_in(gridlens.solve(LINE)._repr_html_())
    assert board.count("<text") == 81
    assert board.count("bold") == 81 - LINE.count(".")


def test_text_from_outside_is_escaped():
    answer = answer_for(doubts=(Doubt(((0, 0),), "<script>", "5", 0.5),))
    result = Result(source="<script>.jpg", puzzles=(answer,))
    for shown in (result, replace(result, puzzles=(), error=GridlensError("no_puzzle", "<script>"))):
        assert shown._repr_html_().count("&lt;script&gt;") == 2
        assert "<script>" not in shown._repr_html_()
