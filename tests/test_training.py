"""The training loop, at a tiny scale. It builds its programs in build/native."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.timeout(900)  # the first test compiles the engine

from training import gates  # noqa: E402
from training.bundles import packed, unpacked  # noqa: E402
from training.folder import SHIPPED, RunFolder, save  # noqa: E402
from training.game_fitting import Player, game_losses  # noqa: E402
from training.graphs import Graphs  # noqa: E402
from training.layers import exported  # noqa: E402
from training.programs import ROOT, output_of  # noqa: E402
from training.rows import GAME_ROW  # noqa: E402

BEST = {name: file.read_bytes() for name, file in SHIPPED.items()}
PLAY = unpacked(BEST["play"])


def games_of(kind, bundles=BEST):
    return np.frombuffer(output_of(["trainer", "self_play", kind, 300, 1, 4], bundles), GAME_ROW)


def test_a_run_that_is_killed_goes_on_and_changes_only_its_own_folder(tmp_path, dask_client):
    command = [sys.executable, "-m", "training", tmp_path, "two", "--rounds", "1", "--scale", "0.001"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as first:
        while first.poll() is None and not (made := list(tmp_path.glob("two/0001/*.rows"))):
            time.sleep(0.01)
        first.kill()
    assert first.returncode == -signal.SIGKILL
    written = made[0].stat().st_mtime_ns

    dask_client.run(lambda root: sys.path.append(root), str(ROOT))
    command += ["--scheduler", dask_client.scheduler.address]
    said = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert "held-out losses went from value" in said
    assert made[0].stat().st_mtime_ns == written
    assert json.loads((tmp_path / "two/0001/gate.json").read_text())["promoted"] is None  # too few games to tell
    candidate = unpacked((tmp_path / "two/0001/candidate.weights").read_bytes())
    assert set(candidate) == {name for name in PLAY if name.startswith("two.")}
    assert (candidate["two.hidden.weights"] != PLAY["two.hidden.weights"]).any()
    for name, file in SHIPPED.items():
        assert file.read_bytes() == (tmp_path / file.name).read_bytes() == BEST[name]


def test_a_promotion_changes_one_bundle_even_if_the_run_was_killed_just_after_its_gate(tmp_path):
    folder, changed = RunFolder(tmp_path), {"chance.two": PLAY["chance.two"] * 2}
    save(tmp_path / "confidence/0001/candidate.weights", packed(changed))
    assert folder.best() == BEST
    folder.end_round(tmp_path / "confidence/0001", "play", {})
    assert folder.best() == BEST | {"play": packed(PLAY | changed)}
    with pytest.raises(ValueError, match="another run"):
        RunFolder(tmp_path)
    with pytest.raises(ValueError, match="other files"):
        RunFolder(tmp_path / "start")


def test_the_latest_promotion_counts_when_two_parts_change_the_same_array(tmp_path):
    folder, name = RunFolder(tmp_path), "small.attacker.biases"
    for number, (part, promoted) in enumerate([("ordering", "proof"), ("tuning", "proof"), ("tuning", None)] * 2):
        round_ = folder.next_round(part)
        save(round_ / "candidate.weights", packed({name: np.full(4, number, "i4")}))
        folder.end_round(round_, promoted, {})
        if promoted:
            assert unpacked(folder.best()["proof"])[name][0] == number
    assert [folder.is_overtaken(each) for each in folder.finished_rounds("tuning")] == [True, True, False, False]


@pytest.mark.parametrize("ruined_is_best", [False, True])
def test_the_gate_tells_a_ruined_network_from_a_good_one(ruined_is_best, monkeypatch):
    monkeypatch.setattr(gates, "MATCH_NODES", 1)
    ruined = BEST | {"play": packed(PLAY | {"two.catches.weights": -PLAY["two.catches.weights"]})}
    with ThreadPoolExecutor(1) as executor:
        verdict = gates.match("two", gates.Contest(executor, *(BEST, ruined)[:: -1 if ruined_is_best else 1], 0, 1))
    assert verdict["passed"] == ruined_is_best
    assert verdict["deals"] < gates.MOST_DEALS


def test_weights_that_do_not_fit_are_refused_by_name(capfd):
    narrow = packed(PLAY | {"two.hidden.weights": PLAY["two.hidden.weights"][:8]})
    for bundle, cause in (narrow, "two.hidden.weights as int16 64x144"), (BEST["play"][:-1], "not as long"):
        with pytest.raises(subprocess.CalledProcessError):
            games_of("two", {"play": bundle})
        assert cause in capfd.readouterr().err


@pytest.mark.parametrize("kind", ["two", "more", "coalition"])
def test_an_accelerator_would_compute_what_the_processor_does_from_the_shipped_weights(kind):
    games = games_of(kind)
    model = Player(PLAY, games, name=kind, layers=0)
    for name, array in exported(model).items():
        assert array == pytest.approx(PLAY[name], abs=4 if name.endswith("biases") else 0)  # they outgrow a float
    network, found = model[kind], []
    for dense in False, True:
        graphs = Graphs(games["position"], network.seats, len(games), len(network.convolutions))
        summary, logits = network(graphs, dense)
        loss = sum(game_losses(games, graphs, network.catches(summary), logits).values())
        found.append(torch.cat([part.flatten() for part in torch.autograd.grad(loss, list(network.parameters()))]))
    assert (found[0] - found[1]).norm() < 0.02 * found[0].norm()
