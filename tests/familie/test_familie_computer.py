import pickle
from itertools import pairwise

import pytest
from familie_tables import finished, laid, moments

from fishcore import ArgumentError
from fishcore.familie import RECALLS, Computer, Game, _native, simulate

#       0         1      2      3      4            5         6         7         8  9  10 11
DEAL = "red papa, red 2, red 3, red 4, yellow papa, yellow 2, yellow 3, yellow 4, P, P, P, P"
ALMOST_PERFECT = 0.999  # remembers as well in a short game, but has no cunning


def turn_of(game, recall, seed=0):
    computer, player, actions = Computer(recall, seed=seed), game.turn, []
    while game.turn == player and not game.is_over:
        actions.append(str(game.play(computer.choose(game.view())).action))
    return actions


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("remove_predators", [False, True])
def test_better_memory_wins_more(players, remove_predators):
    table = Game(players=players, remove_predators=remove_predators)._table
    rivals = [Computer("child")._native] * (players - 1)
    wins = [
        table.play_out(None, [Computer(recall)._native, *rivals], 1, 0, 6000)[0][0] for recall in (0, *RECALLS.values())
    ]
    assert all(better > worse + 100 for worse, better in pairwise(wins)), wins


@pytest.mark.parametrize("remove_predators", [False, True])
def test_cunning_beats_a_perfect_memory_alone(remove_predators):
    table = Game(remove_predators=remove_predators)._table
    cunning, plain = _native.Computer(_native.PERFECT, True), _native.Computer(_native.PERFECT, False)
    first = table.play_out(None, [cunning, plain], 1, 0, 5000)[0][0]
    second = table.play_out(None, [plain, cunning], 2, 0, 5000)[0][1]
    assert first + second > 5300


@pytest.mark.parametrize("recall", [ALMOST_PERFECT, "perfect"])
def test_it_gathers_the_fish_that_it_remembers(recall):
    game = laid(DEAL, 4, 5, 0, 3, babies=4)
    assert turn_of(game, recall) == ["flip 0", "flip 3"]
    assert game.winner == 0


def test_the_best_wins_a_fish_back_on_purpose():
    before = [3, 8, "move 3", 9, 10]  # red 4 is aside, and red could do without it
    for seed in range(5):
        assert turn_of(laid(DEAL, *before, babies=4), "perfect", seed) == ["flip 10", "flip 9", "take red 4"]
        assert turn_of(laid(DEAL, *before, babies=4), ALMOST_PERFECT, seed)[0] not in ("flip 3", "flip 9", "flip 10")


def test_the_best_sets_aside_the_fish_that_a_rival_would_win_with():
    before = [4, 7, 8, 9]  # yellow's Papa and four babies are known, and yellow has missed them
    for seed in range(5):
        game = laid(DEAL, *before, babies=[9, 4])
        assert turn_of(game, "perfect", seed)[:2] == ["flip 4", "flip 9"]
        assert [str(tile) for tile in game.view().aside] == ["yellow papa"]
        assert turn_of(laid(DEAL, *before, babies=[9, 4]), ALMOST_PERFECT, seed)[0] not in ("flip 4", "flip 7")


def test_the_best_feeds_a_rivals_fish_to_a_predator_that_turns_up():
    game = laid(DEAL, 5, 7, 8, 9, 10, babies=9)
    assert str(Computer().choose(game.view())) == "flip 7"


def test_a_plain_player_looks_for_predators_when_it_must():
    game = laid(DEAL, 0, 8, "move 0", 9, 10)
    assert turn_of(game, ALMOST_PERFECT) == ["flip 10", "flip 9", "take red papa"]


def test_it_takes_back_papa_first_and_then_the_most_babies():
    before = [1, 8, "move 1", 3, 9, "move 3", 5, 6, 0, 10, "move 0", 0, 1]
    assert str(Computer(0).choose(laid(DEAL, *before, babies=9).view())) == "take red papa"
    game = laid(DEAL, *before, "take red papa", 0, 1, 0, 1, babies=9)
    assert str(Computer(0).choose(game.view())) == "take red 4"


@pytest.mark.parametrize("recall", [0, 0.3, 0.9, 1])
def test_recall_is_the_chance_of_keeping_a_tile_in_mind_for_a_turn(recall):
    view = laid(DEAL, 4, 5, 1, 2, 8, 9).view()
    minds = [Computer(recall, seed=seed).remembered(view) for seed in range(2000)]
    for spot, age in [(4, 3), (1, 2), (9, 1)]:
        assert sum(spot in mind for mind in minds) / 2000 == pytest.approx(recall**age, abs=0.035)


def test_what_is_forgotten_returns_only_with_a_flip():
    computer = Computer("child", seed=1)
    for before, after in pairwise(moments(Game(players=4, seed=1), "child", 1)):
        assert set(computer.remembered(after)) - set(computer.remembered(before)) <= {after.history[-1].action.spot}


def test_a_seed_shared_with_the_game_gives_nothing_away():
    games = [Game(seed=seed) for seed in range(1500)]
    firsts = [game.play(Computer(seed=seed).choose(game.view())).tile for seed, game in enumerate(games)]
    assert [tile.colour for tile in firsts].count("red") / 1500 == pytest.approx(6 / 20, abs=0.035)


@pytest.mark.parametrize("recall", [0, "perfect"])
@pytest.mark.parametrize("tiles", ["papa, 1, predator*2", "papa*3, 1*4, predator*2", "papa, 9, predator*30"])
def test_games_end_with_odd_tiles(tiles, recall):
    assert sum(simulate(3, games=500, tiles=tiles, babies=1, recall=recall, seed=1).lengths.values()) == 500


def test_it_survives_pickling():
    computer = Computer("toddler", seed=3)
    copy = pickle.loads(pickle.dumps(computer))
    assert all(copy.choose(view) == computer.choose(view) for view in moments(Game(seed=1), "child", 1))


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: Computer("goldfish"), "recall must be toddler, child, adult, perfect or a number from 0 to 1"),
        (lambda: Computer(1.5), "recall must be from 0 to 1"),
        (lambda: Computer(float("nan")), "recall must be from 0 to 1"),
        (lambda: Computer().choose(Game()), "a View is needed"),
        (lambda: Computer().choose(Game().view(1)), "this is the view of yellow, but it is the turn of red"),
        (lambda: Computer().choose(finished(Game(seed=1)).view()), "nothing to choose"),
    ],
)
def test_misuse_is_refused(call, complaint):
    with pytest.raises(ArgumentError, match=complaint):
        call()
