import socket
from urllib.parse import urlsplit

import pytest
from processes import PATIENCE

from fishcore._ui.web import guards


def raw(site, request):
    """The status of a request that a client library would tidy up or refuse to send."""
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), PATIENCE) as connection:
        connection.sendall(request.encode())
        return int(connection.makefile().readline().split()[1])


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8060", "127.0.0.1:9", "[::1]:8060", "igloo:8060"])
def test_own_names_are_answered(site, host):
    assert site.client.get("/", headers={"Host": host}).status_code == 200
    assert site.client.post("/api/deal", json={}, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/deal", "/static/main.js", "/familie/", "/nothing"])
@pytest.mark.parametrize(
    "host", ["example.test", "localhost.example.test", "localhost@example.test", "localhost:1.test", "192.0.2.1", ""]
)
def test_a_foreign_host_is_refused(site, host, path):
    assert site.client.get(path, headers={"Host": host}).status_code == 403


def test_a_request_without_a_host_is_refused(site):
    assert raw(site, "GET / HTTP/1.0\r\n\r\n") == 403


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1", "http://127.0.0.1", ""])
def test_a_foreign_origin_is_refused(site, origin):
    assert site.client.post("/api/deal", json={}, headers={"Origin": origin}).status_code == 403


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("script", 403), ("iframe", 403)])
def test_another_site_may_link_but_not_embed(site, use, status):
    assert site.client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}).status_code == status


@pytest.mark.parametrize("folder", ["/static", "/familie/static"])
@pytest.mark.parametrize("path", ["../app.py", "%2e%2e/app.py", "..%2fapp.py", "..\\app.py", "%00", guards.__file__])
def test_no_path_reaches_another_file(site, folder, path):
    assert raw(site, f"GET {folder}/{path} HTTP/1.1\r\nHost: localhost\r\n\r\n") == 404


def test_a_file_name_is_only_text(site, tmp_path):
    board = tmp_path / "board.fish"
    board.write_text(site.ask("deal")["text"])
    assert "error" in site.ask("game", start=str(board), moves=[])
    assert "error" in site.ask("games", content=str(board))
    assert "error" in site.ask("review", record=str(board))


@pytest.mark.parametrize(("path", "limit"), [("/api/deal", 64 << 10), ("/api/games", 16 << 20)])
def test_a_large_request_is_refused_before_it_is_sent(site, path, limit):
    assert raw(site, f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {limit + 1}\r\n\r\n") == 413


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413)])
def test_a_request_without_a_length_is_counted(site, extra, status):
    chunks = iter([b"{}", b" " * ((64 << 10) - 2 + extra)])
    assert site.client.post("/api/deal", content=chunks).status_code == status


def test_a_request_that_stalls_is_given_up(site, monkeypatch):
    monkeypatch.setattr(guards, "BODY_SECONDS", 0.05)
    assert raw(site, "POST /api/deal HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{") == 408


def test_the_page_may_load_nothing_from_elsewhere(site):
    headers = site.client.get("/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Frame-Options"] == "DENY"
