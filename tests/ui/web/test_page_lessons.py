"""Reviews, reasons and puzzles on the page."""

import json

import pytest
from browsing import README, button, click_move, expect_board, game_in_address, go_to, in_address, saved, visit
from playwright.sync_api import expect
from samples import board

import fishcore
from fishcore import Position, Record


def blundered():
    """A's best move and then B's worst, in a position that is quickly proven."""
    record = Record(README, names=["Ann", "Bob"], comments={0: "a final"})
    record.play(fishcore.solve(record.position, time=None).move)
    record.play(fishcore.analyze(record.position, time=None)[-1].move, comment="hasty")
    return record


def test_a_review_marks_explains_and_saves_a_blunder_and_poses_it(page, site, tmp_path):
    record = blundered()
    found = fishcore.review(record, time=None)
    blunder = found.moves[1]
    assert blunder.mark == "blunder"
    page.goto(f"{site.url}#review")
    page.locator("#file").set_input_files({"name": "a.fish", "mimeType": "text/plain", "buffer": str(record).encode()})
    expect(page.locator("#standings b")).to_have_text([f"{player.accuracy:.0f}" for player in found.players])
    expect(page.locator("#history .move")).to_have_text([str(record.moves[0]), f"{blunder.move}??"])
    margins = [f"{after.margin.fish:+}".replace("-", "−") for after in found.solutions[1:]]
    expect(page.locator("#history .margin")).to_have_text(margins)

    page.set_viewport_size({"width": 320, "height": 568})
    page.get_by_role("group", name="Worst moves").get_by_role("button").click()
    expect(page.locator("#review-note")).to_be_in_viewport(ratio=0.99)
    table, words = (page.locator(part).bounding_box() for part in ("#board", "#review-move"))
    assert words["y"] >= table["y"] + table["height"]  # the board stays on the screen, and could cover them
    expect(page.locator("#review-why")).to_contain_text(f"answers {blunder.answer}")
    expect(page.locator("#review-note")).to_contain_text(f"costs {blunder.loss.fish} fish")
    expect(page.locator(".arrow.punishment")).to_have_count(1)
    expect(page.locator("#review-comment")).to_have_text("hasty")
    assert saved(page, tmp_path).comments[2].startswith("hasty\nfishcore: Blunder")

    button(page, "Practise A’s blunder").click()
    expect(page.locator("#puzzle-status")).to_contain_text(f"A played {blunder.move} here")
    expect_board(page, blunder.position)
    click_move(page, blunder.move)
    expect(page.locator("#puzzle-status")).to_contain_text("is not it")


def test_the_best_move_comes_with_its_reasons_drawn_and_each_move_with_its_line(page, site):
    position = Position.parse(board("B31A11", ".1333"))
    reasons, moves = fishcore.why(position, time=None), fishcore.analyze(position, time=None)
    assert reasons.trapped and reasons.sealed
    go_to(page, site.link("analyze", position=position))
    expect(page.locator("#why")).to_contain_text(str(reasons).partition(". ")[0])
    expect(page.locator(".marks .trapped")).to_have_count(len(reasons.trapped))
    expect(page.locator(".marks .sealed")).to_have_count(len(reasons.sealed))
    expect(page.locator("#chances")).to_have_text("Chances: A 100%, B 0%")
    rows = page.locator("#candidates button").evaluate_all(
        "rows => rows.map(row => [row.dataset.key, row.lastChild.textContent])"
    )
    assert len(rows) == len(moves)
    assert all(Record(position, [move, *rest.split()]).position.is_over for move, rest in rows)
    page.get_by_label("Draw it").uncheck()
    expect(page.locator(".marks .sealed")).to_have_count(0)


@pytest.mark.usefixtures("short_searches")
def test_three_players_are_analyzed_against_a_coalition_or_each_for_themselves(page, site):
    go_to(page, site.link("analyze", position=board("A112321", "B11231", "C1321")))
    expect(page.locator("#candidates-title")).to_have_text("Moves, with A’s chance if everyone plays for themselves")
    expect(page.locator("#candidates .margin").first).to_contain_text("%")
    expect(page.locator("#chances")).to_contain_text(", C ")
    page.get_by_label("Against a coalition").check()
    page.reload()
    expect(page.locator("#candidates-title")).to_have_text("Moves, with A’s margin in fish if the others combine")


