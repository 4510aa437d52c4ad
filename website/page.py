"""Make a folder of parts into an app: the page, its manifest and its service worker."""

import base64
import hashlib
import json
import re
import shutil
from pathlib import Path

from website.workshop import PACKAGE, read_files, write_files

_APP = Path(__file__).with_name("app")
_INSTALLING = ("manifest.webmanifest", "icon-192.png", "icon-512.png", "icon-maskable.png", "apple-touch-icon.png")
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'self'"
)
_HEAD = f"""<meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
    <meta name="referrer" content="no-referrer">
    <link rel="manifest" href="manifest.webmanifest">
    <link rel="apple-touch-icon" href="apple-touch-icon.png">"""


def write_app(folder: Path) -> None:
    """`folder` holds parts/, which moves."""
    release = folder / "release"
    write_files(release / "static", read_files(PACKAGE / "web" / "static"))
    write_files(release / "examples", read_files(PACKAGE / "examples"))
    (folder / "parts").rename(release / "parts")
    (release / "static/js/services/backend.js").write_bytes(b'export { backend } from "../site/backend.js";\n')
    for name in _INSTALLING:
        shutil.copyfile(_APP / name, folder / name)
    seal(release)


def seal(release: Path) -> None:
    """Name the folder by a hash of its content, so that no cache can mix two releases, and write what points to it."""
    folder, worker = release.parent, (_APP / "service-worker.js").read_text(encoding="utf-8")
    inner = {path.relative_to(release).as_posix(): _hash(path) for path in sorted(release.rglob("*")) if path.is_file()}
    outer = {name: _hash(folder / name) for name in _INSTALLING}
    version = hashlib.sha256(json.dumps([inner, outer, worker, _HEAD]).encode()).hexdigest()[:12]
    page = (release / "static/index.html").read_text(encoding="utf-8").replace('<meta charset="utf-8">', _HEAD)
    page = re.sub('(?<==")static/', f"{version}/static/", page)
    release.rename(folder / version)
    files = outer | {f"{version}/{path}": digest for path, digest in inner.items() if path != "static/index.html"}
    # The worker carries the page itself, since some hosts add to the HTML that they serve.
    site = json.dumps({"version": version, "page": page, "policy": _POLICY, "files": files}, indent=1)
    (folder / "index.html").write_bytes(page.encode())
    (folder / "service-worker.js").write_bytes(f"const SITE = {site};\n\n{worker}".encode())


def _hash(path: Path) -> str:
    return base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
