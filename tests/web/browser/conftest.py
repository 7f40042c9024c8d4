"""A real build of the site, in a real Chromium. Whatever is missing for that skips these tests."""

import os
from contextlib import contextmanager

import pytest

from outfox import InputError
from outfox.web import builder, packages
from tests.web import chromium
from tests.web.browser.visitor import Visitor

SUB_PATH = "club/our-games/"
AXE = packages.Package(
    "axe-core",
    "4.14.1",
    "sha512-FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
    ("axe.min.js",),
)


def unavailable(reason):
    if os.environ.get("OUTFOX_REQUIRE_BROWSER") == "1":
        pytest.fail(f"OUTFOX_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(f"browser tests: {reason}")


@pytest.fixture(scope="session")
def sync_playwright():
    if not chromium.find():
        unavailable("there is no Chromium on PATH")
    try:
        from playwright import sync_api
    except ImportError:
        unavailable("Playwright is not installed (it is in outfox's `browser` extra)")
    return sync_api.sync_playwright


@pytest.fixture(scope="session")
def archives(sync_playwright):
    try:
        return packages.fetch([*packages.pinned(), AXE])
    except InputError as error:
        unavailable(f"npm did not give the site's packages: {error.cause.splitlines()[0]}")


@pytest.fixture(scope="session")
def site(archives):
    return builder.build({package: archives[package] for package in packages.pinned()})


@pytest.fixture(scope="module")
def url(site):
    with chromium.serving({SUB_PATH + path: content for path, content in site.items()}) as root:
        yield root + SUB_PATH


@pytest.fixture(scope="module")
def browser(sync_playwright):
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="module")
def visit(url, archives, browser):
    """`with visit() as visitor:` is someone new. It fails on a script error or an outside call."""
    axe = packages.unpack(archives[AXE])[AXE.files[0]].decode()

    @contextmanager
    def new_visitor(url=url, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block"} | options
        with browser.new_context(**options) as context:
            errors, requests = [], []
            context.on("weberror", lambda error: errors.append(str(error.error)))
            context.on("request", lambda request: requests.append(request.url))
            yield Visitor(context.new_page(), url, axe)
        assert errors == []
        assert [address for address in requests if not address.startswith((url, "blob:"))] == []

    return new_visitor
