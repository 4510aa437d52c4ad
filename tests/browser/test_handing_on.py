"""Links to other sites, and files for other tools. No test follows a link."""

from playwright.sync_api import expect

import gridlens
from tests.browser.samples import KILLER, SMALL_KENKEN, as_text
from tests.pages import LINE


def site(app, name):
    return app.page.get_by_role("dialog").get_by_role("listitem").filter(has_text=name)


def test_a_link_to_another_site_holds_the_corrected_puzzle_and_reads_back(app):
    app.open_puzzle(LINE)
    app.type_in(1, 4, "6")
    app.edit("Clues")
    app.type_in(1, 3, "4")
    app.press("Open in…")
    link = site(app, "f-puzzles").get_by_role("link")
    expect(link).to_have_attribute("rel", "noopener noreferrer")
    assert not any(gridlens.solve(link.get_attribute("href").encode()).puzzles[0].entries[0])
    app.page.get_by_label("Include my digits").check()
    expect(site(app, "Sudoku Exchange")).to_contain_text("no room for your digits")
    address = link.get_attribute("href")
    app.visit("#")
    app.hand_over("paste", address)
    app.expect_cell(1, 3, "clue 4")
    app.expect_cell(1, 4, "your 6")


def test_a_site_that_cannot_hold_the_puzzle_says_why(phone):
    phone.open_puzzle(as_text(KILLER))
    phone.press("Share and save")
    phone.page.get_by_role("dialog").get_by_role("button", name="Open in…").click()
    expect(site(phone, "Sudoku Exchange")).to_contain_text("can't hold a Killer's cages")
    expect(site(phone, "Sudoku Exchange").get_by_role("link")).to_have_count(0)
    expect(site(phone, "SudokuPad").get_by_role("link")).to_be_visible()


def test_a_puzzle_that_no_site_can_hold_is_pointed_to_the_files(app):
    app.open_puzzle(SMALL_KENKEN)
    app.press("Open in…")
    expect(app.page.get_by_role("dialog")).to_contain_text("None of these sites")


def test_each_format_is_downloaded_or_refused(app):
    app.open_puzzle(SMALL_KENKEN)
    app.press("Share and save")
    formats = app.page.get_by_role("combobox", name="Format")
    formats.select_option(label="SDK (can't hold this puzzle)")
    expect(app.alert).to_contain_text("a KenKen's cages")
    expect(app.button("Download")).to_have_count(0)
    for label, name in [("PDF (.pdf)", "kenken.pdf"), ("Cage list (.txt)", "kenken.txt")]:
        formats.select_option(label=label)
        with app.page.expect_download() as saved:
            app.press("Download")
        assert saved.value.suggested_filename == name
        assert gridlens.solve(saved.value.path()).puzzles[0].puzzle == gridlens.solve(SMALL_KENKEN).puzzles[0].puzzle


def test_a_text_file_is_dropped_whatever_its_encoding(app, tmp_path):
    file = tmp_path / "&lt; my puzzle.sdk"
    file.write_text("\r\n".join(LINE[start : start + 9] for start in range(0, 81, 9)), encoding="utf-16")
    app.hand_over("drop", file)
    app.expect_cell(1, 1, "clue 5")
    expect(app.page.get_by_text(file.name)).to_be_visible()
