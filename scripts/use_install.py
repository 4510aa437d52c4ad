"""Use the gridlens that is installed beside this interpreter: the command, then the web app. See check_install.py."""

import json
import platform
import re
import socket
import struct
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import httpx

_COMMAND = Path(sys.executable).with_name("gridlens")
_PACKAGE = Path(str(files("gridlens")))
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1
_SECONDS = 120


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(failure)


def raise_loopback() -> None:
    """A new network namespace on Linux has only its loopback, and that is down."""
    import fcntl

    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def gridlens(*arguments: str | Path) -> str:
    done = subprocess.run([_COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=_SECONDS, check=False)
    require(done.returncode == 0, f"gridlens {arguments[0]} ended with code {done.returncode}: {done.stderr}")
    return done.stdout


def use_command() -> None:
    records = gridlens("solve", _PACKAGE / "examples", "--json", "-o", "answers/").splitlines()
    kinds = {puzzle["kind"] for record in map(json.loads, records) for puzzle in record["puzzles"]}
    require(kinds == {"sudoku", "kenken", "killer", "jigsaw"}, f"The examples were read as {kinds}.")
    require(len(list(Path("answers").iterdir())) == len(records), "An answer was not drawn.")
    gridlens("convert", _PACKAGE / "examples" / "sudoku.jpg", "--to", "pdf", "-o", "puzzle.pdf")
    gridlens("solve", "puzzle.pdf", "--method", "neural")


def use_server() -> None:
    with subprocess.Popen(
        [_COMMAND, "serve", "--port", "0", "--jobs", "1"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stderr
            greeting = server.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            require(address, f"The server said: {greeting}")
            assert address
            with httpx.Client(base_url=address[0], timeout=_SECONDS, trust_env=False) as client:
                page = client.get("/").raise_for_status().text
                parts = re.findall(r'(?:src|href)="([^"#]+)"', page)
                require(any(part.endswith(".js") for part in parts), "The page has no script.")
                for part in parts:
                    require("//" not in part, f"The page needs another site: {part}")
                    client.get(part).raise_for_status()
                picture = (_PACKAGE / "examples" / "kenken.jpg").read_bytes()
                (record,) = client.post("/api/solve", files={"file": picture}).raise_for_status().json()
                require(record["puzzles"][0]["status"] == "solved", "The server did not solve the example.")
        finally:
            server.terminate()


if __name__ == "__main__":
    if "--raise-loopback" in sys.argv:
        raise_loopback()
    require(_PACKAGE.is_relative_to(sys.prefix), f"gridlens was imported from {_PACKAGE}, not from its install.")
    use_command()
    use_server()
    print(
        f"  {gridlens('--version').strip()} solves pictures and serves its page on Python {platform.python_version()}"
    )
