"""PDF pages, rendered one at a time by another process, so that no file can hang or exhaust this one."""

from __future__ import annotations

import atexit
import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridlens.errors import GridlensError
from gridlens.inputs import limits

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridlens.inputs.pictures import Picture

_PAGE_SIDE = 2400
_SPENT, _RAISED = 77, 1
"""The renderer's exit codes."""
_MOST_LOSSES = 3
_FAILURES = {
    "encrypted": "The PDF is encrypted. Save a copy without the password.",
    "damaged": "The PDF is cut short or damaged. Download or export it again.",
}
_SIMPLIFY = "Print it to a new PDF, or save the puzzle as a picture."


def count_pages(data: Path | bytes) -> int:
    pages: int = _renderer(os.getpid()).ask(data, None)[0]["pages"]
    limits.check_pages(pages)
    if not pages:
        raise GridlensError("unreadable", "The PDF has no pages. Export it again.")
    return pages


def page_picture(data: Path | bytes, number: int) -> Picture:
    """Every page has the same full size on its long side, whatever its size on paper or the pixels of its scan."""
    from PIL.Image import Resampling

    from gridlens.inputs.pictures import adopt_picture

    picture = adopt_picture(render_page(data, number))
    width, height = (max(1, round(side * _PAGE_SIDE / max(picture.size))) for side in picture.size)
    size = width, height
    return replace(picture, full_size=size, whole=lambda: picture.whole().resize(size, Resampling.BICUBIC))


def render_page(data: Path | bytes, number: int) -> Image:
    """The page, counted from 1. A small scan keeps its own pixels, and so reads as it would as a picture."""
    from PIL import Image

    reply, pixels = _renderer(os.getpid()).ask(data, number)
    image = Image.frombytes("RGB", tuple(reply["size"]), pixels, "raw", "RGB", reply["stride"])
    image.info["dpi"] = (reply["dpi"],) * 2
    return image


@cache
def _renderer(_process_id: int) -> _Renderer:
    """One for each process, since a fork must not talk through its parent's pipes."""
    renderer = _Renderer()
    atexit.register(renderer.stop)
    return renderer


class _Renderer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._document: object = None
        self._losses = 0
        """How many pages in a row have cost the process its life."""

    def ask(self, data: Path | bytes, page: int | None) -> tuple[dict[str, Any], bytes]:
        """A page's description and pixels or, without a page, the document's description."""
        source = str(data.absolute()) if isinstance(data, Path) else data
        with self._lock:
            is_known = page is not None and self._document == (len(source), hash(source))
            self._document = len(source), hash(source)
            self._losses *= is_known
            if self._losses >= _MOST_LOSSES:
                raise GridlensError("too_large", f"The PDF was given up after {_MOST_LOSSES} failed pages. {_SIMPLIFY}")
            try:
                reply, pixels = self._exchange(source, is_known, page)
            except (OSError, ValueError) as error:
                self._losses += 1
                raise _loss(self.stop(patience=1)) from error
            except BaseException:  # after Ctrl-C, its reply would pass for the next request's
                self.stop()
                raise
            self._losses = 0
        if "failure" in reply:
            raise GridlensError("unreadable", _FAILURES[reply["failure"]])
        if "oversized" in reply:
            limits.check_pixels(*reply["oversized"])
        return reply, pixels

    def stop(self, patience: float = 0) -> int | None:
        """End the process, and give its exit code."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience)
            process.kill()
        return process.returncode

    def _exchange(self, source: str | bytes, is_known: bool, page: int | None) -> tuple[dict[str, Any], bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process, is_known = _start(), False
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        request = {
            "source": None if is_known else source,
            "page": page,
            "side": _PAGE_SIDE,
            "pixels": limits.MAX_PIXELS,
            "jpeg_pixels": limits.MAX_JPEG_PIXELS,
            "allowance": (limits.MAX_RENDER_SECONDS, limits.MAX_RENDER_BYTES, _SPENT),
            "allowance_per_pixel": (limits.RENDER_SECONDS_PER_PIXEL, limits.RENDER_BYTES_PER_PIXEL),
        }
        pickle.dump(request, requests)
        requests.flush()
        reply = json.loads(replies.readline())
        length = reply["stride"] * reply["size"][1] if "size" in reply else 0
        if len(pixels := replies.read(length)) < length:
            raise BrokenPipeError
        return reply, pixels


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", str(Path(__file__).with_name("pdf_renderer.py"))],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _loss(exit_code: int | None) -> GridlensError:
    if exit_code == _SPENT:
        return GridlensError("too_large", f"The PDF takes too much time or memory to draw. {_SIMPLIFY}")
    if exit_code in (None, _RAISED):
        message = "The PDF renderer failed. Check that the file is still there, and that pypdfium2 is installed."
        return GridlensError("unreadable", message)
    return GridlensError("unreadable", f"The PDF is damaged, or needs more memory than there is. {_SIMPLIFY}")
