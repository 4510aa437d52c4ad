"""`gridlens serve` as a real process, always on loopback."""

import hashlib
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import psutil
import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gridlens.cli.serve import serve
from gridlens.web.certificates import sign_certificate
from gridlens.web.invitation import invitation
from gridlens.web.network import reachable_hosts, url_of
from tests.pages import LINE
from tests.test_workers import has_ended
from tests.web.serving import FILE_PART, MULTIPART, PATIENCE, wait_until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
FORM = FILE_PART + LINE.encode() + b"\r\n--cut--\r\n"


@contextmanager
def started(*options):
    def heed_interrupts():  # a shell's background jobs inherit their being ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [sys.executable, "-m", "gridlens", "serve", "--port=0", "--jobs=1", *map(str, options)],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        start_new_session=True,
        preexec_fn=heed_interrupts if os.name == "posix" else None,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    return httpx.URL(re.search(r"https?://(127\.0\.0\.1|localhost):\d+", process.stderr.readline())[0])


@contextmanager
def upload_under_way(url):
    """The server has begun the request, and waits for `FORM`."""
    head = f"Host: [::1]\r\nExpect: 100-continue\r\nContent-Type: {MULTIPART}\r\nContent-Length: {len(FORM)}\r\n"
    with socket.create_connection((url.host, url.port), PATIENCE) as connection, connection.makefile("rb") as reply:
        connection.sendall(f"POST /api/solve HTTP/1.1\r\n{head}\r\n".encode())
        assert (reply.readline(), reply.readline()) == (b"HTTP/1.1 100 Continue\r\n", b"\r\n")
        yield connection, reply


def write_identity(folder, name, age=timedelta(days=1), password=None):
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = sign_certificate(key, ["localhost"], datetime.now(UTC) - age)
    lock = serialization.BestAvailableEncryption(password) if password else serialization.NoEncryption()
    pem = serialization.Encoding.PEM
    (folder / f"{name}.crt").write_bytes(certificate.public_bytes(pem))
    (folder / f"{name}.key").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))


def scanned(text):
    """What a camera makes of the QR code in `text`, shown in light ink on a dark ground."""
    halves = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1), "#": (1, 1)}
    lines = [line for line in re.sub(r"\x1b\[[\d;]*m", "", text).splitlines() if line and set(line) <= set(halves)]
    pixels = np.array([[halves[char][half] for char in line] for line in lines for half in (0, 1)], np.uint8)
    return cv2.QRCodeDetector().detectAndDecode(np.kron(pixels * 255, np.ones((6, 6), np.uint8)))[0]


@posix_only
def test_ctrl_c_is_quiet_and_leaves_no_worker():
    with started() as process:
        url = address_of(process)
        refused = httpx.post(url.join("/api/solve"), data={"url": str(url)}, trust_env=False, timeout=PATIENCE)
        assert "not on the public internet" in refused.text
        children = psutil.Process(process.pid).children()
        with upload_under_way(url):
            os.killpg(process.pid, signal.SIGINT)
            assert (process.wait(PATIENCE), process.stderr.read()) == (130, "")
        wait_until(lambda: all(map(has_ended, children)))


@posix_only
def test_ctrl_c_is_quiet_while_the_models_load():
    with started() as process:
        wait_until(psutil.Process(process.pid).children)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert re.fullmatch(r"(gridlens is ready.*\n)?", process.stderr.read())


@posix_only
def test_sigterm_lets_a_request_finish():
    with started() as process:
        url = address_of(process)
        with socket.create_connection((url.host, url.port), PATIENCE) as idle, upload_under_way(url) as (busy, reply):
            process.terminate()
            assert idle.recv(1) == b""
            busy.sendall(FORM)
            assert b'"status":"solved"' in reply.read()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_workers_end_with_a_server_that_is_killed():
    with started() as process:
        address_of(process)
        process.kill()
        assert process.stderr.read() == ""  # the worker shares this pipe, which ends only when it does


def test_lan_serves_https_under_the_certificate_and_the_code_that_it_prints():
    with started("--lan", "--host=127.0.0.1") as process:
        url, printed = address_of(process), ""
        while "Only this machine" not in printed:
            printed += process.stderr.readline() or pytest.fail(printed)
        certificate = ssl.get_server_certificate((url.host, url.port))
        assert hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest().hex(":").upper() in printed
        assert scanned(printed) == f"https://127.0.0.1:{url.port}"
        with httpx.Client(verify=ssl.create_default_context(cadata=certificate), trust_env=False) as client:
            assert client.post(url.join("/api/solve"), files={"file": LINE}, timeout=PATIENCE).status_code == 200


def test_the_user_s_certificate_is_served(tmp_path):
    write_identity(tmp_path, "own")
    with started("--host=localhost", "--cert", tmp_path / "own.crt", "--key", tmp_path / "own.key") as process:
        trust = ssl.create_default_context(cafile=tmp_path / "own.crt")
        url = address_of(process).join("/healthz")
        assert httpx.get(url, verify=trust, trust_env=False, timeout=PATIENCE).json() == {"status": "ok"}


def test_a_proxy_s_name_can_be_allowed():
    with started("--allow-host=Puzzles.test") as process, httpx.Client(trust_env=False, timeout=PATIENCE) as client:
        url = address_of(process)
        asked = [{"Host": name, "Origin": f"https://{name}"} for name in ("puzzles.test", "other.test")]
        assert [client.get(url, headers=headers).status_code for headers in asked] == [200, 403]


def test_a_terminal_without_block_characters_gets_a_code_too():
    text = invitation("https://127.0.0.1:8000", None, "ascii")
    assert text.isascii()
    assert scanned(text) == "https://127.0.0.1:8000"


def test_the_address_for_a_phone_comes_first(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.0.2", "wlan0": "10.0.0.7"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in entries}
    )
    assert reachable_hosts("0.0.0.0") == ["10.0.0.7", "172.17.0.1", "127.0.0.1"]
    assert url_of(reachable_hosts("::")[0], 80, secure=False) == "http://[::1]:80"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "is in use"),
        ("--host=a..b", "is unknown"),
        ("--key=good.key", "needs its certificate"),
        ("--cert=absent.crt", "does not exist"),
        ("--cert=good.key", "holds no certificate"),
        ("--cert=good.crt", "missing or doesn't match"),
        ("--cert=good.crt --key=old.key", "missing or doesn't match"),
        ("--cert=old.crt --key=old.key", "expired"),
        ("--cert=locked.crt --key=locked.key", "encrypted"),
    ],
)
def test_what_keeps_it_from_starting_is_explained(options, words, tmp_path, monkeypatch):
    write_identity(tmp_path, "good")
    write_identity(tmp_path, "old", age=timedelta(days=999))
    write_identity(tmp_path, "locked", password=b"secret")
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = CliRunner().invoke(serve, [f"--port={taken.getsockname()[1]}", *options.split()])
    assert run.exit_code == 2
    assert words in run.stderr


def test_the_command_and_the_server_process_stay_light():
    script = (
        "import sys, gridlens.cli.serve; assert 'starlette' not in sys.modules;"
        "import gridlens.web.launch; assert not {'cv2', 'onnxruntime'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
