"""Users keep pickles, so those of every release must load whole."""

import dataclasses
import io
import itertools
import pickle

import numpy as np
import pytest
from picklable import everything
from processes import output_of
from samples import DATA

import fishcore
from fishcore import arena, familie

# Each has, by name, a pickle for each protocol.
RELEASES = [pickle.loads(path.read_bytes()) for path in sorted(DATA.glob("pickles-*.pickle"))]


def loaded(name):
    return [pickle.loads(data) for stored in RELEASES for data in stored.get(name, [])]


@pytest.mark.parametrize(
    "name", ["positions", "moves", "scores", "record", "players", "forfeit", "view", "tiles", "handicap"]
)
def test_values_equal_new_ones(name):
    for old in loaded(name):
        assert (old, repr(old)) == (everything()[name], repr(everything()[name]))


def test_results_of_searches_keep_their_fields_and_methods():
    new = everything()
    for solution, regions, review in zip(*map(loaded, ("solution", "regions", "review")), strict=True):
        assert (solution.exact, solution.margin, solution.position) == (
            True,
            new["solution"].margin,
            review.record.start,
        )
        assert solution.to_dict()["line"].startswith(str(solution.move))
        assert [(each.floes, each.catch) for each in regions] == [(each.floes, each.catch) for each in new["regions"]]
        assert len(regions[0].route) == regions[0].catch.floes
        assert all(each._repr_svg_().startswith("<svg") for each in (solution, *regions))
        assert review.record == new["record"]
        assert [move.margin for move in review.moves] == [move.margin for move in new["review"].moves]
        assert review.to_dict()["summary"] in str(review) and "Äa" in review.to_html()


def test_fields_that_were_added_since_have_values():
    reviews = loaded("review")
    results = [*loaded("solution"), *reviews, *(review.moves[0] for review in reviews), *loaded("match")[-1].games]
    for old in [*results, *itertools.chain(*loaded("explaining"), *loaded("regions"))]:
        names = [field.name for field in dataclasses.fields(old)] if dataclasses.is_dataclass(old) else []
        assert all(hasattr(old, name) for name in names) and str(old)
    assert all(old.to_dict().keys() == everything()["solution"].to_dict().keys() for old in loaded("solution"))


def test_reports_of_long_runs_keep_their_figures():
    assert {(old.margin, old.leaves_open, len(old.nodes_left_range)) for old in loaded("progress")} == {
        (everything()["solution"].margin, 0, 2)
    }
    assert {old.rows()[-1]["exact"] for old in loaded("benchmark")} == {True}


def test_a_tournament_keeps_its_ratings():
    (ratings,) = {tuple(old.ratings) for old in loaded("tournament")}
    assert ratings == tuple(everything()["tournament"].ratings)
    assert all("points against" in str(old) and old.to_dict()["games"] == 6 for old in loaded("tournament"))


def test_a_record_plays_on():
    for record in loaded("record"):
        record.play(record.undo())
        assert fishcore.Record.parse(str(record)) == record and record.comments == {1: "first"}


def test_errors_keep_their_class_and_message():
    for errors in loaded("errors"):
        assert [type(error) for error in errors] == [type(error) for error in everything()["errors"]]
        assert "z9" in str(errors[1])


def test_a_match_keeps_its_games_and_statistics():
    for match in loaded("match"):
        assert match.games == everything()["match"].games
        assert sum(player.points for player in match.players) == 4
        assert isinstance(match.verdict, arena.Verdict) and match.players[0].name in str(match)


def test_familie_fisch_plays_on():
    for game, computer, advice, simulation in zip(
        *map(loaded, ("familie game", "computer", "advice", "simulation")), strict=True
    ):
        assert game.to_dict() == everything()["familie game"].to_dict()
        assert repr(computer) == repr(everything()["computer"])
        assert {type(each) for each in advice} == {familie.Advice}
        assert simulation.to_dict()["games"] == 20
        game.play(computer.choose(game.view(game.turn)))


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.1.0", reason="the sample holds a generator of NumPy 2")
def test_pettingzoo_plays_on():
    for env in loaded("pettingzoo"):
        assert env.position == everything()["pettingzoo"].position
        env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
        env.reset(seed=4)


def test_openspiel_plays_on():
    for game, state in zip(loaded("openspiel game"), loaded("openspiel state"), strict=True):
        assert state.position == everything()["openspiel state"].position
        assert len(state.child(state.legal_actions()[0]).history()) == 2
        assert game.new_initial_state().position.players == 2


def test_functions_and_classes_are_found():
    for items in loaded("functions and classes"):
        assert set(items) <= set(everything()["functions and classes"])


@pytest.mark.parametrize(
    ("release", "name"),
    [*(("0.1.0", name) for name in ("positions", "review", "match", "view")), ("0.1.0-progress", "progress")],
)
def test_a_pickle_loads_before_fishcore_is_imported(release, name):
    code = "import pickle, sys; print(pickle.loads(pickle.load(open(sys.argv[1], 'rb'))[sys.argv[2]][-1]) is not None)"
    file = DATA / f"pickles-{release}.pickle"
    assert output_of(code, str(file), name).strip() == "True"


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("fishcore") or "._" not in f"{module}.{name}"
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_new_pickles_name_only_public_paths(protocol):
    again = PublicOnly(io.BytesIO(pickle.dumps(everything(), protocol))).load()
    assert all(again[name] == everything()[name] for name in ("positions", "solution", "review", "view", "advice"))
