import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from gridlens.api.scheduling import in_order, reports_in_order
from gridlens.cli.reports import Reporter
from gridlens.inputs.sources import items_of
from gridlens.reading.settings import Settings
from gridlens.workers import Pool, Task
from tests.pages import CLASHING_LINE, LINE, pdf_of
from tests.web.serving import PATIENCE, wait_until


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def die_of_a_clash(answer, _time_limit):
    return os._exit(3) if answer.clashes else answer


class Fatal:
    def __reduce__(self):
        os._exit(3)


def die_while_answering():
    return bytes(1 << 20), Fatal()


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("task", "error"),
    [
        (Task(partial(os._exit, 3)), ChildProcessError),
        (Task(die_while_answering), ChildProcessError),
        (Task(partial(time.sleep, 600), seconds=0), TimeoutError),
        (Task(spin, cpu_seconds=0), TimeoutError),
        (Task(spin, memory=1), TimeoutError),
        (Task(partial(int, "x")), ValueError),
    ],
)
def test_a_failure_costs_only_its_own_task(task, error):
    with closing(Pool(1)) as pool:
        failing, following = pool.submit(task), pool.submit(Task(partial(abs, -4)))
        assert (type(failing.exception(PATIENCE)), following.result(PATIENCE)) == (error, 4)


def test_a_worker_that_prints_or_dies_while_idle_costs_no_task():
    with closing(Pool(1)) as pool:
        assert pool.submit(Task(partial(print, "stray", flush=True))).result(PATIENCE) is None
        worker = psutil.Process(pool.submit(Task(os.getpid)).result(PATIENCE))
        worker.kill()
        wait_until(lambda: not worker.is_running())
        assert pool.submit(Task(os.getpid)).result(PATIENCE) != worker.pid


def test_a_death_costs_one_puzzle_of_those_that_were_sent_together(monkeypatch):
    monkeypatch.setattr("gridlens.api.scheduling.SECONDS_BEFORE_WORKERS", 0)
    items = [next(items_of(text)) for text in ("missing.jpg", LINE, CLASHING_LINE, LINE)]
    _, *reports = reports_in_order(items, Reporter(die_of_a_clash, True, Settings(), as_json=True), jobs=2)
    assert ["died with code 3" in report.text for report in reports] == [False, True, False]


def test_only_a_few_outcomes_are_ever_waiting():
    sent = []
    work = (sent.append(number) or partial(list, [number]) for number in range(100))
    assert [len(sent) - outcome for outcome in in_order(work, ahead=3)] == [4] * 97 + [3, 2, 1]


@pytest.mark.parametrize(
    "use",
    [
        "print(pages())",
        "print(fork.Pool(1).apply(pages))",
        "pages()\nwith ProcessPoolExecutor(1, fork) as own: print(own.submit(pages).result())",
    ][: 3 if sys.platform == "linux" else 1],
    ids=len,
)
def test_a_script_without_a_guard_reads_a_pdf_and_ends_quietly(tmp_path, use):
    (tmp_path / "book.pdf").write_bytes(pdf_of(2))
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the user was imported')")
    (tmp_path / "script.py").write_text(
        "import multiprocessing\n"
        "from concurrent.futures import ProcessPoolExecutor\n"
        "from gridlens.inputs.sources import items_of\n"
        "fork = 'fork' in multiprocessing.get_all_start_methods() and multiprocessing.get_context('fork')\n"
        f"def pages(): return len(list(items_of('book.pdf')))\n{use}"
    )
    command = [sys.executable, "-P", "-W", "ignore::DeprecationWarning", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, done.stderr) == (0, "2\n", "")


def test_a_busy_worker_ends_with_a_parent_that_is_killed():
    work = "partial(exec, 'import os, time; os.write(2, bytes([10])); time.sleep(600)')"
    script = f"from functools import *; from gridlens.workers import *; Pool(1).submit(Task({work})).result()"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        parent.stderr.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
        wait_until(lambda: all(map(has_ended, children)))
        assert parent.stderr.read() == b""
