import copy
import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from familie_tables import finished, moments, texts
from hypothesis import given, settings
from hypothesis import strategies as st

from fishcore import FishcoreError, NotationError
from fishcore.familie import TILES, Game

SAMPLE = Path(__file__).parents[1] / "data" / "familie-v1.json"
SAVED = json.loads(SAMPLE.read_text())


def test_a_game_resumes_at_every_moment():
    game = Game(players=3, babies=[6, 12, 15], seed=4)
    steps = set()
    for view in moments(game, "child", 4):
        resumed = Game.from_dict(json.loads(json.dumps(game.to_dict())))
        assert (resumed.view(), resumed.to_dict()) == (view, game.to_dict())
        steps.add((view.step, len(view.face_up)))
    assert steps == {("flip", 0), ("flip", 1), ("move", 1), ("take", 0)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_loaded_game_goes_on_as_the_saved_one(tmp_path, encoding):
    game = Game(tiles="papa, 2*3, predator*5", babies=4, remove_predators=True)
    game.play("flip 3")
    game.save(path := tmp_path / "game.json")
    path.write_text(path.read_text(), encoding=encoding)
    assert finished(Game.load(path)).view() == finished(game).view()


def test_the_saved_sample_loads():
    view = Game.load(SAMPLE).view()
    assert (view.babies, view.turns, view.step) == ((8, 12, 12), 3, "move")
    assert texts(view.aside) == ["red 5"]


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_games_and_views_survive_pickling(protocol):
    game = Game.load(SAMPLE)
    same_game, view = pickle.loads(pickle.dumps((game, game.view()), protocol))
    assert same_game.to_dict() == game.to_dict()
    assert (view, view.seen, view.families) == (game.view(), game.view().seen, game.view().families)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_a_game_of_its_own(duplicate):
    game = Game.load(SAMPLE)
    finished(duplicate(game))
    assert game.to_dict() == SAVED


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "line 1, column 1: this is not JSON"),
        ("[]", "not a saved game"),
        ("\0\1\2\3", "binary"),
        ("[" * 100_000, "nested too deeply"),
        (" " * (5 << 20), "at most 4 MiB"),
        ({"version": 2}, "has version 2"),
        ({"deal": None}, "needs 'deal' as list"),
        ({"deal": ["papa"]}, "spot 0 of the deal: 'papa' is not a tile"),
        ({"deal": [*SAVED["deal"], "blue 1"]}, "spot 26 of the deal: blue 1 is never on the table"),
        ({"deal": ["red mama", *SAVED["deal"]]}, "spot 0 of the deal: red mama is never on the table"),
        ({"babies": [1, 2, 16]}, "green cannot win"),
        ({"actions": ["flip 1", "flip 1"]}, "action 2: cannot flip 1"),
        ({"actions": [1]}, "action 1: an action is"),
    ],
    ids=lambda value: str(value)[:20].replace("\0", ""),
)
def test_damaged_files_are_refused(tmp_path, content, complaint):
    path = tmp_path / "game.json"
    path.write_text(content if isinstance(content, str) else json.dumps(SAVED | content))
    with pytest.raises(NotationError, match=f"game.json: .*{complaint}"):
        Game.load(path)


WORDS = st.sampled_from([*texts(TILES), *SAVED["actions"]])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | WORDS,
    lambda values: st.lists(values, max_size=4) | st.dictionaries(st.text(max_size=3), values, max_size=2),
    max_leaves=6,
)


def loads_soundly_or_is_refused(load):
    game = None
    with suppress(FishcoreError):
        game = load()
    if game:
        assert Game.from_dict(game.to_dict()).view() == game.view()
        assert finished(game, "perfect").winner is not None


@settings(deadline=None)
@given(st.sampled_from(sorted(SAVED)), st.none() | st.integers(0, 40), VALUES)
def test_fuzzed_fields(name, index, value):
    if index is not None and isinstance(SAVED[name], list):
        value = [*SAVED[name][:index], value, *SAVED[name][index + 1 :]]
    loads_soundly_or_is_refused(lambda: Game.from_dict(SAVED | {name: value}))


@settings(deadline=None)
@given(st.integers(0, SAMPLE.stat().st_size), st.integers(0, 12), st.binary(max_size=6))
def test_fuzzed_bytes(tmp_path_factory, start, length, patch):
    data = SAMPLE.read_bytes()
    path = tmp_path_factory.getbasetemp() / "fuzzed-familie.json"
    path.write_bytes(data[:start] + patch + data[start + length :])
    loads_soundly_or_is_refused(lambda: Game.load(path))
