"""A time limit for work that has none of its own, without the cost of replacing its worker."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTimeError(Exception):
    pass


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """Raises `OutOfTimeError` wherever the block has got to. For the main thread only."""

    def ring(*_: object) -> None:
        raise OutOfTimeError

    # Windows has no SIGALRM, so a timer's thread simulates a signal.
    timer = threading.Timer(seconds, _thread.interrupt_main)
    previous = signal.signal(signal.SIGINT, ring)
    try:
        try:
            timer.start()
            yield
        finally:
            timer.cancel()
            timer.join()
    finally:
        signal.signal(signal.SIGINT, previous)
