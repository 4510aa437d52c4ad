"""The page in a real Chromium with a profile on disk. A test runs against the server, and against the static site.

`-k server` and `-k site` choose one. `CHROMIUM` and `FIREFOX` name the browsers, and `GRIDLENS_SITE` a built site.
"""

import os
import re
import subprocess
import sys
import threading
import warnings
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import App
from tests.browser.chromium import PATIENCE_MS, Browser
from tests.browser.hosting import hosting
from website.build import build

DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames:
        backends = ["server", "site"]
        only = [each for each in backends if metafunc.definition.get_closest_marker(f"{each}_only")]
        metafunc.parametrize("backend", only or backends)


@pytest.fixture
def address(backend, request):
    """Of the page, without its last slash."""
    return request.getfixturevalue(backend)


@pytest.fixture(scope="package")
def site_folder(tmp_path_factory):
    """The built site that `GRIDLENS_SITE` names, or a new one."""
    if named := os.environ.get("GRIDLENS_SITE"):
        return Path(named).resolve()
    folder = tmp_path_factory.mktemp("site")
    build(folder, quick=True)
    return folder


@pytest.fixture(scope="package")
def site(site_folder):
    with hosting(site_folder) as host:
        yield host.address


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


@pytest.fixture(scope="package")
def shared_browsers(playwright, camera_file):
    """A desktop and a phone. Starting a browser costs more than most tests do, and so does filling its caches."""
    with Browser(playwright, camera_file, DESKTOP) as desktop, Browser(playwright, camera_file, PHONE) as phone:
        yield desktop, phone


@pytest.fixture
def open_app(playwright, camera_file, shared_browsers, address, backend, request):
    """Opens the page with no game stored. A script error, a breach of the CSP or a request elsewhere fails the test.

    With `fresh`, the browser has never seen the page. `at` is the address of another copy of it.
    """
    cleanup, used = ExitStack(), []

    def opened(*, phone=False, fresh=False, at=address, before_load=None, viewport=None, permissions=(), **options):
        browser = shared_browsers[phone]
        if fresh or options or browser in used:
            browser = cleanup.enter_context(Browser(playwright, camera_file, browser.options | options))
        used.append(browser)
        browser.addresses.add(at)
        browser.faults = []
        cleanup.callback(browser.tidy)

        def new_page():
            page = browser.new_page()
            if backend == "site" and browser in shared_browsers and at == address:
                browser.keep_compiled(at, request.getfixturevalue("site_folder"))
            if permissions:  # an empty list would deny those that pages have by default
                page.context.grant_permissions(permissions)
            if viewport:
                page.set_viewport_size(viewport)
            if before_load:
                page.add_init_script(f"if (location.protocol === 'http:') {{ {before_load} }}")
            return page

        app = App(new_page(), at, touch=phone, new_page=new_page, faults=browser.faults)
        try:
            app.visit()
        except AssertionError:
            # Rarely, and for no known cause, the scripts don't load. The page then asks for a reload.
            if not app.page.get_by_text("gridlens has not started yet").is_visible():
                raise
            warnings.warn("The page started only when it was loaded again.", stacklevel=1)
            app.visit()
        return app

    with cleanup:
        yield opened
        seen = [fault for browser in used for fault in browser.faults]
    assert seen == []


@pytest.fixture
def app(open_app):
    return open_app()


@pytest.fixture
def phone(open_app):
    return open_app(phone=True)
