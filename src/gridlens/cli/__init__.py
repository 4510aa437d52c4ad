"""The `gridlens` command."""

import io
import os
import sys
from typing import NoReturn

_THREAD_POOLS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
)


def limit_thread_pools() -> None:
    """Call before NumPy is imported. Work is spread over processes, so its pools and OpenCV's would only spin."""
    for name in _THREAD_POOLS:
        os.environ.setdefault(name, "1")


def main() -> NoReturn:
    limit_thread_pools()
    # A stream that was closed from the start is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    from gridlens.cli.exits import ending_quietly

    with ending_quietly():
        from gridlens.cli.group import gridlens

        gridlens.main(prog_name="gridlens")
