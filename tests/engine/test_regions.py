import pytest
import referee
from samples import KINDS, board, random_text, rows

from fishcore import ArgumentError, Position, deal, regions


def names(places):
    return tuple(referee.NAMES[place] for place in sorted(places))


def catch_of_route(game, region):
    fish = 0
    for slide in region.route:
        game = game._replace(turn=region.players[0])
        (move,) = [move for move in referee.moves(game) if referee.name_of(move) == str(slide)]
        fish += game.ice[move[1]]
        game = referee.play(game, move)
    return fish, len(region.route)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if not kind[2]], ids=str)
def test_regions_and_catches_are_the_referees(kind):
    private = 0
    for seed in range(80):
        text = random_text(seed, 4 + seed % 9, *kind)
        game = referee.read(text)
        found = {region.floes: region for region in regions(Position.parse(text))}
        assert set(found) == {names(floes) for floes, _ in referee.regions(game)}, text
        for floes, penguins in referee.regions(game):
            region = found[names(floes)]
            assert region.penguins == names(penguins)
            assert region.players == tuple(sorted({game.penguins[place] for place in penguins}))
            if len(region.players) > 1:
                assert region.catch is region.route is None
            else:
                private += 1
                assert region.catch == referee.best_catch(game, floes, penguins) == catch_of_route(game, region), text
    assert private >= 10


def test_stored_catches():
    for row in rows("regions", 12, 20):
        position = Position.parse(row["position"])
        parts = [region.catch for region in regions(position)] + [position.secured[0]]
        assert tuple(map(sum, zip(*parts, strict=True))) == (row["fish"], row["floes"])


def test_a_penguin_between_two_areas_can_enter_only_one():
    (region,) = regions(Position.parse(board("11A13")))
    assert (region.floes, region.catch, list(map(str, region.route))) == (("a1", "b1", "d1"), (3, 1), ["c1-d1"])


def test_there_are_none_while_placing_or_after_the_game():
    assert regions(Position.parse(board())) == []
    with pytest.raises(ArgumentError, match="placed"):
        regions(deal(seed=1))
