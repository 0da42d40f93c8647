import json
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import psutil
import pytest
from click.testing import CliRunner
from samples import DATA

import fishcore
from fishcore._cli import main
from fishcore._engine.levels import LEVELS
from fishcore.arena import SequentialTest, Tournament, _backends, greedy_player, play_match
from fishcore.arena._ratings import fit_points
from fishcore.arena._scale import RATINGS

FIELD = ["greedy", "random", "random", "greedy", "random"]


def first(position):
    return position.legal_moves()[0]


def quitter(position):
    return "pass"


def test_in_a_round_robin_every_pair_plays_every_deal_from_both_seats():
    tournament = play_match(FIELD, names=list("vwxyz"), round_robin=True, games=3, seed=7)
    assert isinstance(tournament, Tournament) and tournament.planned == 40 and len(tournament.seats) == 2
    met = Counter((game.names, game.deal) for game in tournament.games)
    assert met == {(names, deal): 1 for names in permutations("vwxyz", 2) for deal in (7, 8)}
    assert all(game.start == fishcore.deal(seed=game.deal) for game in tournament.games)
    for name, rival in permutations("vwxyz", 2):
        games = [game for game in tournament.games if set(game.names) == {name, rival}]
        assert tournament.cross_table[name][rival].points == sum(game.points[game.names.index(name)] for game in games)


def test_in_a_gauntlet_only_the_first_player_meets_the_others():
    starts = [fishcore.deal(seed=seed, size=(4, 5), penguins=2) for seed in range(2)]
    tournament = play_match(FIELD[:3], names=list("xyz"), gauntlet=True, starts=starts)
    assert Counter("".join(game.names) for game in tournament.games) == {"xy": 2, "yx": 2, "xz": 2, "zx": 2}
    assert set(tournament.cross_table["y"]) == {"x"}


def test_a_tournament_resumes_extends_and_runs_on_an_executor(tmp_path):
    path, options = tmp_path / "results.jsonl", {"round_robin": True, "size": (5, 6), "penguins": 3}
    whole = play_match(FIELD[:3], games=4, in_process=True, **options)
    path.write_bytes((DATA / "arena-tournament-v1.jsonl").read_bytes()[:-20])
    with ThreadPoolExecutor(2) as pool:
        resumed = play_match(FIELD[:3], games=4, results=path, executor=pool, **options)
    assert (resumed.games, resumed.ratings) == (whole.games, whole.ratings)
    assert str(resumed).replace("Games taken from the results file, and not played now: 5\n\n", "") == str(whole)
    assert [record.start.size for record in fishcore.read_records(path)] == [(5, 6)] * 12
    with pytest.raises(ValueError, match='tournament "round robin" and not "gauntlet"'):
        play_match(FIELD[:3], results=path, gauntlet=True, size=(5, 6), penguins=3)


def test_idle_players_give_up_their_processes(monkeypatch):
    monkeypatch.setattr(_backends, "_MOST_PROCESSES", 2)
    before, counts = set(psutil.Process().children()), []

    def count(match):
        counts.append(len(set(psutil.Process().children()) - before))

    play_match(["random", first, first, first], gauntlet=True, games=2, workers=1, progress=count)
    assert max(counts) == 1


def test_a_bot_is_rated_on_the_fixed_scale():
    def bot(position, rng):
        return greedy_player(position, rng=rng)

    tournament = play_match([bot, "random", "greedy"], gauntlet=True, games=100, in_process=True)
    match = play_match([bot, "greedy"], games=100, in_process=True)
    for result in tournament, match:
        value, low, high = result.ratings["bot"]
        assert value - 90 < low < RATINGS["greedy"] < high < value + 90
        assert result.ratings["greedy"] == (RATINGS["greedy"],) * 3 and f"{value:.0f} [{low:.0f}, " in str(result)


