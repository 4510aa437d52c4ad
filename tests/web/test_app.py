"""The page, its files, and what all replies share."""

import re
from pathlib import Path

import pytest

import gridlens

PACKAGE = Path(gridlens.__file__).parent


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/", 200),
        ("HEAD", "/", 200),
        ("GET", "/healthz", 200),
        ("GET", "/docs", 404),
        ("GET", "/redoc", 404),
        ("GET", "/healthz/", 404),
        ("GET", "/static/%2e%2e/app.py", 404),
        ("GET", "/examples/%2e%2e%2f__init__.py", 404),
        ("GET", "/static/%00", 404),
        ("GET", "/static/" + "x" * 999, 404),
        ("GET", "/api/solve", 405),
        ("POST", "/api/solve", 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_reply_has_the_policy(server, method, path, status):
    response = server.client.request(method, path)
    policy = response.headers["content-security-policy"]
    assert (response.status_code, response.headers["x-content-type-options"]) == (status, "nosniff")
    assert policy.startswith("default-src 'self';")
    assert not re.search(r"unsafe|http|\*", policy)


def test_a_wrong_route_points_to_the_right_ones(server):
    response = server.client.get("/api/board")
    assert "/openapi.json" in response.json()["error"]["message"]
    assert response.headers["allow"] == "POST"
    assert set(server.client.options("/api/generate").headers["allow"].split(", ")) == {"GET", "HEAD", "POST"}


def test_modules_are_served_as_javascript_and_revalidated(server):
    path = "/" + next((PACKAGE / "web" / "static").rglob("*.js")).relative_to(PACKAGE / "web").as_posix()
    headers = server.client.get(path).headers
    assert (headers["content-type"].split(";")[0], headers["cache-control"]) == ("text/javascript", "no-cache")
    assert server.client.get(path, headers={"If-None-Match": headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:81", "Origin": "http://localhost:81"}, 200),
        ({"Host": "[::1]:81", "Origin": "http://127.0.0.1:81"}, 200),
        ({"Host": "Puzzles.Localhost."}, 200),
        ({"Host": "other.test:81"}, 403),
        ({"Host": "other.test:81", "Origin": "http://other.test:81"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Host": "["}, 403),
        ({"Host": "localhost:81", "Origin": "http://other.test:81"}, 403),
        ({"Host": "localhost:81", "Origin": "http://localhost:82"}, 403),
        ({"Origin": "null"}, 403),
    ],
    ids=str,
)
def test_on_loopback_only_its_own_page_is_answered(server, headers, status):
    assert server.client.get("/", headers=headers).status_code == status
    assert server.client.post("/api/generate", json={"size": 4}, headers=headers).status_code == status
