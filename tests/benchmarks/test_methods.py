import subprocess
import sys
from pathlib import Path

import pytest

import gridlens

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "methods.py"


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmark reads the CPU time of child processes")
def test_the_table_has_a_ratio_for_each_solver_that_can_play_the_set(tmp_path):
    kenken = gridlens.generate("kenken", size=4, seed=1).puzzle
    (tmp_path / "cages.txt").write_text(gridlens.convert(kenken, "tatham"))
    run = subprocess.run([sys.executable, SCRIPT, tmp_path / "cages.txt"], capture_output=True, text=True, check=True)
    names, _, cells = ([cell.strip() for cell in line.split("|")] for line in run.stdout.splitlines())
    ratios = {name: cell for name, cell in zip(names, cells, strict=True) if cell[:1].isdigit()}
    assert ratios.keys() == {"fast", "propagate", "backtrack"}
    assert ratios["fast"] == "1"
