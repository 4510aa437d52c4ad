"""Measure the static site in Chromium against its targets, beside the native code and bare Pyodide.

    python benchmarks/site.py LABELS [--site FOLDER] [--every N] [--only PART ...]

LABELS is as for accuracy.py. Without --site, a site is built first. Times are wall times: run it on a quiet machine.
The exit code is 1 if a target is missed.
"""

import argparse
import gzip
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import psutil
from accuracy import judge
from labelled import Json, listing_at, read_labels
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from gridlens import service

sys.path.append(str(Path(__file__).parents[1]))
from website import downloads
from website.build import build
from website.workshop import PACKAGE, read_files, write_files

_PHOTO = PACKAGE / "examples" / "sudoku.jpg"
_VISITS, _WARM_UP, _MEMORY_PICTURES, _LIVE_SECONDS = 3, 10, 200, 10
_PATIENCE_MS = 300_000
_PARTS = ("sizes", "starting", "pictures", "memory", "live")
_HELPERS = """
    window.load = (name) => import(new URL(`runtime/${name}.js`, document.querySelector("script[type=module]").src));
    window.readPicture = async (file) => {
        const { solve } = await load("solving");
        const start = performance.now();
        return [await solve({ file }), (performance.now() - start) / 1000];
    };
    window.openPicture = async (file) => {
        await (await load("../ui/intake")).openFile(file, file.name);
        while (document.querySelector("dialog[open] .scanner")) await new Promise(requestAnimationFrame);
    };
    window.readings = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, handedOver) {
        readings += message?.values?.[0] === "solve";
        postMessage.call(this, message, handedOver);
    };
"""
_READY = """async () => {
    const { loading, onLoading } = await load("client");
    while (loading.phase === "loading") await new Promise((changed) => onLoading(changed));
    if (loading.phase === "failed") throw new Error(loading.cause);
    return performance.now() / 1000;
}"""
_BARE = """async () => {
    const [{ loadPyodide }, wheel] = await Promise.all([import("./pyodide.mjs"), fetch("numpy.whl")]);
    const pyodide = await loadPyodide();
    pyodide.unpackArchive(await wheel.arrayBuffer(), "wheel");
    pyodide.runPython("import numpy");
    return performance.now() / 1000;
}"""
_LIVE = """async (seconds) => {
    const [before, end] = [readings, performance.now() + 1000 * seconds];
    let frames = 0;
    while ((await new Promise(requestAnimationFrame)) < end) frames++;
    return [(readings - before) / seconds, frames / seconds];
}"""


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    holds: bool = True


class _Files(SimpleHTTPRequestHandler):
    sent: list[bytes] = []  # noqa: RUF012

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.sent.append(data := source.read())
        outputfile.write(data)

    def log_message(self, *_arguments: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=str(folder))) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


@contextmanager
def browsing(scratch: Path, profile: str, **options: Any) -> Iterator[Page]:
    """Starts Chromium, as on a phone whose camera sees a Sudoku."""
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={scratch / 'camera.y4m'}"]
    options |= {"viewport": {"width": 390, "height": 780}, "permissions": ["camera"], "args": flags}
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium")) or playwright.chromium.executable_path
        with playwright.chromium.launch_persistent_context(
            scratch / profile, executable_path=path, **options
        ) as browser:
            browser.set_default_timeout(_PATIENCE_MS)
            browser.add_init_script(_HELPERS)
            yield browser.pages[0]


def write_camera(path: Path) -> None:
    photo, frames = Image.open(_PHOTO).convert("YCbCr"), [b"YUV4MPEG2 W1280 H720 F15:1 Ip A1:1 C420jpeg\n"]
    photo.thumbnail((680, 680))
    for angle in np.linspace(0, 2 * np.pi, 45, endpoint=False):
        frame = Image.new("YCbCr", (1280, 720), (120, 120, 134))
        frame.paste(photo, (round(300 + 40 * np.sin(angle)), round(20 + 15 * np.cos(angle))))
        light, *colours = frame.split()
        frames += [b"FRAME\n", light.tobytes(), *(plane.reduce(2).tobytes() for plane in colours)]
    path.write_bytes(b"".join(frames))


