"""The page's main paths in Firefox."""

import pytest
from browsing import README
from firefox import firefox
from samples import WAITING, board
from serving import wait_until

import fishcore
from fishcore import Record


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="module")
def window(folder):
    with firefox(folder) as window:
        yield window


@pytest.fixture
def tab(window):
    yield window
    window.go("about:blank")
    assert window.errors == []


def cell(name):
    return f"[data-cell={name}]"


def test_a_game_is_played_by_clicking_dragging_and_typing(tab, site):
    tab.go(site.link("play", position=board("111111", "", "111111", fields="place=1,1"), seats="0,0"))
    tab.expect("#play-status", "A to place")
    tab.click(cell("a1"))
    tab.expect("#play-status", "B to place")
    tab.click("#undo")
    for name, player in ("b1", "A"), ("a3", "B"):
        tab.expect("#play-status", f"{player} to place")
        tab.click(cell(name))
    tab.expect("#play-status", "A to slide")
    tab.click(cell("b1"), release_on=cell("c1"))
    tab.expect("#play-news", "A slid b1-c1")
    tab.click("#typed input")
    tab.press(*"a3-b3", "Enter")
    tab.expect("#play-news", "B slid a3-b3")
    tab.click("#new-game button")
    tab.expect("#play-status", "A to place")
    tab.back()
    tab.expect("#play-news", "B slid a3-b3")
    tab.reload()
    tab.expect("#play-news", "B slid a3-b3")
    tab.go(site.link("play", position=WAITING, seats="1,0"))
    tab.expect("#play-status", "B to slide")


def test_a_board_is_set_up_and_analyzed(tab, site):
    tab.go(site.link("setup", position=README.replace("A22", "22", 1)))
    tab.expect("#setup .notes", "removed")
    for selector in "#clear", "#setup-undo", "#brushes [value=A]", cell("c1"), "#setup-analyze":
        tab.click(selector)
    tab.expect("#verdict", "A wins by 2")
    tab.click("#tint")
    tab.press("ArrowRight")
    tab.expect("#played", "1. a6-c6")
    tab.expect("#verdict", "A wins by 2 fish: play")  # the list above the regions is whole only then
    tab.click("#regions button")
    tab.expect(".marks .badge", "1")


def test_a_file_is_reviewed_and_saved(tab, site, folder):
    record = Record(WAITING, ["f6-g6"], ["Ann", "Bob"], tags={"Event": "Cup"})
    record.stop("B resigned", winners=[0])
    record.save(folder / "cup.fish")
    tab.go(f"{site.url}#review")
    tab.expect("#review", "Open a file")
    tab.choose_file("#file", folder / "cup.fish")
    tab.expect("#review-summary", "B resigned")
    tab.reload()
    tab.expect("#review-summary", "B resigned")
    tab.press("End")
    tab.expect("#review-move", "A wins")
    tab.click("#review-save")
    wait_until(lambda: (folder / "game.fish").exists() and (folder / "game.fish").stat().st_size)
    (saved,) = fishcore.read_records(folder / "game.fish")
    assert (saved.moves, saved.ending, saved.tags["Event"]) == (record.moves, record.ending, "Cup")


def test_a_puzzle_is_answered(tab, site):
    tab.go(f"{site.url}#puzzles")
    tab.click("#puzzle-answer")
    tab.expect("#puzzle-help", "-")
    for name in tab.evaluate("document.querySelector('#puzzle-help').textContent").split()[0].split("-"):
        tab.click(cell(name))
    wait_until(lambda: tab.evaluate("/^(Right|Solved)/.test(document.querySelector('#puzzle-status').textContent)"))


def test_familie_fisch_starts_and_turns_a_tile(tab, site):
    tab.go(f"{site.url}familie/")
    for waiting, selector in ("setup", "#start"), ("flip", ".spot"):
        tab.click(f"[data-waiting={waiting}] {selector}")
    wait_until(lambda: tab.evaluate("document.querySelectorAll('.spot[data-state=up]').length") == 1)
