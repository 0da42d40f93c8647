"""Simulation and advice, against exact calculations on tiny tile lists."""

import _thread
import json
import threading
from functools import cache
from itertools import combinations, permutations

import numpy as np
import pytest
from familie_tables import finished, laid

from fishcore import ArgumentError
from fishcore.familie import Game, advise, simulate
from fishcore.familie._playouts import odds

FISH = frozenset((player, name) for player in (0, 1) for name in ("papa", "baby"))
TINY = {"tiles": "papa, 1, predator*3", "babies": 1}
GAMES = 40_000


def after_pair(state, pair, remove_predators):
    """The rules once more, slowly, for players without memory: to them it does not matter where a tile lies."""
    turn, lying, aside, predators = state
    fish = {tile for tile in pair if tile in FISH}
    if len(fish) == 2:
        lying -= {tile for tile in fish if tile[0] == turn}
    elif fish:
        lying, aside = lying - fish, aside | fish
    else:
        aside -= set(sorted(tile for tile in aside if tile[0] == turn)[-1:])  # Papa first
    if remove_predators:
        predators = max(2, predators - (2 - len(fish)))
    return 1 - turn, lying, aside, predators


@cache
def exactly(start, remove_predators):
    """Red's chance and the mean number of turns when all flips are random, by solving the Markov chain."""
    states, steps, red_wins = [start], [], {}
    for source, state in enumerate(states):
        pairs = list(combinations([*state[1], *range(state[3])], 2))
        for pair in pairs:
            after = after_pair(state, pair, remove_predators)
            if all(owner != state[0] for owner, _ in after[1] | after[2]):
                red_wins[source] = red_wins.get(source, 0) + (state[0] == 0) / len(pairs)
                continue
            if after not in states:
                states.append(after)
            steps.append((source, states.index(after), 1 / len(pairs)))
    system = np.eye(len(states))
    for source, target, chance in steps:
        system[source, target] -= chance
    return np.linalg.solve(system, [(red_wins.get(source, 0), 1) for source in range(len(states))])[0]


def near(chance):
    return pytest.approx(chance, abs=4 * (chance * (1 - chance) / GAMES) ** 0.5 + 1e-12)


@pytest.mark.parametrize("remove_predators", [False, True])
def test_simulation_matches_the_markov_chain(remove_predators):
    found = simulate(games=GAMES, recall=0, remove_predators=remove_predators, seed=1, **TINY)
    chance, turns = exactly((0, FISH, frozenset(), 3), remove_predators)
    assert [each.chance for each in found.wins] == [near(chance), near(1 - chance)]
    assert found.going_last.chance == near(exactly((1, FISH, frozenset(), 3), remove_predators)[0])
    assert found.mean_turns == pytest.approx(turns, rel=0.01)


def test_simulation_of_perfect_players_matches_playing_every_deal():
    """Over all deals, one unknown spot is as good as another, so a computer's guesses drop out."""
    deals = set(permutations(["red papa", "red 1", "yellow papa", "yellow 1", "P", "P"]))
    games = [finished(laid(", ".join(deal)), "perfect") for deal in deals]
    found = simulate(games=GAMES, recall="perfect", tiles="papa, 1, predator*2", babies=1, seed=1)
    assert found.wins[0].chance == near(np.mean([game.winner == 0 for game in games]))
    assert found.mean_turns == pytest.approx(np.mean([game.view().turns for game in games]), rel=0.01)


def test_advice_matches_the_markov_chain():
    game = laid("red papa, red 1, yellow papa, yellow 1, P, P, P", 2, 3, 4, 5, 0)

    def chance_with(second):
        after = after_pair((0, FISH, frozenset(), 3), [(0, "papa"), second], False)
        return 1 if second == (0, "baby") else exactly(after, False)[0]

    unseen = (chance_with((0, "baby")) + chance_with("predator")) / 2
    seen = {2: (1, "papa"), 3: (1, "baby"), 4: "predator", 5: "predator"}
    expected = {1: unseen, 6: unseen} | {spot: chance_with(tile) for spot, tile in seen.items()}
    advice = advise(game.view(), games=GAMES, recall=0, seed=1)
    assert {each.action.spot: each.chance for each in advice} == {spot: near(expected[spot]) for spot in expected}
    assert [each.chance for each in advice] == sorted((each.chance for each in advice), reverse=True)


