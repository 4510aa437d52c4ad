"""Find and start Chromium."""

import os
import shutil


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
    ]
    return playwright.chromium.launch_persistent_context(profile, executable_path=path, args=flags, **options)