def hand_over(page: Page, function: str, path: Path) -> Any:
    picker: Any = page.evaluate_handle("Object.assign(document.createElement('input'), { type: 'file' })").as_element()
    picker.set_input_files(path)
    outcome = picker.evaluate(f"(picker) => {function}(picker.files[0])")
    picker.dispose()
    return outcome


def read(page: Page, path: Path) -> tuple[list[Json], float]:
    records, seconds = hand_over(page, "readPicture", path)
    return [puzzle for record in records for puzzle in record["puzzles"]], seconds


def sizes(scratch: Path, address: str, site: Path) -> Iterator[Figure]:
    # The service worker would go on to fetch the rest, while the photo is being chosen.
    with browsing(scratch, "first", service_workers="block") as page:
        page.goto(address)
        read(page, _PHOTO)
    for what, files, most in [
        ("Download before the first photo", _Files.sent, 20),
        ("The whole site", read_files(site).values(), 30),
    ]:
        plain, packed = sum(map(len, files)) / 1e6, sum(len(gzip.compress(data, 6)) for data in files) / 1e6
        yield Figure(what, f"{packed:.1f} MB with gzip, {plain:.1f} MB without", f"{most} MB", packed <= most)


def starting(scratch: Path, address: str) -> Iterator[Figure]:
    """Every visit is from a newly started browser."""
    wheel = downloads.archive_of("pypi", "numpy").read_bytes()
    write_files(scratch / "bare", {**downloads.npm("pyodide", "py*"), "numpy.whl": wheel, "index.html": b""})
    shown, ready, first, bare = [], [], [], []
    with hosting(scratch / "bare") as bare_address:
        for _ in range(_VISITS):
            with browsing(scratch, "returning") as page:
                page.goto(address, wait_until="commit")
                page.get_by_role("heading", level=1).wait_for()
                shown.append(page.evaluate("performance.now() / 1000"))
                ready.append(page.evaluate(_READY))
                first.append(read(page, _PHOTO)[1])
            with browsing(scratch, "returning") as page:
                page.goto(bare_address)
                bare.append(page.evaluate(_BARE))
    ratio = min(ready) / min(bare)
    yield Figure("A return visit, to the start screen", f"{min(shown):.2f} s", "Before Python", min(shown) < min(ready))
    measured = f"{min(ready):.2f} s, {ratio:.2f} times bare Pyodide with NumPy"
    yield Figure("A return visit, to ready for a photo", measured, "1.5 times", ratio <= 1.5)
    yield Figure("The first photo after that", f"{min(first):.2f} s")


