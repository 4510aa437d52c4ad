"""A one-line progress bar, shown only on a terminal and only once a run has taken a while."""

import os
import shutil
import time
from typing import TextIO

from gridlens.drawing.terminal import Look

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_FRAMES = 0.1
_CELLS = 30


class ProgressBar:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._look = Look.of(stream)
        self._enabled = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._started = self._drawn_at = time.monotonic()
        self._done = 0
        self._shown = 0
        """How many characters are on the screen."""

    def advance(self, share: float, count: int = 1) -> None:
        """Count more results, which bring the run to `share` of its length."""
        self._done += count
        now = time.monotonic()
        elapsed = now - self._started
        is_fresh = self._shown and now - self._drawn_at < _SECONDS_BETWEEN_FRAMES
        if not self._enabled or elapsed < _QUIET_SECONDS or is_fresh or not 0 < share < 1:
            return
        filled = round(share * _CELLS)
        minutes, seconds = divmod(round(elapsed * (1 - share) / share), 60)
        line = f"{'━' * filled}{'─' * (_CELLS - filled)} {share:4.0%}  {self._done:,} done, {minutes}:{seconds:02} left"
        line = self._look.fit(line).ljust(self._shown)[: shutil.get_terminal_size().columns - 1]
        self._write(line)
        self._shown, self._drawn_at = len(line), now

    def clear(self) -> None:
        """Make way for other output. The next result brings the bar back."""
        if self._shown:
            self._write(" " * self._shown + "\r")
            self._shown = 0

    def close(self) -> None:
        self.clear()

    def _write(self, text: str) -> None:
        self._stream.write("\r" + text)
        self._stream.flush()
