import numpy as np
import pytest
from samples import KINDS, WAITING, random_text

import fishcore
from fishcore import IllegalMoveError, Position, deal, envs


@pytest.mark.parametrize(
    ("options", "count"),
    [({}, 4), ({"first_row": 7}, 4), ({"rules": "sc2023"}, 2), ({"size": "4x5"}, 2), ({"size": "5x4"}, 2)],
    ids=str,
)
def test_a_whole_game_can_be_played_in_each_image(options, count):
    start = position = deal(seed=5, **options)
    images = start.symmetries()
    assert len(images) == count and images[0] == start and {image.size for image in images} == {start.size}
    assert len(set(images)) == (1 if "rules" in options else count)  # that board looks the same upside down
    assert all(set(image.symmetries()) == set(images) for image in images)
    while not position.is_over:
        moves = position.legal_moves()
        mapped = zip(*map(start.move_symmetries, moves), strict=True)
        assert [sorted(each) for each in mapped] == [image.legal_moves() for image in images]
        move = moves[len(moves) // 2]
        position, images = position.play(move), list(map(Position.play, images, start.move_symmetries(move)))
    assert {image.scores for image in images} == {position.scores}


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_move_is_worth_the_same_in_each_image(kind):
    for seed in range(8):
        position = Position.parse(random_text(seed, 7, *kind))
        values = [{each.move: each.margin for each in fishcore.analyze(image)} for image in position.symmetries()]
        assert len(values) >= 2
        for move, margin in values[0].items():
            assert set(map(dict.get, values, position.move_symmetries(move))) == {margin}


def test_labels_follow_their_actions():
    def labelled(position):
        labels = np.full(envs.NUM_ACTIONS, np.nan)
        for each in fishcore.analyze(position):
            labels[envs.to_action(each.move)] = each.margin.fish
        return labels

    position = Position.parse(WAITING)
    observations, labels = envs.symmetries(position, labelled(position))
    assert list(map(envs.to_position, observations)) == position.symmetries()
    np.testing.assert_equal(labels, np.stack(list(map(labelled, position.symmetries()))))
    with pytest.raises(fishcore.ArgumentError, match="one for each action"):
        envs.symmetries(position, [1, 2])


def test_a_move_through_water_has_no_image():
    with pytest.raises(IllegalMoveError, match="water"):
        Position.parse(WAITING).move_symmetries("a1-b1")
