import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from processes import output_of
from samples import DATA, KINDS, board, random_text, rows

import fishcore
from fishcore import Position, _core
from fishcore.envs import NUM_ACTIONS, Batch, to_action, to_mask, to_move, to_observation

DEALS = [{"players": 2}, {"players": 3, "first_row": 7}, {"players": 4}, {"rules": "sc2023"}]


def expected_rewards(position):
    players, winners = position.players, position.winners
    return [((player in winners) * players / len(winners) - 1) / (players - 1) for player in range(players)]


def play_beside_positions(batch):
    positions = list(batch)
    while not all(position.is_over for position in positions):
        assert np.array_equal(batch.masks(), [to_mask(position) for position in positions])
        assert np.array_equal(batch.observations(), [to_observation(position) for position in positions])
        assert np.array_equal(batch.observations(player=1), [to_observation(p, player=1) for p in positions])
        assert batch.turns().tolist() == [position.turn for position in positions]
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for game, before in enumerate(positions):
            after = positions[game] = before if before.is_over else before.play(to_move(actions[game], before))
            ended = after.is_over and not before.is_over
            assert rewards[game].tolist() == pytest.approx(expected_rewards(after) if ended else [0] * batch.players)
            assert done[game] == after.is_over
        assert list(batch) == positions
        assert np.array_equal(batch.scores(), [position.scores for position in positions])
    assert not batch.masks().any() and (batch.random_actions() == -1).all()


@pytest.mark.parametrize("options", DEALS)
def test_new_games_go_as_positions_do(options):
    play_beside_positions(Batch(8, seed=1, **options))


@pytest.mark.parametrize("kind", KINDS)
def test_given_positions_go_as_positions_do(kind):
    starts = [Position.parse(random_text(seed, 2 + 2 * seed, *kind)) for seed in range(24)]
    batch = Batch(len(starts), players=kind[0], seed=1)
    batch.reset(positions=iter(starts))
    assert list(batch) == starts
    play_beside_positions(batch)


def test_recorded_games_give_their_choices_and_winners():
    for game in rows("games"):
        start = Position.parse(game["positions"][0])
        batch = Batch(1, players=start.players)
        batch.reset(positions=[start])
        for move, choices in zip(game["moves"], game["choices"], strict=False):
            assert batch.masks().sum() == choices
            rewards, done = batch.step([to_action(move)])
        assert done[0] and np.flatnonzero(rewards[0] == rewards.max()).tolist() == game["winners"]


@pytest.mark.parametrize(
    ("fish", "rewards"), [("0,0", [1, -1]), ("0,2", [0, 0]), ("0,9,0", [-0.5, 1, -0.5]), ("0,2,0", [0.25, 0.25, -0.5])]
)
def test_rewards_sum_to_zero(fish, rewards):
    floes = fish.replace("9", "2")
    batch = Batch(1, players=len(rewards))
    batch.reset(positions=[Position.parse(board("A11", fields=f"fish={fish} floes={floes}"))])
    assert batch.step([to_action("a1-b1")])[0].tolist() == [rewards]


@pytest.mark.parametrize("options", [*DEALS, {"even": True}, {"even": True, "first_row": 7}])
def test_a_seed_gives_the_boards_of_deal(options):
    size = 4 if "even" in options else 200
    batch = Batch(size, seed=7, **options)
    assert list(batch) == [fishcore.deal(seed=7 + game, **options) for game in range(size)]
    batch.reset(seed=2**64 - 2)
    assert list(batch) == [fishcore.deal(seed=(game - 2) % 2**64, **options) for game in range(size)]


def test_reset_deals_new_boards_to_the_chosen_games_only():
    batch, twin = Batch(3, seed=5), Batch(3)
    twin.reset(seed=5)
    before = list(batch)
    batch.random_actions()  # must not change what is dealt
    for games in (batch, twin):
        games.reset(where=[False, True, False])
    assert list(batch) == list(twin) and [position in before for position in batch] == [True, False, True]
    batch.reset(where=np.array([False, False, True]), positions=[before[0]])
    assert batch[-1] == batch[0] == before[0]
    assert Batch(1)[0] != Batch(1)[0]


def test_random_actions_are_uniform():
    position = Position.parse(rows("frontier", 52)[0]["position"])
    size, legal = 40_000, to_mask(position)
    batch = Batch(size, seed=1)
    batch.reset(positions=[position] * size)
    counts = np.bincount(batch.random_actions(), minlength=NUM_ACTIONS)
    mean = size / legal.sum()
    assert not counts[~legal].any() and abs(counts[legal] - mean).max() < 4 * mean**0.5


