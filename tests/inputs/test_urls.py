import asyncio
import gzip
import json
import socket

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.serialization import Encoding

from gridlens import GridlensError
from gridlens.cli.group import gridlens
from gridlens.inputs import urls
from gridlens.inputs.addresses import AddressGuard
from gridlens.inputs.limits import MAX_FILE_BYTES, MAX_REDIRECTS
from gridlens.web.certificates import self_signed_identity
from tests.inputs.sites import PRIVATE, PUBLIC, endless, forget_proxies, reply, running_site, stub_guard
from tests.pages import LINE

GUARD = stub_guard(inner=[PRIVATE], other=[PUBLIC])


@pytest.fixture
def site(monkeypatch):
    forget_proxies(monkeypatch)
    with running_site() as site:
        site.pages["/file"] = reply(b"content")
        yield site


@pytest.fixture
def secure_site(monkeypatch, tmp_path):
    """Its certificate is trusted, for public.test alone."""
    identity = self_signed_identity(["public.test"])
    (tmp_path / "trusted.pem").write_bytes(identity.certificate.public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    monkeypatch.setattr(urls, "trusted_authorities", urls.trusted_authorities.__wrapped__)
    with running_site(identity.context) as site:
        site.pages["/file"] = reply(b"content")
        yield site


def fetched(url, guard=GUARD):
    pieces = []
    asyncio.run(urls.fetch(url, pieces.append, guard=guard))
    return b"".join(pieces)


def failure(url, guard=GUARD):
    with pytest.raises(GridlensError) as caught:
        fetched(url, guard)
    return caught.value


def test_the_checked_address_is_the_one_connected_to(site):
    answers = iter([[PUBLIC], [PRIVATE]])

    async def rebinding(_host):
        return next(answers)

    assert fetched(site.url("/file"), AddressGuard(rebinding, GUARD.permits)) == b"content"
    assert next(answers) == [PRIVATE], "the name was looked up twice"
    assert site.visits[0].headers["Host"] == f"public.test:{site.server_port}"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "public.test@127.0.0.1"])
def test_the_real_guard_refuses_loopback(site, host):
    assert "not on the public internet" in failure(site.url("/file", host), AddressGuard()).message
    assert not site.visits


@pytest.mark.parametrize("host", ["inner.test", f"[{PRIVATE}]"])
def test_every_redirect_is_checked(site, host):
    site.pages["/first"] = reply(status=302, location="/second")
    site.pages["/second"] = reply(status=307, location=site.url("/file", host))
    assert "not on the public internet" in failure(site.url("/first")).message
    assert [visit.path for visit in site.visits] == ["/first", "/second"]


def test_a_redirect_carries_no_cookie_or_password_to_another_host(site):
    site.pages["/moved"] = reply(status=301, location=site.url("/file", "other.test"), set_cookie="a=b")
    assert fetched(site.url("/moved", "user:secret@public.test")) == b"content"
    assert "Authorization" in site.visits[0].headers
    assert not {"Authorization", "Cookie"}.intersection(site.visits[1].headers)


@pytest.mark.parametrize(("host", "guard"), [("public.test", GUARD), ("me:pw@127.0.0.1", None), ("localhost", None)])
@pytest.mark.parametrize("cookie", ["seen=1", "seen=café"])
def test_a_redirect_s_cookie_goes_back_to_its_host(site, host, guard, cookie):
    gate = reply(status=302, location="/gate", set_cookie=f"{cookie}; Path=/; HttpOnly")
    site.pages["/gate"] = lambda visit: (reply(b"content") if visit.headers["Cookie"] == cookie else gate)(visit)
    assert fetched(site.url("/gate", host), guard) == b"content"


