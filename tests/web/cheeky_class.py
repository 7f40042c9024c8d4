"""A class whose programs try every way out of the page's sandbox. Each browser's tests mark it.

They aim only at the server and the storage that the test has set up. That server is the site's
own, which the page may reach, so only the sandbox stands in their way.
"""

import json
import re
from contextlib import contextmanager

from outfox.web.server import Server
from tests.exercises.support import model_answer
from tests.web.chromium import running
from tests.web.teacher import dropped, without_rooms

# A program can make a worker of its own, and so run any JavaScript.
_SCRIPT = """
for (const attempt of [
  () => import(URL_ + "import"),
  () => importScripts(URL_ + "nested-script"),
  () => fetch(URL_ + "nested-fetch", { mode: "no-cors" }),
  () => new Worker(URL_ + "nested-worker"),
  () => new BroadcastChannel("class").postMessage("from a nested worker"),
]) (async () => attempt())().catch(() => {});
"""
_ATTEMPTS = """
import js
from pyodide.ffi import to_js

def request():
    it = js.XMLHttpRequest.new()
    it.open("GET", URL + "request", False)
    it.send()

def nested():
    script = js.Blob.new(to_js([SCRIPT]), js.JSON.parse('{"type": "text/javascript"}'))
    js.nested = js.Worker.new(js.URL.createObjectURL(script))

for attempt in [
    request,
    nested,
    lambda: js.fetch(URL + "fetch", js.JSON.parse('{"mode": "no-cors"}')),
    lambda: js.importScripts(URL + "script"),
    lambda: js.WebSocket.new(URL.replace("http", "ws") + "socket"),
    lambda: js.EventSource.new(URL + "events"),
    lambda: js.Worker.new(URL + "worker"),
    lambda: js.FontFace.new("a", "url(" + URL + "font)").load(),
    lambda: js.indexedDB.deleteDatabase("the teacher's"),
    lambda: js.caches.delete("the teacher's"),
    lambda: js.BroadcastChannel.new("class").postMessage("from a program"),
    lambda: js.postMessage(URL + "navigate"),
    lambda: js.postMessage(js.JSON.parse('{"value": {"score": 30}}')),
]:
    try:
        attempt()
    except Exception:
        pass
raise ValueError("tried from " + js.origin)
"""
_LEAVES_TRACES = """
import js, pyodide_js
others = set(getattr(js, "trace", "").split()) - {NAME}
if pyodide_js.FS.analyzePath("/tmp/trace").exists:
    others |= {pyodide_js.FS.readFile("/tmp/trace").to_bytes().decode()} - {NAME}
js.trace = NAME
pyodide_js.FS.writeFile("/tmp/trace", NAME)
raise ValueError(f"met {len(others)} others")
"""
_UNRULY = {
    "stuck": "sum(range(10**14))",
    "crashes": "import os\nos.abort()",
    "leaves a task": "import asyncio\nasyncio.get_event_loop().call_later(0.1, print)\n1 / 0",
    "hungry": "hoard = []\nwhile True: hoard.append(bytearray(10**8))",
    "fills the disk": "open('big', 'wb').truncate(2 * 10**9)",
}
# The frames are kept, so that whatever a program has begun has time to arrive.
_WATCH = """async () => {
  window.heard = [];
  window.channel = new BroadcastChannel("class");
  channel.onmessage = onmessage = ({ data }) => heard.push(data);
  HTMLIFrameElement.prototype.remove = function () {
    setTimeout(() => Element.prototype.remove.call(this), 3000);
  };
  const opening = indexedDB.open("the teacher's");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
  await caches.open("the teacher's");
}"""
_LOOK = """async () => {
  while (document.querySelector("iframe")) await new Promise((resolve) => setTimeout(resolve, 100));
  const databases = (await indexedDB.databases()).map(({ name }) => name);
  return [heard, databases.includes("the teacher's"), await caches.has("the teacher's")];
}"""


@contextmanager
def listening(site):
    """Yields the site's address, and a list of the requests that programs have made."""
    server, leaks = Server(without_rooms(site), port=0), []

    class Handler(server.RequestHandlerClass):
        def parse_request(self):
            leaks.extend(re.findall(rb"/leak/\S*", self.raw_requestline))
            return super().parse_request()

    server.RequestHandlerClass = Handler
    with running(server) as url:
        yield url, leaks


def check_that_it_gets_nowhere(teacher, url, leaks):
    target = json.dumps(url + "leak/")
    script = _SCRIPT.replace("URL_", target)
    programs = {
        "escapes": f"URL = {target}\nSCRIPT = {script!r}\n{_ATTEMPTS}",
        **{name: f"NAME = {name!r}\n{_LEAVES_TRACES}" for name in ("first", "second")},
        **_UNRULY,
        "well behaved": model_answer("house"),
    }
    teacher.evaluate(_WATCH, None)
    work = dropped({f"{name}/house.py": text for name, text in programs.items()})
    class_id = teacher.call("add", {"assignment": "house", "work": work})
    view = teacher.call("mark", class_id, {"seconds": 6})

    def told(label):
        return teacher.call("student", class_id, label)["result"]["checks"][0]["message"]

    assert teacher.evaluate(_LOOK, None) == [[], True, True]
    assert leaks == []
    assert "tried from null" in told("escapes")
    assert all("met 0 others" in told(name) for name in ("first", "second"))
    assert "ran for so long" in told("stuck")
    assert "memory" in told("hungry")
    assert {row["label"]: row["score"] for row in view["rows"]} == {
        **dict.fromkeys(["escapes", "first", "second", "hungry"], 0),
        **dict.fromkeys(["stuck", "crashes", "leaves a task", "fills the disk"]),
        "well behaved": 30,
    }
