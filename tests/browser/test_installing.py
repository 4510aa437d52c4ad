"""The static site as an app: its first download, life offline, updates, and what other apps share with it."""

import json
import re
import shutil
import threading
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.hosting import hosting
from tests.browser.samples import KENKEN, SMALL_SUDOKU, SUDOKU, truth
from tests.browser.test_links import VERSION_1
from tests.browser.test_storage import GAME_1, stored
from tests.pages import LINE
from website.page import seal

pytestmark = pytest.mark.site_only

_COUNT_PERSISTING = "StorageManager.prototype.persist = async () => (window.persisted = true)"
_SHARE = """async ({ fields, bytes }) => {
    const { share_target: target } = await (await fetch(document.querySelector("link[rel=manifest]").href)).json();
    const form = Object.assign(document.createElement("form"), { hidden: true, ...target });
    const add = (properties) => form.appendChild(Object.assign(document.createElement("input"), properties));
    for (const [name, value] of Object.entries(fields)) add({ name: target.params[name], value });
    const data = new DataTransfer();
    if (bytes) data.items.add(new File([new Uint8Array(bytes)], "Screenshot.jpg"));
    add({ type: "file", name: target.params.files[0].name, files: data.files });
    document.body.appendChild(form).submit();
}"""


@pytest.fixture
def host(site_folder):
    with hosting(site_folder) as running:
        yield running


def readiness(app):
    return app.page.locator(".readiness")


def expect_kept(app):
    expect(readiness(app)).to_contain_text("Ready for offline use")


def hang_up(_handler):
    return True


def share(app, picture=None, **fields):
    """As the system does, by the manifest."""
    with app.page.expect_navigation():
        app.page.evaluate(_SHARE, {"fields": fields, "bytes": picture and list(picture.read_bytes())})


def release_of(folder):
    (parts,) = folder.glob("*/parts")
    return parts.parent


def next_release(site_folder, folder):
    """A copy of the site with other words on its first screen."""
    shutil.copytree(site_folder, folder)
    screen = release_of(folder) / "static/js/screens/start/screen.js"
    screen.write_bytes(screen.read_bytes().replace(b"Show it the puzzle.", b"The next release."))
    seal(release_of(folder))
    return screen.relative_to(screen.parents[4])


