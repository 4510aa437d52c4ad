import pytest

from tests.web.serving import running_server, wait_until


@pytest.fixture(scope="session")
def shared_server():
    with running_server(jobs=1, queue_length=2) as server:
        yield server


@pytest.fixture
def server(shared_server, caplog):
    """One worker and two waiting places. Whatever a test does, nothing stays held and no traceback is logged."""
    yield shared_server
    wait_until(lambda: not shared_server.queue.taken_places.total() and not shared_server.queue.held_bytes)
    assert not [record for record in caplog.get_records("call") + caplog.records if record.exc_info]
