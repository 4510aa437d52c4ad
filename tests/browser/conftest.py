"""One real server for the page's tests, and for each a real Chromium with a profile on disk."""

import re
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import App
from tests.browser.chromium import launch

# Only a bound on a failing test. No test depends on how fast the machine is.
PATIENCE_MS = 90_000
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def server():
    command = [sys.executable, "-m", "gridlens", "serve", "--port", "0", "--jobs", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = process.stderr.readline()
                assert line, f"The server stopped before it was ready:\n{said}"
                said += line
            threading.Thread(target=process.stderr.read, daemon=True).start()  # a full pipe would stall the server
            yield address[0]
        finally:
            process.terminate()


@pytest.fixture(scope="package")
def camera_file(tmp_path_factory):
    """The video that the fake camera plays. Chromium opens it anew each time a page asks for the camera."""
    return tmp_path_factory.mktemp("camera") / "video.y4m"


@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture
def open_app(playwright, camera_file, server):
    """Opens the page in a fresh profile. A script error, a breach of the CSP or a request elsewhere fails the test."""
    cleanup, faults = ExitStack(), []

    def note_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith((f"{server}/", "data:")):
            faults.append(f"A request went to {request.url}")

    def opened(*, phone=False, before_load=None, **options):
        profile = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="profile-", ignore_cleanup_errors=True))
        options = {**(PHONE if phone else DESKTOP), "reduced_motion": "reduce", **options}

        def start_browser():
            context = launch(playwright, profile, camera_file, **options)
            cleanup.callback(context.close)
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(str(error.error)))
            context.on("console", note_console)
            context.on("request", note_request)
            if before_load:
                context.add_init_script(f"if (location.protocol === 'http:') {{ {before_load} }}")
            return context.pages[0]

        app = App(start_browser(), server, touch=phone, start_browser=start_browser)
        app.visit()
        return app

    with cleanup:
        yield opened
        seen = list(faults)
    assert seen == []


@pytest.fixture
def app(open_app):
    return open_app()


@pytest.fixture
def phone(open_app):
    return open_app(phone=True)
