"""The builder's care for the user's folder and for its pins. The browser's tests build and run the real thing."""

import hashlib
import io
import re
import tarfile
from pathlib import Path

import pytest

from website import build, downloads, patches, workshop
from website.workshop import BuildError, read_files, write_files


@pytest.fixture
def parts(monkeypatch):
    """Stands in for the libraries, and may be changed between builds."""
    files = {"python.bin": b"first"}
    monkeypatch.setattr(build, "make_parts", lambda _quick: files)
    monkeypatch.setattr(build, "make_licences", lambda: {"index.html": b""})
    return files


def test_a_second_build_replaces_the_first_and_keeps_what_was_added(parts, tmp_path):
    site, fresh, added = tmp_path / "new" / "site", tmp_path / "fresh", {"CNAME": b"x", ".git/HEAD": b"y"}
    build.build(site)
    write_files(site, added)
    parts["python.bin"] = b"second"
    build.build(site)
    build.build(fresh)
    assert read_files(site) == read_files(fresh) | added
    assert {path.name for path in site.iterdir()} == {path.name for path in fresh.iterdir()} | {"CNAME", ".git"}


@pytest.mark.parametrize("target", ["mine", "mine/index.html"])
def test_a_folder_or_a_file_of_the_user_is_refused(parts, tmp_path, target):
    write_files(tmp_path, {"mine/index.html": b"mine"})
    with pytest.raises(SystemExit, match="Name a new or empty folder"):
        build.main([str(tmp_path / target)])
    assert read_files(tmp_path) == {"mine/index.html": b"mine"}


def test_a_file_of_the_user_in_the_way_of_a_new_one_stops_the_build(parts, monkeypatch, tmp_path):
    build.build(tmp_path)
    write_files(tmp_path, {"licences/new.txt": b"mine"})
    before = read_files(tmp_path)
    monkeypatch.setattr(build, "make_licences", lambda: {"new.txt": b"theirs"})
    with pytest.raises(BuildError, match="would be overwritten"):
        build.build(tmp_path)
    assert read_files(tmp_path) == before


def test_a_receipt_reaches_nothing_outside_its_folder(parts, tmp_path):
    outside = tmp_path / "outside.txt"
    write_files(tmp_path, {"outside.txt": b"mine", f"site/{build.RECEIPT}": f"../outside.txt\n{outside}\n".encode()})
    build.build(tmp_path / "site")
    assert outside.read_bytes() == b"mine"


def test_a_build_that_fails_leaves_the_earlier_one_and_names_the_cause(parts, monkeypatch, tmp_path):
    build.build(tmp_path)
    before = read_files(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(build, "make_parts", lambda _quick: workshop.run("compress", "node"))
    with pytest.raises(SystemExit, match=r"node is missing\. Install Node\.js"):
        build.main([str(tmp_path)])
    assert read_files(tmp_path) == before


@pytest.fixture
def registry(monkeypatch, tmp_path):
    """Stands in for npm. Its list holds the archives that it will hand out, of which the last is pinned."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("package/empty.js"))
    archives = [buffer.getvalue()]
    monkeypatch.setattr(workshop, "CACHE", tmp_path)
    monkeypatch.setitem(downloads.PINS, "npm", {"x": {"version": "1", "sha256": hashlib.sha256(*archives).hexdigest()}})
    monkeypatch.setattr(downloads, "run", lambda *_words, folder: (folder / "x.tgz").write_bytes(archives.pop(0)))
    return archives


def test_a_download_is_checked_and_then_kept(registry):
    registry.insert(0, b"something else")
    with pytest.raises(BuildError, match="not the pinned file"):
        downloads.npm("x", "*")
    assert downloads.npm("x", "*.js") == downloads.npm("x", "*") == {"empty.js": b""}


def test_a_kept_download_is_checked_again(registry, tmp_path):
    downloads.npm("x", "*")
    next(tmp_path.rglob("x.tgz")).write_bytes(b"damaged")
    with pytest.raises(BuildError, match=r"Delete .* and build again"):
        downloads.npm("x", "*")


@pytest.mark.parametrize("patch", [patches.split_opencv, patches.onnxruntime, patches.pyodide, patches.zstddec])
def test_a_patch_that_no_longer_fits_stops_the_build(patch):
    with pytest.raises(BuildError, match=r"patches\.py"):
        patch(b"another version")


def test_the_site_has_the_same_pure_libraries_as_the_checks():
    constraints = (Path(__file__).parents[2] / "constraints.txt").read_text("utf-8").replace("_", "-")
    checked = dict(re.findall(r"^(.+)==(\S+)", constraints, re.MULTILINE))
    for name in ("charset-normalizer", "typing-extensions", "reportlab"):
        assert downloads.PINS["pypi"][name]["version"] == checked[name]
