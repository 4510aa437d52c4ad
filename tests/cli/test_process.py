"""The command as a real process: workers, pipes, signals and encodings."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.pages import LINE

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "gridlens", "solve", *map(str, arguments)], **pipes, **options)


@pytest.fixture
def damaged(tmp_path):
    """A picture, so it goes to a worker, but one that needs no models."""
    (tmp_path / "damaged.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    return tmp_path / "damaged.jpg"


def test_workers_keep_the_order(damaged):
    sources = [damaged, LINE, damaged, "-", damaged, "missing.jpg", LINE]
    with start("--json", "--jobs=2", *sources) as process:
        output, errors = process.communicate(LINE.encode(), timeout=60)
    found = [json.loads(line) for line in output.splitlines()]
    assert [record["source"] for record in found] == list(map(str, sources))
    assert [bool(record["puzzles"]) for record in found] == [source in (LINE, "-") for source in sources]
    assert (process.returncode, errors) == (2, b"")


@posix_only
def test_a_pipe_is_answered_as_it_arrives_and_ctrl_c_is_quiet(damaged):
    def heed_interrupts():  # a shell's background jobs inherit their being ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start("--json", "--jobs=2", damaged, "-", start_new_session=True, preexec_fn=heed_interrupts) as process:
        process.stdin.write(f"{LINE}\n".encode())
        process.stdin.flush()
        assert [json.loads(process.stdout.readline())["source"] for _ in range(2)] == [str(damaged), "-"]
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


@posix_only
def test_termination_leaves_no_half_written_file(tmp_path):
    command = [sys.executable, "-m", "gridlens", "convert", "-", "--json", "-o", tmp_path / "out.sdm"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(f"{LINE}\n{LINE}\n".encode())
        process.stdin.flush()
        assert [bool(process.stdout.readline()) for _ in range(2)] == [True, True]
        assert len(list(tmp_path.iterdir())) == 1
        process.terminate()
        assert (process.wait(60), list(tmp_path.iterdir())) == (143, [])


@posix_only
def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "many.txt").write_text(f"{LINE}\n" * 5000)
    with start(tmp_path / "many.txt") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


def test_an_ascii_terminal_gets_an_ascii_board():
    with start(LINE, "数独.jpg", env=os.environ | {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}) as process:
        output, errors = process.communicate(timeout=60)
    assert b"|[5]:[3]: 4 |" in output
    assert errors.startswith(b"\\u6570\\u72ec.jpg: No such file")
