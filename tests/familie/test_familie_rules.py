from collections import Counter

import numpy as np
import pytest
from familie_tables import finished, laid, moments, texts

from fishcore import ArgumentError, IllegalMoveError, NotationError
from fishcore.familie import COLOURS, TILES, Action, Game, Tile

#       0         1      2      3            4         5         6  7  8  9
DEAL = "red papa, red 2, red 3, yellow papa, yellow 2, yellow 3, P, P, P, P"


def test_the_box_has_36_tiles():
    family = ["mama", "papa", 1, 2, 3, 4, 5]
    assert Counter(texts(TILES)) == {"predator": 8} | {f"{colour} {fish}": 1 for colour in COLOURS for fish in family}


@pytest.mark.parametrize(("players", "spots"), [(2, 20), (3, 26), (4, 32)])
def test_each_player_takes_a_mama_and_unplayed_colours_are_removed(players, spots):
    view = Game(players=players, seed=1).view()
    assert [texts(family) for family in view.families] == [[f"{colour} mama"] for colour in COLOURS[:players]]
    assert {tile.colour for tile in view.unseen} == {None, *COLOURS[:players]}
    assert (view.face_down, view.seen, view.turn) == (tuple(range(spots)), {}, 0)


def test_tiles_are_turned_one_after_the_other_for_all_to_see():
    game = laid(DEAL)
    assert game.play("flip 4") == (0, Action("flip", 4), Tile("babies", "yellow", 2))
    assert game.view(0).face_up == game.view(1).face_up == {4: Tile.parse("yellow 2")}
    assert [action.spot for action in game.legal_actions()] == [0, 1, 2, 3, 5, 6, 7, 8, 9]
    assert game.view(1).legal_actions() == []


@pytest.mark.parametrize(
    ("pair", "kept"), [((1, 2), ["red 2", "red 3"]), ((1, 4), ["red 2"]), ((4, 1), ["red 2"]), ((3, 4), [])]
)
def test_of_two_fish_the_own_are_kept_and_the_others_turned_back(pair, kept):
    view = laid(DEAL, *pair).view()
    assert [texts(family[1:]) for family in view.families] == [kept, []]
    assert view.face_down == tuple(spot for spot, tile in enumerate(DEAL.split(", ")) if tile not in kept)
    assert (view.turn, view.step, view.face_up, view.aside) == (1, "flip", {}, ())


@pytest.mark.parametrize(("pair", "fish"), [((1, 6), "red 2"), ((6, 1), "red 2"), ((6, 3), "yellow papa")])
def test_a_predator_sets_any_fish_aside(pair, fish):
    game = laid(DEAL, *pair)
    assert texts(game.view().aside) == [fish]
    assert (game.turn, game.legal_actions()) == (0, [Action("move", min(pair))])


@pytest.mark.parametrize("target", [1, 2, 4])
def test_the_predator_moves_to_any_spot_that_a_tile_has_left(target):
    game = laid(DEAL, 1, 2, 4, 6)
    assert texts(game.legal_actions()) == ["move 1", "move 2", "move 4"]
    game.play(f"move {target}")
    assert set(game.view().face_down) == {0, 3, 5, 7, 8, 9, target}
    assert game.play(f"flip {target}")[::2] == (0, Tile("predator"))


def test_a_predator_may_move_to_where_another_lay():
    assert "move 6" in texts(laid(DEAL, 1, 6, "move 1", 4, 7).legal_actions())


def test_two_predators_win_back_one_own_fish():
    game = laid(DEAL, 1, 6, "move 1", 0, 7, "move 0", 4, 8, "move 4", 3, 2, 0, 1, babies=5)
    assert texts(game.legal_actions()) == ["take red papa", "take red 2"]
    game.play("take red 2")
    view = game.view()
    assert (texts(view.families[0]), texts(view.aside)) == (["red mama", "red 2"], ["red papa", "yellow 2"])
    assert {0, 1} <= set(view.face_down)
    assert (view.turn, view.step) == (1, "flip")


