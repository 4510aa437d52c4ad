"""The browser's Python: trimmed libraries as bytecode, and a snapshot of its memory with the package imported."""

import io
import json
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from website import downloads, patches
from website.workshop import HERE, PACKAGE, Files, cached, read_files, run, write_files

LIBRARY = "/lib/python3.14"
SITE_PACKAGES = f"{LIBRARY}/site-packages"

# Left out, with all below them.
UNUSED = """
    _pydatetime _pyio _pyrepl __hello__ __phello__ antigravity bdb cmd code compileall configparser doctest
    email filecmp fileinput ftplib getopt getpass http imaplib mailbox modulefinder multiprocessing netrc optparse pdb
    pickletools plistlib poplib pty pyclbr pydoc rlcompleter sched shelve smtplib socketserver sqlite3 symtable tabnanny
    tarfile this tomllib trace tty unittest urllib.request urllib.robotparser wave webbrowser wsgiref xmlrpc zipapp
    zoneinfo concurrent.interpreters importlib.metadata logging.config logging.handlers xml.dom xml.sax pyodide.console
    pyodide.http
    *.tests *.__main__ charset_normalizer.cli
    numpy._pyinstaller numpy.conftest numpy.ctypeslib numpy.f2py numpy.polynomial numpy.random numpy.testing
    gridlens.cli gridlens.web gridlens.examples
    pypdfium2_cli
""".split()  # noqa: SIM905
_STARTER = PACKAGE / "web/static/js/runtime/python.js"
_EXTENSIONS = ("numpy/_core/_multiarray_umath.*.so", "numpy/linalg/_umath_linalg.*.so", "numpy/fft/*.so")


def package_files() -> Files:
    """By their paths in the browser."""
    ours = {f"gridlens/{name}": data for name, data in read_files(PACKAGE).items()}
    ours |= {f"website/inside/{name}": data for name, data in read_files(HERE / "inside").items()}
    return _used(SITE_PACKAGES, ours | {"website/__init__.py": b""})


def scripts() -> Files:
    theirs = downloads.npm("pyodide", "pyodide.mjs", "pyodide.asm.mjs")
    return {
        "pyodide.js": patches.pyodide(theirs["pyodide.mjs"]),
        "python.js": patches.python(theirs["pyodide.asm.mjs"]),
    }


def bundles(package: Files) -> dict[str, Files]:
    """`python` starts a worker. The others are added to it when it imports something of theirs."""
    theirs = downloads.npm("pyodide", "pyodide.asm.wasm", "python_stdlib.zip")
    with zipfile.ZipFile(io.BytesIO(theirs["python_stdlib.zip"])) as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    wheels = downloads.pypi("numpy", "numpy/*.py", *_EXTENSIONS)
    wheels |= downloads.pypi("charset-normalizer", "*.py") | downloads.pypi("typing-extensions", "*.py")
    files = _compiled("libraries", _used(LIBRARY, standard) | _used(SITE_PACKAGES, wheels))
    files |= _compiled("package", package)
    later, binary = _pdf_libraries(), {"python.wasm": theirs["pyodide.asm.wasm"]}
    modules = [path for bundle in (files, *later.values()) for path in bundle if path.endswith(".pyc")]
    plan = {"present": list(files), "paths": {_name_of(path): path for path in modules}}
    start = files | binary | scripts() | {"package.json": b'{"type": "module"}', "plan.json": json.dumps(plan).encode()}

    def take_snapshot(folder: Path) -> None:
        write_files(folder, start)
        run("start Python and import the package", "node", HERE / "snapshot.js", folder)

    made = cached("snapshot", start | _recipe(HERE / "snapshot.js", _STARTER), take_snapshot)
    unimported = json.loads((made / "unimported.json").read_bytes())
    data = {path: content for path, content in files.items() if not path.endswith(".pyc")}
    return {
        "python": binary | data | {"snapshot": (made / "snapshot").read_bytes()},
        "modules": {path: files[path] for path in unimported if path in files},
        **later,
    }


def _pdf_libraries() -> dict[str, Files]:
    pdfium = downloads.pypi("pypdfium2", "pypdfium2*.py", "pypdfium2*.json", "pypdfium2*.so")
    # Of its fonts, one is under the GPL, and booklets need two. It imports Pillow, but uses it only for pictures.
    kept = ("__init__", "rl_config", "rl_settings", "lib/*", "pdfbase/*", "pdfgen/*")
    fonts = ("reportlab/fonts/Vera.ttf", "reportlab/fonts/VeraBd.ttf")
    reportlab = downloads.pypi("reportlab", *fonts, *(f"reportlab/{name}.py" for name in kept)) | {
        "PIL.py": b"Image = None"
    }
    libraries = {"pdfium": pdfium, "reportlab": reportlab}
    return {name: _compiled(name, _used(SITE_PACKAGES, files)) for name, files in libraries.items()}


def _name_of(path: str) -> str:
    inner = path.removeprefix(f"{SITE_PACKAGES}/").removeprefix(f"{LIBRARY}/")
    return inner.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def _recipe(*paths: Path) -> Files:
    return {path.name: path.read_bytes() for path in paths}


def run_tool(purpose: str, folder: Path, *step: str) -> None:
    """Runs a step of inside/tools.py, which finds the folder at /work."""
    pin = {downloads.PINS["npm"]["pyodide"]["sha256"]: b""}
    home = cached("pyodide", pin, lambda made: write_files(made, downloads.npm("pyodide", "py*")))
    run(purpose, "node", HERE / "tools.js", home, folder, *step)


def _used(home: str, files: Files) -> Files:
    def is_used(path: str) -> bool:
        module = path.removesuffix(".py").replace("/", ".") + "."
        return not any(fnmatch(module, f"{unused}.*") for unused in UNUSED)

    return {f"{home}/{path}": data for path, data in files.items() if is_used(path)}


def _compiled(name: str, files: Files) -> Files:
    def compile_in(folder: Path) -> None:
        write_files(folder, files)
        run_tool(f"compile the {name}", folder, "compile_tree", "/work")

    recipe = _recipe(HERE / "inside/tools.py", HERE / "tools.js", HERE / "pins.toml")
    return {f"/{path}": data for path, data in read_files(cached(name, files | recipe, compile_in)).items()}
