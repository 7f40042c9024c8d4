"""Starts the system's Chromium and a server, for the tests and for the benchmark."""

import shutil
import threading
from contextlib import contextmanager

from outfox.web.server import Server

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
# Left to itself, Chromium calls its maker's hosts at every start.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=FLAGS)


@contextmanager
def serving(files):
    with Server(files, port=0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
