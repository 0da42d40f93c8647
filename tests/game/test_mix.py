import json

import pytest
from click.testing import CliRunner

import fishcore
from fishcore import ArgumentError, Position, arena, deal, envs
from fishcore._cli import main

MIX = (20, 28, 12)


def mix_of(position):
    return tuple(list(position.ice.values()).count(fish) for fish in (1, 2, 3))


def test_a_deal_has_the_mix_asked_for():
    assert mix_of(deal(mix=MIX)) == mix_of(deal(seed=1, mix=MIX, even=True)) == MIX
    assert mix_of(deal(mix=[8, 0, 9], size="4x5", holes=3)) == (8, 0, 9)
    assert deal(seed=3, mix=(30, 20, 10), even=True) == deal(seed=3, even=True)


def test_the_mix_is_taken_wherever_a_deal_is_made(tmp_path):
    printed = CliRunner().invoke(main, ["deal", "--mix", "20,28,12", "--seed", "2"]).stdout
    assert envs.Batch(1, mix=MIX, seed=2)[0] == Position.parse(printed) == deal(seed=2, mix=MIX)
    assert set(fishcore.puzzle(seed=1, grade="easy", mix=(30, 0, 30)).position.ice.values()) <= {1, 3}
    match = {"games": 2, "seed": 2, "in_process": True, "results": tmp_path / "games.jsonl"}
    arena.play_match(["random", "random"], mix=MIX, **match)
    assert json.loads(match["results"].read_text().splitlines()[-1])["start"] == printed.strip()
    with pytest.raises(fishcore.FishcoreError, match="mix"):
        arena.play_match(["random", "random"], **match)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mix": (30, 20, 9)}, "mix has 59 floes, but this board has 60"),
        ({"mix": (30, 30)}, "one, two and three fish"),
        ({"mix": (70, 0, -10)}, "mix must be from 0 to 64"),
        ({"mix": "30,x,10"}, "mix must be a number"),
        ({"mix": (7, 43, 10)}, "too few one-fish floes"),
        ({"mix": (20, 20, 20), "even": True}, "at most 12 three-fish floes"),
        ({"mix": (59, 0, 1), "even": True}, "cannot be spread evenly"),
        ({"mix": (30, 20, 10), "rules": "sc2023"}, "do not apply"),
    ],
    ids=str,
)
def test_a_mix_that_cannot_be_dealt_is_refused(options, cause):
    with pytest.raises(ArgumentError, match=cause):
        deal(seed=1, **options)
