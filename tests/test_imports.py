"""Imports run one way, as docs/architecture.md lays out."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "gridlens"
TABLE = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("| In `src/gridlens/` |")[1].split("\n\n")[0]
ORDER = [name for row in TABLE.splitlines()[2:] for name in re.findall(r"`(\w+)/?`", row.split("|")[1])]
TO_DRAW_ITSELF = {"results": {"scene", "drawing"}, "scene": {"drawing"}}


def modules_imported_by(part):
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    return {name.removeprefix("gridlens.") for name in names if name.startswith("gridlens.")}


def parts_imported_by(part):
    return {name.split(".")[0] for name in modules_imported_by(part)} - {part}


def test_the_table_names_every_part():
    assert set(ORDER) == {path.stem for path in PACKAGE.glob("[a-z]*") if path.suffix != ".typed"} - {"examples"}


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_those_before_it(part):
    allowed = {*ORDER[: ORDER.index(part)], *TO_DRAW_ITSELF.get(part, ())}
    assert parts_imported_by(part) <= allowed


def test_vision_knows_no_rules_and_the_text_parts_stand_alone():
    assert parts_imported_by("vision") == {"inference"}
    for part in ("solving", "formats"):
        assert parts_imported_by(part) <= {"errors", "phrases", "inference", "model", "outcome"}
    assert parts_imported_by("tutor") <= {"phrases", "model", "solving"}


def test_drawing_uses_only_the_values_of_other_packages():
    modules = {name for name in modules_imported_by("drawing") if "." in name and not name.startswith("drawing")}
    assert {name.rpartition(".")[2] for name in modules} == {"values", "shapes", "writing"}
