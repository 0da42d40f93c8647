"""Fingers, double clicks and keys do one thing, nothing moves away under them, and what matters is on the screen."""

import pytest
from browsing import (
    README,
    button,
    cell,
    click_cell,
    click_move,
    expect_moves,
    game_in_address,
    go_to,
    in_address,
    settle,
    visit,
)
from playwright.sync_api import expect
from samples import WAITING, board
from serving import OPENING, wait_until

import fishcore
from fishcore import Position, Record

pytestmark = pytest.mark.usefixtures("short_searches")

LANES = board("A11111", "", "B11111")
PHONE = {"width": 360, "height": 640}


def middle(part):
    box = part.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def is_uncovered(part):
    return part.evaluate("(part, {x, y}) => part.contains(document.elementFromPoint(x, y))", middle(part))


def test_a_finger_scrolls_set_up_and_a_tap_paints(page, site):
    page.set_viewport_size(PHONE)
    go_to(page, site.link("setup", position=OPENING))
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(*points):
        for kind, point in zip(["touchStart", *["touchMove"] * len(points)], points, strict=False):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.get_by_role("radio", name="Water").dispatch_event("click")
    touch(middle(cell(page, "c2")))
    expect(cell(page, "c2")).to_have_attribute("aria-label", "c2, water")
    tapped = page.url
    touch(*[middle(cell(page, name)) for name in ("b5", "c5", "d5", "e5")])
    touch(*[middle(cell(page, name)) for name in ("d7", "d5", "d3", "d1")])
    page.wait_for_function("() => scrollY > 0")
    assert page.url == tapped


def test_a_phone_tells_seats_apart_and_its_banner_covers_no_button(page, site):
    page.set_viewport_size(PHONE)
    go_to(page, site.link("play", position=board("A11", "", "B11", "", "C11", "", "D11"), seats="0,0,beginner,8"))
    expect(page.locator("#scores .letter")).to_have_text(list("ABCD"))
    page.get_by_text("Change who plays this game").click()
    fits = "each => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight + 1"
    assert page.locator("#scores .name").evaluate_all(f"names => names.every({fits})")
    menu = page.get_by_label("C is played by")
    given = menu.bounding_box()["width"]
    menu.evaluate("menu => menu.style.width = 'max-content'")
    assert given >= menu.bounding_box()["width"]

    page.locator("#next-board summary").click()
    page.locator("#next-board").get_by_label("Holes").fill("99")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator("#problem")).to_be_empty()
    button(page, "New game").evaluate("button => button.scrollIntoView({block: 'end'})")
    button(page, "New game").click()
    expect(page.get_by_role("alert")).to_contain_text("holes")
    assert is_uncovered(button(page, "New game"))
    page.locator("#next-board").get_by_label("Holes").fill("")
    button(page, "New game").press("Enter")
    expect(page.locator("#play-status")).to_have_text("A to place a penguin")
    page.keyboard.press("Tab")
    expect(page.locator("[data-cell]:focus")).to_be_in_viewport(ratio=1)


def test_buttons_stay_put_and_keys_in_a_menu_hand_no_seat_over(page, site):
    go_to(page, site.link("play", position=README, seats="0,0"))
    places = [button(page, name).bounding_box() for name in ("Undo", "Hint")]
    button(page, "Hint").click()
    expect(page.locator("#play-hint")).to_contain_text("With best play")
    assert [button(page, name).bounding_box() for name in ("Undo", "Hint")] == places

    page.get_by_text("Change who plays this game").click()
    for key in "ArrowDown", "ArrowDown", "Escape", "e", "ArrowDown":
        page.get_by_label("B is played by").press(key)
    assert in_address(page, "seats") == "0,0"
    page.keyboard.press("Enter")
    assert in_address(page, "seats") == "0,easy"

    go_to(page, site.link("analyze", position=board("A112321", "B11231", "C1321")))
    expect(page.locator("#line button").first).to_be_visible()
    page.get_by_label("Against a coalition").press("ArrowRight")
    settle(page)
    assert (in_address(page, "others"), in_address(page, "moves")) == ("selfish", "")
    expect(page.locator("#effort")).to_contain_text("followed to its end")