def test_intervals_hold_the_exact_chance_19_times_in_20():
    chance = exactly((0, FISH, frozenset(), 3), False)[0]
    intervals = [simulate(games=100, recall=0, seed=seed, **TINY).wins[0] for seed in range(600)]
    assert np.mean([low <= chance <= high for _, low, high in intervals]) == pytest.approx(0.95, abs=0.03)


def test_wilson_intervals():
    assert odds(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert odds(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("before", "best"),
    [
        ([4, 3, 0, 1, 0], "flip 1"),
        ([1, 5, "move 1", 0, 6, "move 0", 2, 3, 0, 1, 0, 1], "take red papa"),
    ],
)
def test_advice_covers_each_choice_and_sees_a_sure_win(before, best):
    game = laid("red papa, red 1, red 2, yellow papa, yellow 1, P, P, P", *before)
    advice = advise(game.view(), games=500, seed=1)
    assert sorted(str(each.action) for each in advice) == sorted(map(str, game.legal_actions()))
    assert (str(advice[0].action), advice[0].chance) == (best, 1)
    assert all(each.low <= each.chance <= each.high and each.low < each.high for each in advice)


def test_advice_is_for_the_player_to_act():
    game = laid("red papa, red 1, yellow papa, yellow 1, P, P", 2, 3)
    assert advise(game.view(), games=50)[0].chance == 1


@pytest.mark.parametrize("recall", [["child", "adult"], ["perfect", "toddler"], ["child", "adult", "child"]])
def test_the_handicap_evens_out_the_chances(recall):
    found = simulate(len(recall), games=5000, recall=recall, seed=1)
    replayed = simulate(len(recall), games=5000, recall=recall, babies=found.handicap.babies, seed=2)

    def gap(wins):
        return max(wins).chance - min(wins).chance

    assert gap(found.wins) > 0.2
    assert gap(found.handicap.wins) < 0.08
    assert gap(replayed.wins) < 0.08


def test_a_handicap_asks_more_of_the_strong_once_the_weak_need_no_babies():
    assert simulate(games=10, recall=[0, 1], babies=0, seed=1).handicap.babies[1] > 0


def test_equals_get_no_handicap():
    assert simulate(games=10, recall="adult").handicap is None


def test_a_seed_repeats_a_simulation():
    found = simulate(games=700)
    assert simulate(games=700, seed=found.seed) == found
    assert simulate(games=700, seed=found.seed ^ 1) != found


def test_the_lengths_are_summed_up():
    found = simulate(games=1001, recall="child", seed=1)
    turns = np.repeat(list(found.lengths), list(found.lengths.values()))
    expected = [turns.mean(), *np.percentile(turns, [0, 10, 50, 90, 100])]
    assert list(json.loads(json.dumps(found.to_dict()))["turns"].values()) == pytest.approx(expected)


def test_ctrl_c_stops_a_long_simulation():
    started = threading.Event()
    presser = threading.Thread(target=lambda: started.wait() and _thread.interrupt_main())
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        simulate(games=10**8, progress=lambda games: started.set())
    presser.join()


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: simulate(games=0), "games must be from 1"),
        (lambda: simulate(3, recall=["child", "adult"]), "one for each of the 3 players, not 2"),
        (lambda: simulate(progress=True), "progress must be callable"),
        (lambda: simulate(babies=16), "red cannot win"),
        (lambda: advise(Game().view(), games=10**9), "games must be from 1"),
        (lambda: advise(finished(Game(seed=1)).view()), "nothing to choose"),
    ],
)
def test_impossible_questions_are_refused(call, complaint):
    with pytest.raises(ArgumentError, match=complaint):
        call()
