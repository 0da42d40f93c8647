"""`fishcore prove` and `fishcore verify`."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from samples import DATA, WAITING, rows

import fishcore
from fishcore._cli import main
from fishcore._cli.prove import _rest
from fishcore._long_proof import verifying
from fishcore._long_proof.store import Store, Totals
from fishcore._long_proof.verifying import key_of

SAMPLE = DATA / "proof-v1.proof"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "proof")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status == 2 else result.stdout


def forge(change):
    """Rewrites the store with the right checksums, so that only the reasoning can find the fault."""
    position, stored, _ = verifying.read_proof("proof")
    change(position._state, stored)
    Path("proof").unlink()
    with closing(Store("proof", create=True)) as store:
        store.write(position, Totals(), stored.items())


def test_the_json_is_that_of_solve():
    solved, proven = (
        json.loads(run("solve", WAITING, "--json")),
        json.loads(run("prove", WAITING, "--store", "new", "--json")),
    )
    assert list(proven) == list(solved)
    assert all(proven[name] == solved[name] for name in ("position", "exact", "outcome", "margin", "lower", "chance"))


def test_an_unfinished_proof_says_what_is_left_and_verify_claims_no_outcome():
    text = run("prove", str(fishcore.deal(seed=1)), "--store", "new", "--time", "0")
    assert "Not finished" in text and "leaves open, testing" in text
    report, found = run("verify", "new", status=3), json.loads(run("verify", "new", "--json", status=3))
    assert report.startswith("new is NOT finished") and "NO outcome yet" in report
    assert (found["holds"], found["flaw"], found["outcome"]) == (False, None, None)
    assert "Not finished" not in run("prove", WAITING, "--store", "other")


def test_the_time_left_is_a_range_once_the_speed_is_known():
    def stop_later(progress):
        if progress.nodes > 100_000 and progress.leaves_open:
            shown.append((progress, _rest(progress)))
            raise KeyboardInterrupt
        assert progress.nodes or "left" not in _rest(progress)

    shown = []
    with pytest.raises(KeyboardInterrupt):
        fishcore.prove(rows("frontier", 52)[0]["position"], store="new", threads=1, progress=stop_later)
    ((progress, text),) = shown
    assert progress.nodes < progress.nodes_left_range[0] < progress.nodes_left < progress.nodes_left_range[1]
    assert re.search(r", probably [\d,]+ \w+ to [\d,]+ \w+ left$", text)


def test_three_players_are_refused():
    assert "for two players" in run("prove", str(fishcore.deal(players=3, seed=1)), "--store", "new", status=2)


def test_verify_says_what_it_has_and_has_not_checked():
    found, known = json.loads(run("verify", "proof", "--json")), rows("frontier", 26)[0]
    assert found["holds"] and found["lower"] == found["upper"] == {"fish": known["fish"], "floes": known["floes"]}
    leaves = found["leaves"]
    assert found["leaves_solved"] == leaves > 20 and found["line"]
    whole, sample = run("verify", "proof"), run("verify", "proof", "--sample", "5", "--seed", "1")
    assert whole.startswith("proof holds.\n") and f"{leaves} of {leaves} leaves" in whole
    assert "as far as it was checked" in sample and f"the other {leaves - 5} leaves" in sample
    assert Path("proof").read_bytes() == SAMPLE.read_bytes()


def test_a_missing_reply_is_caught():
    forge(lambda root, stored: stored.pop(key_of(root.played(root.moves()[-1]))))
    last = fishcore.Position.parse(rows("frontier", 26)[0]["position"]).legal_moves()[-1]
    assert f"the reply {last} is missing at the root" in run("verify", "proof", "--sample", "0", status=1)


def test_every_changed_bound_is_caught_by_the_rules():
    contents = verifying.read_proof("proof")
    for key, row in list(contents.rows.items())[::7]:
        for name in "lower", "upper":
            wrong = contents._replace(rows=contents.rows | {key: row._replace(**{name: getattr(row, name) + 1})})
            with pytest.raises(verifying.Flaw, match="do not add up"):
                verifying.check_tree(wrong)


@pytest.mark.parametrize("error", [1, -1])
def test_a_false_leaf_is_caught_by_the_new_search(error):
    def keep_a_false_root(root, stored):
        row = stored[key_of(root)]
        stored.clear()
        value = row.lower + error
        stored[key_of(root)] = row._replace(lower=value, upper=value, own_lower=value, own_upper=value, split=0)

    forge(keep_a_false_root)
    run("verify", "proof", "--sample", "0")
    flaw = json.loads(run("verify", "proof", "--json", status=1))["flaw"]
    assert "a new search refutes" in flaw and ("at least" if error > 0 else "at most") in flaw


def test_a_change_on_which_nothing_rests_is_caught_by_the_checksum():
    with closing(sqlite3.connect("proof")) as db:
        db.executescript("UPDATE tree SET estimate = estimate + 1")
    assert "does not match its checksum" in run("verify", "proof", status=1)


def test_verify_refuses_what_is_no_store():
    Path("empty").touch()
    Path("text").write_text(WAITING)
    assert "empty is empty" in run("verify", "empty", status=2)
    assert "text is not the store of a proof" in run("verify", "text", status=2)
    assert "missing: No such file" in run("verify", "missing", status=2) and not Path("missing").exists()
