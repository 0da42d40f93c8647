import json
import pickle
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from samples import DATA, WAITING

import fishcore
from fishcore import Benchmark
from fishcore._benchmark import load, measuring
from fishcore._cli import main
from fishcore._cli.bench import load_run

SAVED = DATA / "bench-v1.json"
STORED = [SAVED, DATA / "bench-v1-rounds.json", DATA / "bench-v2.json"]
SMALL = str(fishcore.deal(seed=1, size="3x3", penguins=1))


def test_a_run_is_saved_and_compared(tmp_path):
    path = tmp_path / "run.json"
    flags = ["--time", "0.01", "--rounds", "2", "--json", str(path), "--compare", str(SAVED)]
    shown = CliRunner().invoke(main, ["bench", *flags]).stdout
    for words in "depth at 0.001 s", "depth at 0.01 s", "time to depth 1", "positions a second", "To a depth: ":
        assert words in shown
    assert f"fishcore {fishcore.__version__}, CPU path {fishcore._core.CPU_PATH}, 1 thread" in shown
    assert shown.splitlines()[-1].startswith("Verdict: ") and f"Node signature: {measuring.signature()}" in shown
    assert {row["rounds"] for row in load_run(path).rows() if row["search"] == "depth"} == {2}


def test_the_users_positions_give_flat_rows():
    run = fishcore.bench([WAITING, fishcore.Position.parse(SMALL)], rounds=2)
    rows = run.rows()
    assert len({tuple(row) for row in rows}) == 1
    assert all(isinstance(value, str | int | float) for row in rows for value in row.values())
    assert [row["depth"] for row in rows if (row["position"], row["search"]) == (SMALL, "depth")] == [*range(1, 9)]
    proofs = [(row["position"], row["exact"], row["depth"]) for row in rows if row["search"] == "proof"]
    assert proofs == [(each, True, len(fishcore.solve(each).line)) for each in (WAITING, SMALL)]
    assert all(row["positions_per_second"] == row["visited"] / row["seconds"] for row in rows)
    assert Benchmark.from_dict(json.loads(json.dumps(run.to_dict()))).rows() == rows
    assert pickle.loads(pickle.dumps(run)) == run


@pytest.mark.parametrize(
    ("positions", "cause"), [([], "is empty"), (3, "must be a list"), (["/".join(["........"] * 8)], "game is over")]
)
def test_what_cannot_be_measured_is_refused(positions, cause):
    with pytest.raises(fishcore.ArgumentError, match=cause):
        fishcore.bench(positions)


@pytest.mark.parametrize("path", STORED[:2], ids=lambda path: path.name)
def test_a_run_of_an_earlier_release_keeps_every_time(path):
    old, run = json.loads(path.read_text()), load_run(path)
    for kind, series in [
        ("depth", [search["seconds_to_depth"] for search in old["searches"].values()]),
        ("proof", old["seconds_to_prove"].values()),
    ]:
        rows = [row for row in run.rows() if row["search"] == kind]
        assert [row["seconds"] for row in rows if kind == "depth" or row["exact"]] == [*filter(None, sum(series, []))]  # noqa: RUF017
    assert run.to_dict()["positions_per_second"] is None and str(old["signature"]) in str(run)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_stored_runs_are_compared_and_drawn_together(path):
    flags = ["bench", "--compare", str(path), str(STORED[-1])]
    assert list(json.loads(CliRunner().invoke(main, [*flags, "--json"]).stdout)["comparison"]) == [
        "to a depth",
        "to a proof",
        "in all",
    ]
    picture = ElementTree.fromstring(CliRunner().invoke(main, [*flags, "--svg"]).stdout)
    lines = picture.findall("{*}polyline")
    assert [line.get("stroke-dasharray") == "none" for line in lines] == [True] * 3 + [False] * 3
    depths = [row for row in load_run(path).rows() if (row["name"], row["search"]) == ("placement", "depth")]
    assert len(lines[3].get("points").split()) == len(depths)


