"""Install gridlens as a user would, from a wheel and from a git URL, and use each install with no network.

    python scripts/check_install.py [PYTHON]

The wheel goes into PYTHON, by default this interpreter, with the newest dependencies that it allows. The git URL goes
into this interpreter, with the tested ones. Both are made from a copy of the working tree, outside the checkout.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_CHECKOUT = Path(__file__).resolve().parents[1]
_PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
_WITHOUT_NETWORK = ("unshare", "--map-root-user", "--net")


def run(*command: str | Path, within: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if code := subprocess.run(command, cwd=within, env=environment, check=False).returncode:
        sys.exit(f"This ended with code {code}: {' '.join(map(str, command))}")


def commit_copy(folder: Path) -> None:
    """Committing applies .gitignore, so a needed file that git ignores is missed here too."""
    shutil.copytree(_CHECKOUT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(_CHECKOUT / name, folder)
    author = ("-c", "user.name=gridlens", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for step in (("init", "--quiet"), ("add", "."), (*author, "commit", "--quiet", "--message", "A copy")):
        run("git", *step, within=folder)


def install_and_use(python: str, home: Path, *requirements: str | Path) -> None:
    home.mkdir()
    run(python, "-m", "venv", "venv", within=home)
    installed = home / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(installed, *_PIP, "install", "--no-compile", *requirements, within=home)
    can_cut = shutil.which("unshare") and not subprocess.run([*_WITHOUT_NETWORK, "true"], check=False).returncode
    if not can_cut:
        print("This system can't take the network from a process, so it stays on.", flush=True)
    cut = _WITHOUT_NETWORK if can_cut else ()
    trial = shutil.copy(Path(__file__).with_name("use_install.py"), home)
    run(*cut, installed, trial, *["--raise-loopback"] * bool(cut), within=home)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commit_copy(source := folder / "source")
        run(sys.executable, *_PIP, "wheel", "--no-deps", "--wheel-dir", folder, source, within=folder)
        (wheel,) = folder.glob("*.whl")
        print(f"From {wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB:", flush=True)
        install_and_use(sys.argv[1] if sys.argv[1:] else sys.executable, folder / "from wheel", wheel)
        print("From a git URL:", flush=True)
        constraints = ("--constraint", _CHECKOUT / "constraints.txt")
        install_and_use(sys.executable, folder / "from git", *constraints, f"git+{source.as_uri()}")


if __name__ == "__main__":
    main()
