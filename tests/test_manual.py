"""The manual's examples run, its links lead somewhere, and it stays short.

A `text` block directly after an example is its output, in which … stands for anything. So is a comment after a `print`.
"""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from pypdf import PdfWriter

import gridlens
from gridlens.cli.group import gridlens as command
from gridlens.model import KINDS, RULES
from tests.web.serving import running_server

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "src" / "gridlens" / "examples"
PAGES = {path.relative_to(ROOT).as_posix(): path for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
TEXTS = {name: path.read_text("utf-8") for name, path in sorted(PAGES.items())}
SERVER = "http://127.0.0.1:8000"
MOST_WORDS = 18_000
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?=(?:\n```text\n(.*?)^```)?)", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    code: str
    output: str


def examples_in(page, language):
    return [Example(code, output) for found, code, output in BLOCK.findall(TEXTS[page]) if found == language]


def commands_in(code, program="gridlens"):
    """Those that run the program. One may span lines, in quotes or after a backslash."""
    pending = ""
    for line in code.splitlines(keepends=True):
        pending += line
        with suppress(ValueError):
            shlex.split(pending.removesuffix("\n"), comments=True)
            parts = (part.strip().removeprefix(".venv/bin/") for part in pending.split("&&"))
            yield from (part for part in parts if re.search(rf"(^|\| ){program} ", part))
            pending = ""
    assert not pending, "a quote is never closed"


def words_of(line):
    return shlex.split(line.replace("\\\n", ""), comments=True)


def assert_shown(printed, shown):
    pattern = ".*".join(re.escape(part.strip()) for part in shown.split("…"))
    assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"The manual shows:\n{shown}\nbut it prints:\n{printed}"


@pytest.fixture(scope="module")
def named_files(tmp_path_factory):
    """All the inputs that the pages name."""
    folder = tmp_path_factory.mktemp("manual")
    for copy in (folder, folder / "scans", folder / "src" / "gridlens" / "examples"):
        shutil.copytree(EXAMPLES, copy, dirs_exist_ok=True)
    (folder / "sudoku.jpg").rename(folder / "photo.jpg")
    puzzles = [gridlens.generate(difficulty="easy", seed=seed).puzzle for seed in range(2)]
    for name in ("puzzles.txt", "million.txt"):
        (folder / name).write_text("".join(gridlens.convert(each, "line") + "\n" for each in puzzles), "utf-8")
    (folder / "puzzle.sdk").write_text(gridlens.convert(puzzles[0], "sdk"), "utf-8")
    book, page = PdfWriter(), gridlens.convert(puzzles[0], "pdf")
    for _ in range(3):
        book.append(BytesIO(page), pages=(0, 1))
    book.write(folder / "book.pdf")
    return folder


@pytest.fixture
def _among_named_files(named_files, tmp_path, monkeypatch):
    shutil.copytree(named_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")


@pytest.mark.usefixtures("_among_named_files")
@pytest.mark.parametrize("page", [page for page in TEXTS if examples_in(page, "python")])
def test_the_python_runs_and_prints_what_is_shown(page, capsys):
    names = {}
    for code, output in examples_in(page, "python"):
        exec(compile(code, page, "exec"), names)
        printed = capsys.readouterr().out
        comments = re.findall(r"^ *print\(.*\)  # (.*)", code, re.MULTILINE)
        assert [line for line in printed.splitlines() if line in comments] == comments, printed
        assert_shown(printed, output or "…")


def run(line):
    """The exit code and both outputs. Only a pipe or a redirection is worth the start of a new process."""
    words = words_of(line)
    if {"|", "<", ">"} & set(words):
        shell_function = f'gridlens() {{ {shlex.quote(sys.executable)} -m gridlens "$@"; }}'
        bash = ["bash", "-o", "pipefail", "-c", f"{shell_function}\n{line}"]
        done = subprocess.run(bash, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, done.stderr
    result = CliRunner().invoke(command, words[1:], catch_exceptions=False, default_map={words[1]: {"jobs": 1}})
    return result.exit_code, result.stdout, result.stderr


@pytest.mark.usefixtures("_among_named_files")
@pytest.mark.parametrize(
    "example",
    [
        pytest.param(example, id=f"{page}-{number}")
        for page in TEXTS
        for number, example in enumerate(examples_in(page, "sh"), 1)
        if list(commands_in(example.code))
    ],
)
def test_the_commands_run_and_print_what_is_shown(example):
    printed = ""
    for line in commands_in(example.code):
        _, name, *arguments = words_of(line)
        if name == "serve" or "://" in line:  # these would listen or download, so they are only parsed
            command.get_command(None, name).make_context(name, arguments)
            continue
        code, stdout, stderr = run(line)
        # An example that shows its output may be of a puzzle that isn't solved.
        assert code in ((0, 1) if example.output else (0,)), f"{line}\n{stderr}"
        assert "Traceback" not in stderr
        printed += stdout
    assert_shown(printed, example.output or "…")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.usefixtures("_among_named_files")
def test_the_requests_succeed():
    """All but those that would make the server download."""
    blocks = [example.code for page in TEXTS for example in examples_in(page, "sh")]
    requests = [line for code in blocks for line in commands_in(code, "curl") if "url=" not in line]
    assert requests
    with running_server(jobs=1, queue_length=2) as server:
        for line in requests:
            assert SERVER in line
            here = line.replace(SERVER, f"http://127.0.0.1:{server.client.base_url.port}")
            curl = [*words_of(here), "--silent", "--fail-with-body", "--noproxy", "*"]
            done = subprocess.run(curl, capture_output=True)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def test_commands_are_found_across_lines_and_among_others():
    code = (
        "pip install x && .venv/bin/gridlens solve '1\n2' # it's\ndocker run gridlens\ncat a | gridlens hint \\\n -\n"
    )
    assert list(commands_in(code)) == ["gridlens solve '1\n2' # it's", "cat a | gridlens hint \\\n -"]


def test_output_that_differs_is_noticed():
    assert_shown("one\ntwo\nthree\n", "one\n…\nthree\n")
    with pytest.raises(AssertionError):
        assert_shown("one\ntwo\n", "…\nthree\n")


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_in(page):
    """The file and the anchor of each relative link."""
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", TEXTS[page])):
        yield ((PAGES[page].parent / target).resolve() if target else PAGES[page]), anchor


@pytest.mark.parametrize("page", TEXTS)
def test_every_link_leads_somewhere(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_of(path))
    ]
    assert broken == []


def test_the_first_page_lists_every_other_and_every_picture_is_shown():
    assert set(PAGES.values()) - {path for path, _ in links_in("docs/README.md")} == {PAGES["docs/README.md"]}
    assert set(ROOT.glob("docs/images/*")) <= {path for page in TEXTS for path, _ in links_in(page)}


@pytest.mark.parametrize(
    ("page", "names"), [("docs/python.md", gridlens.__all__), ("docs/puzzles.md", (*KINDS, *RULES))]
)
def test_every_public_name_kind_and_rule_is_documented(page, names):
    assert [name for name in names if f"`{name}`" not in TEXTS[page]] == []


def test_the_manual_is_short():
    assert sum(len(text.split()) for text in TEXTS.values()) < MOST_WORDS