@pytest.mark.parametrize("action", [0, -1, NUM_ACTIONS, 2**40 + 6 * 64])
def test_an_illegal_action_moves_no_game(action):
    batch = Batch(3, seed=1)
    before, actions = list(batch), batch.random_actions()
    actions[2] = action
    with pytest.raises(fishcore.IllegalMoveError, match="game 2: action"):
        batch.step(actions)
    assert list(batch) == before


def test_actions_may_be_any_integers_in_any_layout():
    batch, twin = Batch(4, seed=1), Batch(4, seed=1)
    actions = batch.random_actions()
    batch.step(actions)
    twin.step(np.repeat(actions, 2).astype(">u2")[::2])
    assert list(batch) == list(twin)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: Batch(0), "size"),
        (lambda batch: Batch(10**12), "size"),
        (lambda batch: Batch(1, players=5), "players"),
        (lambda batch: Batch(1, players=3, rules="sc2023"), "two players"),
        (lambda batch: batch.step([1.0, 2.0]), "integers"),
        (lambda batch: batch.step([[1], [2]]), r"shape \(2,\)"),
        (lambda batch: batch.reset(where=[0, 1]), "booleans"),
        (lambda batch: batch.reset(seed=-1), "seed"),
        (lambda batch: batch.reset(positions=[batch[0]]), "each of the 2 games"),
        (lambda batch: batch.reset(positions=batch[0]), "list of Positions"),
        (lambda batch: batch.reset(positions=Batch(2, players=3)), r"positions\[0\] has 3 players"),
        (lambda batch: batch.observations(player=2), "player"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(fishcore.FishcoreError, match=cause):
        call(Batch(2))


def test_threads_may_share_a_batch():
    batch = Batch(512, seed=1)

    def play(_):
        for _ in range(200):
            try:
                batch.reset(where=batch.step(batch.random_actions())[1])
            except fishcore.IllegalMoveError as error:  # another thread moved first
                assert "game" in str(error)

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(play, range(3)))
    assert np.array_equal(batch.masks(), [to_mask(position) for position in batch])


def test_other_threads_run_during_a_step():
    # With this interval the interpreter never takes the GIL from a thread, so the other runs only if a call lets go.
    code = """
        import sys, threading
        from fishcore.envs import Batch
        batch, gate, ran = Batch(50_000), threading.Lock(), []
        sys.setswitchinterval(1000)
        gate.acquire()
        threading.Thread(target=lambda: ran.append(gate.acquire())).start()
        gate.release()
        for _ in range(30):
            if not ran:
                batch.step(batch.random_actions())
        print(bool(ran))
    """
    assert output_of(code) == "True"


def test_every_cpu_path_plays_the_same_games():
    code = """
        import zlib
        from fishcore.envs import Batch
        batch, digest = Batch(64, seed=3, players=3), 0
        for _ in range(150):
            batch.reset(where=batch.step(batch.random_actions())[1])
            digest = zlib.crc32(batch.masks().tobytes() + batch.observations().tobytes(), digest)
        print(digest, type(batch._games).__module__)
    """
    outputs = {path: output_of(code, FISHCORE_CPU=path).split() for path in _core.CPU_PATHS}
    assert len({digest for digest, _ in outputs.values()}) == 1
    assert all(module.endswith(path) for path, (_, module) in outputs.items())


def played(batch, steps):
    for _ in range(steps):
        batch.reset(where=batch.step(batch.random_actions())[1])
    return list(map(str, batch))


def small_batch():
    batch = Batch(3, seed=4, board_size=(4, 5), penguins=2, holes=1)
    played(batch, 7)
    return batch


def test_small_boards_are_those_of_deal():
    batch = Batch(3, seed=4, board_size=(4, 5), penguins=2, holes=1)
    assert played(batch, 0) == [str(fishcore.deal(seed=seed, size=(4, 5), penguins=2, holes=1)) for seed in (4, 5, 6)]
    assert batch.observations().shape == (3, 16, 8, 8) and all(text.endswith("size=4x5") for text in played(batch, 40))
    with pytest.raises(fishcore.ArgumentError, match="as board_size"):
        Batch((4, 5))
    with pytest.raises(fishcore.ArgumentError, match="too few one-fish floes"):
        Batch(1, board_size=(2, 2))


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_goes_on_alone_as_the_original_would(clone):
    batch = small_batch()
    before, twin = played(batch, 0), clone(batch)
    after = played(twin, 50)
    assert played(batch, 0) == before and played(batch, 50) == after != before


def test_a_pickle_of_version_1_plays_on():
    assert played(pickle.loads((DATA / "envs-batch-v1.pickle").read_bytes()), 50) == played(small_batch(), 50)


def test_step_takes_a_lone_action_in_any_shape():
    for shape in (), (1,), (1, 1):
        batch = Batch(1)
        batch.step(batch.random_actions().reshape(shape))
        assert {position.in_hand for position in batch} == {(3, 4)}
