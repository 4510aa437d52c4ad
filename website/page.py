"""Make a folder of parts into an app."""

import shutil
from pathlib import Path

from website.workshop import PACKAGE


def write_app(folder: Path) -> None:
    shutil.copytree(PACKAGE / "web" / "static", folder / "static")
    shutil.copytree(PACKAGE / "examples", folder / "examples")
    (folder / "static" / "index.html").rename(folder / "index.html")
