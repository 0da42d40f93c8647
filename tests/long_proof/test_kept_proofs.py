"""The stores in proofs/, against the rules, new searches and their table in the manual."""

import random
import re
from contextlib import closing, suppress
from pathlib import Path
from time import thread_time

import pytest

from fishcore import prove
from fishcore._long_proof import verifying
from fishcore._long_proof.store import Store

ROOT = Path(__file__).parents[2]
STORES = sorted((ROOT / "proofs").glob("*.proof"))
ROW = re.compile(r"^\| `(.+\.proof)` \|.+\| (\d+) \| (.+) \| ([\d,]+) \|$", re.MULTILINE)
TABLE = {name: rest for name, *rest in ROW.findall((ROOT / "docs/long-proofs.md").read_text(encoding="utf-8"))}
SAMPLE = 6


def holds_cheaply(root, claim):
    """A leaf that was cheap on the proof's tables may be dear on new ones, and is then passed over."""
    end = thread_time() + 0.05

    def give_up(_):
        if thread_time() > end:
            raise TimeoutError

    with suppress(TimeoutError):
        verifying.solve_afresh(root, [claim], 1, 16 << 20, give_up)
        return True
    return False


def test_the_table_names_every_store():
    assert STORES and sorted(TABLE) == [store.name for store in STORES]


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.stem)
def test_the_tree_and_a_sample_of_its_leaves_hold(store):
    contents = verifying.read_proof(store)
    tree = verifying.check_tree(contents)
    cheapest = sorted(tree.claims, key=lambda claim: contents.rows[verifying.key_of(claim.state)].nodes)
    drawn = cheapest[: len(cheapest) // 2 + SAMPLE]
    random.Random(1).shuffle(drawn)
    held = (claim for claim in drawn if holds_cheaply(tree.position, claim))
    assert len(list(zip(range(SAMPLE), held, strict=False))) >= min(SAMPLE, len(drawn)) / 2


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.stem)
def test_a_store_can_be_continued_and_proves_what_its_row_says(store, tmp_path, monkeypatch):
    monkeypatch.setattr("fishcore._long_proof.proving._ALWAYS_READ", 10**9)
    (copy := tmp_path / "copy").write_bytes(store.read_bytes())
    with closing(Store(copy, create=False)) as file:
        position, totals = file.read()
    found, (mover, rival) = prove(position, store=copy, goal="outcome", time=0), ["AB", "BA"][position.turn]
    results = {
        "win": f"{mover} wins by {found.move}",
        "draw": "a draw",
        "loss": f"{rival} wins",
        None: "no outcome yet",
    }
    floes, result, millions = TABLE[store.name]
    assert (int(floes), millions) == (position.free_floes, f"{totals.nodes / 1e6:,.0f}")
    assert result.startswith(results[found.outcome])
