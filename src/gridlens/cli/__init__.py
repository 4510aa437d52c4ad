"""The `gridlens` command."""

import gc
import io
import sys
from typing import NoReturn

from gridlens.workers import limit_thread_pools


def main() -> NoReturn:
    limit_thread_pools()
    gc.disable()  # until the command is imported, which makes many objects and no garbage
    # A stream that was closed from the start is None.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    from gridlens.cli.exits import ending_quietly

    with ending_quietly():
        from gridlens.cli.group import gridlens

        gridlens.main(prog_name="gridlens")