def test_a_double_click_does_one_thing(page, site):
    go_to(page, site.link("analyze", position=LANES))
    for number, rows in enumerate(["#candidates button", "#line button"], 1):
        expect(page.locator("#effort")).to_contain_text("Every move is proven")
        page.locator(rows).first.dblclick(delay=200)
        settle(page)
        assert len(game_in_address(page).moves) == number
    button(page, "Previous move").dblclick()
    assert in_address(page, "at") == "0"


def test_quick_presses_all_count_and_follow_the_line_shown(page, site, analyze_with):
    def fickle(position, **options):
        """Ranks equal moves the other way round from the lines that it gives."""
        found = fishcore.analyze(position, time=None)
        return sorted(found, key=lambda each: each.margin)[::-1]

    analyze_with(fickle)
    go_to(page, site.link("analyze", position=board("A111.A111", "", "B111.B111")))
    expect(page.locator("#effort")).to_contain_text("Every move is proven")
    line = page.locator("#line button").all_text_contents()
    press = "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true}))"
    page.evaluate(f"() => [1, 2, 3].map(() => {press})")
    for played in 3, 4:
        expect_moves(page, played)
        expect(page.locator("#verdict")).to_contain_text(line[played])
        expect(page.locator("#line button")).to_have_text(line[played:])
        page.keyboard.press("ArrowRight")


def test_a_look_at_another_view_leaves_the_analysis_alone(page, site):
    go_to(page, site.link("play", position=LANES, seats="0,0"))
    go_to(page, site.link("analyze", position=WAITING, moves="f6-g6"))
    for view in "Set up", "Play":
        visit(page, view)
        visit(page, "Analyze")
        expect(page.locator("#played button")).to_have_text(["Start", "1. f6-g6"])
    button(page, "Analyze the board I came from").click()
    expect(page.locator("#played button")).to_have_text(["Start"])
    visit(page, "Play")
    click_move(page, "a1-c1")
    expect_moves(page, 1)
    visit(page, "Analyze")
    assert game_in_address(page) == Record(LANES, ["a1-c1"])


def test_a_complaint_ends_with_its_cause_and_a_silent_server_is_named(page, site):
    held = []
    page.route("**/api/move", lambda route: held.append(route))
    go_to(page, site.link("play", position=LANES, seats="0,1"))
    click_move(page, "a1-b1")
    expect(page.locator("#play-status")).to_contain_text("thinking")
    click_cell(page, "b1")
    expect(page.get_by_role("alert")).to_contain_text("Wait for the engine")
    expect(page.get_by_role("alert")).to_contain_text("has not answered yet")
    wait_until(lambda: page.title() and held)
    held[0].continue_()
    expect_moves(page, 2)
    expect(page.locator("#problem")).to_be_empty()


def test_fill_keeps_the_scores_and_a_dash_is_water(page, site):
    go_to(page, site.link("setup", position=README))
    button(page, "Fill 8–7").click()
    page.keyboard.type("2-3")
    text = page.locator("#text").input_value()
    assert text.startswith("2.311111/")
    assert "turn=B fish=22,24 floes=15,14" in text


def test_a_laptop_shows_what_matters_and_a_game_leads_to_a_rematch_and_a_review(page, site):
    page.set_viewport_size({"width": 1280, "height": 800})
    record = Record(fishcore.deal(seed=1))
    while not record.position.is_over:
        record.play(record.position.legal_moves()[0])
    go_to(page, site.link("play", position=record.start, moves=",".join(map(str, record.moves)), seats="0,easy"))
    expect(button(page, "New game")).to_be_in_viewport(ratio=1)
    for name, seats in {"Rematch": "0,easy", "Rematch in other seats": "easy,0"}.items():
        button(page, name).click()
        assert (Position.parse(in_address(page, "position")), in_address(page, "seats")) == (record.start, seats)
        expect(page.locator("#play-status")).to_contain_text("to place")
        page.go_back()

    visit(page, "Review")
    page.get_by_label("A game as text").fill(str(record))
    button(page, "Review this game").click()
    expect(page.locator("#history .margin")).to_have_count(len(record.moves))
    page.locator("#history button").nth(20).click()
    for part in "#review-move", "#review-note", "#review-why":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    visit(page, "Analyze")
    expect(page.locator("#candidates button").nth(3)).to_be_in_viewport(ratio=1)