def test_ratios_above_one_are_faster():
    faster = load_run(SAVED).to_dict()
    for search in faster["searches"]:
        search["rounds"] = [seconds / (3 if search["search"] == "depth" else 1) for seconds in search["rounds"]]
    found = Benchmark.from_dict(faster).compare(load_run(SAVED))
    assert (found["to a depth"]["ratio"], found["to a proof"]["ratio"]) == pytest.approx((3, 1))


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"version": 2},
        {"searches": None},
        {"rounds": {"placement, depth 1": [0]}},
        {"rounds": {"placement, depth 1": []}},
        {"load": {"busy": True, "own_share": 0}},
        {"position": 3},
        {"seconds_to_prove": {"26": ["quick"]}},
        {"searches": {"a": {}}},
        {"seconds_to_prove": {"26": [1e308]}},
    ],
    ids=str,
)
def test_a_damaged_run_is_refused(change, tmp_path):
    (tmp_path / "run.json").write_text(json.dumps(json.loads(SAVED.read_text()) | change))
    with pytest.raises(fishcore.NotationError, match="not a run saved"):
        load_run(tmp_path / "run.json")


def test_the_positions_have_the_sizes_that_they_claim():
    endings = measuring._fixed_positions()[1]
    assert endings and all(name.startswith(f"{position.free_floes} free") for name, position in endings.items())


def timed(*rounds, own_share=1.0):
    """The stored run, with its work taking these seconds in each round."""
    run = load_run(SAVED).to_dict()
    searches = [each | {"rounds": [seconds * each["depth"] for seconds in rounds]} for each in run["searches"][:2]]
    return Benchmark.from_dict(run | {"searches": searches, "load": {"busy": own_share < 0.9, "own_share": own_share}})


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
    assert run.compare(saved)["in all"]["result"] == verdict
    assert saved.compare(run)["in all"]["result"] == {"slower": "faster", "faster": "slower"}.get(verdict, verdict)


@pytest.mark.parametrize(("own", "all_", "busy"), [(10, 11, False), (7, 7, True), (10, 30, True)])
def test_a_busy_machine_is_noticed(monkeypatch, own, all_, busy):
    monkeypatch.setattr("psutil.cpu_count", lambda: 4)
    monkeypatch.setattr("psutil.cpu_times", (SimpleNamespace(user=seconds) for seconds in (0, all_)).__next__)
    for clock, seconds in ("perf_counter", 10), ("process_time", own):
        monkeypatch.setattr(load, clock, iter([0, seconds]).__next__)
    assert load.watch_load()()["busy"] == busy


def test_two_saved_runs_are_compared_without_measuring(monkeypatch, tmp_path):
    monkeypatch.setattr(measuring, "solve", None)
    for name, run in ("old", timed(2, 2, 2)), ("new", timed(1, 1, 1, own_share=0.5)):
        (tmp_path / name).write_text(json.dumps(run.to_dict()), encoding="utf-16")
    done = CliRunner().invoke(main, ["bench", "--compare", str(tmp_path / "old"), str(tmp_path / "new")])
    assert done.stdout.splitlines()[-1].startswith("Verdict: faster (2.00 times") and "busy machine" in done.stderr


def test_a_users_positions_are_compared_only_with_themselves(tmp_path):
    path, file = str(tmp_path / "run.json"), tmp_path / "positions.txt"
    file.write_text(f"{WAITING}\n{SMALL}\n")
    for _ in range(2):  # the same command may replace its own output
        assert CliRunner().invoke(main, ["bench", "--positions", str(file), "--json", path]).exit_code == 0
    again = json.loads(CliRunner().invoke(main, ["bench", "--compare", path, "--json"]).stdout)
    assert again["positions"] == [WAITING, SMALL] and again["verdict"]["ratio"] > 0
    assert "other positions" in CliRunner().invoke(main, ["bench", "--compare", str(SAVED), path]).stderr
    assert "other positions" in CliRunner().invoke(main, ["bench", "--compare", path, "--position", SMALL]).stderr
    assert "would not make" in CliRunner().invoke(main, ["bench", "--position", SMALL, "--json", path]).stderr


@pytest.mark.parametrize(("name", "cause"), [("notes", "would not make again"), ("missing/run.json", "does not exist")])
def test_the_output_is_checked_before_the_work(monkeypatch, tmp_path, name, cause):
    monkeypatch.setattr(measuring, "solve", None)
    (tmp_path / "notes").write_text("mine")
    assert cause in CliRunner().invoke(main, ["bench", "--json", str(tmp_path / name)]).stderr


def test_the_search_changes_only_on_purpose():
    """After a change to a search or to the weights that passed its gate, put the new number here."""
    assert measuring.signature() == 8245
