"""Find and start Chromium."""

import os
import shutil


def launch(playwright, camera_file):
    """The browser that `CHROMIUM` names, or one on PATH, or Playwright's own. Its camera plays `camera_file`."""
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, (shutil.which(name) for name in names if name)), playwright.chromium.executable_path)
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera_file}",
        # Each window would otherwise load the address bar's pop-ups, which cost more than the page does.
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    ]
    return playwright.chromium.launch(executable_path=path, args=flags)
