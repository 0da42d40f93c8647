from collections import Counter
from statistics import mean

import pytest
import referee

from fishcore import ArgumentError, deal


@pytest.mark.parametrize(
    ("options", "floes"),
    [
        ({"seed": 0}, "13111131/1123211./31211321/1231121./22212122/1112112./32112223/1223131."),
        ({"seed": 7}, "31121223/1111113./11123222/3213313./11121311/2211112./11122221/2321221."),
        ({"seed": 2**64 - 1}, "32221111/2122323./21111112/2131222./11111212/1213113./22131221/3313111."),
        ({"seed": 7, "first_row": 7}, ".3112122/31111113/.1112322/23213313/.1112131/12211112/.1112222/12321221"),
        ({"seed": 7, "even": True}, "31132231/2111212./22111122/3131121./21211111/2131323./22212111/1313122."),
        ({"seed": 7, "rules": "sc2023"}, "1.322121/11132221/21121.11/22.1211./.1121.22/11.12112/12223111/121223.1"),
    ],
)
def test_a_seed_gives_the_same_board_for_ever(options, floes):
    assert str(deal(**options)).split()[0] == floes


@pytest.mark.parametrize(("first_row", "water"), [(8, "h2 h4 h6 h8"), (7, "a1 a3 a5 a7")])
@pytest.mark.parametrize("even", [False, True])
def test_the_box_is_dealt_the_same_for_any_number_of_players(first_row, water, even):
    games = [deal(players=players, seed=5, first_row=first_row, even=even) for players in (2, 3, 4)]
    assert [game.in_hand for game in games] == [(4, 4), (3, 3, 3), (2, 2, 2, 2)]
    assert games[0].ice == games[1].ice == games[2].ice
    assert Counter(games[0].ice.values()) == {1: 30, 2: 20, 3: 10}
    assert set(referee.NAMES.values()) - set(games[0].ice) == set(water.split())


def test_deals_differ_and_favour_no_cell():
    assert deal() != deal()
    boards = [deal(seed=seed).ice for seed in range(1000)]
    assert len({str(board) for board in boards}) == 1000
    assert all(abs(mean(board[cell] for board in boards) - 100 / 60) < 0.1 for cell in boards[0])


@pytest.mark.parametrize("first_row", [7, 8])
def test_an_even_deal_spreads_the_rich_floes(first_row):
    for seed in range(15):
        ice = referee.read(str(deal(seed=seed, even=True, first_row=first_row))).ice
        threes = {place for place, fish in ice.items() if fish == 3}
        assert not any(threes.intersection(referee.neighbours(place)) for place in threes)
        assert all(24 <= sum(fish for (row, _), fish in ice.items() if row // 2 == pair) <= 26 for pair in range(4))


def test_tournament_boards_follow_version_23_0_3():
    boards = [deal(seed=seed, rules="sc2023").to_arrays()[0] for seed in range(500)]
    assert all((board == board[::-1, ::-1]).all() for board in boards)
    assert max((board == 0).sum() for board in boards) == 10
    assert mean(int((board == 1).sum()) for board in boards) == pytest.approx(34.58, abs=0.7)  # the exact mean


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1},
        {"players": 5},
        {"seed": -1},
        {"seed": 2**64},
        {"seed": "7"},
        {"seed": 0.5},
        {"first_row": 6},
        {"even": "no"},
        {"rules": "deluxe"},
        {"even": True, "rules": "sc2023"},
        {"players": 3, "rules": "sc2023"},
    ],
    ids=str,
)
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(ArgumentError, match=next(iter(options))):
        deal(**options)
