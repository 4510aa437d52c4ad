import io
import sys

import pytest

from gridlens.cli import printing
from gridlens.cli.reports import Report


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_bar_shows_only_on_a_terminal_and_leaves_no_trace(monkeypatch, is_terminal):
    stream, clock = io.StringIO(), [0]
    stream.isatty = lambda: is_terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr("tqdm.std.time", lambda: clock[0])
    for _ in printing.Printer()._printed(Report(progress=share) for share in (0.1, 0.25)):
        clock[0] += 30
    *frames, last = stream.getvalue().rstrip("\r").split("\r")
    assert (any("25%  2 done, 01:30 left" in frame for frame in frames), last.strip()) == (is_terminal, "")
