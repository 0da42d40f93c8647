import copy
import json

import pytest
from click.testing import CliRunner
from samples import DATA

import fishcore
from fishcore._benchmark import measuring
from fishcore._benchmark.comparing import compare, load_run
from fishcore._cli import main

SAVED = DATA / "bench-v1.json"


def test_a_run_is_saved_and_compared(monkeypatch, tmp_path):
    monkeypatch.setattr(measuring, "SECOND", 0.02)
    path = str(tmp_path / "run.json")
    first = CliRunner().invoke(main, ["bench", "--json", path, "--compare", str(SAVED)]).stdout
    for words in "depth at 0.1 s", "depth at 1 s", "time to depth 1", "nodes a second", "Largest size proven", "spread":
        assert words in first
    assert f"fishcore {fishcore.__version__}, CPU path {fishcore._core.CPU_PATH}, 1 thread" in first
    second = json.loads(CliRunner().invoke(main, ["bench", "--json", "--compare", path]).stdout)
    assert f"Node signature: {second['signature']}" in first
    assert second["comparison"]["nodes_per_second"]["samples"] == 3


def test_ratios_above_one_are_faster():
    saved = load_run(SAVED)
    faster = copy.deepcopy(saved)
    for search, factor in zip(faster["searches"].values(), (1, 2, 4), strict=True):
        search["nodes_per_second"] *= factor
        search["seconds_to_depth"] = [seconds / 3 for seconds in search["seconds_to_depth"]]
    found = compare(faster, saved)
    assert found["nodes_per_second"] == pytest.approx({"ratio": 2, "lowest": 1, "highest": 4, "samples": 3})
    assert (found["seconds_to_depth"]["ratio"], found["seconds_to_prove"]["ratio"]) == pytest.approx((3, 1))


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"searches": None},
        {"seconds_to_prove": {"26": ["quick"]}},
        {"searches": {"a": {}}},
        {"searches": {"placement": {"seconds_to_depth": [], "nodes_per_second": 1e-320}}},
        {"seconds_to_prove": {"26": [1e308]}},
    ],
    ids=str,
)
def test_a_damaged_run_is_refused(change, tmp_path):
    (tmp_path / "run.json").write_text(json.dumps(load_run(SAVED) | change))
    with pytest.raises(fishcore.NotationError, match="not a run saved"):
        load_run(tmp_path / "run.json")


def test_the_positions_have_the_sizes_that_they_claim():
    for size, positions in measuring._positions()[1].items():
        assert [position._state.free.bit_count() for position in positions] == [size] * 3
