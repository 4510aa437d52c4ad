"""The main path in Firefox, with a profile on disk, and in WebKit."""

import re

import pytest

from tests.browser import firefox, webkit
from tests.browser.hosting import hosting
from tests.browser.samples import SUDOKU, as_text, solution_of
from tests.web.serving import wait_until

RECENT = "//section[@aria-label='Recent']//a"
KEPT = "//*[@role='status'][.='Ready for offline use']"


@pytest.fixture
def page(backend, request):
    """Its address, and a way to cut the site off once it says that it works offline."""
    if backend == "server":
        yield request.getfixturevalue("server"), lambda _browser: None
        return
    with hosting(request.getfixturevalue("site_folder")) as host:

        def go_offline(browser):
            browser.find(KEPT)
            host.tamper = lambda _handler: True

        yield f"{host.address}/", go_offline


def expect_answer(browser):
    browser.find("//*[@role='gridcell'][contains(@aria-label, 'answer')]")
    names = browser.evaluate("[...document.querySelectorAll('[role=gridcell]')].map((cell) => cell.ariaLabel)")
    digits = [int(re.search(r"(?:clue|answer) (\d)", name)[1]) for name in names]
    assert digits == [value for row in solution_of(as_text(SUDOKU)) for value in row]


def read_and_answer(browser):
    browser.click("//button[.='Choose a file']")
    browser.fill("//input[@type='file']", str(SUDOKU))
    browser.click("//button[.='Show answer']")
    expect_answer(browser)
    browser.click("//button[@aria-label='Share and save']")
    browser.find("//dialog[@open]")
    browser.evaluate("history.back()")
    wait_until(lambda: browser.evaluate("!document.querySelector('dialog')"))
    expect_answer(browser)
    browser.evaluate("history.back()")
    browser.find(RECENT)


def resume_and_read_another(browser):
    browser.click(RECENT)
    expect_answer(browser)
    browser.find("//*[@role='img'][@aria-label='The photo']")
    browser.click("//a[@aria-label='Home']")
    browser.click("//button[.='KenKen']")
    browser.find("//h1[.='6×6 KenKen']")
    browser.click("//button[.='Hint']")
    browser.find("//button[.='Tell me more']")


@pytest.mark.skipif(not firefox.PROGRAM, reason="Firefox is not on PATH")
def test_firefox_reads_a_photo_and_has_it_after_a_restart(page, tmp_path):
    address, go_offline = page
    with firefox.running_firefox(tmp_path) as browser:
        browser.visit(address)
        read_and_answer(browser)
        go_offline(browser)
    with firefox.running_firefox(tmp_path) as browser:
        browser.visit(address)
        resume_and_read_another(browser)


@pytest.mark.skipif(not webkit.IS_INSTALLED, reason="WebKitWebDriver or xvfb-run is not on PATH")
def test_webkit_reads_a_photo_and_has_it_after_a_reload(page, tmp_path):
    address, go_offline = page
    with webkit.running_webkit(tmp_path) as browser:
        browser.visit(address)
        read_and_answer(browser)
        go_offline(browser)
        browser.visit("about:blank")
        browser.visit(address)
        resume_and_read_another(browser)
