"""The site's licences/ folder: a text file for each library that it ships."""

import json

from website.downloads import PINS, npm, pypi
from website.workshop import HERE, Files

_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide, and that of
parts/pyodide.js is the npm package's pyodide.mjs with the changes in website/patches.py of gridlens.
It includes Python, Copyright (c) 2001 Python Software Foundation, whose standard library is shipped here in part and as
bytecode, and Emscripten's runtime, Copyright (c) 2010-2014 Emscripten authors, under the MIT License.
"""
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Licences of gridlens and its libraries</title>
<h1>Licences</h1>
<ul>
{links}</ul>
<p><a href="../">Back to gridlens</a></p>
"""
_CHANGED = "Its script in parts/ has the changes in website/patches.py of gridlens.\n"


def make_licences() -> Files:
    standard = npm("spdx-license-list", *(f"licenses/{name}.json" for name in ("MPL-2.0", "Python-2.0.1", "MIT")))
    texts = {name.removesuffix(".json"): json.loads(data)["licenseText"].encode() for name, data in standard.items()}
    onnxruntime = pypi("onnxruntime", "onnxruntime/LICENSE", "onnxruntime/ThirdPartyNotices.txt")
    wheels = [name for name in PINS["pypi"] if name != "onnxruntime"]
    files = {
        "gridlens.txt": (HERE.parent / "LICENSE").read_bytes(),
        **_joined("pyodide", texts, _PYODIDE),
        **_joined("onnxruntime-web", onnxruntime, _CHANGED),
        **_joined("@techstark/opencv-js", npm("@techstark/opencv-js", "LICENSE"), _CHANGED),
        "bitstream-vera.txt": b"".join(pypi("reportlab", "reportlab/fonts/bitstream-vera-license.txt").values()),
        **_joined("zstddec", npm("zstddec", "LICENSE"), _CHANGED),
        **{path: text for name in wheels for path, text in _joined(name, pypi(name, "*-info/licenses/*")).items()},
    }
    links = "".join(f'<li><a href="{name}">{name.removesuffix(".txt")}</a></li>\n' for name in files)
    return files | {"index.html": _PAGE.format(links=links).encode()}


def _joined(package: str, texts: Files, remark: str = "") -> Files:
    version = (PINS["npm"] | PINS["pypi"])[package]["version"]
    sections = [f"\n--- {name} ---\n\n".encode() + text for name, text in texts.items()]
    return {f"{package.rpartition('/')[2]}.txt": b"".join([f"{package} {version}\n{remark}".encode(), *sections])}