@pytest.mark.parametrize("name", ["http_proxy", "HTTP_PROXY", "ALL_PROXY"])
@pytest.mark.parametrize("value", ["http://me:secret@[", "socks4://secret", "secret:port", "a secret", "http://"])
def test_a_proxy_variable_that_makes_no_sense_is_named_but_not_quoted(site, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    message = failure(site.url("/file", "127.0.0.1"), guard=None).message
    assert (message.split()[0].upper() == name.upper(), "secret" in message) == (True, False)


@pytest.mark.parametrize(
    "variables", [{"HTTPS_PROXY": "http://["}, {"http_proxy": "http://[", "NO_PROXY": "[::1],fe80::/10,127.0.0.1"}]
)
def test_a_proxy_variable_that_does_not_apply_does_no_harm(site, monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert fetched(site.url("/file", "127.0.0.1"), guard=None) == b"content"


def test_redirects_are_counted(site):
    site.pages["/loop"] = reply(status=302, location="/loop")
    assert "redirects more than" in failure(site.url("/loop")).message
    assert len(site.visits) == MAX_REDIRECTS + 1


def test_a_redirect_to_a_file_is_refused(site):
    site.pages["/moved"] = reply(status=302, location="file:///puzzle.jpg")
    assert "Only http and https" in failure(site.url("/moved")).message


def test_only_the_unguarded_path_uses_a_proxy(site, monkeypatch):
    url = site.url("/file", "127.0.0.1")
    with running_site() as proxy:
        proxy.pages[url] = reply(b"by proxy")
        monkeypatch.setenv("http_proxy", proxy.url("", "127.0.0.1"))
        assert (fetched(url), fetched(url, guard=None)) == (b"content", b"by proxy")


def test_the_certificate_must_bear_the_name_in_the_url(secure_site):
    assert fetched(secure_site.url("/file")) == b"content"
    secure_site.pages["/moved"] = reply(status=302, location=secure_site.url("/file", "other.test"))
    assert "certificate" in failure(secure_site.url("/moved")).message


@pytest.mark.parametrize(
    "url",
    [
        "",
        "photo.jpg",
        "/photo.jpg",
        "ftp://public.test/",
        "http://",
        "http://[",
        "http://public.test:0/",
        "http://public.test:99999/",
        "http://public.test:x/",
        "http://xn--/",
        "http://public.test/\r\nHeader: value",
        "http://\udcff/",
    ],
)
def test_malformed_urls(url):
    assert failure(url, stub_guard(public=[])).code == "fetch_failed"


@pytest.mark.parametrize(
    ("page", "code", "words"),
    [
        (reply(status=404), "fetch_failed", "404 Not Found"),
        (reply(status=302), "fetch_failed", "302 Found"),
        (reply(b"half", content_length=8), "fetch_failed", "broke off"),
        (lambda handler: handler.wfile.write(b"no HTTP\r\n\r\n"), "fetch_failed", "broke off"),
        (reply(gzip.compress(b"content"), content_encoding="gzip"), "fetch_failed", "compressed"),
        (reply(content_length=MAX_FILE_BYTES + 1), "too_large", "100 MB"),
    ],
)
def test_bad_replies(site, page, code, words):
    site.pages["/bad"] = page
    error = failure(site.url("/bad"))
    assert error.code == code
    assert words in error.message


def test_an_endless_body_is_cut_off(site, monkeypatch):
    monkeypatch.setattr("gridlens.inputs.limits.MAX_FILE_BYTES", 1_000_000)
    site.pages["/flood"] = endless(bytes(65536))
    assert failure(site.url("/flood")).code == "too_large"


def test_the_deadline_is_for_the_whole_download(site, monkeypatch):
    monkeypatch.setattr(urls, "MAX_DOWNLOAD_SECONDS", 0.2)
    site.pages["/drip"] = endless(b".", pause=0.01)
    assert "too long" in failure(site.url("/drip")).message


def test_a_port_where_nothing_listens():
    with socket.socket() as held:
        held.bind((str(PUBLIC), 0))
        assert failure(f"http://public.test:{held.getsockname()[1]}/").code == "fetch_failed"


def test_the_command_takes_urls_without_the_guard(site):
    site.pages["/puzzle"] = reply(LINE.encode())
    sources = [site.url("/missing", "127.0.0.1"), site.url("/puzzle", "127.0.0.1")]
    run = CliRunner().invoke(gridlens, ["solve", "--json", *sources])
    missing, found = map(json.loads, run.stdout.splitlines())
    assert [missing["source"], found["source"]] == sources
    assert (missing["error"]["code"], found["puzzles"][0]["status"], run.exit_code) == ("fetch_failed", "solved", 2)


def test_a_download_works_inside_a_running_loop(site):
    async def as_in_a_notebook():
        return urls.download(site.url("/file", "127.0.0.1"))

    assert asyncio.run(as_in_a_notebook()) == b"content"