@pytest.mark.usefixtures("short_searches")
def test_every_placement_has_its_chance_on_the_board_and_its_error_in_the_list(page, site):
    position = fishcore.deal(seed=7)
    ranked = fishcore.analyze(position, nodes=3000, memory=1)
    go_to(page, site.link("analyze", position=position))
    expect(page.locator("#effort")).not_to_contain_text("Searching")
    expect(page.locator(".tag.chance")).to_have_text([f"{each.chance:.0%}" for each in ranked], use_inner_text=False)
    expect(page.locator("#candidates .note").first).to_contain_text(f"± {ranked[0].error:.1f}")


def test_old_findings_are_not_shown_beside_new_ones_and_end_with_their_game(page, site, tmp_path, monkeypatch):
    monkeypatch.setattr("fishcore._ui.web.api.review", lambda record, **_: fishcore.review(record, depth=1))
    annotated = fishcore.review(blundered(), time=None).annotated()
    page.goto(f"{site.url}#review")
    page.locator("#file").set_input_files(
        {"name": "a.fish", "mimeType": "text/plain", "buffer": str(annotated).encode()}
    )
    expect(page.locator("#review .notes")).to_contain_text("saving keeps")
    expect(page.locator("#game-comment")).to_have_text("a final")
    assert saved(page, tmp_path) == annotated
    page.keyboard.press("End")
    button(page, "Play from here").click()
    click_move(page, move := annotated.position.legal_moves()[0])
    expect_board(page, annotated.position.play(move))
    assert saved(page, tmp_path).comments == annotated.comments | {0: "a final"}


def test_moves_stay_with_whoever_made_them_when_a_seat_is_handed_over(page, site, tmp_path):
    start = board("4A1111", ".", "B12111", fields="fish=1,1 floes=1,1")
    go_to(page, site.link("play", position=start, moves="b1-d1,a3-b3,d1-c1", seats="0,0"))
    page.locator("#change-seats summary").click()
    page.locator("#own-seats").get_by_label("A is played by").select_option("1")
    button(page, "Undo").click()
    page.reload()
    record = saved(page, tmp_path)
    assert (record.names[0], record.name_at(1), record.tags) == ("Engine level 1", "Person", {"A_until_1": "Person"})


def test_a_puzzle_refutes_a_wrong_move_and_is_played_out(page, site, monkeypatch):
    monkeypatch.setattr("fishcore._ui.web.api.puzzle", lambda **options: fishcore.puzzle(seed=1, **options))
    posed = fishcore.puzzle(seed=1, grade="easy")
    go_to(page, site.url)
    visit(page, "Puzzles")
    expect(page.locator("#puzzle-status")).to_have_text(posed.task)
    assert str(posed.move) not in page.url

    wrong = next(move for move in posed.position.legal_moves() if move != posed.move)
    click_move(page, wrong)
    expect(page.locator("#puzzle-words")).to_contain_text(f"{wrong} loses")
    page.keyboard.press("End")
    page.reload()
    expect(page.locator("#puzzle-status")).to_contain_text(f"{wrong} is not it. {'BA'[posed.position.turn]} wins")
    expect(page.locator("#puzzle-words")).to_contain_text(f"{wrong} loses")
    button(page, "Try again").click()
    expect_board(page, posed.position)
    button(page, "Hint").click()
    expect(page.locator("#puzzle-help")).to_contain_text(posed.move.source)
    page.reload()
    expect(page.locator("#puzzle-help")).to_contain_text(posed.move.source)

    while not in_address(page, "solved"):
        button(page, "Answer").click()
        expect(page.locator(".arrow.best")).to_have_count(1)
        before = page.url
        click_move(page, page.locator("#puzzle-help").text_content().split()[0])
        expect(page).not_to_have_url(before)
        page.keyboard.press("End")
    expect(page.locator("#puzzle-status")).to_have_text("Solved!")
    end = game_in_address(page).position
    assert fishcore.solve(end, player=posed.position.turn, time=None).outcome == "win"

    page.get_by_label("Grade").select_option("Medium")
    button(page, "New puzzle").click()
    expect(page.locator("#puzzle-grade")).to_contain_text("medium")


def test_the_first_puzzle_has_the_rules_chosen_and_an_unusual_board_is_not_hidden(page, site, monkeypatch):
    monkeypatch.setattr("fishcore._ui.web.api.puzzle", lambda **options: fishcore.puzzle(seed=1, **options))
    chosen = json.dumps({"rules": "sc2023", "penguins": "1"})
    page.add_init_script(f"localStorage.setItem('fishcore.1.next-puzzle', '{chosen}')")
    go_to(page, f"{site.url}#puzzles")
    assert game_in_address(page).start.rules == "sc2023"
    expect(page.locator("#puzzle-board").get_by_label("Penguins each")).to_be_visible()
