"""Measure the live camera under the server or on the static site: `python -m tests.browser.live_rate URL`."""

import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.samples import SUDOKU, write_video

_SECONDS = 20
_COUNT = """async (seconds) => {
    const { backend } = await import(new URL("services/backend.js", document.querySelector("script[type=module]").src));
    const [{ ask }, video] = [backend, document.querySelector("video")];
    const counts = { readings: 0, "camera frames": 0, "moves of the overlay": 0, "frames of the page": 0 };
    backend.ask = (...call) => ask(...call).finally(() => counts.readings++);
    const each = (name, request) => request(() => (counts[name]++, each(name, request)));
    each("camera frames", (call) => video.requestVideoFrameCallback(call));
    each("frames of the page", (call) => requestAnimationFrame(call));
    const moves = new MutationObserver(() => counts["moves of the overlay"]++);
    moves.observe(document.querySelector(".live canvas"), { attributes: true });
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    return { ...counts };
}"""


def _cpu_seconds(devtools):
    return sum(process["cpuTime"] for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"])


def main(address):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        video = Path(folder) / "video.y4m"
        write_video(video, [SUDOKU], size=(1280, 720), frames_a_scene=90, rate=30)
        options = {"viewport": {"width": 390, "height": 780}, "permissions": ["camera"]}
        context = launch(playwright, Path(folder) / "profile", video, **options)
        page, devtools = context.pages[0], context.browser.new_browser_cdp_session()
        page.goto(f"{address.rstrip('/')}/#live")
        page.get_by_text("solved").wait_for(timeout=300_000)
        before = _cpu_seconds(devtools)
        counts = page.evaluate(_COUNT, _SECONDS)
        used = (_cpu_seconds(devtools) - before) / _SECONDS
        print("A second:", ", ".join(f"{count / _SECONDS:.1f} {name}" for name, count in counts.items()))
        print(f"The browser used {used:.2f} of {os.cpu_count()} cores, at a load average of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
