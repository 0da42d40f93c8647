"""A game stays the game that it was."""

import json
import re

import pytest
from browsing import (
    button,
    click_cell,
    click_move,
    expect_board,
    expect_moves,
    game_in_address,
    go_to,
    in_address,
    saved,
    settle,
    upload,
    visit,
)
from playwright.sync_api import expect
from samples import WAITING, board
from serving import OPENING, wait_until

from fishcore import Position, Record

pytestmark = pytest.mark.usefixtures("short_searches")

LANES = board("A11111", "", "B11111")


def forfeited():
    record = Record(
        WAITING, ["f6-g6"], ["Ann", "Engine level 5"], comments={0: "a final", 1: "bold"}, tags={"Event": "Cup"}
    )
    record.stop("B ran out of time", winners=[0])
    return record


def notes_of(record):
    return record.start, record.moves, record.names, record.ending, record.winners, record.tags["Event"]


def test_a_placement_can_be_stepped_back_over(page, site):
    start = Position.parse(OPENING)
    for view, back in {"play": "Undo", "analyze": "Previous move", "review": "Previous move"}.items():
        go_to(page, site.link(view, position=OPENING, moves=start.legal_moves()[0], seats="0,0", at=1))
        button(page, back).click()
        expect_board(page, start)


def test_the_next_games_choices_leave_this_game_alone(page, site, tmp_path):
    go_to(page, site.link("play", position=LANES, seats="0,0"))
    page.get_by_label("Seat A").select_option("Engine level 8")
    page.locator("#next-board summary").click()
    for label, value in {"Rows": "4", "Columns": "5", "Penguins each": "2"}.items():
        page.locator("#next-board").get_by_label(label).select_option(value)
    page.reload()
    assert saved(page, tmp_path) == Record(LANES, names=["Person", "Person"])
    page.get_by_text("Change who plays this game").click()
    page.get_by_label("A is played by").select_option("Engine level 1")
    expect_moves(page, 1)

    page.get_by_label("Seat A").select_option("Person")
    button(page, "New game").dblclick(delay=60)
    settle(page)
    dealt = game_in_address(page).start
    assert (dealt.size, dealt.in_hand, in_address(page, "seats")) == ((4, 5), (2, 2), "0,0")
    page.go_back()
    expect(page.locator("#scores .name")).to_have_text(["Engine level 1", "Person"])


def test_the_engines_move_disturbs_neither_typing_nor_a_new_game(page, site):
    held = []
    page.route(re.compile("/api/(move|deal)$"), lambda route: held.append(route))
    go_to(page, site.link("play", position=LANES, seats="0,1"))
    click_move(page, "a1-b1")
    page.get_by_label("Type a move").fill("b1-")
    expect(page.locator("#play-status")).to_contain_text("thinking")
    button(page, "New game").click()
    wait_until(lambda: page.title() and len(held) == 2)  # Playwright hands requests over only while it is being asked
    move, deal = held
    move.continue_()
    expect_moves(page, 2)
    expect(page.get_by_label("Type a move")).to_have_value("b1-")
    deal.continue_()
    expect(page.locator("#play-status")).to_have_text("A to place a penguin")


def test_each_tab_keeps_its_own_game(tabs, site):
    first, second = tabs(), tabs()
    go_to(first, site.link("play", position=LANES, moves="a1-b1", seats="0,0"))
    visit(first, "Analyze")
    go_to(second, site.link("play", position=WAITING, seats="0,0"))
    first.reload()
    visit(first, "Play")
    assert game_in_address(first) == Record(LANES, ["a1-b1"])


