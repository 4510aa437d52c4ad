"""The page as a user meets it: by roles, names and places on the screen."""

import base64
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, expect

# Two taps that come sooner than this may count as one.
_DOUBLE_TAP_SECONDS = 0.5
# For `before_load`. Requests whose address matches `window.stalled` are never answered.
STALLING = """{
    const send = fetch;
    window.fetch = (url, options) => window.stalled?.test(url)
        ? new Promise((_, reject) => options.signal.addEventListener("abort", reject))
        : send(url, options);
}"""
_HAND_OVER = """([type, name, bytes, text]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([Uint8Array.from(atob(bytes), (char) => char.charCodeAt(0))], name));
    if (text) data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.body.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}"""


@dataclass
class App:
    """Rows and columns count from 1, as the page names them."""

    page: Page
    server: str
    touch: bool = False
    start_browser: Callable[[], Page] | None = None
    rested_at: float = 0

    def restart(self, fragment=""):
        """Quit the browser, and start it again with the same profile."""
        self.page.context.close()
        self.page = self.start_browser()
        self.visit(fragment)

    def tap(self, control):
        """With a finger on a phone, and otherwise with the mouse."""
        if self.touch:
            self.page.wait_for_timeout(max(0, self.rested_at - time.monotonic()) * 1000)
            control.tap()
            self.rested_at = time.monotonic() + _DOUBLE_TAP_SECONDS
        else:
            control.click()

    def double_tap(self, control):
        """Twice on the same spot, whatever is there by the second time. The events are stamped 150 ms apart."""
        control.scroll_into_view_if_needed()
        self.page.wait_for_timeout(_DOUBLE_TAP_SECONDS * 1000)
        box, start = control.bounding_box(), time.time()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools = self.page.context.new_cdp_session(self.page)
        for moment in (start, start + 0.15):
            for phase, points, stamp in (("touchStart", [point], moment), ("touchEnd", [], moment + 0.03)):
                devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points, "timestamp": stamp})
            self.page.wait_for_timeout(150)
        devtools.detach()
        self.page.wait_for_timeout(_DOUBLE_TAP_SECONDS * 1000)

    def visit(self, fragment=""):
        self.page.goto(f"{self.server}/{fragment}")
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def choose(self, name):
        self.tap(self.page.get_by_role("radio", name=name, exact=True))

    def edit(self, tool):
        """Leave play for "Clues", "Cages" or "Regions"."""
        self.press("Edit clues")
        self.choose(tool)

    def home(self):
        self.tap(self.page.get_by_role("link", name="Home"))

    def back(self):
        self.page.evaluate("history.back()")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def heading(self, name):
        return self.page.get_by_role("heading", name=name, exact=True)

    @property
    def status(self):
        return self.page.get_by_role("status", name="Puzzle status")

    @property
    def help(self):
        return self.page.get_by_role("region", name="Help")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    @property
    def toast(self):
        return self.page.locator(".toast")

    @property
    def to_check(self):
        return self.page.get_by_role("region", name="To check").get_by_role("listitem")

    @property
    def recent(self):
        return self.page.get_by_role("region", name="Recent").get_by_role("link")

    def upload(self, file, name="upload"):
        with self.page.expect_file_chooser() as chooser:
            self.tap(self.button("Choose a file").last)
        chooser.value.set_files(file if isinstance(file, Path) else {"name": name, "mimeType": "", "buffer": file})

    def hand_over(self, event, content, *, with_text=""):
        """Paste or drop a file or text."""
        if isinstance(content, Path):
            encoded = base64.b64encode(content.read_bytes()).decode()
            self.page.evaluate(_HAND_OVER, [event, content.name, encoded, with_text])
        else:
            self.page.evaluate(_HAND_OVER, [event, "", "", content])

    def open_text(self, text):
        self.page.get_by_label("Picture address, or puzzle as text").fill(text)
        self.press("Open")

    def open_puzzle(self, text, standing="One solution"):
        self.open_text(text)
        expect(self.status).to_contain_text(standing)

    def new_board(self, kind, size):
        self.press("Type one in")
        self.choose(kind)
        self.page.get_by_role("combobox", name="Size").select_option(str(size))
        self.press("Start typing")
        expect(self.status).to_contain_text("An empty board")

    def cell(self, row, column):
        return self.page.locator(f'[role=gridcell][aria-label^="row {row}, column {column}:"]')

    def expect_cell(self, row, column, words):
        expect(self.cell(row, column)).to_have_accessible_name(re.compile(rf"[:,] {re.escape(words)}(,|$)"))

    def type_in(self, row, column, keys):
        self.tap(self.cell(row, column))
        self.page.keyboard.type(keys)

    def middle_of(self, *cells):
        boxes = [self.cell(*cell).bounding_box() for cell in cells]
        return tuple(
            sum(box[start] + box[length] / 2 for box in boxes) / len(boxes)
            for start, length in (("x", "width"), ("y", "height"))
        )

    def tap_wall(self, one, other):
        tap = self.page.touchscreen.tap if self.touch else self.page.mouse.click
        tap(*self.middle_of(one, other))

    def drag_over(self, *cells):
        self.page.mouse.move(*self.middle_of(cells[0]))
        self.page.mouse.down()
        for cell in cells[1:]:
            self.page.mouse.move(*self.middle_of(cell))
        self.page.mouse.up()

    def digits(self, *roles):
        """The board's rows, with the digits that are a "clue", "your" or an "answer", and 0 elsewhere."""
        names = self.page.get_by_role("gridcell").evaluate_all("cells => cells.map((cell) => cell.ariaLabel)")
        found = [re.search(rf"[:,] (?:{'|'.join(roles)}) (\d+)", name) for name in names]
        values, size = [int(match[1]) if match else 0 for match in found], round(len(names) ** 0.5)
        return [values[start : start + size] for start in range(0, len(values), size)]

    def shared(self, field):
        """The "Link" or the "Text" that the share dialog offers."""
        self.press("Share and save")
        value = self.page.get_by_role("textbox", name=field).input_value()
        self.press("Close")
        return value

    def alter_readings(self, alter):
        """Pass each record through `alter`, so that no test waits for the reader to make a mistake."""

        def altered(route):
            records = route.fetch(timeout=0).json()
            for record in records:
                alter(record)
            route.fulfill(json=records)

        self.page.route("**/api/solve", altered)

    def run(self, module, function, argument=None):
        """Call `function`, which is JavaScript, with the exports of one of the page's modules."""
        script = f"async (argument) => ({function})(await import('/static/js/{module}'), argument)"
        return self.page.evaluate(script, argument)
