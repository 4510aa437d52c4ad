"""Imports run one way, as docs/architecture.md lays out. One inside a function counts like any other."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "gridlens"
TABLE = (ROOT / "docs" / "architecture.md").read_text("utf-8").split("| In `src/gridlens/` |")[1].split("\n\n")[0]
ORDER = [name for row in TABLE.splitlines()[2:] for name in re.findall(r"`(\w+)/?`", row.split("|")[1])]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_in(source, package):
    """Every module that the code may import, in any form."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{each.name}" if f"{base}.{each.name}" in MODULES else base for each in node.names)
        elif isinstance(node, ast.Call) and re.search(r"(import_module|__import__)$", ast.unparse(node.func)):
            match node.args[0]:
                case ast.Constant(value=name):
                    yield resolve_name(name, package)
                case ast.JoinedStr(values=[ast.Constant(value=prefix), *_]):
                    yield from (name for name in MODULES if name.startswith(prefix))
                case _:
                    pytest.fail(f"{ast.unparse(node)} hides what it imports")


@cache
def imported_by(module):
    path = MODULES[module]
    return set(imports_in(path.read_text("utf-8"), module if path.stem == "__init__" else module.rpartition(".")[0]))


def imported_by_part(part):
    return {name for module in MODULES if module.split(".")[1:2] == [part] for name in imported_by(module)}


def parts_imported_by(part):
    """The package itself, which imports everything, counts as ""."""
    ours = (name.split(".") for name in imported_by_part(part) if name in MODULES)
    return {"".join(name[1:2]) for name in ours} - {part}


@pytest.mark.parametrize(
    "code",
    [
        "import gridlens.cli",
        "import gridlens.cli as shell",
        "from gridlens import cli",
        "from .. import cli",
        "from ..cli import main",
        "def late():\n    from gridlens.cli import main",
        "if TYPE_CHECKING:\n    from gridlens.cli import main",
        "importlib.import_module('gridlens.cli')",
        "__import__('gridlens.cli')",
    ],
)
def test_every_form_of_import_is_seen(code):
    assert list(imports_in(code, "gridlens.model")) == ["gridlens.cli"]


def test_the_table_names_every_part_and_few_are_loose_modules():
    assert set(ORDER) == {name.split(".")[1] for name in MODULES if "." in name} - {"__main__"}
    assert len(list(PACKAGE.glob("*.py"))) <= 8


@pytest.mark.parametrize("part", ORDER)
def test_a_part_imports_only_those_before_it(part):
    assert parts_imported_by(part) <= set(ORDER[: ORDER.index(part)])


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imported_by(module) & MODULES.keys() - {module} for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_vision_knows_no_rules():
    assert not parts_imported_by("vision")


def test_work_on_text_loads_no_heavy_library():
    work = "import gridlens; print(gridlens.explain('1.....12.1....3.'), gridlens.convert('1.....12.1....3.', 'svg'))"
    loaded = "import sys; sys.exit(' '.join({'numpy', 'cv2', 'PIL', 'onnxruntime'} & sys.modules.keys()) or None)"
    run = subprocess.run([sys.executable, "-c", f"{work}; {loaded}"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
