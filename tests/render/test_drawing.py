import math
import re
from xml.etree import ElementTree

import pytest

import fishcore
from fishcore import Move, Position
from fishcore._render.art import CENTRES, PLAYER_COLOURS
from fishcore._render.drawing import position_svg, region_svg, sole_reach, solution_svg

SVG = "{http://www.w3.org/2000/svg}"
ENDING = Position.parse(
    "......../A1.B1A1..../B2......./......../......../..B2..A12./1A2.1.2B13/13.3.11. fish=30,28 floes=17,17"
)
CELL_AT = {centre: cell for cell, centre in CENTRES.items()}


def placed(picture, shape):
    """By cell, the elements that put a shape whose name matches there."""
    return {
        CELL_AT[int(use.get("x")), int(use.get("y"))]: use
        for use in ElementTree.fromstring(picture).iter(f"{SVG}use")
        if use.get("x") and re.fullmatch(f"#fc-{shape}", use.get("href"))
    }


def tints(picture):
    return {cell: use.get("fill") for cell, use in placed(picture, "hex").items() if use.get("opacity")}


def words(picture):
    return " ".join(text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text"))


def arrows(picture):
    return [group for group in ElementTree.fromstring(picture).iter(f"{SVG}g") if group.get("class") == "move"]


@pytest.mark.parametrize(("players", "rules"), [(2, "classic"), (3, "classic"), (4, "classic"), (2, "sc2023")])
def test_every_position_of_a_game_is_drawn_as_it_is(players, rules):
    position = fishcore.deal(players=players, rules=rules, seed=3)
    while not position.is_over:
        picture = position_svg(position)
        owners = {cell: "ABCD"[player] for player, cells in enumerate(position.penguins) for cell in cells}
        assert placed(picture, "floe").keys() == position.ice.keys()
        assert {cell: use.get("href")[-1] for cell, use in placed(picture, "penguin.").items()} == owners
        assert {cell: int(use.get("href")[-1]) for cell, use in placed(picture, r"fish\d").items()} == {
            cell: fish for cell, fish in position.ice.items() if cell not in owners
        }
        assert re.findall(r"(\d+) fish", words(picture)) == [str(score.fish) for score in position.scores]
        position = position.play(position.legal_moves()[-1])
    assert "wins" in words(position_svg(position))


def test_a_picture_refers_only_to_its_own_shapes():
    root = ElementTree.fromstring(position_svg(ENDING))
    defined = {f"#{element.get('id')}" for element in root.iter()}
    assert {element.get("href") for element in root.iter(f"{SVG}use")} <= defined


def test_penguins_differ_in_outline_and_letter():
    root = ElementTree.fromstring(position_svg(ENDING))
    penguins = [root.find(f".//*[@id='fc-penguin{letter}']") for letter in "ABCD"]
    assert ["".join(penguin.itertext()) for penguin in penguins] == list("ABCD")
    assert len({tuple(path.get("d") for path in penguin.iter(f"{SVG}path")) for penguin in penguins}) == 4


@pytest.mark.parametrize("move", ENDING.legal_moves(), ids=str)
def test_an_arrow_points_from_the_source_to_the_target(move):
    (arrow,) = arrows(position_svg(ENDING, best=move))
    x, y, degrees = map(float, re.findall(r"-?[\d.]+", arrow.get("transform")))
    length = math.dist(CENTRES[move.source], CENTRES[move.target])
    tail = (x - length * math.cos(math.radians(degrees)), y - length * math.sin(math.radians(degrees)))
    assert (x, y) == CENTRES[move.target]
    assert math.dist(tail, CENTRES[move.source]) < 1


def test_a_move_that_was_played_is_drawn_unless_it_was_the_best():
    best, other = ENDING.legal_moves()[:2]
    assert len(arrows(position_svg(ENDING, best=best, played=other))) == 2
    assert len(arrows(position_svg(ENDING, best=best, played=best))) == 1


def test_a_placement_is_a_ring():
    (ring,) = arrows(position_svg(fishcore.deal(seed=1), best=Move.parse("c3")))
    circle = ring.find(f"{SVG}circle")
    assert (int(circle.get("cx")), int(circle.get("cy"))) == CENTRES["c3"]


def test_floes_that_one_player_alone_can_reach_are_tinted():
    red, blue = PLAYER_COLOURS[:2]
    assert tints(position_svg(ENDING)) == {"a7": red, "a8": red, "b8": red, "d7": blue, "d8": blue}


def test_nothing_is_owned_while_penguins_are_in_hand():
    start = fishcore.deal(seed=1)
    assert sole_reach(start.play(start.legal_moves()[0])) == {}


def test_a_caption_stays_text():
    assert "<script>&" in words(position_svg(ENDING, caption="<script>&"))


def test_a_solution_shows_its_move_and_says_what_it_is_worth():
    solution = fishcore.solve(ENDING, time=None)
    picture = solution_svg(solution)
    assert [arrow.findtext(f"{SVG}title") for arrow in arrows(picture)] == [str(solution.move)]
    assert str(solution) in words(picture)


def test_a_region_is_tinted_alone_and_tells_its_catch():
    pictures = {region.floes: region_svg(region) for region in fishcore.regions(ENDING)}
    assert all(tuple(tints(picture)) == floes for floes, picture in pictures.items())
    assert "2 floes: B catches 4 of 4 fish" in words(pictures["d7", "d8"])
    assert "fish, contested by A and B" in words(pictures["g6", "f7", "h7", "f8", "g8"])
