"""The page, through the whole server with its guards."""

import pytest
from processes import PATIENCE
from serving import served

from fishcore._ui.web import familie
from fishcore.familie import Game

SEED = 5


@pytest.fixture(scope="module")
def site():
    with served() as site:
        yield site


def after(site, *deeds, **wish):
    return site.ask("familie", **{"recall": ["person", "child"], "seed": SEED, "deeds": deeds} | wish)


def next_action(scene):
    if scene["waiting"] == "flip":
        return f"flip {scene['table'].index('down')}"
    if scene["waiting"] == "take":
        return next(f"take {tile['text']}" for tile in scene["aside"] if tile["player"] == scene["turn"])
    return scene["waiting"]


def test_all_deals_look_alike_to_the_browser(site):
    assert after(site, seed=1) == after(site, seed=2)


@pytest.mark.parametrize("remove_predators", [False, True])
def test_the_browser_is_sent_only_tiles_that_are_face_up(site, monkeypatch, remove_predators):
    games = []
    monkeypatch.setattr(familie, "Game", lambda *args, **options: games.insert(0, Game(*args, **options)) or games[0])
    wish = {"recall": ["person", "adult", 0], "remove_predators": remove_predators}
    scene, deeds, shown, targets = after(site, **wish)["scene"], [], {}, set()
    while scene["waiting"] != "over":
        deeds.append(next_action(scene))
        answer = after(site, *deeds, **wish)
        scene = answer["scene"]
        assert set(answer) == {"scene", "journeys", "done"}
        assert set(scene) == {"waiting", "turn", "table", "aside", "families"}
        for journey in answer["journeys"]:
            assert journey["from"] == "aside" or shown[journey["from"]] == journey["tile"]["text"]
            targets.add("spot" if isinstance(journey["to"], int) else journey["to"])
        flips = [event for event in games[0].view().history if event.action.kind == "flip"]
        face_up = flips[-2:] if scene["waiting"] == "tap" else flips[len(flips) // 2 * 2 :]
        shown = {spot: tile["text"] for spot, tile in enumerate(scene["table"]) if tile not in ("down", None)}
        assert shown == {event.action.spot: str(event.tile) for event in face_up}
    assert targets >= {"family", "aside", "gone" if remove_predators else "spot"}
    assert scene["turn"] == games[0].winner


def test_nothing_happens_out_of_turn(site):
    deeds = []
    for action, complaint in [
        ("tap", "waits for: flip"),
        ("computer", "waits for: flip"),
        ("flip 20", "the spots are 0 to 19"),
        ("hop", "is not an action"),
        ("flip 0", None),
        ("flip 0", "already face up"),
        ("flip 1", None),
        ("flip 2", "waits for: tap"),
        ("tap", None),
        ("flip 2", "waits for: computer"),
    ]:
        answer = after(site, *deeds, action)
        assert complaint in answer["error"] if complaint else "scene" in answer
        deeds += [action] * (not complaint)


@pytest.mark.parametrize(
    "wish",
    [
        {"recall": None},
        {"recall": ["person"]},
        {"recall": ["person", []]},
        {"recall": ["person", "\ud800"]},
        {"babies": 16},
        {"seed": "x"},
        {"seed": None},
        {"deeds": [None]},
    ],
    ids=ascii,
)
def test_bad_requests_are_refused(site, wish):
    assert "error" in after(site, **wish)


def test_only_the_pages_own_files_are_served(site):
    client = site.client
    assert client.get("/familie/static/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/familie/static/..%2Ffamilie.py").status_code == 404
    assert client.get("/familie/static/nothing.js").status_code == 404


@pytest.fixture
def page(browser, site):
    with browser.new_context(viewport={"width": 390, "height": 760}, reduced_motion="reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{site.url}familie/?seed={SEED}")
        yield page
    assert errors == []


def settled(page):
    """What the page waits for. Its pauses are switched off."""
    page.evaluate("document.body.style.setProperty('--beat', '0ms')")
    return page.wait_for_selector("body[data-waiting]:not([data-waiting=busy])").get_attribute("data-waiting")


def tap(page, selector):
    """With the mouse, so that a tile that is covered or off the screen is not hit."""
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def labels(page, selector):
    return page.eval_on_selector_all(selector, "found => found.map(each => each.ariaLabel)")


def test_a_whole_game_is_played_in_chromium(page):
    assert settled(page) == "setup"
    assert page.inner_text("body").strip() == ""
    tap(page, "#start")
    seen = set()
    while (waiting := settled(page)) != "over":
        seen.add(waiting)
        spots = labels(page, ".spot")
        if waiting != "tap":
            tap(page, ".prize" if waiting == "take" else ".spot[data-state=down]")
            continue
        pair = {spot: label for spot, label in enumerate(spots) if label not in ("face down", "vacant")}
        assert len(pair) == page.locator("#table .face").count() == 2
        tap(page, "#felt")
        if list(pair.values()).count("predator") == 1:
            settled(page)
            after = labels(page, ".spot")
            assert after[next(spot for spot in pair if pair[spot] == "predator")] == "vacant"
            assert after.count("vacant") == spots.count("vacant") + 1
            seen.add("swim")
    assert seen == {"flip", "tap", "take", "swim"}
    assert page.locator("#winners .papa:not(.missing)").is_visible()
    assert page.locator("#winners .baby").count() >= 12
    assert page.inner_text("body").strip() == ""

    # Play again repeats this game's seats, whatever the first screen says by now, and a failure shows.
    page.eval_on_selector('[aria-label="Nobody plays blue"]', "button => button.click()")
    page.route("**/api/familie", lambda route: route.abort(), times=1)
    tap(page, "#again")
    assert settled(page) == "retry"
    assert "does not answer" in page.inner_text("#problem")
    tap(page, "#problem")
    assert (settled(page), labels(page, ".spot")) == ("flip", ["face down"] * 20)


def test_four_families_fit_every_screen_and_a_pair_outlasts_a_reload(page):
    settled(page)
    for label in ["A person plays yellow", "The computer plays green", "Fewer red babies"]:
        page.get_by_label(label).click()
    tap(page, "#start")
    settled(page)
    assert labels(page, ".family") == [
        f"{colour}: no Papa, 0 of {babies} babies"
        for colour, babies in [("red", 11), ("yellow", 12), ("green", 12), ("blue", 12)]
    ]
    shapes = page.eval_on_selector_all(".family .mama use:first-child", "all => all.map(use => use.href.baseVal)")
    assert len(set(shapes)) == 4
    for width, height in [(800, 370), (1280, 720), (390, 760)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.eval_on_selector_all(".spot, .family", "all => all.map(e => e.getBoundingClientRect().toJSON())")
        assert len(boxes) == 32 + 4
        for box in boxes:
            assert box["width"] >= 56
            assert 0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height

    for _ in range(2):
        tap(page, ".spot[data-state=down]")
        settled(page)
    before = labels(page, ".spot")
    page.reload()
    assert (settled(page), labels(page, ".spot")) == ("tap", before)


def test_a_game_that_the_last_release_left_leads_to_the_first_screen(page):
    old = '{"name": "9f", "families": [0, 3], "wish": {"recall": ["person", "toddler"], "babies": [12, 12]}}'
    settled(page)
    page.evaluate("old => localStorage.setItem('familie-1-game', old)", old)
    page.reload()
    assert settled(page) == "setup"
    assert page.is_visible("#start") and not page.is_visible("#anew")


def test_a_second_tab_plays_on_by_itself(page):
    settled(page)
    tap(page, "#start")
    settled(page)
    second = page.context.new_page()
    second.goto(page.url)
    for tab, spot in (second, 1), (page, 2):
        settled(tab)
        tap(tab, f"[data-spot='{spot}']")
        settled(tab)
    page.reload()
    for tab, spot in (second, 1), (page, 2):
        settled(tab)
        assert [index for index, label in enumerate(labels(tab, ".spot")) if label != "face down"] == [spot]


def test_the_house_and_the_big_button_lead_back_to_a_running_game(page):
    settled(page)
    for button in "#start", ".spot":
        tap(page, button)
        settled(page)
    running = labels(page, ".spot")
    for way_on, table in ("#start", running), ("#anew", ["face down"] * 20):
        for button in "#home", way_on:
            tap(page, button)
            settled(page)
        assert page.is_visible("#table")
        assert labels(page, ".spot") == table
    assert running != table
    for way_on, spots in ("#anew", 20), ("#start", 26):  # once the choice has changed, the buttons change places
        tap(page, "#home")
        settled(page)
        page.get_by_label("A person plays yellow").click()
        tap(page, way_on)
        settled(page)
        assert len(labels(page, ".spot")) == spots
