from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

from outfox.web import builder
from tests.web import chromium


class PlainHost(SimpleHTTPRequestHandler):
    """A static host that has never heard of WebAssembly."""

    extensions_map: ClassVar = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def log_message(self, *arguments):
        pass


def test_the_site_is_at_most_20_mb(site):
    assert sum(map(len, site.values())) <= 20_000_000


def test_from_a_plain_host_every_game_works_offline_after_one_visit(visit, site, folder):
    builder.write(site, folder / "year 7")
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=folder))
    with visit(f"{chromium.address_of(host)}year%207/", service_workers="allow") as visitor:
        with chromium.running(host):
            visitor.go()
            visitor.sees("#python-state", "works offline")
        visitor.page.close()
        visitor = visitor.in_another_tab()
        visitor.page.context.set_offline(True)
        for game, words in ("hangman", "I am thinking"), ("house", "Help me"), ("robot", "Drive"):
            visitor.go(f"#{game}")
            visitor.hears(words)


def release(site, name):
    """The site under another fingerprint and title, with a Python that only says it is ready."""
    old = next(path for path in site if "/" in path).partition("/")[0]
    files = {path.replace(old, name): content for path, content in site.items()}
    files[f"{name}/js/worker.js"] = b"onmessage = ({ data: { id } }) => postMessage({ id });"
    for path in "index.html", "service-worker.js":
        files[path] = files[path].replace(old.encode(), name.encode())
    files["index.html"] = files["index.html"].replace(b"Can you", name.encode())
    return {f"games/{path}": content for path, content in files.items()}


def test_a_new_release_shows_at_the_next_visit_and_then_replaces_the_offline_copy(visit, site):
    files = release(site, "first")
    with chromium.serving(files) as url, visit(url, service_workers="allow") as visitor:
        page = visitor.page
        visitor.go("games/")
        visitor.sees("#python-state", "works offline")
        files.clear()
        files.update(release(site, "second"))
        page.reload()
        visitor.sees("h1:visible", "second")
        installed = "navigator.serviceWorker.ready.then(({ waiting }) => waiting !== null)"
        visitor.waits_until(lambda: page.evaluate(installed))

        files.clear()
        files["index.html"] = b"Another page of the same host."
        visitor.go()
        visitor.waits_until(
            lambda: page.evaluate("caches.keys()") == [f"outfox {url}games/ second"]
        )
        visitor.go("games/")
        visitor.sees("h1:visible", "second")
        visitor.sees("#python-state", "works offline")


def test_python_that_fails_to_load_is_reported(visit, site):
    files = {path: content for path, content in site.items() if not path.endswith(".wasm")}
    with chromium.serving(files) as url, visit(url) as visitor:
        visitor.go("#house")
        visitor.sees("#notices", "Python is not running")


def test_a_page_opened_from_its_folder_says_what_to_do(visit, site, folder):
    builder.write(site, folder)
    with visit(folder.as_uri()) as visitor:
        visitor.go("/index.html")
        visitor.expect("#needs-server").to_be_visible()
        visitor.expect("#needs-browser").to_be_hidden()