def test_a_files_game_is_whole_in_its_address(page, site, browser, tmp_path):
    record = forfeited()
    go_to(page, f"{site.url}#review")
    upload(page, "cup.fish", str(record))
    expect(page.locator("#review-comment")).to_contain_text("bold")
    link = page.url
    upload(page, "other.fish", str(Record(LANES, ["a1-c1"])))
    expect(page.locator("#file-note")).to_contain_text("other.fish")
    # A review writes the address when it ends, and Playwright would take that for the end of going back.
    expect(page.locator("#review-save")).to_be_enabled()
    page.go_back()
    wait_until(lambda: page.evaluate("location.href") == link)
    page.reload()
    with browser.new_page(reduced_motion="reduce") as stranger:
        stranger.goto(link)
        for tab in page, stranger:
            expect(tab.locator("#tags")).to_contain_text("Cup")
            expect(tab.locator("#game-comment")).to_have_text("a final")
            button(tab, "Last position").click()
            expect(tab.locator("#review-move")).to_have_text("The game was stopped (B ran out of time), and A wins.")
            expect(tab.locator("#scores .state")).to_have_text(["wins"])
            assert notes_of(saved(tab, tmp_path)) == notes_of(record)
            expect(tab.locator("#review-chance")).to_be_empty()  # the board says nothing of a game that is decided

    button(page, "First position").click()
    button(page, "Play from here").click()
    expect(page.locator("#play-status")).to_have_text("A to slide a penguin")
    assert in_address(page, "seats") == "0,5"
    assert saved(page, tmp_path) == Record(WAITING, [], record.names, comments={0: "a final"}, tags=record.tags)


def test_comments_too_long_for_a_link_outlast_a_reload(page, site):
    go_to(page, f"{site.url}#review")
    upload(page, "long.fish", str(Record(LANES, ["a1-b1"], comments={1: "é" * 40_000 + " the end"})))
    expect(page.locator("#review .notes")).to_contain_text("too long for a link")
    page.reload()
    expect(page.locator("#review-comment")).to_contain_text("the end")
    assert len(page.url) < 1000


def test_what_the_first_release_stored_still_opens(page, site, tmp_path):
    record = forfeited()
    filed = {
        "position": WAITING,
        "moves": "f6-g6",
        "names": record.names,
        "record": str(record),
        "title": "",
        "notes": [],
    }
    stored = {
        "play": {"position": LANES, "moves": "a1-c1", "seats": "0,0,3,3"},
        "setup": {"position": board("A1.3", fields="players=2 turn=A rules=classic")},
        "review": {"position": WAITING, "moves": "f6-g6", "names": json.dumps(record.names), "game": 0, "at": 1},
        "file": {"games": [filed], "note": ""},
    }
    page.goto(f"{site.url}familie/")
    for key, value in stored.items():
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [f"fishcore.1.{key}", json.dumps(value)])
    go_to(page, site.url)
    assert game_in_address(page) == Record(LANES, ["a1-c1"])
    visit(page, "Review")
    expect(page.locator("#review-move")).to_contain_text("A wins")
    assert notes_of(saved(page, tmp_path)) == notes_of(record)
    page.goto(f"{site.url}#setup")
    expect(page.locator("#text")).to_have_value(stored["setup"]["position"])


def test_a_link_with_a_bad_move_keeps_the_good_ones(page, site):
    for view in "play", "analyze", "review":
        go_to(page, site.link(view, position=LANES, moves="a1-b1,a3-h8,b1-c1", seats="0,0", names='["cut sh'))
        expect(page.get_by_role("alert")).to_contain_text("move 2 cannot be played")
        assert game_in_address(page) == Record(LANES, ["a1-b1"])


def test_analyze_lists_the_moves_played_and_next_follows_what_is_shown(page, site):
    go_to(page, site.link("analyze", position=WAITING))
    page.locator("#candidates button").last.click()
    expect_moves(page, 1)
    expect(page.locator("#effort")).to_contain_text("Every move is proven")
    shown = page.locator("#line button").first.text_content()
    button(page, "Next move").click()
    expect_moves(page, 2)
    played = game_in_address(page).moves
    assert str(played[1]) == shown
    expect(page.locator("#played button")).to_have_text(["Start", f"1. {played[0]}", f"2. {shown}"])

    page.keyboard.press("Home")
    page.locator("#candidates button").first.click()
    expect_moves(page, 1)
    page.go_back()  # to the moves that this one replaced
    expect_moves(page, 2)


def test_arrow_keys_step_after_a_click_on_anything(page, site):
    go_to(page, f"{site.url}#review")
    upload(page, "two.fish", str(Record(LANES, ["a1-b1", "a3-b3"])) * 2)
    page.locator("#games").select_option("1")
    settle(page)
    page.locator("#games").focus()
    page.keyboard.press("ArrowRight")
    click_cell(page, "d4")
    page.keyboard.press("ArrowRight")
    assert (in_address(page, "at"), in_address(page, "game")) == ("2", "1")
    visit(page, "Analyze")
    page.get_by_label("Tint the board").click()
    page.keyboard.press("ArrowLeft")
    assert in_address(page, "at") == "1"