def test_two_predators_win_nothing_when_no_own_fish_is_aside():
    view = laid(DEAL, 1, 6, "move 1", 7, 8).view()
    assert (view.turn, view.step, texts(view.aside), len(view.face_down)) == (0, "flip", ["red 2"], 9)


@pytest.mark.parametrize(
    ("flips", "babies", "winner"),
    [((0, 1), 2, 0), ((0, 2), 2, 0), ((0, 1), 3, None), ((1, 2), 2, None), ((0, 4), 0, 0), ((0, 1, 3, 5), [5, 3], 1)],
    ids=["exactly", "more than needed", "too few", "no papa", "parents only", "handicap"],
)
def test_papa_and_enough_babies_win(flips, babies, winner):
    game = laid(DEAL, *flips, babies=babies)
    assert game.winner == game.view().winner == winner
    assert game.is_over == (game.legal_actions() == []) == (winner is not None)


def test_a_fish_won_back_can_win_the_game():
    assert laid(DEAL, 1, 4, 0, 6, "move 0", 7, 8, "take red papa").winner == 0


@pytest.mark.parametrize(("options", "babies"), [({}, 12), ({"babies": 15}, 15), ({"babies": 4}, 4)])
def test_the_game_ends_with_the_first_full_family(options, babies):
    def is_full(family):
        return "papa" in [tile.kind for tile in family] and sum(tile.babies for tile in family) >= babies

    for seed in range(20):
        game = Game(seed=seed, **options)
        assert not any(is_full(family) for view in moments(game, "child", seed) for family in view.families)
        assert is_full(game.view().families[game.winner])


def test_the_turn_goes_round():
    view = finished(Game(players=4, seed=2)).view()
    flippers = [event.player for event in view.history if event.action.kind == "flip"]
    assert flippers == [flip // 2 % 4 for flip in range(2 * view.turns)]


def test_a_predator_that_leaves_still_sets_its_fish_aside():
    view = laid(DEAL, 1, 6, remove_predators=True).view()
    assert (texts(view.aside), view.predators_gone, view.turn, view.step) == (["red 2"], 1, 1, "flip")
    assert view.face_down == (0, 2, 3, 4, 5, 7, 8, 9)


def test_a_pair_that_leaves_still_wins_a_fish_back():
    game = laid(DEAL + ", P", 4, 6, 7, 8, remove_predators=True)
    assert (game.view().predators_gone, texts(game.legal_actions())) == (3, ["take yellow 2"])


def test_only_as_many_predators_leave_as_may():
    game = laid(DEAL, 4, 6, 8, 7, "take yellow 2", remove_predators=True)
    assert game.view().face_down == (0, 1, 2, 3, 5, 7, 9)
    for action in ["flip 7", "flip 9", "flip 9", "flip 1", "move 8"]:
        game.play(action)
    assert (game.view().predators_gone, game.view().face_down) == (2, (0, 2, 3, 5, 7, 8))


def test_six_of_the_eight_predators_leave_at_most():
    games = [finished(Game(players=4, remove_predators=True, seed=seed)) for seed in range(10)]
    assert max(game.view().predators_gone for game in games) == 6


@pytest.mark.parametrize(
    "tiles",
    [
        "papa, 2, predator*3",
        ["papa", 2, "predator", "Predator", Tile("predator")],
        ["red mama", "red papa", "red 2", " yellow  papa", "yellow 2", "blue 9", "predator * 3"],
    ],
)
def test_users_give_their_own_tiles(tiles):
    unseen = Game(tiles=tiles, babies=2).view().unseen
    assert texts(unseen) == ["red papa", "red 2", "yellow papa", "yellow 2", "predator", "predator", "predator"]


def test_the_largest_table_can_be_played():
    game = Game(players=4, tiles="papa*2, 9*4, 1*9, predator*4", babies=45, seed=1)
    assert game.view().face_down == tuple(range(64))
    assert finished(game, "perfect").is_over


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 1}, "players must be from 2 to 4, not 1"),
        ({"players": 5}, "players must be from 2 to 4, not 5"),
        ({"players": "2"}, "players must be a number"),
        ({"babies": 16}, "red cannot win: it needs 16 babies, but its tiles have 15"),
        ({"babies": [12, 16]}, "yellow cannot win"),
        ({"babies": -1}, "babies must be from 0"),
        ({"babies": 10**30}, "babies must be from 0"),
        ({"babies": 2.5}, "babies must be a whole number"),
        ({"babies": [12, 12, 12]}, "one for each of the 2 players, not 3"),
        ({"babies": {0: 5, 1: 6}}, "babies must be a number"),
        ({"remove_predators": "no"}, "must be True or False"),
        ({"seed": -1}, "seed must be from 0"),
        ({"tiles": []}, "two predators"),
        ({"tiles": "papa, 6, 6, predator"}, "it takes two predators to win a fish back, but the tiles have 1"),
        ({"tiles": "red papa, 6, 6, predator*2"}, "yellow cannot win: it has no papa"),
        ({"tiles": "papa, 5, 6, predator*2"}, "it needs 12 babies, but its tiles have 11"),
        ({"tiles": "mama*2, papa, 6, 6, predator*2"}, "a family has one mama"),
        ({"tiles": "papa, 6, 6, predator*59"}, "at most 64 tiles, but these players would start with 65"),
        ({"tiles": iter(lambda: "predator", None)}, "too long"),
        ({"tiles": 36}, "must be a list"),
        ({"tiles": ["papa", None]}, "entry 2 of the tile list"),
    ],
)
def test_impossible_settings_are_refused(options, complaint):
    with pytest.raises(ArgumentError, match=complaint):
        Game(**options)


