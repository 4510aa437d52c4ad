"""How the command ends."""

import errno
import os
import select
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from gridlens.api.values import Result
from gridlens.results import Check, Finding, Hint

ALL_SOLVED, NOT_SOLVED, FAILED = 0, 1, 2
# As a shell reports a death by SIGINT, SIGPIPE and SIGTERM.
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143


def exit_code(result: Result[Finding]) -> int:
    if result.error and result.error.code != "no_puzzle":
        return FAILED
    checks = [each for each in result.puzzles if isinstance(each, Check) and not isinstance(each, Hint)]
    return ALL_SOLVED if result.solved and not any(check.mistakes for check in checks) else NOT_SOLVED


@contextmanager
def ending_quietly() -> Iterator[None]:
    """End without a traceback on Ctrl-C, a closed pipe or a full disk."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Windows calls a write to a closed pipe an invalid argument.
        closed = isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
        if not closed:
            print(f"Error: the system refused to go on: {error.strerror or error}.", file=sys.stderr)
        # Python flushes on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED if closed else FAILED)


def run_abandonably(work: Callable[[], object]) -> bool:
    """Whether `work` gave anything. It can't be interrupted cleanly, so Ctrl-C or a closed pipe ends the process."""
    outcome: list[object] = []
    thread = Thread(target=lambda: outcome.append(work()), daemon=True)
    try:
        thread.start()
        while thread.is_alive():
            if _is_output_closed():
                os._exit(PIPE_CLOSED)
            thread.join(0.05)
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)  # an orderly exit would unload native code from under the thread
    return any(outcome)


def _is_output_closed() -> bool:
    with suppress(AttributeError, OSError, ValueError):  # Windows has no poll, and the output may be no file
        poll = select.poll()
        poll.register(sys.stdout, select.POLLERR)
        return any(events & select.POLLERR for _, events in poll.poll(0))
    return False