def pictures(page: Page, folder: Path, labels: list[Json]) -> Iterator[Figure]:
    """From a file's bytes to its record, decoding included, on one thread."""
    cv2.setNumThreads(1)
    for label in labels[:: max(1, len(labels) // _WARM_UP)]:
        read(page, folder / label["file"])
        service.run("solve", {"file": (folder / label["file"]).read_bytes()})
    agreeing, wrong, times = 0, 0, []
    for label in labels:
        data, start = (folder / label["file"]).read_bytes(), time.perf_counter()
        native = [puzzle for record in service.run("solve", {"file": data}) for puzzle in record["puzzles"]]
        native_seconds = time.perf_counter() - start
        found, seconds = read(page, folder / label["file"])
        times.append((seconds, native_seconds))
        agreeing += answers(found) == answers(native)
        wrong += (verdict := judge(label, found)[0]) == "WRONG"
        if answers(found) != answers(native) or verdict == "WRONG":
            print(f"{label['file']}: {verdict} in the browser, {judge(label, native)[0]} natively", flush=True)
    holds = agreeing >= 0.99 * len(labels) and not wrong
    yield Figure("Native status and solution", f"{agreeing} of {len(labels)}, {wrong} wrong", "99%, none wrong", holds)
    ours, theirs = np.mean(times, axis=0)
    median = statistics.median(each / native for each, native in times)
    measured = f"{1000 * ours:.0f} ms, {ours / theirs:.1f} times native; {median:.1f} times at the median"
    yield Figure("A picture", measured, "3 times", max(ours / theirs, median) <= 3)


def memory(page: Page, folder: Path, labels: list[Json]) -> Iterator[Figure]:
    """Each picture is read, stored and shown, as when a user chooses it. The level is the median of a stretch."""
    levels = []
    for label in islice(cycle(labels), _MEMORY_PICTURES):
        hand_over(page, "openPicture", folder / label["file"])
        levels.append(page_megabytes())
    quarters = [statistics.median(part.tolist()) for part in np.array_split(levels, 4)]
    measured = f"{', '.join(f'{each:.0f}' for each in quarters)} MB by quarter"
    # By half-way, the heaps have met a large picture and the code is compiled.
    is_flat = quarters[-1] <= 1.05 * max(quarters[:2])
    yield Figure(f"Memory over {len(levels)} pictures", measured, "Flat, 500 MB", is_flat and max(quarters) < 500)


def answers(puzzles: list[Json]) -> list[object]:
    return [(puzzle["status"], puzzle["solution"]) for puzzle in puzzles]


def page_megabytes() -> float:
    """What the page's process, with its workers, has to itself."""
    renderers = (each for each in psutil.Process().children(True) if "--type=renderer" in _command_of(each))
    return max(renderers, key=lambda each: each.memory_info().rss).memory_full_info().uss / 1e6


def _command_of(process: psutil.Process) -> str:
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def live(page: Page) -> Iterator[Figure]:
    display = page.evaluate(_LIVE, 1)[1]
    page.evaluate("location.hash = 'live'")
    page.get_by_text("solved").first.wait_for()
    readings, frames = page.evaluate(_LIVE, _LIVE_SECONDS)
    yield Figure("Live readings", f"{readings:.1f} a second", "5", readings >= 5)
    yield Figure(
        "The live overlay", f"{frames:.0f} frames a second", f"The display's {display:.0f}", frames >= 0.9 * display
    )


def measure(
    scratch: Path, address: str, site: Path, folder: Path, labels: list[Json], parts: list[str]
) -> Iterator[Figure]:
    if "sizes" in parts:
        yield from sizes(scratch, address, site)
    with browsing(scratch, "returning") as page:
        page.goto(address)
        page.get_by_text("Ready for offline use").wait_for()
    if "starting" in parts:
        yield from starting(scratch, address)
    with browsing(scratch, "returning") as page:
        page.goto(address)
        if "pictures" in parts:
            yield from pictures(page, folder, labels)
        if "memory" in parts:
            yield from memory(page, folder, labels)
        if "live" in parts:
            yield from live(page)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--site", type=Path, help="a site that is built already")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="read only every Nth picture")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS, metavar="PART", help=", ".join(_PARTS))
    arguments = parser.parse_args()
    listing = listing_at(arguments.labels)
    if not (labels := read_labels(parser, listing, None)[:: max(1, arguments.every)]):
        parser.error(f"{listing} lists no pictures")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if not (site := arguments.site):
            build(site := scratch / "site")
        write_camera(scratch / "camera.y4m")
        with hosting(site) as address:
            print("| What | Measured | Target |\n|---|---|---|")
            missed = False
            for what, measured, target, holds in measure(
                scratch, address, site, listing.parent, labels, arguments.only
            ):
                print(f"| {what} | {measured} | {target}{'' if holds else ': MISSED'} |", flush=True)
                missed |= not holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