@pytest.mark.parametrize("text", ["shark", "red", "red 0", "red 10", "pink papa", "red predator", "papa*", ""])
def test_unknown_tiles_are_refused(text):
    with pytest.raises(NotationError, match=r"entry 2 of the tile list: .* is not a tile"):
        Game(tiles=["papa", text])


@pytest.mark.parametrize(
    ("before", "action", "complaint"),
    [
        ([], "flip 10", "the spots are 0 to 9, not 10"),
        ([], "flip -1", "the spots are 0 to 9, not -1"),
        ([], Action("flip", 10**5000), "the spots are 0 to 9"),
        ([3], "flip 3", "cannot flip 3: that tile is already face up"),
        ([1, 2], "flip 1", "cannot flip 1: that spot is vacant"),
        ([], "move 1", "red must flip a tile"),
        ([1, 6], "flip 0", "red must move the predator"),
        ([1, 6], "move 6", "a different spot"),
        ([1, 6], "move 0", "a tile lies there"),
        ([1, 6, "move 1", 4, 7, "move 4", 8, 9], "take yellow 2", "it is not a red fish"),
        ([1, 6, "move 1", 4, 7, "move 4", 8, 9], "take red 3", "it is not aside"),
        ([1, 6, "move 1", 4, 7, "move 4", 8, 9], "take red mama", "it is not aside"),
        ([0, 1], "flip 5", "the game is over, and red has won"),
    ],
)
def test_illegal_actions_are_refused_and_change_nothing(before, action, complaint):
    game = laid(DEAL, *before)
    view = game.view()
    with pytest.raises(IllegalMoveError, match=complaint):
        game.play(action)
    assert game.view() == view


def test_a_spot_may_be_a_numpy_integer():
    assert type(laid(DEAL).play(Action("flip", np.int64(3))).action.spot) is int


@pytest.mark.parametrize("action", ["", "flip", "flip two", "flip 1 2", "swim 3", "take", 3, None])
def test_unreadable_actions_are_refused(action):
    with pytest.raises(ValueError, match=r"not an action|not a tile|an action is"):
        laid(DEAL).play(action)


@pytest.mark.parametrize(
    "make", [lambda: Action("flip"), lambda: Action("take", 3), lambda: Tile("papa"), lambda: Tile("babies", "red", 0)]
)
def test_malformed_values_cannot_be_made(make):
    with pytest.raises(ArgumentError):
        make()
