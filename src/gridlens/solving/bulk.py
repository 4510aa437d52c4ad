"""Plain 9×9 Sudoku as lines of text, through the compiled kernel."""

import gc
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

_TO_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def has_kernel() -> bool:
    """Whether the extra `fast` is installed. It is cheap to ask."""
    return find_spec("numba") is not None


@cache
def load_kernel() -> Callable[..., Any] | None:
    """None if Numba can't run here, as beside a NumPy that is too new for it."""
    gc.disable()  # compiling makes many objects and little garbage
    try:
        import numpy as np

        from gridlens.solving.kernel import solve_many

        solve_many(np.ones((1, 81), np.uint8))
    except Exception:
        return None
    finally:
        gc.freeze()
        gc.enable()
    return solve_many


def solve_lines(lines: Sequence[str]) -> tuple[bytes, str]:
    """For each line, which is 81 of `0-9` and `.`: a count, and 81 digits that are its solution if it has one.

    The count is 0, 1, 2 for several, or more where the kernel gave up. Threads that call this run in parallel.
    """
    import numpy as np

    solve_many = load_kernel()
    assert solve_many
    givens = np.frombuffer("".join(lines).encode().translate(_TO_VALUES), np.uint8)
    counts, solutions = solve_many(givens.reshape(-1, 81))
    return counts.tobytes(), solutions.tobytes().translate(_TO_DIGITS).decode()
