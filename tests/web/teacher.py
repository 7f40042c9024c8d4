"""Calls the engine of "Mark a class" in a page, whichever library drives the browser."""

import base64
import io
import json
import re
import zipfile

# Files cross as {"files": {path: base64}}. `window.classes` is left for a test's own scripts.
CALL = """async ([name, json]) => {
  const module = `./${document.documentElement.dataset.release}/js/marking/classes.js`;
  window.classes = await import(new URL(module, location.href).href);
  const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const fileOf = ([path, text]) => ({ path, file: new File([bytesOf(text)], path) });
  const values = JSON.parse(json, (_, it) => it?.files ? Object.entries(it.files).map(fileOf) : it);
  try {
    const value = await classes[name](...values);
    if (!(value instanceof File)) return JSON.stringify({ value: value ?? null });
    const bytes = [...new Uint8Array(await value.arrayBuffer())];
    return JSON.stringify({ value: btoa(bytes.map((n) => String.fromCharCode(n)).join("")) });
  } catch (error) {
    return JSON.stringify({ error: `${error.constructor.name}: ${error.message}` });
  }
}"""


class PageError(Exception):
    pass


class Teacher:
    def __init__(self, evaluate):
        """`evaluate(function, argument)` awaits a function of JavaScript's in the page."""
        self.evaluate = evaluate

    def call(self, name, *values):
        reply = json.loads(self.evaluate(CALL, [name, json.dumps(values)]))
        if "error" in reply:
            raise PageError(reply["error"])
        return reply["value"]

    def folder_of_marks(self, class_id):
        archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(self.call("download", class_id))))
        return {name: archive.read(name) for name in archive.namelist()}


def without_rooms(site):
    """The page with its policy, but not the script that would start a learner's Python too."""
    page, scripts = re.subn(rb'<script type="module".*', b"", site["index.html"])
    assert scripts == 1
    return site | {"index.html": page}


def dropped(files):
    as_bytes = {path: it.encode() if isinstance(it, str) else it for path, it in files.items()}
    return {"files": {path: base64.b64encode(it).decode() for path, it in as_bytes.items()}}


def marks_in(grades_json):
    """All of each student's record but the name of the sandbox."""
    rows = json.loads(grades_json)["students"]
    return {row["student"]: row | {"protection": None} for row in rows}
