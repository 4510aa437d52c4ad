"""The queue and the workers, under load and when things go wrong."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from gridlens.web import admission, limits, routes
from gridlens.web.network import StartError
from gridlens.web.server import Server
from tests.pages import LINE, encode, marked_picture
from tests.web.jobs import obey
from tests.web.serving import FILE_PART, error_of, running_server, status_line, wait_until


@pytest.fixture
def order(server, monkeypatch):
    """Posts an order for `obey`, and gives the reply."""
    monkeypatch.setattr(routes, "answer_json", obey)
    monkeypatch.setitem(server.client.event_hooks, "response", [])
    return lambda text: server.client.post("/api/board", content=text)


@pytest.fixture
def begin(server, order):
    """Posts an order, and gives the connection without waiting."""
    with ExitStack() as stack:
        yield lambda text: stack.enter_context(server.begin("/api/board", len(text.encode()), text.encode()))


@pytest.fixture
def hold(begin, tmp_path):
    """Occupies the worker until the file that it gives is removed."""
    latch = tmp_path / "latch"

    def occupy():
        connection = begin(f"hold {latch}")
        wait_until(latch.exists)
        return latch, connection

    yield occupy
    latch.unlink(missing_ok=True)


def test_a_full_queue_answers_503_while_health_and_the_waiting_are_served(server, order, begin, hold):
    latch, running = hold()
    waiting = [begin("wait"), begin("wait")]
    wait_until(lambda: server.queue.taken_places.total() == 3)

    refused = server.solve("\n" * 5_000_000)
    assert (error_of(refused), refused.headers["retry-after"]) == ((503, "busy"), "1")
    assert order("wait").json()["error"]["code"] == "busy"
    with server.begin("/api/board", 1000) as unsent:
        assert " 503 " in status_line(unsent)
    assert server.client.get("/healthz").status_code == 200

    latch.unlink()
    assert [status_line(each) for each in (running, *waiting)] == ["HTTP/1.1 200 OK"] * 3


def test_a_picture_waits_for_no_other_work(server, begin, hold):
    hold()
    begin("wait"), begin("wait")
    wait_until(lambda: server.queue.taken_places.total() == 3)
    assert error_of(server.solve(encode(marked_picture(), "PNG"))) == (200, "no_puzzle")
    assert server.queue.taken_places.total() == 3


def test_a_figure_waits_for_no_search(server, hold, monkeypatch):
    hold()
    monkeypatch.undo()
    board = {"kind": "sudoku", "size": 4, "givens": [[0] * 4] * 4}
    assert server.client.post("/api/figure", json=board).json()["title"] == "4×4 Sudoku"


def test_slow_uploads_take_no_place(server):
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(server.begin("/api/solve", 9999, FILE_PART + bytes(1000)))
        wait_until(lambda: server.queue.held_bytes > 4500)
        assert server.solve(LINE).status_code == 200


def test_large_uploads_share_a_bound_and_leave_room_for_small_ones(server, monkeypatch):
    for name, size in (("MAX_HELD_BYTES", 300_000), ("RESERVED_BYTES", 100_000), ("SMALL_BODY_BYTES", 50_000)):
        monkeypatch.setattr(limits, name, size)
    with server.begin("/api/solve", 999_999, FILE_PART + bytes(199_990)):
        wait_until(lambda: server.queue.held_bytes > 199_000)
        assert error_of(server.solve(bytes(60_000))) == (503, "busy")
        assert server.solve(LINE + "\n" * 2000).status_code == 200


def test_a_request_abandoned_in_the_queue_is_never_begun(server, order, begin, hold, tmp_path):
    latch, _ = hold()
    abandoned = begin(f"touch {tmp_path / 'begun'}")
    wait_until(lambda: server.queue.taken_places.total() == 2)
    abandoned.close()
    wait_until(lambda: server.queue.taken_places.total() == 1)
    latch.unlink()
    assert order("wait").status_code == 200
    assert not (tmp_path / "begun").exists()


def test_an_abandoned_job_that_ends_keeps_its_worker_and_answers_nobody_else(server, order, hold, monkeypatch):
    monkeypatch.setattr(limits, "ABANDONED_SECONDS", 600)
    worker = order("wait").json()
    latch, connection = hold()
    connection.close()
    wait_until(lambda: not server.queue.taken_places.total())
    latch.unlink()
    assert server.solve(LINE, "mine").json()[0]["source"] == "mine"
    assert order("wait").json() == worker


def test_an_abandoned_job_that_goes_on_is_stopped(order, hold, monkeypatch):
    monkeypatch.setattr(limits, "ABANDONED_SECONDS", 0)
    worker = order("wait").json()
    hold()[1].close()
    assert order("wait").json() != worker


def test_a_stuck_job_is_stopped(order, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "STUCK_SECONDS", 0.05)
        assert order(f"hold {tmp_path / 'latch'}").status_code == 413
    assert order("wait").status_code == 200


def test_a_crash_costs_only_its_own_request(server, begin, hold):
    latch, _ = hold()
    crashing = begin("die")
    wait_until(lambda: server.queue.taken_places.total() == 2)
    innocent = begin("wait")
    wait_until(lambda: server.queue.taken_places.total() == 3)
    latch.unlink()
    assert (status_line(crashing).split()[1], status_line(innocent).split()[1]) == ("503", "200")


def test_health_fails_while_no_worker_can_start_and_then_recovers(server, order, monkeypatch):
    monkeypatch.setattr("gridlens.workers._SECONDS_BETWEEN_STARTS", 0.05)
    with monkeypatch.context() as patch:
        patch.setattr(server.queue.pool, "_setup", lambda: 1 / 0)
        psutil.Process(order("wait").json()).kill()
        wait_until(lambda: server.client.get("/healthz").status_code == 503)
        assert order("wait").status_code == 503
    wait_until(lambda: server.client.get("/healthz").status_code == 200)
    assert order("wait").status_code == 200


def test_a_fault_is_logged_but_not_shown(order, caplog):
    worker, reply = order("print").json(), order("raise")
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "unreadable")
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivisionError" not in reply.text
    assert order("wait").json() == worker


def test_every_client_gets_its_own_answer():
    def ask(blank):
        line = LINE[:blank] + "." + LINE[blank + 1 :]
        (record,) = server.solve(line, line).json()
        givens = "".join(str(value or ".") for row in record["puzzles"][0]["givens"] for value in row)
        return record["source"] == givens == line

    with running_server(jobs=2, queue_length=64) as server, ThreadPoolExecutor(16) as clients:
        assert all(clients.map(ask, range(81)))


@pytest.mark.parametrize(
    ("code", "words"), [("raise OSError('damaged')", "damaged"), ("import os; os._exit(1)", "died")]
)
def test_models_that_do_not_load_keep_the_pool_from_starting(tmp_path, monkeypatch, code, words):
    (tmp_path / "onnxruntime.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(StartError, match=words):
        Server(admission.WorkQueue(1, 0), None, None, None).serve_on(None)
