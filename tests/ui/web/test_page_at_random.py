"""Two tabs are used at random, with reloads, Back and failed requests. FISHCORE_SEEDS=20 tries more seeds."""

import os
import random
from itertools import count
from urllib.parse import parse_qsl

import pytest
from browsing import README, button, click_cell, click_move, go_to, outage, settle, upload, visit
from samples import WAITING, board

import fishcore
from fishcore import Record
from fishcore._game.cells import CELL_NAMES, names_in
from fishcore._game.notation import read_layout
from fishcore._ui.web import api

STEPS = 70
NAMES = {"play": "Play", "analyze": "Analyze", "setup": "Set up", "review": "Review", "puzzles": "Puzzles"}
PLACING = str(fishcore.deal(seed=2, size=(4, 5), penguins=1))
TEXTS = [README, README.replace("A22", "22", 1), README.replace("2123", "21x3"), PLACING, board("A2", "", "B1B1B1B1B1")]

# Each floe that is drawn, with its fish, and each penguin by the cell at which it stands.
DRAWN = """() => {
    const cellAt = Object.fromEntries([...document.querySelectorAll("[data-cell]")].map(
        (cell) => [cell.style.transform, cell.dataset.cell]));
    const floes = [...document.querySelectorAll(".floe:not(.sunk)")].map(
        (floe) => [cellAt[floe.parentNode.style.transform], +floe.children[3].getAttribute("href").at(-1)]);
    const penguins = [...document.querySelectorAll(".penguins > g")].map(
        (penguin) => [cellAt[penguin.style.transform], +penguin.dataset.player]);
    return [Object.fromEntries(floes), Object.fromEntries(penguins), location.hash];
}"""


def as_typed(text):
    """The ice and the penguins, or None for a text that cannot be read."""
    try:
        layout = read_layout(text)
    except ValueError:
        return None
    ice = {name: fish for name, fish in zip(CELL_NAMES, layout.fish, strict=True) if fish}
    return ice, {name: player for player, cells in enumerate(layout.penguins) for name in names_in(cells)}


