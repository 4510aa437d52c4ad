"""Draw the app's icons from the page's own: `python scripts/draw_icons.py`."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

_ROOT = Path(__file__).parents[1]
# The side in pixels, and the margin in the drawing's units. With a margin the ground fills the square, since the system
# cuts its own shape from it. A maskable icon must keep within the middle 80%.
_ICONS = {"icon-192": (192, 0), "icon-512": (512, 0), "icon-maskable": (512, 2), "apple-touch-icon": (180, 0.5)}


def main() -> None:
    drawing = (_ROOT / "src/gridlens/web/static/icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (side, margin) in _ICONS.items():
            framed = drawing.replace("0 0 32 32", f"{-margin} {-margin} {32 + 2 * margin} {32 + 2 * margin}")
            page.set_viewport_size({"width": side, "height": side})
            page.set_content(
                f"<body style='margin: 0; display: grid; background: {'#0b6e4b' if margin else 'none'}'>{framed}"
            )
            page.screenshot(path=_ROOT / f"website/app/{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
