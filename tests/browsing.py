"""Uses the page through Playwright as a person would, and reads what it shows."""

from contextlib import contextmanager

from playwright.sync_api import expect
from processes import PATIENCE

import fishcore
from fishcore import Record

expect.set_options(timeout=PATIENCE * 250)

# The README's position, in which A wins by 2.
README = "1.A22.A3B32/2123..3./.1..12../......../..2...../B111A1..B1./...B23..2/122A111.. turn=B fish=22,24 floes=15,14"


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def click_cell(page, name):
    """A real click, without first waiting some frames for a cell that never moves to stand still."""
    cell(page, name).click(force=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def marked(page, kind):
    return set(page.locator(f"[data-cell].{kind}").evaluate_all("cells => cells.map(cell => cell.dataset.cell)"))


def in_address(page, name):
    return page.evaluate("name => new URLSearchParams(location.hash.split('?')[1]).get(name) ?? ''", name)


def game_in_address(page):
    return Record(in_address(page, "position"), filter(None, in_address(page, "moves").split(",")))


def expect_moves(page, number):
    page.wait_for_function(
        "number => (new URLSearchParams(location.hash).get('moves')?.split(',').length ?? 0) === number",
        arg=number,
        polling=30,
    )


def click_move(page, move):
    for name in str(move).split("-"):
        click_cell(page, name)


def expect_board(page, position):
    """What is drawn, as opposed to what the page believes."""
    floes = page.locator(".floe:not(.sunk) text").all_text_contents()
    assert floes == list(position.ice)
    expect(page.locator(".penguins > g")).to_have_count(sum(map(len, position.penguins)))
    drawn = page.locator(".penguins > g").evaluate_all(
        """penguins => penguins.map(penguin => {
            const {e, f} = penguin.getScreenCTM();
            return [+penguin.dataset.player, document.elementFromPoint(e, f).closest("[data-cell]").dataset.cell];
        })"""
    )
    assert sorted(drawn) == sorted([player, name] for player, own in enumerate(position.penguins) for name in own)


def saved(page, tmp_path):
    with page.expect_download() as download:
        button(page, "Save").click()
    download.value.save_as(tmp_path / "saved.fish")
    (record,) = fishcore.read_records(tmp_path / "saved.fish")
    return record


def visit(page, view):
    page.locator("nav a", has_text=view).click(force=True)
    settle(page)


def settle(page):
    """Waits for all that changes the board or the address. Analyses and reviews may go on."""
    page.evaluate(
        """async () => {
            const { isRunning } = await import("./static/jobs.js");
            while (["open", "move", "engine", "check", "deal", "file"].some(isRunning))
                await new Promise((resolve) => setTimeout(resolve, 15));
        }"""
    )


def go_to(page, link):
    page.goto(link)
    page.wait_for_selector(".panel > section:not([hidden])")
    settle(page)


def upload(page, name, text):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


@contextmanager
def outage(page, path="*"):
    """Requests of the page fail meanwhile. Afterwards the page must recover by itself."""
    page.route(f"**/api/{path}", lambda route: route.abort())
    yield
    page.unroute(f"**/api/{path}")
    expect(page.locator("#problem")).not_to_contain_text("server")
