"""The pools of threads that NumPy and OpenCV start as they are imported, one thread for each core."""

import os
import sys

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


def limit_thread_pools_if_capped() -> None:
    """A caller's pools are its own affair, but with many cores they alone overrun a cap on address space, and crash."""
    if sys.platform != "win32":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            limit_thread_pools()
