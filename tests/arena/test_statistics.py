import math
import random

import pytest

from fishcore import deal
from fishcore.arena import SequentialTest, play_match
from fishcore.arena._sprt import Judge
from fishcore.arena._statistics import elo, expected_points, mean, share


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (31, 2.042)])
def test_a_mean_has_students_interval(count, t):
    value, low, high = mean([[number] for number in range(count)])
    assert value == (count - 1) / 2
    assert high - value == pytest.approx(value - low) == pytest.approx(t * math.sqrt((count + 1) / 12), rel=1e-3)


def test_independent_tosses_have_about_wilsons_interval():
    assert share([[1]] * 81 + [[0]] * 182) == pytest.approx((0.308, 0.2553, 0.3662), abs=5e-4)
    assert share([[1]] * 20) == pytest.approx((1, 0.8389, 1), abs=1e-4)
    assert share([[0]] * 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_repeating_each_game_adds_no_confidence():
    values = [1, 0, 1, 1, 0.5, 0, 1]
    for estimate in mean, share:
        assert estimate([[value] * 4 for value in values]) == pytest.approx(estimate([[value] for value in values]))


def test_a_few_level_deals_do_not_prove_equality():
    _, low, high = share([[1, 0]] * 3)
    assert low < 0.3 and high > 0.7
    assert mean([[3, -3]]) == (0, -math.inf, math.inf)


def simulated_deal(rng, chance, bias):
    """Two games on a board that favours one seat by up to `bias`."""
    tilt = rng.uniform(-bias, bias)
    return [float(rng.random() < chance + tilt), float(rng.random() < chance - tilt)]


@pytest.mark.parametrize(("deals", "chance", "bias"), [(10, 0.5, 0), (50, 0.5, 0.5), (50, 0.9, 0.1), (100, 0.97, 0)])
def test_intervals_cover_the_truth_95_times_in_100(deals, chance, bias):
    rng = random.Random(1)
    estimates = [share([simulated_deal(rng, chance, bias) for _ in range(deals)]) for _ in range(1000)]
    assert 0.935 <= sum(low <= chance <= high for _, low, high in estimates) / 1000 <= 0.995


def test_elo():
    assert elo(0.75, 2) == pytest.approx(190.85, abs=0.01)
    assert elo(0.25, 4) == 0 and elo(1, 2) == math.inf and elo(0, 3) == -math.inf
    assert expected_points(elo(0.6, 3), 3) == pytest.approx(0.6)


@pytest.mark.parametrize(("lead", "wrong"), [(0, True), (60, False)])
def test_the_sequential_test_errs_as_rarely_as_it_says(lead, wrong):
    rng, errors = random.Random(2), 0
    for _ in range(600):
        judge = Judge(SequentialTest(0, 60), 2, 2)
        while judge.verdict.passed is None:
            for number, points in enumerate(
                simulated_deal(rng, expected_points(lead, 2), 0.3), judge.verdict.games + 1
            ):
                judge.add(number, points, number)
        errors += judge.verdict.passed == wrong
    assert 0.02 <= errors / 600 <= 0.07


def test_the_verdict_does_not_depend_on_the_order_of_finishing():
    rng = random.Random(3)
    games = [(number, float(rng.random() < 0.7)) for number in range(1, 601)]
    judges = [Judge(SequentialTest(0, 50), 3, 3) for _ in range(2)]
    for judge, order in zip(judges, (games, rng.sample(games, 600)), strict=True):
        for game in order:
            judge.add(*game, game)
    assert judges[0].verdict == judges[1].verdict and judges[0].verdict.passed


def first(position):
    return position.legal_moves()[0]


def richest(position):
    return max(position.legal_moves(), key=lambda move: position.ice[move.target])


@pytest.mark.parametrize("options", [{"sprt": SequentialTest(0, 50)}, {"round_robin": True}])
def test_a_repeated_game_is_no_new_evidence(options):
    once, often = (
        play_match([richest, first], starts=[deal(seed=1)], games=games, in_process=True, **options)
        for games in (2, 60)
    )
    assert (once.players[0].wins, often.players[0].wins) == (2, 60)
    for figure in "share", "win_rate", "margin", "elo":
        assert getattr(often.players[0], figure) == pytest.approx(getattr(once.players[0], figure))
    assert all(often.ratings[name] == pytest.approx(rating) for name, rating in once.ratings.items())
    if often.verdict:
        assert (often.verdict.passed, often.verdict.llr) == (None, pytest.approx(once.verdict.llr))
    assert "no new evidence: 58" in str(often) and "evidence" not in str(once)


@pytest.mark.parametrize("options", [{"elo0": 5}, {"elo1": math.nan}, {"elo1": 1e9}, {"alpha": 0}, {"elo0": "1"}])
def test_a_senseless_test_is_refused(options):
    with pytest.raises(ValueError, match=r"sequential test|alpha"):
        SequentialTest(**{"elo0": 0, "elo1": 5} | options)
