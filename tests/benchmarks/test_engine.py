import json
from random import Random

import pytest

import gridlens
from benchmarks.engine import against_cp_sat, against_qqwing, load, table_row
from benchmarks.peers import PEERS
from gridlens.generating import make_puzzle
from gridlens.model import Puzzle, empty_grid


def test_the_solvers_agree_on_what_is_unique():
    run = against_cp_sat([make_puzzle("kenken", 4, Random(1))[0], Puzzle(kind="sudoku", size=4, givens=empty_grid(4))])
    assert run.agree
    assert table_row("mixed", run).startswith("| mixed | 1 of 2 | ")


@pytest.mark.skipif(not PEERS["qqwing"].installed, reason="qqwing is not installed")
def test_qqwing_agrees_on_the_solutions():
    run = against_qqwing([make_puzzle("sudoku", 9, Random(seed), givens=30)[0] for seed in range(2)])
    assert (run.agree, run.unique) == (True, 2)


def test_a_sample_is_the_same_each_time(tmp_path):
    path = tmp_path / "set.txt"
    path.write_text("".join(f"2x2:{'_abcdefghijklmno'[at]}1{'_abcdefghijklmno'[15 - at]}\n" for at in range(16)))
    assert len(set(load(path, None))) == 16
    assert load(path, 3) == load(path, 3) != load(path, None)[:3]


def test_a_line_of_json_may_hold_a_link(tmp_path):
    puzzle, _ = make_puzzle("sudoku", 4, Random(0))
    path = tmp_path / "set.jsonl"
    path.write_text(json.dumps({"link": gridlens.convert(puzzle, "fpuzzles").strip(), "rules": []}) + "\n")
    assert load(path, None) == [puzzle]
