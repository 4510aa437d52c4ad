"""Collections: a line for each puzzle, and the same output with the kernel as without."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gridlens.cli import bulk
from gridlens.solving.bulk import has_kernel
from tests.cli.test_process import posix_only, start
from tests.cli.test_solve import _in_empty_folder, solve  # noqa: F401
from tests.pages import CLASHING_LINE, LINE, OPEN_LINE

needs_kernel = pytest.mark.skipif(not has_kernel(), reason="needs the extra `fast`")

SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
KENKEN = "3:_a_a2_a_2,a5d3m6a1a2"
PLAIN = [LINE, LINE[::-1], OPEN_LINE, CLASHING_LINE, LINE.replace(".", "0") + " 2.5", SOLUTION]
ODD = ["", "# a comment", f"{LINE[::-1]} # rated 3", LINE[1:], KENKEN, *re.findall(".{9}", LINE), ""]
TEXTS = {
    "plain": "\n".join(PLAIN * 20),
    "mixed": "\r\n".join(["A title", *(PLAIN + ODD) * 8]),
    "table": "quizzes,solutions\n" + f"{LINE},{SOLUTION}\n{OPEN_LINE},{SOLUTION}\n,{SOLUTION}\n" * 20,
}


@pytest.fixture
def kernel_batches(monkeypatch):
    """Lets a few puzzles reach the kernel, and lists the sizes of their batches."""
    for name in ("FEWEST_IN_A_FILE", "FEWEST_IN_A_STREAM", "_FEWEST_TO_ESTIMATE", "_FULL_BATCH", "_SMALLEST_SHARE"):
        monkeypatch.setattr(bulk, name, 3)
    sizes, solve_lines = [], bulk.solve_lines
    monkeypatch.setattr(bulk, "solve_lines", lambda lines: sizes.append(len(lines)) or solve_lines(lines))
    return sizes


def outcome(run):
    return re.sub(r'"ms":[\d.]+', "", run.stdout), run.stderr, run.exit_code


def test_line_n_answers_puzzle_n():
    run = solve("-", stdin="\n".join([LINE, OPEN_LINE, "", LINE[1:], CLASHING_LINE, KENKEN]))
    assert run.stdout.splitlines() == [SOLUTION, "multiple", "invalid_puzzle", "none", "213321132"]
    assert (run.exit_code, run.stderr.count("Line 4")) == (2, 1)


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789ABCDEF"])
def test_a_large_board_keeps_its_letters(symbols):
    full = "".join(symbols[(row * 4 + row // 4 + column) % 16] for row in range(16) for column in range(16))
    assert solve("-", stdin=f".{full[1:]}\n" * 2).stdout == f"{full}\n" * 2


def test_one_puzzle_gets_a_board_and_several_only_on_request():
    Path("one.txt").write_text(LINE)
    Path("two.txt").write_text(f"{LINE}\n" * 2)
    before, lines, after = solve("one.txt", "two.txt", "one.txt").stdout.split("\n\n")
    assert ("Sudoku: solved" in before, lines, after) == (True, f"{SOLUTION}\n{SOLUTION}", before + "\n")
    assert solve("two.txt", "--boards").stdout.count("Sudoku: solved") == 2


@needs_kernel
@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("source", ['"line":0 é.txt' if os.name == "posix" else "é.txt", "-"])
@pytest.mark.parametrize("options", [[], ["--json"], ["--jobs=3"], ["--json", "--jobs=3"]])
def test_the_kernel_changes_nothing(monkeypatch, kernel_batches, name, source, options):
    monkeypatch.setattr("gridlens.api.scheduling.SECONDS_BEFORE_WORKERS", 60)
    Path(source).write_bytes(TEXTS[name].encode())
    with_kernel = solve(source, *options, stdin=TEXTS[name])
    assert sum(kernel_batches) > 30
    monkeypatch.setattr(bulk, "has_kernel", lambda: False)
    assert outcome(with_kernel) == outcome(solve(source, *options, stdin=TEXTS[name]))


@needs_kernel
def test_the_engine_takes_over_where_the_kernel_gives_up(monkeypatch, kernel_batches):
    expected = outcome(solve("-", "--time-limit=0.9", stdin=TEXTS["plain"]))
    assert not kernel_batches
    solve_lines = bulk.solve_lines
    monkeypatch.setattr(bulk, "solve_lines", lambda lines: (b"\3" * len(lines), solve_lines(lines)[1][::-1]))
    assert outcome(solve("-", stdin=TEXTS["plain"])) == expected
    assert kernel_batches


@pytest.mark.parametrize("option", ["--boards", "--method=propagate", "--stages=steps"])
def test_the_kernel_is_only_for_bare_solutions(kernel_batches, option):
    assert (solve("-", option, stdin=f"{LINE}\n" * 5).exit_code, kernel_batches) == (0, [])


def test_a_kernel_that_fails_to_load_is_done_without(monkeypatch, kernel_batches):
    monkeypatch.setattr(bulk, "load_kernel", lambda: None)
    assert (solve("-", stdin=f"{LINE}\n" * 9).stdout, kernel_batches) == (f"{SOLUTION}\n" * 9, [])


@needs_kernel
def test_the_bar_counts_puzzles(monkeypatch):
    steps = []
    monkeypatch.setattr("gridlens.cli.printing.Printer._advance", lambda _, *step: steps.append(step))
    Path("set.txt").write_text(f"{LINE}\n" * 5000)
    assert solve("set.txt", "--jobs=2").stdout == f"{SOLUTION}\n" * 5000
    shares, counts = zip(*steps, strict=True)
    assert (sum(counts), list(shares)) == (5000, sorted(shares))
    assert shares[-1] > 0.8
    assert len(steps) < 20


def test_a_few_puzzles_never_import_numba():
    Path("set.txt").write_text(f"{LINE}\n" * 100)
    command = [sys.executable, "-X", "importtime", "-m", "gridlens", "solve", "--jobs=1", LINE, "set.txt"]
    assert b"numba" not in subprocess.run(command, capture_output=True, check=True).stderr


@pytest.mark.parametrize("option", ["--json", "--jobs=2"])
def test_a_slow_pipe_is_answered_as_it_arrives(option):
    with start("-", option) as process:
        for text, count in [(f"{LINE}\n" * 200, 200)] * 4 + [(f"{OPEN_LINE}\n\n", 1), (f"{LINE} # b\n{LINE[:9]}", 1)]:
            process.stdin.write(text.encode())
            process.stdin.flush()
            answers = [process.stdout.readline().decode() for _ in range(count)]
        process.stdin.write(LINE[9:].encode())
        process.stdin.close()
        assert (len(process.stdout.readlines()), process.wait(60)) == (1, 1)
    assert json.loads(answers[0])["line"] == 803 if option == "--json" else answers[0].strip() == SOLUTION


@posix_only
@pytest.mark.parametrize("code", [130, 141])
def test_compiling_is_abandoned_quietly(code):
    script = (
        "import signal, time; from gridlens.cli.exits import run_abandonably;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "run_abandonably(lambda: (print(flush=True), time.sleep(60)))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT) if code == 130 else process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (code, b"")
