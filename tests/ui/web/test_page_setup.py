"""Set up keeps what was entered, as it was entered."""

import pytest
from browsing import README, button, cell, click_cell, expect_board, go_to, in_address, outage, settle, visit
from playwright.sync_api import expect
from samples import WAITING, board

from fishcore import Position, Record

pytestmark = pytest.mark.usefixtures("short_searches")


@pytest.fixture
def setup(page, site):
    go_to(page, site.link("setup", position=WAITING))
    return page


def paste(page, text):
    page.locator("#text").fill(text)


def text(page):
    settle(page)
    assert in_address(page, "position") == page.locator("#text").input_value()
    return in_address(page, "position")


def put(page, brush, name):
    page.get_by_role("radio", name=brush, exact=True).check()
    click_cell(page, name)


def test_a_forgotten_penguin_is_put_down_on_the_board_as_it_was_pasted(setup):
    with outage(setup):  # so the brush comes before the text has been read
        paste(setup, README.replace("A22", "22", 1))
        put(setup, "Penguin A", "c1")
        for view in "Play", "Set up":
            visit(setup, view)
        expect(button(setup, "Find the best move")).to_be_disabled()  # or it would prove the board without the penguin
    expect(cell(setup, "c1")).to_have_attribute("aria-label", "c1, penguin A on 2 fish")
    assert Position.parse(text(setup)) == Position.parse(README)
    button(setup, "Find the best move").click()
    expect(setup.locator("#verdict")).to_contain_text("A wins by 2")


def test_an_empty_text_leads_nowhere_and_a_game_is_sent_to_review(setup):
    with outage(setup):  # so that the server's word cannot be what stops it
        paste(setup, "")
        button(setup, "Find the best move").click(force=True)
        expect(button(setup, "Play from here")).to_be_disabled()
    for game in str(Record(WAITING, ["f6-g6"])), f"{WAITING}\nmoves: f6-g6":
        paste(setup, game)
        assert text(setup) == game
        expect(setup.locator("#setup-problem")).to_contain_text("paste it into Review")


def test_a_stuck_players_score_is_typed_beside_the_fish_under_their_penguins(setup):
    field = setup.get_by_label("Fish taken by B")
    with outage(setup):  # so the text is read between selecting the score and typing over it
        paste(setup, board("A11", "", "B3", fields="fish=5,6 floes=3,3"))
        field.select_text()
    expect(field).to_have_value("6")
    setup.keyboard.type("7")
    assert Position.parse(text(setup)).scores[1].fish == 7 + 3


@pytest.mark.parametrize(
    "faulty", [README.replace("2123", "21x3"), README.replace("2123", "A2A123")], ids=["slip", "six"]
)
def test_a_faulty_board_outlasts_clicks_visits_and_reloads(setup, faulty):
    paste(setup, faulty)
    expect(setup.locator("#setup-problem")).not_to_be_empty()
    if "x" in faulty:
        click_cell(setup, "d4")
        setup.get_by_label("Fish taken by A").fill("3")
        expect(setup.get_by_role("alert")).to_contain_text("Correct the text")
    visit(setup, "Analyze")
    expect(setup.locator("#unopened-text")).to_have_text(faulty)
    button(setup, "Correct it in Set up").click()
    assert text(setup) == faulty
    setup.reload()
    for view in "Play", "Set up":
        visit(setup, view)
    assert text(setup) == faulty
    button(setup, "Use the board I came from").click()
    assert Position.parse(text(setup)).in_hand == (4, 4)


def test_every_step_can_be_undone_and_redone_after_a_reload(setup):
    texts = [text(setup)]
    for name in "Deal", "Clear", "Fill 7–8":
        button(setup, name).click()
        texts.append(text(setup))
    setup.get_by_label("Fish taken by A").press_sequentially("12")
    texts.append(text(setup))
    assert len(set(texts)) == 5
    setup.reload()
    for earlier in texts[-2::-1]:
        button(setup, "Undo").click()
        assert text(setup) == earlier
    expect_board(setup, Position.parse(WAITING))
    setup.keyboard.press("Control+Shift+Z")
    assert text(setup) == texts[1]


def test_players_and_rules_can_be_changed_back(setup):
    three = board("A21", "", "B31", "", "C21", fields="turn=C fish=1,2,3 floes=1,1,1")
    paste(setup, three)
    facts = setup.locator("#facts")
    facts.get_by_label("Players").select_option("2")
    facts.get_by_label("Rules").select_option("sc2023")
    assert Position.parse(text(setup)).penguins == (("a1",), ("a3",))
    expect(setup.locator("#setup .notes")).to_contain_text("C’s penguins are set aside")
    setup.reload()
    facts.get_by_label("Rules").select_option("classic")
    facts.get_by_label("Players").select_option("3")
    assert Position.parse(text(setup)) == Position.parse(three)


def test_likely_slips_get_notes_and_a_bad_score_is_named(setup):
    notes = setup.locator("#setup .notes")
    setup.get_by_label("Fish taken by B").fill("")
    expect(notes).to_contain_text("blank")
    setup.get_by_label("Fish taken by B").fill("2o")
    expect(setup.locator("#setup-problem")).to_contain_text("Fish taken by B must be a whole number")
    expect(button(setup, "Find the best move")).to_be_disabled()
    setup.get_by_label("Fish taken by B").fill("28")
    for _ in range(2):
        put(setup, "Penguin C", "g6")
    expect(notes).to_contain_text("C has no penguins")


def test_a_smaller_board_is_dealt_filled_and_drawn_to_fit(setup):
    setup.locator("#setup-board summary").click()
    choices = setup.locator("#setup-board")
    for label, value in {"Rows": "5", "Columns": "6", "Penguins each": "3"}.items():
        choices.get_by_label(label).select_option(value)
    choices.get_by_label("Holes").fill("2")
    choices.get_by_label("Floes with").fill("14, 14, 0")
    button(setup, "Deal").click()
    dealt = Position.parse(text(setup))
    assert (dealt.size, dealt.in_hand, len(dealt.ice)) == ((5, 6), (3, 3), 28)
    assert sum(dealt.ice.values()) == 14 + 2 * 14
    expect(setup.locator("[data-cell]:visible")).to_have_count(30)
    button(setup, "Fill 5×6").click()
    setup.keyboard.type("2222223")
    assert text(setup).startswith("222222../311111../")
