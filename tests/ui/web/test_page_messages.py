"""The page says what is going on, on any screen."""

import threading

import pytest
from browsing import README, button, cell, click_cell, click_move, expect_moves, go_to, outage, visit
from playwright.sync_api import expect
from processes import PATIENCE
from samples import WAITING, board
from serving import OPENING

import fishcore

pytestmark = pytest.mark.usefixtures("short_searches")


@pytest.mark.parametrize(
    ("position", "seats", "stuck"),
    [
        (board("C11A11", ".1111", "", "B1111"), "0,1,1", "C"),
        (board("B01A01", ".1111", fields="rules=sc2023"), "0,1", "B"),
    ],
)
def test_a_stuck_player_is_news_until_a_person_has_moved(page, site, position, seats, stuck):
    go_to(page, site.link("play", position=position, seats=seats))
    click_move(page, "c1-b1")
    expect_moves(page, 1 + (stuck == "C"))
    expect(page.locator("#play-news")).to_contain_text(f"{stuck} is stuck")
    click_move(page, "b1-b2")
    expect(page.locator("#play-news")).not_to_contain_text(f"{stuck} is stuck")
    expect(page.get_by_label(f"Player {stuck}", exact=True).locator(".state")).to_have_text("stuck")


def test_a_newcomer_is_told_how_to_move_and_why_not(page, site):
    go_to(page, site.link("play", position=board("2111", fields="place=1,1"), seats="0,0"))
    expect(page.locator("#rules ol")).to_be_visible()
    expect(page.locator("#play-prompt")).to_contain_text("Most fish wins")
    click_cell(page, "a1")
    expect(page.get_by_role("alert")).to_contain_text("penguins are placed on one-fish floes")
    go_to(page, site.link("play", position=board("A11.1", "1111", "B11A1"), seats="0,0"))
    for cells, reason in {"b1": "First choose", "a3": "is B’s", "a1-d1": "c1 is water"}.items():
        click_move(page, cells)
        expect(page.get_by_role("alert")).to_contain_text(reason)
    cell(page, "a1").drag_to(cell(page, "b1"))
    expect(page.locator("#play-news")).to_contain_text("A slid a1-b1")
    expect(page.locator("#problem")).to_be_empty()


@pytest.mark.parametrize(
    ("view", "path", "line", "meanwhile", "afterwards"),
    [
        ("play", "move", "#play-status", "A waits for the server", "B to slide"),
        ("analyze", "analyze", "#verdict", "No answer yet", "B wins"),
        ("review", "review", "#review-summary", "waits for the server", "unfinished"),
    ],
)
def test_a_failed_request_says_so_and_is_taken_up_again(page, site, view, path, line, meanwhile, afterwards):
    with outage(page, path):
        page.goto(site.link(view, position=WAITING, seats="1,0"))
        expect(page.locator(line)).to_contain_text(meanwhile)
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
        expect(page.locator(".working:visible")).to_have_count(0)
    expect(page.locator(line)).to_contain_text(afterwards)


@pytest.mark.parametrize("last", ["", '{"stopped": true, "closing": true}\n'], ids=["cut", "closing"])
def test_an_answer_that_breaks_off_is_an_outage(page, site, last):
    page.route("**/api/review", lambda route: route.fulfill(body='{"reviewed": 0}\n' + last))
    page.goto(site.link("review", position=WAITING, moves="f6-g6"))
    expect(page.locator("#review-summary")).to_have_text("The review waits for the server.")


def test_a_row_can_be_pressed_while_the_search_reorders_the_list(page, site, analyze_with):
    turn_round = threading.Event()

    def analyze(position, *, progress, **_):
        found = fishcore.analyze(position, depth=1)
        for _ in range(PATIENCE * 20):
            progress(found[::-1] if turn_round.is_set() else found)
            threading.Event().wait(0.05)

    analyze_with(analyze)
    go_to(page, site.link("analyze", position=OPENING))
    rows = page.locator("#candidates button")
    rows.nth(1).hover()
    expect(page.locator(".arrow:is(.best, .played)")).to_have_count(2)
    move = rows.first.get_attribute("data-key")
    rows.first.focus()
    page.keyboard.down("Space")
    turn_round.set()
    expect(rows.last).to_have_attribute("data-key", move)
    page.keyboard.up("Space")
    expect(page.locator("#played [aria-current=true]")).to_have_text(f"1. {move}")
    page.mouse.move(5, 5)
    page.locator("h1").click()
    expect(page.locator(".arrow:is(.best, .played)")).to_have_class(["arrow ring best"])

    verdict, first = page.locator("#verdict"), page.locator("#line button").first
    shown = rows.first.get_attribute("data-key")
    first.hover()
    page.mouse.down()
    turn_round.clear()
    expect(verdict).not_to_contain_text(shown)
    expect(first).to_have_text(shown)
    page.mouse.up()
    expect(page.locator("#played [aria-current=true]")).to_have_text(f"2. {shown}")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (568, 320), (844, 390)])
def test_a_phone_shows_the_cards_the_status_the_notes_and_a_route(page, site, width, height):
    page.set_viewport_size({"width": width, "height": height})
    four = board("A111", "", "B11", "", "C11", "", "D11", fields="fish=22,21,20,19 floes=12,12,12,12")
    for view, status in {"play": "#play-status", "analyze": "#verdict", "review": "#review-move"}.items():
        go_to(page, site.link(view, position=four, moves="a1-b1", seats="0,0,0,0"))
        for part in status, "#board":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.locator("#scores li, .row > button").evaluate_all(
            "parts => parts.every(part => part.scrollWidth <= part.clientWidth)"
        )

    go_to(page, site.link("analyze", position=README))
    page.get_by_role("button", name="A catches").first.click()
    page.mouse.move(1, 1)
    expect(page.locator(".marks .badge").first).to_be_visible()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)

    visit(page, "Set up")
    page.get_by_label("Fish taken by B").fill("")
    expect(page.locator("#setup .notes li").first).to_be_in_viewport()
    button(page, "Clear").click()
    assert page.evaluate("document.documentElement.scrollWidth") == width
