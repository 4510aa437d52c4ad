from random import Random

import pytest

from benchmarks.explaining import main, rank_correlation
from gridlens.formats import puzzle_to_line
from gridlens.generating import make_puzzle


def test_rank_correlation_shares_the_ranks_of_ties():
    assert rank_correlation([1, 2, 3], [1, 10, 1000]) == pytest.approx(1)
    assert rank_correlation([1, 2, 3, 4], [5, 5, 7, 7]) == pytest.approx(0.8**0.5)


def test_a_rated_file_gets_a_row_and_a_correlation(tmp_path, capsys):
    puzzles = [make_puzzle("sudoku", 9, Random(0), givens=givens)[0] for givens in (78, 30)]
    path = tmp_path / "rated.txt"
    path.write_text("".join(f"{puzzle_to_line(each.givens)} {at}.0\n" for at, each in enumerate(puzzles, 1)))
    assert main([str(path)]) == 0
    printed = capsys.readouterr().out
    assert "| rated | 2 | 2 | 2 (100%) | 0 |" in printed
    assert "Rank correlation with 2 ratings: 1.000" in printed
