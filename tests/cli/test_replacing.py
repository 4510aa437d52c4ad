"""Which existing files -o replaces."""

from pathlib import Path

import pypdf.annotations
import pytest
from click.testing import CliRunner
from PIL import Image

from gridlens.cli.group import gridlens as command
from tests.cli.test_solve import _in_empty_folder  # noqa: F401
from tests.inputs.pdfs import pdf_drawing, scan
from tests.pages import LINE, encode, marked_picture

SMALL = "1.....12.1....3."
WRITERS = [
    ["solve", SMALL],
    ["check", SMALL],
    ["hint", SMALL],
    ["explain", SMALL],
    ["convert", SMALL],
    ["generate", "--size=4"],
]


def run(*arguments):
    return CliRunner().invoke(command, [*arguments, "--jobs=1"], catch_exceptions=False)


def is_kept(name, *arguments):
    before = Path(name).read_bytes()
    done = run(*arguments)
    return (done.exit_code, done.stdout, "--force" in done.stderr, Path(name).read_bytes()) == (2, "", True, before)


@pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer[0])
@pytest.mark.parametrize("name", ["mine.png", "mine.pdf"])
def test_a_users_file_is_replaced_only_by_force_and_ours_at_once(writer, name):
    marked_picture().save(name)
    assert is_kept(name, *writer, "-o", name)
    assert is_kept(name, *writer, "-o", f"new/../{name}")
    assert "Saved" in run(*writer, "-o", name, "--force").stderr
    assert "Saved" in run(*writer, "-o", name).stderr


@pytest.mark.parametrize("suffix", ["jpg", "webp", "tif", "bmp", "gif", "svg"])
def test_every_format_is_recognised(suffix):
    arguments = ["convert" if suffix == "svg" else "solve", SMALL, "-o", f"a.{suffix}"]
    assert [run(*arguments).exit_code for _ in range(2)] == [0, 0]
    if suffix == "svg":
        Path("a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    else:
        with Image.open(f"a.{suffix}") as ours:
            ours.load()
        marked_picture().save(f"a.{suffix}")
    assert is_kept(f"a.{suffix}", *arguments)


def test_text_does_not_replace_a_photo():
    marked_picture().save("a.jpg")
    assert is_kept("a.jpg", "convert", "--to=line", "-o", "a.jpg", LINE)


def test_a_pdf_that_was_changed_or_only_holds_our_picture_is_not_ours():
    run("convert", SMALL, "-o", "ours.pdf")
    changed = pypdf.PdfWriter("ours.pdf", incremental=True)
    changed.add_annotation(0, pypdf.annotations.Text(rect=(0, 0, 9, 9), text="my notes"))
    changed.write("changed.pdf")
    picture = encode(marked_picture(), "JPEG", comment="Made with gridlens")
    Path("album.pdf").write_bytes(pdf_drawing(b"/X1 Do", objects=[scan(picture, (120, 80))]))
    assert all(is_kept(name, "solve", SMALL, "-o", name) for name in ("changed.pdf", "album.pdf"))


def test_text_is_replaced_unless_a_wildcard_made_it_the_output():
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(f"{SMALL} # {name}")
    assert is_kept("a.txt", "convert", "-o", "a.txt", "b.txt")
    assert is_kept("a.txt", "convert", "--output", "a.txt", "b.txt")
    assert (run("convert", "b.txt", "-o", "a.txt").exit_code, Path("a.txt").read_text()) == (0, f"{SMALL}\n")


def test_an_empty_file_is_replaced_and_an_input_not_even_by_force():
    Path("a.png").touch()
    assert run("convert", SMALL, "-o", "a.png").exit_code == 0
    assert "never overwritten" in run("solve", "a.png", "-o", "a.png", "--force").stderr
