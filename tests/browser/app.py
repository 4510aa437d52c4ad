"""The page as a user meets it: by roles, names and places on the screen."""

import base64
import json
import re
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.chromium import PATIENCE_MS

# Two taps that come sooner than this may count as one.
_DOUBLE_TAP_SECONDS = 0.5
# For `before_load`. Requests whose address matches `window.stalled` are never answered.
STALLING = """{
    const send = fetch;
    window.fetch = (url, options) => window.stalled?.test(url)
        ? new Promise((_, reject) => options.signal.addEventListener("abort", reject))
        : send(url, options);
}"""
_LOAD = "const load = (module) => import(new URL(module, document.querySelector('script[type=module]').src))"
_TAP_JOBS = f"""async () => {{
    {_LOAD};
    const {{ backend }} = await load("services/backend.js");
    const {{ ask }} = backend;
    window.asked = [];
    backend.ask = async (job, request, signal) => {{
        asked.push({{ job, request, signal }});
        while (sessionStorage.getItem(`held ${{job}}`)) await new Promise((resolve) => setTimeout(resolve, 50));
        const reply = await ask(job, request, signal);
        return (!reply.media_type && JSON.parse(await changed(job, JSON.stringify(reply)))) || reply;
    }};
}}"""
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
    new_page: Callable[[], Page] | None = None
    faults: list[str] = field(default_factory=list)
    rested_at: float = 0
    _changes: dict[str, Callable] = field(default_factory=dict)
    _tapped: Page | None = None

    def restart(self, fragment=""):
        """Quit the browser, and start it again with the same profile."""
        self.page.context.close()
        self.page = self.new_page()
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
        # The screen that is being left has a heading too.
        name = "Show it the puzzle" if fragment == "#" else None
        expect(self.page.get_by_role("heading", level=1, name=name)).to_be_visible()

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

    def tap_beside(self, row, column, down, right):
        """At a distance from a cell's middle, in cells."""
        self.page.wait_for_timeout(max(0, self.rested_at - time.monotonic()) * 1000)
        self.cell(row, column).scroll_into_view_if_needed()
        (x, y), side = self.middle_of((row, column)), self.cell(row, column).bounding_box()["width"]
        tap = self.page.touchscreen.tap if self.touch else self.page.mouse.click
        tap(x + right * side, y + down * side)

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
        values = [int(match[1]) if match else 0 for match in found]
        columns = sum(name.startswith("row 1,") for name in names)
        return [values[start : start + columns] for start in range(0, len(values), columns)]

    def shared(self, name):
        """The "Link" or the "Text" that the share dialog offers."""
        self.press("Share and save")
        value = self.page.get_by_role("textbox", name=name).input_value()
        self.press("Close")
        return value

    def alter(self, job, change):
        """Until `release`, pass each reply of a job through `change`, which edits it or returns another."""
        self._tap_jobs()
        self._changes[job] = change

    def alter_readings(self, change):
        """Pass each record through `change`, so that no test waits for the reader to make a mistake."""

        def each(records):
            for record in records:
                change(record)

        self.alter("solve", each)

    def hold(self, job):
        """Leave a job's requests unanswered until `release`, even across a reload."""
        self._tap_jobs()
        self.page.evaluate("(job) => sessionStorage.setItem(`held ${job}`, true)", job)

    def release(self, job):
        self._changes.pop(job, None)
        self.page.evaluate("(job) => sessionStorage.removeItem(`held ${job}`)", job)

    @contextmanager
    def asking(self, job, condition="true"):
        """Waits for the block to ask for a job, and fills the dict with the request. `condition` is JavaScript."""
        self._tap_jobs()
        self.page.evaluate("asked.length = 0")
        request = {}
        yield request
        find = f"asked.find(({{ job, request }}) => job === '{job}' && ({condition}))?.request"
        request.update(self.wait_for(find))

    def wait_for(self, expression):
        """Its first truthy value. Unlike Playwright's `wait_for_function`, this waits for what a promise gives."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (value := self.page.evaluate(expression)):
            assert time.monotonic() < deadline, f"Never true: {expression}"
            self.page.wait_for_timeout(100)
        return value

    def expect_called_off(self, job):
        self.wait_for(f"asked.findLast(({{ job }}) => job === '{job}').signal.aborted")

    def run(self, module, function, argument=None):
        """Call `function`, which is JavaScript, with the exports of one of the page's modules. It may `load` more."""
        script = f"async (argument) => {{ {_LOAD}; return ({function})(await load('{module}'), argument) }}"
        return self.page.evaluate(script, argument)

    def _tap_jobs(self):
        if self._tapped is self.page:
            return
        self._tapped = self.page
        self.page.expose_function("changed", self._changed)
        self.page.add_init_script(f"document.addEventListener('readystatechange', {_TAP_JOBS}, {{ once: true }})")
        self.page.evaluate(_TAP_JOBS)

    def _changed(self, job, text):
        reply = json.loads(text)
        return json.dumps(self._changes[job](reply) or reply) if job in self._changes else None
