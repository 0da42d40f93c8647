"""The page in real Chromium, used as a person would."""

import re

from browsing import (
    button,
    cell,
    click_cell,
    click_move,
    expect_board,
    expect_moves,
    game_in_address,
    in_address,
    marked,
    saved,
)
from playwright.sync_api import expect
from replays import random_game, replay
from samples import WAITING, board
from serving import OPENING, wait_until

import fishcore
from fishcore import Position, Record
from fishcore._engine.wording import final_result


def test_a_whole_game_by_clicking(page, site, tmp_path):
    record = Record(fishcore.deal(seed=1, size=(4, 5), penguins=2))
    page.goto(site.link("play", position=record.start, seats="0,0"))
    while not record.position.is_over:
        move = fishcore.best_move(record.position, level=1, seed=1)
        expect(page.locator("#play-status")).to_contain_text(f"{'AB'[record.position.turn]} to")
        if move.source:
            click_cell(page, move.source)
        legal = {other.target for other in record.position.legal_moves() if other.source == move.source}
        assert marked(page, "target") == legal
        click_cell(page, move.target)
        record.play(move)
        expect(page.locator("#play-news")).to_contain_text(f" {move}")
        if len(record.moves) % 6 == 0:
            expect_board(page, record.position)
    expect(page.locator("#play-status")).to_have_text(f"{final_result(record.position)}.")
    expect(page.locator("#scores b")).to_have_text([f"{score.fish} fish" for score in record.position.scores])
    expect_board(page, record.position)
    assert page.locator(".podium > g").count() == len(record.position.winners)
    assert saved(page, tmp_path).moves == record.moves


def test_the_engine_answers_and_a_reload_loses_nothing(page, site):
    page.goto(site.url)
    expect(page.locator("#play-status")).to_have_text("A to place a penguin")
    page.get_by_label("Players").first.select_option("3")
    page.get_by_label("Seat C").select_option("Engine level 1")
    button(page, "New game").click()
    expect(page.locator("#scores .name")).to_have_text(["Person", "Engine level 3", "Engine level 1"])
    page.locator("[data-cell].target").first.click()
    expect_moves(page, 3)
    game = game_in_address(page)
    for come_back in (page.reload, lambda: (page.goto("about:blank"), page.goto(site.url))):
        come_back()
        expect(page.locator("#play-news")).to_contain_text(f"C placed a penguin on {game.moves[-1]}")
        expect_board(page, game.position)
    button(page, "Undo").click()
    expect_board(page, game.start)
    button(page, "New game").click()
    wait_until(lambda: game_in_address(page).start != game.start)
    page.go_back()
    wait_until(lambda: game_in_address(page).start == game.start)


