"""A job for workers that does as its body says."""

import os
import time
from pathlib import Path

from gridlens.web.replies import Reply


def obey(_name, _from_path, body):
    """Answers with the worker's process ID. `hold PATH` makes that file, then waits until it is removed."""
    order, _, argument = body.decode().partition(" ")
    if order == "die":
        os._exit(9)
    if order == "raise":
        raise ZeroDivisionError("a fault of ours")
    if order == "print":
        os.write(1, b"a library's chatter\n")
    if order in ("touch", "hold"):
        Path(argument).touch()
    while order == "hold" and Path(argument).exists():
        time.sleep(0.01)
    return Reply(200, str(os.getpid()).encode())
