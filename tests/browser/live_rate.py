"""Measure the live camera's updates a second: `python -m tests.browser.live_rate http://127.0.0.1:8000`."""

import os
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.samples import SUDOKU, write_video

_SECONDS = 20


def main(server):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        video = Path(folder) / "video.y4m"
        write_video(video, [SUDOKU], size=(1280, 720), frames_a_scene=45, rate=15)
        options = {"viewport": {"width": 390, "height": 780}, "permissions": ["camera"]}
        browser = launch(playwright, Path(folder) / "profile", video, **options)
        page = browser.pages[0]
        page.goto(f"{server}/#live")
        page.get_by_text("solved").wait_for(timeout=120_000)
        replies, start = [], time.perf_counter()
        page.on("requestfinished", lambda request: replies.append(request))
        page.wait_for_timeout(_SECONDS * 1000)
        rate = len(replies) / (time.perf_counter() - start)
        print(f"{rate:.1f} updates a second, on {os.cpu_count()} cores at a load average of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
