"""Find and start Chromium."""

import os
import shutil
import tempfile
from urllib.parse import urljoin

# Only a bound on a failing test. No test depends on how fast the machine is.
PATIENCE_MS = 90_000


def launch(playwright, profile, camera_file, **options):
    """The browser that `CHROMIUM` names, or one on PATH, or Playwright's own. Its camera plays `camera_file`.

    The profile is a folder, as a user's is. A private context keeps its storage in memory, which hides faults.
    """
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, (shutil.which(name) for name in names if name)), playwright.chromium.executable_path)
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera_file}",
        # Each window would otherwise load the address bar's pop-ups, which cost more than the page does.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
        "--process-per-site",  # see `Browser.keep_compiled`
    ]
    return playwright.chromium.launch_persistent_context(profile, executable_path=path, args=flags, **options)


class Browser:
    """A profile, and a Chromium that is started on it whenever a page is wanted and none is running."""

    def __init__(self, playwright, camera_file, options):
        self.options, self.addresses, self.faults = options, set(), []
        self._playwright, self._camera_file, self._context = playwright, camera_file, None
        self._profile = tempfile.TemporaryDirectory(prefix="profile-", ignore_cleanup_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self._context:
            self._context.close()
        self._profile.cleanup()

    def new_page(self):
        if not self._context:
            options = {"reduced_motion": "reduce", **self.options}
            self._context = launch(self._playwright, self._profile.name, self._camera_file, **options)
            self._context.set_default_timeout(PATIENCE_MS)
            self._context.on("close", lambda _context: setattr(self, "_context", None))
            self._context.on("weberror", lambda error: self.faults.append(str(error.error)))
            self._context.on("console", self._note_console)
            self._context.on("request", self._note_request)
        return self._context.new_page()

    def keep_compiled(self, address, folder):
        """Starts the site's Python in the spare tab. Pages share that process, and so needn't compile it again."""
        spare = self._context.pages[0]
        if spare.url == "about:blank":
            client = next(folder.glob("*/static/js/runtime/client.js")).relative_to(folder).as_posix()
            spare.goto(f"{address}/licences/")
            spare.evaluate("async (client) => (await import(client)).start()", f"{address}/{client}")

    def tidy(self):
        """Undo what a test did, but keep the caches."""
        if not self._context:
            return
        blank, *pages = self._context.pages
        for page in pages:
            page.close()
        self._context.set_offline(False)
        self._context.clear_permissions()
        devtools = self._context.new_cdp_session(blank)
        for origin in (urljoin(address, "/").rstrip("/") for address in self.addresses):
            devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb,local_storage"})
        devtools.detach()

    def _note_console(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((*(f"{address}/" for address in self.addresses), "blob:", "data:")):
            self.faults.append(f"A request went to {request.url}")
