import http.client
import mimetypes
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from outfox import InputError
from outfox.web.server import Server
from tests.web.chromium import serving

FILES = {"index.html": b"home", "app/main.js": b"script", "app/python.wasm": b"binary"}


@pytest.fixture(scope="module")
def port():
    with serving(FILES) as url:
        yield urlsplit(url).port


def ask(port, path, method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.getheader("Content-Type").split(";")[0], response.read()


@pytest.mark.parametrize("path", ["/", "/index.html", "/?from=classroom"])
def test_the_root_is_the_page(port, path):
    assert ask(port, path) == (200, "text/html", b"home")


def test_types_do_not_depend_on_what_the_system_says(port, monkeypatch):
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert ask(port, "/app/main.js") == (200, "text/javascript", b"script")
    assert ask(port, "/app/python.wasm", "HEAD") == (200, "application/wasm", b"")


@pytest.mark.parametrize("path", ["/marks.csv", "/app/../marks.csv", "/app/"])
def test_nothing_but_the_site_is_served(port, folder, path):
    (folder / "marks.csv").write_text("private")
    assert ask(port, path)[0] == 404


def test_only_this_computer_can_reach_it():
    with Server(FILES, port=0) as server:
        assert server.server_address[0] == "127.0.0.1"


def test_a_shared_site_listens_to_the_network_and_names_its_address(monkeypatch):
    monkeypatch.setattr("outfox.web.server.local_address", lambda: "192.168.1.20")
    with Server(FILES, port=0, is_shared=True) as server:
        host, port = server.server_address
        assert (host, server.shared_url) == ("0.0.0.0", f"http://192.168.1.20:{port}/")


@pytest.mark.parametrize("method", ["PUT", "POST", "DELETE"])
def test_nothing_can_be_changed(port, method):
    assert ask(port, "/index.html", method)[0] == 501


def test_a_port_in_use_says_what_to_do(port):
    with pytest.raises(InputError, match=f"Port {port} is in use.*--port"):
        Server(FILES, port)