def look_for_update(app):
    """Gives the state in which the new service worker ends."""
    return app.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        const ends = ["activated", "redundant"];
        while (!ends.includes(installing.state)) await new Promise((resolve) => setTimeout(resolve, 50));
        return installing.state;
    }""")


def test_after_one_visit_everything_works_offline_across_a_restart(open_app, host):
    app = open_app(phone=True, fresh=True, at=host.address, before_load=_COUNT_PERSISTING)
    expect_kept(app)
    assert app.page.evaluate("window.persisted")
    assert [path for path, times in Counter(host.sent).items() if times > 1] == []
    devtools = app.page.context.new_cdp_session(app.page)
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

    host.tamper = hang_up
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app.restart("?from=home")
    expect_kept(app)
    share(app, SUDOKU, title="My game")
    expect(app.help).to_contain_text("Hint 1 of 3")
    assert app.digits("clue") == truth(SUDOKU)["givens"]
    app.page.reload()
    expect(app.status).to_contain_text("One solution")
    expect(app.help).to_be_hidden()

    # The neural player and the drawing of files come in parts of their own.
    app.press("Watch solvers")
    app.page.get_by_role("combobox").filter(has_text="Neural player").last.select_option("neural")
    with app.page.expect_download() as saved:
        app.press("Save as GIF")
    assert Image.open(saved.value.path()).n_frames > 1
    app.visit()
    app.press("KenKen")
    expect(app.heading("6×6 KenKen")).to_be_visible()


def test_shared_text_and_links_open(app):
    expect_kept(app)
    share(app, text=LINE)
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    share(app, title="A puzzle", text=f"Try this one! https://example.invalid/gridlens/{VERSION_1}")
    expect(app.page.get_by_text("Shared puzzle")).to_be_visible()
    share(app, text=" ")
    expect(app.toast).to_contain_text("Nothing came through")
    expect(app.recent).to_have_count(2)


def test_games_are_played_and_a_photo_waits_while_a_download_breaks_off_and_resumes(open_app, host, site_folder):
    go_on, python = threading.Event(), (release_of(site_folder) / "parts/python.bin").read_bytes()

    def stop_half_way(handler):
        if not handler.path.endswith("python.bin"):
            return False
        handler.send_response(200)
        handler.send_header("Content-Length", str(len(python)))
        handler.end_headers()
        handler.wfile.write(python[:3_000_000])
        go_on.wait(300)
        return True

    host.tamper = stop_half_way
    app = open_app(fresh=True, at=host.address)
    expect(readiness(app)).to_contain_text(re.compile(r"Downloading 3\.0 of \d+\.\d MB"))
    assert 0.1 < readiness(app).get_by_role("progressbar").evaluate("(bar) => bar.position") < 0.3
    stored(app, "games", put=GAME_1)
    app.visit(f"#game/{GAME_1['id']}")
    expect(app.page.locator(".board .label")).to_have_text(["1", "5+"])
    app.type_in(2, 1, "2")
    app.expect_cell(2, 1, "your 2")
    app.home()
    app.upload(KENKEN)
    expect(app.dialog).to_contain_text("3.0 of")
    app.press("Cancel")
    app.upload(SUDOKU)
    expect(app.dialog).to_contain_text("3.0 of")

    go_on.set()
    expect(app.alert).to_contain_text("Check that you are online")
    expect(readiness(app)).to_contain_text("Not ready")
    host.tamper = lambda _handler: False
    app.dialog.get_by_role("button", name="Try again").click()
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    app.home()
    expect_kept(app)
    expect(app.recent).to_have_count(2)


def test_an_update_arrives_whole_and_leaves_old_tabs_games_and_other_apps_alone(open_app, host, site_folder, tmp_path):
    old = open_app(fresh=True, at=host.address)
    old.page.evaluate("caches.open('another app').then((cache) => cache.put('/theirs', new Response('kept')))")
    expect_kept(old)
    old.open_puzzle(SMALL_SUDOKU)
    old.type_in(1, 2, "2")
    old.home()

    changed = next_release(site_folder, tmp_path / "next")
    host.folder = tmp_path / "next"
    script = release_of(host.folder) / changed
    whole = script.read_bytes()
    for half_deployed in (script.unlink, lambda: script.write_bytes(whole[:100])):
        half_deployed()
        assert look_for_update(old) == "redundant"
    new = App(old.new_page(), host.address)
    new.visit()
    expect(new.page.get_by_role("heading", level=1)).to_contain_text("Show it the puzzle.")
    new.page.close()

    script.write_bytes(whole)
    assert look_for_update(old) == "activated"
    release = release_of(host.folder).name
    assert {path for path in host.sent if release in path} == {f"/{release}/{changed.as_posix()}"}
    host.tamper = hang_up
    new = App(old.new_page(), host.address)
    new.visit()
    expect(new.page.get_by_role("heading", level=1)).to_contain_text("The next release.")
    new.run("site/offline.js", "({ keepEverything }) => keepEverything()")
    new.page.close()

    # The old tab starts a worker from its own release, which the host no longer has.
    old.recent.click()
    old.press("Explain")
    expect(old.help).to_contain_text("Step 1 of")
    old.home()
    old.press("Reload")
    expect(old.page.get_by_role("heading", level=1)).to_contain_text("The next release.")
    old.recent.click()
    old.expect_cell(1, 2, "your 2")
    old.wait_for("caches.keys().then((names) => names.length === 2)")
    assert old.page.evaluate("caches.match('/theirs').then((response) => response.text())") == "kept"


def test_without_a_service_worker_it_works_online(open_app, host):
    app = open_app(fresh=True, at=host.address, before_load="delete Navigator.prototype.serviceWorker")
    app.upload(SUDOKU)
    expect(app.status).to_contain_text("One solution")
    app.home()
    expect(readiness(app)).to_contain_text("only online")
    assert not re.search("server|upload", app.page.locator("body").inner_text(), re.IGNORECASE)


def test_a_browser_without_webassembly_is_told_so(open_app):
    app = open_app(before_load="delete window.WebAssembly")
    expect(app.page.get_by_text("WebAssembly is switched off")).to_be_visible()
    app.open_text(LINE)
    expect(app.alert).to_contain_text("Allow it for this site")


def test_the_page_and_python_can_run_no_text_and_reach_no_other_site(app, site_folder):
    policy = app.page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert set(re.findall(r"(?<=[a-z':] )[^\s;]+", policy)) == {
        "'self'",
        "'none'",
        "'wasm-unsafe-eval'",
        "blob:",
        "data:",
    }
    assert "default-src 'self'" in policy
    expect_kept(app)
    python = f"{app.server}/{release_of(site_folder).name}/static/js/runtime/worker.js"
    assert (
        app.page.evaluate("async (url) => (await fetch(url)).headers.get('Content-Security-Policy')", python) == policy
    )


def test_the_icons_are_what_the_manifest_says(site_folder):
    icons = json.loads((site_folder / "manifest.webmanifest").read_text())["icons"]
    for icon in [*icons, {"src": "apple-touch-icon.png", "sizes": "180x180", "purpose": "apple"}]:
        picture = Image.open(site_folder / icon["src"]).convert("RGBA")
        assert "{}x{}".format(*picture.size) == icon["sizes"]
        assert (picture.getpixel((0, 0))[3] == 255) == ("purpose" in icon)
