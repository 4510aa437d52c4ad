"""The main path in Firefox, with a profile on disk."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.conftest import PATIENCE_MS
from tests.browser.samples import SUDOKU, as_text, solution_of

_NAMES = [os.environ.get("FIREFOX"), "firefox-esr", "firefox"]
_FIREFOX = next(filter(None, (shutil.which(name) for name in _NAMES if name)), None)
_OPTIONS = {
    # This channel speaks WebDriver BiDi, so it drives an ordinary Firefox and not only Playwright's patched one.
    "channel": "moz-firefox",
    "viewport": {"width": 390, "height": 720},
    # Firefox ESR can't emulate these.
    **dict.fromkeys(["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null"),
    # Or it would ask Mozilla for settings.
    "env": {**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    "firefox_user_prefs": {"services.settings.server": "data:,#remote-settings-dummy/v1"},
}


@pytest.fixture
def firefox(playwright, server, tmp_path):
    if not _FIREFOX:
        pytest.skip("Firefox is not on PATH")
    faults = []

    def start_browser():
        context = playwright.firefox.launch_persistent_context(tmp_path, executable_path=_FIREFOX, **_OPTIONS)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.pages[0]

    app = App(start_browser(), server, start_browser=start_browser)
    try:
        app.visit()
        yield app
    finally:
        app.page.context.close()
    assert faults == []


def test_a_photo_is_read_answered_and_still_there_after_a_restart(firefox):
    firefox.upload(SUDOKU)
    firefox.press("Show answer")
    assert firefox.digits("clue", "answer") == solution_of(as_text(SUDOKU))
    firefox.press("Share and save")
    expect(firefox.dialog).to_be_visible()
    firefox.back()
    expect(firefox.dialog).to_have_count(0)
    firefox.back()
    expect(firefox.recent).to_have_count(1)

    firefox.restart()
    firefox.tap(firefox.recent)
    expect(firefox.status).to_contain_text("One solution")
    assert firefox.digits("clue", "answer") == solution_of(as_text(SUDOKU))
    firefox.press("Photo")
    expect(firefox.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()
