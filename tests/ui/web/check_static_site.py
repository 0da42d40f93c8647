"""What only the static site does. scripts/check-site runs this, and prints the figures that docs/page.md states."""

import json
import os
import re
from pathlib import Path

import psutil
from browsing import README, button, go_to, upload, visit
from firefox import firefox
from playwright.sync_api import expect
from serving import OPENING, hosted, wait_until

from fishcore import Position, Record, best_move

FOLDER = os.environ["FISHCORE_SITE"]
KEPT = "navigator.serviceWorker.controller !== null"


def test_a_first_visit_shows_its_progress_and_is_enough_for_offline_use(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(
            """new MutationObserver(() => (window.shares ??= []).push(document.querySelector("progress")?.value))
                .observe(document, {subtree: true, childList: true})"""
        )
        with hosted(FOLDER) as site:
            go_to(page, site.url)
            assert any(0 < (share or 0) < 1 for share in page.evaluate("shares"))
            expect(page.locator("#loading")).to_have_count(0)
            wait_until(lambda: page.evaluate(KEPT))
            manifest = page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then(file => file.json())")
            assert all(site.client.get(icon["src"]).content.startswith(b"\x89PNG") for icon in manifest["icons"])
        print(f"A first visit takes {sum(site.sent) / 1e6:.1f} MB")
        assert 5e6 < sum(site.sent) < 15e6

        context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(f"{site.url}familie/?seed=1")
        for waiting, selector in ("setup", "#start"), ("flip", ".spot"):
            page.locator(f"[data-waiting={waiting}] {selector}").first.click()
        page.wait_for_selector("[data-waiting=flip] .spot[data-state=up]")
        page.reload()
        page.wait_for_selector("[data-waiting=flip] .spot[data-state=up]")
        go_to(page, site.link("analyze", position=README))
        expect(page.locator("#verdict")).to_contain_text("A wins by 2")


def test_firefox_stops_a_search_and_works_offline(tmp_path):
    with firefox(tmp_path) as tab:
        with hosted(FOLDER) as site:
            tab.go(site.link("analyze", position=OPENING))
            tab.expect("#effort", "nodes")
            wait_until(lambda: tab.evaluate(KEPT))
        tab.reload()
        tab.expect("#effort", "Time is up")
        tab.click("#longer")
        tab.click("#candidates button")
        tab.expect("#played", "1. ")  # long before the minute is over


def test_a_download_that_fails_is_taken_up_again(browser, site):
    with browser.new_context() as context:
        context.route("**/*.whl", lambda route: route.abort())
        page = context.new_page()
        page.goto(site.url)
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        context.unroute("**/*.whl")
        expect(page.locator("#play-status")).to_have_text("A to place a penguin")
        expect(page.locator("#problem")).to_be_empty()


def test_a_search_shows_its_progress_stops_and_gives_way(page, site):
    go_to(page, site.link("analyze", position=OPENING))
    effort = page.locator("#effort")
    expect(effort).to_contain_text("nodes")
    expect(effort).not_to_have_text(effort.text_content())
    button(page, "Stop").click()
    button(page, "Search longer").click()
    expect(effort).to_contain_text(re.compile("Searching|Testing"))
    upload(page, "large.fish", "x" * (17 << 20))  # a question that must not wait for the minute, nor end the search
    expect(page.get_by_role("alert")).to_contain_text("more than the 16 MiB")
    expect(effort).not_to_have_text(effort.text_content())
    visit(page, "Puzzles")
    expect(page.locator("#puzzle-grade")).to_contain_text("easy")


def test_the_longest_searches_fit_a_phones_memory(page, site):
    rows = map(json.loads, (Path(__file__).parents[2] / "data" / "frontier.jsonl").read_text().splitlines())
    hard = next(row["position"] for row in rows if Position.parse(row["position"]).free_floes >= 42)
    game = Record(hard)
    while not game.position.is_over:
        game.play(best_move(game.position, level=4, seed=1))
    go_to(page, site.link("analyze", position=hard))
    expect(page.locator("#effort")).to_contain_text("Time is up")
    go_to(page, site.link("review", position=hard, moves=",".join(map(str, game.moves))))
    expect(page.locator("#graph")).to_be_visible()
    go_to(page, site.link("play", position=hard, seats="0,0"))
    button(page, "Hint").click()
    expect(page.locator("#play-hint")).to_contain_text("With best play")
    found = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    own = max(psutil.Process(each["id"]).memory_full_info().uss for each in found if each["type"] == "renderer")
    print(f"The tab holds {own / 1e6:.0f} MB")
    assert 100e6 < own < 300e6