def test_rated_players_alone_are_measured_afresh_and_other_boards_have_no_scale():
    ratings = play_match(["greedy", "random"], round_robin=True, games=10).ratings
    assert ratings["random"] == (0, 0, 0) and ratings["greedy"].low < ratings["greedy"].value
    small = play_match(["greedy", "random", first], round_robin=True, games=4, size=(5, 6), in_process=True)
    assert sum(rating.value for rating in small.ratings.values()) == pytest.approx(0, abs=1e-6)
    assert "above the mean" in str(small)
    assert play_match([first, "random"], games=2, rules="sc2023", in_process=True).ratings == {}


def test_every_level_has_a_rating_and_they_rise():
    assert list(RATINGS) == ["random", "greedy", *LEVELS] and list(RATINGS.values()) == sorted(RATINGS.values())


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ([quitter, first], {}),
        ([quitter, "random"], {}),
        ([quitter, first, first], {}),
        ([quitter, first, "greedy"], {"round_robin": True}),
        ([quitter, first, first], {"gauntlet": True}),
    ],
)
@pytest.mark.parametrize("games", [1, 12])
def test_a_clean_sweep_leaves_everything_finite(players, options, games):
    seen = []
    match = play_match(players, games=games, in_process=True, progress=seen.append, **options)
    for value, low, high in [*match.ratings.values(), *(player.elo for player in match.players)]:
        assert -math.inf < low <= value <= high < math.inf
    assert match.players[0].points == 0 and match.players[0].elo.value < 0
    for each in seen[0], seen[1], match:
        assert "inf" not in str(each) and json.dumps(each.to_dict(), allow_nan=False)


def test_two_players_get_the_usual_elo_and_the_interval_of_the_likelihood():
    # 75 of 100 is 190.85 Elo, and the binomial likelihood has fallen by 1.92 at shares of 0.6596 and 0.8277.
    fitted, anchor = fit_points([[0, 75], [25, 0]], {1: 1000})
    assert fitted == pytest.approx((1190.85, 1114.9, 1272.6), abs=0.5) and anchor == (1000, 1000, 1000)


@pytest.mark.parametrize("anchors", [{}, {0: -500}])
def test_the_intervals_cover_the_true_ratings_95_times_in_100(anchors):
    rng, truth, covered = np.random.default_rng(1), np.array([-500, -100, 0, 600]), []
    chances = 1 / (1 + 10 ** ((truth[None, :] - truth[:, None]) / 400))
    for _ in range(150):
        won = np.triu(rng.binomial(40, chances), 1)
        fitted = fit_points(won + np.tril(40 - won.T, -1), anchors)
        covered += [low <= true <= high for true, (_, low, high) in zip(truth[1:], fitted[1:], strict=True)]
    assert 0.92 <= np.mean(covered) <= 0.98


def test_the_command_prints_the_ranking_and_the_cross_table():
    arguments = ["arena", *FIELD[:3], "--round-robin", "--games", "6"]
    tournament = play_match(FIELD[:3], round_robin=True, games=6)
    assert CliRunner().invoke(main, arguments).output == f"{tournament}\n"
    ranked = sorted(tournament.ratings, key=lambda name: -tournament.ratings[name].value)
    points = [f"{tournament.cross_table['greedy'][rival].points:.1f}" for rival in ranked[1:]]
    assert str(tournament).split("points against")[1].splitlines()[1].split() == ["1", "greedy", "-", *points]
    summary = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).output)
    assert summary["ratings"]["greedy"] == tournament.ratings["greedy"]._asdict()
    assert summary["cross_table"]["greedy"][ranked[1]]["points"] == float(points[0])
    assert summary["rows"][0]["rival"] == summary["rows"][1]["player"]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["random"], {}, "2 to 256 players, not 1"),
        (FIELD, {"gauntlet": True}, "not both"),
        (FIELD, {"sprt": SequentialTest(0, 5)}, "a round robin takes none"),
        (FIELD, {"games": 10**7}, "each of 10 pairs"),
        (FIELD[:3], {"starts": [fishcore.deal(players=3)]}, "these games have 2"),
    ],
)
def test_a_bad_tournament_is_refused(players, options, message):
    with pytest.raises(fishcore.ArgumentError, match=message):
        play_match(players, round_robin=True, **options)
