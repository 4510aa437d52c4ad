"""The main path in Firefox, with a profile on disk."""

import re

import pytest

from tests.browser.firefox import PROGRAM, running_firefox
from tests.browser.samples import SUDOKU, as_text, solution_of
from tests.web.serving import wait_until

RECENT = "//section[@aria-label='Recent']//a"


def digits(firefox):
    firefox.find("//*[@role='gridcell'][contains(@aria-label, 'answer')]")
    names = firefox.evaluate("[...document.querySelectorAll('[role=gridcell]')].map((cell) => cell.ariaLabel)")
    return [int(re.search(r"(?:clue|answer) (\d)", name)[1]) for name in names]


@pytest.mark.skipif(not PROGRAM, reason="Firefox is not on PATH")
def test_a_photo_is_read_answered_and_still_there_after_a_restart(server, tmp_path):
    solution = [value for row in solution_of(as_text(SUDOKU)) for value in row]
    with running_firefox(tmp_path) as firefox:
        firefox.send("WebDriver:Navigate", url=server)
        firefox.click("//button[.='Choose a file']")
        firefox.send("WebDriver:ElementSendKeys", id=firefox.find("//input[@type='file']"), text=str(SUDOKU))
        firefox.click("//button[.='Show answer']")
        assert digits(firefox) == solution
        firefox.click("//button[@aria-label='Share and save']")
        firefox.find("//dialog[@open]")
        firefox.evaluate("history.back()")
        wait_until(lambda: firefox.evaluate("!document.querySelector('dialog')"))
        assert digits(firefox) == solution
        firefox.evaluate("history.back()")
        firefox.find(RECENT)

    with running_firefox(tmp_path) as firefox:
        firefox.send("WebDriver:Navigate", url=server)
        firefox.click(RECENT)
        assert digits(firefox) == solution
        firefox.find("//*[@role='img'][@aria-label='The photo']")
