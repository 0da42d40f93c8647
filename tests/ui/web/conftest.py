import os
from functools import partial
from types import SimpleNamespace

import pytest
from serving import hosted, served

import fishcore
from fishcore._ui.web import api


@pytest.fixture(scope="module")
def site():
    """scripts/check-site names a static site to take the server's place."""
    folder = os.environ.get("FISHCORE_SITE")
    with hosted(folder) if folder else served(names=["Igloo"]) as site:
        yield site


@pytest.fixture
def tabs(browser, site):
    """Opens tabs of one browser. A script error, or a request to any other site, fails the test."""
    context = browser.new_context(viewport={"width": 1100, "height": 800}, reduced_motion="reduce")
    faults = []

    def note(message):
        if message.type in ("error", "warning") and "net::ERR_" not in message.text:  # which an outage causes
            faults.append(message.text)

    context.on("console", note)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda request: request.url.startswith((site.url, "blob:")) or faults.append(request.url))
    yield context.new_page
    context.close()
    assert faults == []


@pytest.fixture
def page(tabs):
    return tabs()


@pytest.fixture
def analyze_with(monkeypatch):
    """Puts a function in the place of the page's analysis."""
    return lambda analyze: monkeypatch.setattr(api, "solver_of", lambda _: SimpleNamespace(analyze=analyze))


@pytest.fixture
def short_searches(monkeypatch, analyze_with):
    """For tests of the page that do not care how good an estimate is."""

    def briefly(search, *given, **options):
        return search(*given, **options | {"time": None, "nodes": 3000, "threads": 1, "memory": 1})

    analyze_with(partial(briefly, fishcore.analyze))
    monkeypatch.setattr(api, "review", partial(briefly, fishcore.review))
