"""Write the static site: files that any web host can serve, and on which the browser does all the work."""

import argparse
import sys
import tempfile
from pathlib import Path

from website.licences import make_licences
from website.page import write_app
from website.parts import make_parts
from website.workshop import BuildError, read_files, write_files

RECEIPT = ".gridlens-site"
"""Lists the files of a build. The next build in that folder removes these, and no others."""


def build(folder: Path, quick: bool = False) -> None:
    """`quick` compresses less."""
    earlier = _earlier_files(folder)
    with tempfile.TemporaryDirectory(prefix="site-") as scratch:
        site = Path(scratch)
        write_files(site / "parts", make_parts(quick))
        write_files(site / "licences", make_licences())
        write_app(site)
        files = read_files(site)
    for path in (folder / name for name in files):
        if path not in earlier and (path.exists() or path.is_symlink()):
            raise BuildError(f"{path} is not from an earlier build, and would be overwritten. Move it away.")
    # The receipt names both builds meanwhile, so that one which is cut short leaves nothing unlisted.
    _write_receipt(folder, [*files, *(path.relative_to(folder).as_posix() for path in earlier)])
    for path in earlier:
        path.unlink()
    for emptied in sorted({folder / up for path in earlier for up in path.relative_to(folder).parents[:-1]})[::-1]:
        if not any(emptied.iterdir()):
            emptied.rmdir()
    write_files(folder, files)
    _write_receipt(folder, list(files))


def _earlier_files(folder: Path) -> set[Path]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    if not (folder / RECEIPT).is_file():
        raise BuildError(f"{folder} exists, and is not a site that this script built. Name a new or empty folder.")
    listed = set((folder / RECEIPT).read_text("utf-8").splitlines())
    return {path for path in folder.rglob("*") if path.relative_to(folder).as_posix() in listed and path.is_file()}


def _write_receipt(folder: Path, names: list[str]) -> None:
    write_files(folder, {RECEIPT: "".join(f"{name}\n" for name in names).encode()})


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="scripts/build-site", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier build")
    parser.add_argument("--quick", action="store_true", help="compress less, for a site that is only to be tried")
    options = parser.parse_args(arguments)
    try:
        build(options.folder, options.quick)
    except BuildError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Can't build the site: {error}. Check that the folder can be written, and that the disk has room.")
    size = sum(map(len, read_files(options.folder).values()))
    print(f"Wrote {size / 1e6:.1f} MB to {options.folder}. To try it, run `python -m http.server` there.")
