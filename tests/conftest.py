import os
import shutil
import signal

import clusters
import pytest

# A job started in the background ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The first three draw the address bar, at a cost of a CPU second for each test's window. A list of our own replaces
# Playwright's, so the others repeat those of it that keep clicks from being dropped and the browser from calling home.
CHROMIUM_WITHOUT = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, driven by Playwright. The build without a user interface takes less time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", f"--disable-features={CHROMIUM_WITHOUT}"]
        chromium = driver.chromium.launch(executable_path=program, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def dask_client():
    """The client of a cluster with two workers of one thread each, which a test may kill."""
    pytest.importorskip("distributed")
    return clusters.with_two_workers(clusters.shared_client())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """The tests that share the cluster run in a row. With `--dist loadgroup` they get one process, as a file does."""
    items.sort(key=lambda item: "dask_client" not in item.fixturenames)
    for item in items if config.pluginmanager.hasplugin("xdist") else ():
        group = "dask" if "dask_client" in item.fixturenames else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_runtest_teardown(nextitem):
    if nextitem is None or "dask_client" not in nextitem.fixturenames:
        clusters.close_shared()


def refuse_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return refuse_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skips_in_ci((yield))
