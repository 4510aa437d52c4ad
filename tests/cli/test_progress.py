import io

import pytest

from gridlens.cli.progress import ProgressBar


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_bar_shows_only_on_a_terminal_and_leaves_no_trace(monkeypatch, is_terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "80")
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr("time.monotonic", lambda: 0)
    bar = ProgressBar(stream)
    monkeypatch.setattr("time.monotonic", lambda: 30)
    bar.advance(0.25)
    bar.close()
    line = "━" * 8 + "─" * 22 + "  25%  1 done, 1:30 left"
    assert stream.getvalue() == (f"\r{line}\r{' ' * len(line)}\r" if is_terminal else "")
