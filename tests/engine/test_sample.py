import pytest
from click.testing import CliRunner
from samples import WAITING, rows

from fishcore import ArgumentError, Position, deal, regions, sample
from fishcore._cli import main


def test_a_position_counts_its_floes():
    assert [Position.parse(row["position"]).free_floes for row in rows("frontier")] == [
        row["size"] for row in rows("frontier")
    ]
    apart = Position.parse("A111B1.2A1./........" + "/........" * 6)
    assert (apart.free_floes, apart.contested_floes) == (3, 2)
    assert (deal(seed=1).free_floes, deal(seed=1).contested_floes) == (60, 60)
    ending = Position.parse(WAITING)
    assert 0 < ending.contested_floes <= sum(len(each.floes) for each in regions(ending) if len(each.players) > 1)


def test_samples_are_repeatable_varied_and_contested():
    found = [sample(floes=36, seed=seed) for seed in range(4)]
    assert sample(floes=36, seed=0) == found[0] and len(set(found)) == 4
    assert all(each.free_floes == 36 and each.contested_floes >= 24 for each in found)
    assert sample(floes=15, seed=0).contested_floes >= 5


@pytest.mark.parametrize(
    "options",
    [
        {"floes": 30, "players": 4},
        {"floes": 40, "rules": "sc2023"},
        {"floes": 5, "size": "4x5", "penguins": 2},
        {"floes": 57, "players": 3, "mix": (60, 0, 0)},
    ],
    ids=str,
)
def test_any_game_can_be_sampled(options):
    found, start = sample(seed=1, **options), deal(seed=1, **{k: v for k, v in options.items() if k != "floes"})
    assert found.free_floes == options["floes"] and not found.is_over
    assert (found.players, found.rules, found.size) == (start.players, start.rules, start.size)
    assert "mix" not in options or set(found.ice.values()) == {1}


def test_a_size_that_no_game_has_is_refused():
    with pytest.raises(ArgumentError, match="floes must be from 1 to 20"):
        sample(size="4x5")
    with pytest.raises(ArgumentError, match="none of 100 games came to a position with 64 free floes"):
        sample(floes=64, rules="sc2023", seed=0)  # few boards have no holes


def test_the_command_prints_a_position_for_each_seed():
    lines = CliRunner().invoke(main, ["sample", "--floes", "50", "--seed", "3", "--count", "2"]).stdout.splitlines()
    assert lines == [str(sample(floes=50, seed=seed)) for seed in (3, 4)]