def test_a_hint_a_mistyped_move_and_a_tie_break(page, site):
    page.goto(site.link("play", position=board("A11", "", "B12", fields="fish=3,2 floes=3,2"), seats="0,0"))
    button(page, "Hint").click()
    expect(page.locator("#play-hint")).to_contain_text("Play a1-b1. With best play A finishes 1 floe ahead")
    expect(page.locator(".arrow.best")).to_have_count(1)
    page.get_by_label("Type a move").fill("a1-c1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("c1 is water")
    click_move(page, "a1-b1")
    expect_moves(page, 1)
    click_move(page, "a3-b3")
    expect(page.locator("#play-status")).to_have_text("A wins by 1 floe, level on fish.")


def test_a_slide_is_animated_and_its_floe_sinks(page, site):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(site.link("play", position=WAITING, seats="0,0"))
    expect(page.locator("#play-status")).to_have_text("A to slide a penguin")
    page.evaluate(
        """() => new MutationObserver(() => window.moving ??= document.getAnimations().map(({effect}) =>
            effect.target.matches(".penguins > g") ? "penguin" : effect.target.closest(".sunk")?.textContent)
        ).observe(document.querySelector("#play-news"), {childList: true})"""
    )
    click_move(page, "f6-g6")
    assert {"penguin", "f6"} <= set(page.wait_for_function("() => window.moving").json_value())


def test_a_keyboard_is_enough(page, site):
    page.goto(site.link("play", position=board("", "", "", "...A111", "", "B11"), seats="0,0"))
    expect(page.locator("#play-status")).to_have_text("A to slide a penguin")
    for key in ["Tab"] * 7 + ["Enter", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    expect(page.locator("#play-news")).to_contain_text("A slid d4-e4")
    expect(page.locator(":focus")).to_have_attribute("aria-label", "e4, penguin A on 1 fish")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # Undo
    expect_moves(page, 0)


def test_painting_a_position_gives_its_proven_value(page, site):
    wanted = Position.parse(WAITING)
    page.goto(site.link("setup", position=OPENING))
    expect(page.locator("#text")).to_have_value(OPENING)
    button(page, "Clear").click()
    strokes = {f"{fish} fish": [name for name in wanted.ice if wanted.ice[name] == fish] for fish in (1, 2, 3)}
    for brush, cells in {**strokes, "Penguin A": wanted.penguins[0], "Penguin B": wanted.penguins[1]}.items():
        page.get_by_role("radio", name=brush, exact=True).check()
        for name in cells:
            click_cell(page, name)
    expect(page.locator("#setup .notes")).to_contain_text("from here on")
    for letter, (fish, floes) in zip("AB", wanted.scores, strict=True):
        page.get_by_label(f"Fish taken by {letter}").fill(str(fish))
        page.get_by_label(f"Floes taken by {letter}").fill(str(floes))
    expect(page.locator("#setup .notes")).not_to_contain_text("from here on")
    assert Position.parse(in_address(page, "position")) == wanted

    button(page, "Find the best move").click()
    expect(page.locator("#effort")).to_contain_text("Every move is proven")
    expect(page.locator("#verdict")).to_contain_text("B wins by 1 fish")
    values = {str(found.move): found.margin.fish for found in fishcore.analyze(wanted, time=None)}
    moves, margins = (page.locator(f"#candidates {part}").all_text_contents() for part in (".move", ".proven"))
    assert {move: int(margin.replace("−", "-")) for move, margin in zip(moves, margins, strict=True)} == values
    page.get_by_role("button", name="A catches 5 of 5 fish").hover()
    expect(page.locator(".marks .badge")).to_have_text(["1", "2", "3"])
    expect(page.locator('.tint[data-player="1"]')).to_have_count(2)

    button(page, "Next move").click()
    expect(page.locator("#candidates-title")).to_contain_text("B’s margin")
    expect_board(page, wanted.play(moves[0]))
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_have_text(re.compile(r"B wins by \d+ fish\."))
    first, second = game_in_address(page).position.scores
    assert first.fish - second.fish == -1
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("B wins by")


def test_a_boxed_game_can_be_typed_or_dragged_in(page, site):
    wanted = fishcore.deal(seed=5, first_row=7)
    page.goto(site.link("setup", position=OPENING))
    expect(page.locator("#text")).to_have_value(OPENING)
    button(page, "Fill 7–8").click()
    page.keyboard.type("".join(map(str, wanted.ice.values())))
    assert Position.parse(page.locator("#text").input_value()) == wanted
    page.get_by_role("radio", name="Water").check()
    cell(page, "a2").hover()
    page.mouse.down()
    box = cell(page, "d2").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
    page.mouse.up()
    assert wanted.ice.keys() - Position.parse(page.locator("#text").input_value()).ice.keys() == {
        "a2",
        "b2",
        "c2",
        "d2",
    }


def test_a_half_painted_board_is_kept_as_it_is(page, site):
    page.goto(site.link("setup", position=board("11111111", "", "33")))
    expect(cell(page, "a3")).to_have_attribute("aria-label", "a3, 3 fish")
    page.get_by_role("radio", name="Penguin A").check()
    cell(page, "a1").click()
    expect(page.locator("#setup .notes")).to_contain_text("will be removed: a3 b3")
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#play-status")).to_have_text("A to place a penguin")
    page.get_by_role("link", name="Set up").click()
    expect(cell(page, "a1")).to_have_attribute("aria-label", "a1, penguin A on 1 fish")
    page.reload()
    expect(cell(page, "a3")).to_have_attribute("aria-label", "a3, 3 fish")


def test_text_is_pasted_and_copied(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site.link("setup", position=OPENING))
    expect(page.locator("#text")).to_have_value(OPENING)
    page.locator("#text").fill("<img src=x>")
    expect(button(page, "Find the best move")).to_be_disabled()
    expect(page.locator("#setup-problem")).not_to_be_empty()
    page.locator("#text").fill(Position.parse(WAITING).diagram())
    expect(page.get_by_label("Fish taken by B")).to_have_value("28")
    page.locator("#copy").evaluate(  # the word goes again by itself, sooner than a slow machine might look
        "copy => new MutationObserver(() => window.said ??= copy.textContent).observe(copy, {childList: true})"
    )
    button(page, "Copy").click()
    assert page.wait_for_function("() => window.said").json_value() == "Copied"
    assert Position.parse(page.evaluate("navigator.clipboard.readText()")) == Position.parse(WAITING)


def test_a_search_stops_when_the_page_moves_on_or_closes(page, site, analyze_with):
    def endless(*given, **options):
        return fishcore.analyze(*given, **options | {"time": 1000, "threads": 1})

    analyze_with(endless)
    leaves = button(page, "Stop").click, page.get_by_role("link", name="Review").click, page.close
    for leave, opening in zip(leaves, [OPENING, *(fishcore.deal(seed=seed) for seed in (2, 3))], strict=True):
        page.goto(site.link("analyze", position=opening))
        expect(page.locator("#candidates .estimate")).to_have_count(30)
        expect(page.locator("#candidates .proven")).to_have_count(0)
        wait_until(lambda: len(site.places["analyze"].running) == 1)  # the second time, those rows may be the old ones
        leave()
        wait_until(lambda: not site.places["analyze"].running)


def test_a_file_is_reviewed(page, site, tmp_path):
    start = Position.parse(WAITING)
    best, *_, worst = fishcore.analyze(start, time=None)
    record = Record(start, worst.line, ["<script>x</script>", "Ünal"], comments={1: "kept"})
    (tmp_path / "two.fish").write_text(f"{Record(start, best.line)}\n{record}", encoding="utf-8")
    page.goto(f"{site.url}#review")
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files(tmp_path / "two.fish")
    expect(page.locator("#history .proven")).to_have_count(len(best.line))
    page.locator("#games").select_option("1")
    expect(page.locator("#history .note").first).to_contain_text(f"−{(best.margin - worst.margin).fish} fish")
    expect(page.locator("#review-note")).to_contain_text("(proven)")
    expect(page.locator("#scores .name")).to_have_text(list(record.names))
    expect(page.locator("#graph .trace.proven")).to_have_count(len(record.moves))
    expect(page.locator(".arrow:is(.best, .played)")).to_have_count(2)
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.locator("#review-move")).to_have_text(f"Move 2: B plays {record.moves[1]}")
    expect_board(page, record.positions[1])
    graph = page.locator("#graph")
    graph.click(position={"x": graph.bounding_box()["width"] - 5, "y": 60})
    expect(page.locator("#review-move")).to_have_text(f"{final_result(record.position)}.")
    assert saved(page, tmp_path) == fishcore.review(record, time=None).annotated()

    page.locator("#file").set_input_files({"name": "a.fish", "mimeType": "text/plain", "buffer": b"\0\1\2"})
    expect(page.get_by_role("alert")).to_contain_text(re.compile("a.fish.*binary"))


def test_a_review_shows_its_notes(page, site):
    rows = "A11.B11.C11" + "/........" * 7
    typed = f"{rows}\nmoves:".encode()
    page.goto(f"{site.url}#review")
    page.locator("#file").set_input_files({"name": "typed.txt", "mimeType": "text/plain", "buffer": typed})
    expect(page.locator("#review .notes li", has_text="from here on")).to_have_count(1)
    expect(page.locator("#review .notes li", has_text="from here on")).to_be_visible()


def test_a_pasted_game_keeps_its_letters_whatever_code_page_it_names(page, site):
    texts, moves = random_game(1)
    text = replay(texts[:2], moves[:1], names=("Łukasz", "b"), fault="LEFT")
    page.goto(f"{site.url}#review")
    page.locator("#pasted").fill(f'<?xml version="1.0" encoding="ISO-8859-2"?>{text}')
    button(page, "Review this game").click()
    expect(page.locator("#games")).to_contain_text("Łukasz")


def test_a_game_just_played_is_reviewed(page, site):
    page.goto(site.link("play", position=WAITING, moves="f6-g6", seats="0,0"))
    button(page, "Review").click()
    expect(page.locator("#review-summary")).to_contain_text("unfinished")
    expect(page.locator("#history .move")).to_contain_text(["f6-g6"])
