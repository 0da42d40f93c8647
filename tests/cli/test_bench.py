import copy
import json

import pytest
from click.testing import CliRunner
from samples import DATA, WAITING

import fishcore
from fishcore._benchmark import load, measuring
from fishcore._benchmark.comparing import compare, judge, load_run
from fishcore._cli import main

SAVED = DATA / "bench-v1.json"


def test_a_run_is_saved_and_compared(monkeypatch, tmp_path):
    monkeypatch.setattr(measuring, "SECOND", 0.02)
    path = str(tmp_path / "run.json")
    first = CliRunner().invoke(main, ["bench", "--json", path, "--compare", str(SAVED)]).stdout
    for words in "depth at 0.1 s", "depth at 1 s", "time to depth 1", "nodes a second", "Largest size proven", "spread":
        assert words in first
    assert f"fishcore {fishcore.__version__}, CPU path {fishcore._core.CPU_PATH}, 1 thread" in first
    assert first.splitlines()[-1].startswith("Verdict: ")
    assert {len(times) for times in load_run(tmp_path / "run.json")["rounds"].values()} == {5}
    second = json.loads(CliRunner().invoke(main, ["bench", "--json", "--compare", path, "--rounds", "1"]).stdout)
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
        {"rounds": {"a": [0]}},
        {"rounds": {}},
        {"load": {"busy": True, "own_share": 0}},
        {"position": 3},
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


def timed(*rounds, own_share=1.0):
    """The stored run, with its work taking these seconds in each round."""
    times = {f"placement, depth {depth}": [seconds * depth for seconds in rounds] for depth in (1, 2)}
    return load_run(SAVED) | {"rounds": times, "load": {"busy": own_share < 0.9, "own_share": own_share}}


@pytest.mark.parametrize(
    ("run", "verdict"),
    [
        (timed(1.02, 1.03, 1.02), "within noise"),
        (timed(1.1, 1.12, 1.11), "slower"),
        (timed(0.9, 0.91, 0.9), "faster"),
        (timed(1.0, 1.4, 1.4), "within noise"),
        (timed(1.1), "within noise"),
        (timed(1.37, 1.37, 1.37, own_share=0.73), "within noise"),
        (timed(5, 5, 5, own_share=0.73), "slower"),
        (timed(0.9, 0.9, 0.9, own_share=0.73), "faster"),
    ],
)
def test_only_a_difference_beyond_the_noise_counts(run, verdict):
    saved = timed(1, 1.01, 1)
    assert judge(run, saved)["result"] == verdict
    assert judge(saved, run)["result"] == {"slower": "faster", "faster": "slower"}.get(verdict, verdict)


@pytest.mark.parametrize(("own", "all_", "busy"), [(10, 11, False), (7, 7, True), (10, 30, True)])
def test_a_busy_machine_is_noticed(monkeypatch, own, all_, busy):
    monkeypatch.setattr(load.psutil, "cpu_count", lambda: 4)
    for clock, seconds in ("perf_counter", 10), ("process_time", own), ("_working_seconds", all_):
        monkeypatch.setattr(load, clock, iter([0, seconds]).__next__)
    assert load.watch_load()()["busy"] == busy


def test_two_saved_runs_are_compared_without_measuring(monkeypatch, tmp_path):
    monkeypatch.setattr(measuring, "solve", None)
    for name, run in ("old", timed(2, 2, 2)), ("new", timed(1, 1, 1, own_share=0.5)):
        (tmp_path / name).write_text(json.dumps(run), encoding="utf-16")
    done = CliRunner().invoke(main, ["bench", "--compare", str(tmp_path / "old"), str(tmp_path / "new")])
    assert done.stdout.splitlines()[-1].startswith("Verdict: faster (2.00 times") and "was busy" in done.stderr


def test_a_users_position_is_compared_only_with_itself(tmp_path):
    path = str(tmp_path / "run.json")
    assert CliRunner().invoke(main, ["bench", "--position", WAITING, "--json", path]).exit_code == 0
    again = json.loads(CliRunner().invoke(main, ["bench", "--compare", path, "--json"]).stdout)
    assert again["position"] == WAITING and again["verdict"]["ratio"] > 0 and list(again["searches"]) == ["yours"]
    assert "other positions" in CliRunner().invoke(main, ["bench", "--compare", str(SAVED), path]).stderr


@pytest.mark.parametrize(("name", "cause"), [("notes", "would not make again"), ("missing/run.json", "does not exist")])
def test_the_output_is_checked_before_the_work(monkeypatch, tmp_path, name, cause):
    monkeypatch.setattr(measuring, "solve", None)
    (tmp_path / "notes").write_text("mine")
    assert cause in CliRunner().invoke(main, ["bench", "--json", str(tmp_path / name)]).stderr