class Tab:
    """Acts on a page, and knows what the page must come back to."""

    def __init__(self, page, rng, link):
        self.page, self.rng = page, rng
        self.kept = {}  # each view's state when it was last seen
        self.earlier = []  # the addresses that Back leads through
        self.unused = None  # a text entered in Set up, which no other view has opened
        go_to(page, link)
        self.view = self.state = None
        self.look()

    def look(self):
        """Checks that the board is the one in the address."""
        settle(self.page)
        *drawn, address = self.page.evaluate(DRAWN)
        self.view, _, query = address[1:].partition("?")
        self.state = dict(parse_qsl(query))
        self.position = self.settled()
        if self.view == "setup":
            assert tuple(drawn) == (as_typed(self.state["position"]) or ({}, {}))
            assert self.page.locator("#text").input_value() == self.state["position"]
        else:
            assert tuple(drawn) == (as_typed(str(self.position)) or ({}, {}))
        if self.position:
            self.kept[self.view] = self.state
            if self.view != "setup" and self.state["position"] == self.unused:
                self.unused = None

    def settled(self):
        try:
            record = Record(self.state.get("position", ""), filter(None, self.state.get("moves", "").split(",")))
        except ValueError:
            return None
        return record.positions[int(self.state.get("at", -1))]

    def step(self):
        actions = [self.switch] * 3 + [self.reload] + [self.back] * bool(self.earlier)
        if self.view == "setup":
            actions += [self.paste, self.paint, self.paint, self.replace_and_undo]
        elif self.view == "review":
            actions += [self.open_file] * 2 + [self.step_through] * 2 * bool(self.position)
        elif self.view == "puzzles":
            actions += [self.attempt] * 3
        elif self.position:
            actions += [self.move] * 4 * (not self.position.is_over)
            actions += [self.step_through] * 2 if self.view == "analyze" else [self.undo, self.new_game]
        action = self.rng.choice(actions)
        print(self.view, action.__name__)  # which pytest shows after a failure
        action()

    def maybe_failing(self, action):
        if self.rng.random() < 0.15:
            with outage(self.page):
                action()
                settle(self.page)
        else:
            action()
        self.look()

    def leave(self, action):
        self.earlier.append((self.view, self.state))
        self.maybe_failing(action)

    def switch(self):
        view = self.rng.choice([view for view in NAMES if view != self.view])
        kept, position, unused = self.kept.get(view), self.position, self.unused
        self.leave(lambda: visit(self.page, NAMES[view]))
        assert self.view == view
        if view in ("play", "review", "puzzles"):
            assert kept in (None, self.state)
        elif view == "setup" and unused:
            assert self.state["position"] == unused
        elif view == "analyze" and position:
            if self.page.locator("#analyze-other").is_visible():  # after a mere look at another view
                assert kept in (None, self.state)
                self.leave(self.page.locator("#analyze-other").click)
            assert self.position == position

    def reload(self):
        before = self.view, self.state
        self.maybe_failing(self.page.reload)
        assert (self.view, self.state) == before

    def back(self):
        self.maybe_failing(self.page.go_back)
        view, state = self.earlier.pop()
        assert (self.view, self.state) == (view, state or self.state)  # a bare address shows the view's last game
        if self.view == "setup" and self.state["position"] != self.unused:
            self.unused = None

    def paste(self):
        self.unused = text = f"{self.rng.choice(TEXTS)} # {self.rng.random()}"
        self.maybe_failing(lambda: self.page.locator("#text").fill(text))
        assert self.state["position"] == text

    def paint(self):
        text, name, fish = self.state["position"], self.rng.choice(["a1", "c2", "d4"]), self.rng.randint(1, 3)
        self.page.get_by_role("radio", name=f"{fish} fish").check()
        self.maybe_failing(lambda: click_cell(self.page, name))
        before, after = as_typed(text), as_typed(self.state["position"])
        assert after == (before and (before[0] | {name: fish}, before[1]))
        if self.state["position"] != text:
            assert before
            self.unused = self.state["position"]

    def replace_and_undo(self):
        self.unused = text = self.state["position"]
        self.maybe_failing(button(self.page, self.rng.choice(["Deal", "Clear", "Fill 8–7"])).click)
        self.maybe_failing(button(self.page, "Undo").click)
        assert self.state["position"] == text

    def move(self):
        before, address, pages = (
            self.position,
            (self.view, self.state),
            self.page.evaluate("navigation.currentEntry.key"),
        )
        move = self.rng.choice(before.legal_moves())
        self.maybe_failing(lambda: click_move(self.page, move))
        assert self.position == before.play(move)
        if self.page.evaluate("navigation.currentEntry.key") != pages:  # the move has replaced others
            self.earlier.append(address)

    def attempt(self):
        if "solved" in self.state or self.state["right"] != self.state["at"]:
            self.page.locator("#retry").click()
            self.look()
        move, earlier = self.rng.choice(self.position.legal_moves()), self.state.get("moves", "")
        click_move(self.page, move)
        settle(self.page)
        self.page.keyboard.press("End")  # past the replies
        self.look()
        assert self.state["moves"].startswith(f"{earlier},{move}".lstrip(","))

    def undo(self):
        moves = self.state.get("moves", "")
        button(self.page, "Undo").click(force=True)
        self.look()
        assert self.state.get("moves", "") == moves.rpartition(",")[0]

    def new_game(self):
        before = self.state
        self.leave(button(self.page, "New game").click)
        assert self.state["position"] != before["position"]

    def step_through(self):
        before = {**self.state, "at": None}
        self.page.keyboard.press(self.rng.choice(["ArrowLeft", "Home", *["ArrowRight"] * ("at" in self.state)]))
        self.look()
        assert {**self.state, "at": None} == before

    def open_file(self):
        event = str(self.rng.random())
        record = Record(self.rng.choice([WAITING, PLACING]), comments={0: "a remark"}, tags={"Event": event})
        for _ in range(3):
            record.play(self.rng.choice(record.position.legal_moves()))
        record.stop("resigned", winners=[1])
        self.leave(lambda: upload(self.page, "game.fish", str(record)))
        assert event in self.state["tags"]
        assert {"ending", "winners", "comments"} < self.state.keys()


@pytest.mark.usefixtures("short_searches")
@pytest.mark.parametrize("seed", range(int(os.environ.get("FISHCORE_SEEDS", "1"))))
def test_nothing_is_lost_in_two_tabs(tabs, site, seed, monkeypatch):
    rng, seeds = random.Random(seed), count(seed)
    monkeypatch.setattr(api, "deal", lambda **options: fishcore.deal(seed=next(seeds) + 100, **options))
    monkeypatch.setattr(api, "puzzle", lambda **options: fishcore.puzzle(seed=next(seeds), **options))
    both = [Tab(tabs(), rng, site.link("play", position=start, seats="0,0")) for start in (PLACING, README)]
    for _ in range(STEPS):
        rng.choice(both).step()
