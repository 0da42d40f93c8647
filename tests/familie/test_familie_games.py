"""What must hold throughout many seeded games."""

import copy
import gc
import pickle
import random
from collections import Counter

import pytest
from familie_tables import finished, moments, texts

from fishcore.familie import RECALLS, Computer, Game, View, advise
from fishcore.familie._tiles import CODES, PREDATOR

VARIANTS = {"usual": {}, "largest family": {"babies": 15}, "predators leave": {"remove_predators": True}}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_tile_appears_or_vanishes_and_every_game_ends(players, variant):
    """On the core's own table, as building a view for every action of 2,000 games would take minutes."""
    game = Game(players=players, **VARIANTS[variant])
    start = game._table
    box = sorted(CODES[tile] for tile in game.view().unseen)
    computers = [Computer(recall)._native for recall in (0, *RECALLS.values())]
    for seed in range(2000):
        table, deal = start, start.deal(seed)
        assert sorted(deal) == box
        seats = [computers[(seed // 5**seat) % 5] for seat in range(players)]
        for _ in range(2000):
            action = seats[table.turn].choose(table, seed)
            table = table.played(action, deal[action] if table.step == 0 else 0)
            if table.step == 3:
                break
        else:
            pytest.fail(f"game {seed} does not end")
        view = View(0, game._settings, (), table)
        assert sorted(CODES[tile] for tile in census(view)) == box


def census(view):
    assert len(view.face_down) + len(view.face_up) == len(view.seen) + len(view.unseen)
    kept = [tile for family in view.families for tile in family[1:]]
    return [*view.seen.values(), *view.unseen, *view.aside, *kept, *[PREDATOR] * view.predators_gone]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_tile_is_accounted_for_after_each_random_action(players, variant):
    dice = random.Random(players)
    for seed in range(10):
        game = Game(players=players, seed=seed, **VARIANTS[variant])
        lying = dict(enumerate(game.to_dict()["deal"]))
        box = Counter(lying.values())
        while not game.is_over:
            _, action, tile = game.play(dice.choice(game.legal_actions()))
            if action.kind == "move":
                lying[action.spot] = "predator"
            assert action.spot is None or lying[action.spot] == str(tile)
            assert Counter(texts(census(game.view()))) == box


def with_unseen_tiles_shuffled(game, dice):
    saved = game.to_dict()
    view = game.view()
    spots = [spot for spot in view.face_down if spot not in view.seen]
    for spot, tile in zip(spots, dice.sample([saved["deal"][spot] for spot in spots], len(spots)), strict=True):
        saved["deal"][spot] = tile
    return Game.from_dict(saved)


def everything_in(view):
    names = [name for name in dir(view) if not name.startswith("_") and name != "legal_actions"]
    return [getattr(view, name) for name in names], view.legal_actions(), repr(view), hash(view), pickle.dumps(view)


@pytest.mark.parametrize("remove_predators", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_shuffling_the_unseen_tiles_changes_no_view_choice_or_advice(players, remove_predators):
    dice = random.Random(players)
    changed = 0
    for seed in range(3):
        game = Game(players=players, remove_predators=remove_predators, seed=seed)
        for view in moments(game, "toddler", seed):
            twin = with_unseen_tiles_shuffled(game, dice)
            changed += twin.to_dict() != game.to_dict()
            assert twin.view() == view
            assert everything_in(twin.view()) == everything_in(copy.copy(game).view())
            for recall in RECALLS:
                assert Computer(recall, seed=seed).choose(twin.view()) == Computer(recall, seed=seed).choose(view)
            assert advise(twin.view(), games=3, seed=1) == advise(view, games=3, seed=1)
    assert changed > 50


def test_nothing_leads_from_a_view_to_the_deal():
    game = Game(seed=1)
    game.play("flip 0")
    reached, waiting = set(), [game.view()]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in reached and not isinstance(thing, type):
            reached.add(id(thing))
            waiting += gc.get_referents(thing)
    assert id(game._settings) in reached
    assert not {id(game), id(game._deal)} & reached


def test_a_view_stays_as_it_was():
    game = Game(seed=1)
    view = game.view()
    before = everything_in(view)
    finished(game)
    assert everything_in(view) == before


def test_a_seed_gives_the_same_game_on_every_platform():
    game = finished(Game(seed=7), "child", 7)
    assert game.to_dict()["deal"][:6] == ["red 2", "yellow 2", "red 4", "red 1", "red 5", "yellow 3"]
    assert (game.winner, game.view().turns) == (1, 20)
    assert texts(event.action for event in game.view().history[-4:]) == [
        "flip 15",
        "flip 15",
        "flip 16",
        "take yellow 5",
    ]


def test_every_tile_is_as_likely_on_every_spot():
    deals = [Game(tiles="papa, predator*2", babies=0, seed=seed).to_dict()["deal"] for seed in range(2400)]
    counts = Counter(map(tuple, deals))
    assert len(counts) == 12
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 31.3  # chi-squared, 11 degrees, 99.9%
