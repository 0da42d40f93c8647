import io
import json

import pytest

from fishcore import Margin, Score
from fishcore._game.scores import margin_of


def test_margins_compare_as_the_rules_do():
    assert Margin(1, -9) > Margin(0, 9) > Margin(0, 0) == (0, 0) > Margin(0, -1)


def test_margins_are_arithmetic():
    margin = Margin(3, -1)
    results = [-margin, margin + Margin(1, 1), (1, 1) + margin, margin - (1, 1), (1, 1) - margin, sum([margin] * 2)]  # noqa: RUF005
    assert results == [(-3, 1), (4, 0), (4, 0), (2, -2), (-2, 2), (6, -2)]
    assert {type(result) for result in results} == {Margin}


def test_a_level_margin_is_written_in_full():
    json.dump([Margin(0, 0), Score(0, 0)], file := io.StringIO())
    assert file.getvalue() == "[[0, 0], [0, 0]]"


def test_scores_add_up_and_differ_by_a_margin():
    score = Score(7, 4)
    results = [score + score, sum([score] * 3), score - Score(9, 1)]
    assert list(map(repr, results)) == [
        "Score(fish=14, floes=8)",
        "Score(fish=21, floes=12)",
        "Margin(fish=-2, floes=3)",
    ]


@pytest.mark.parametrize("misuse", [lambda m: m * 2, lambda m: 2 * m, lambda m: m + 1, lambda m: 1 + m])
def test_what_would_mislead_raises(misuse):
    with pytest.raises(TypeError):
        misuse(Margin(3, -1))


def test_packed_values_unpack():
    for fish in (-256, -1, 0, 1, 256):
        for floes in (-64, -1, 0, 1, 64):
            assert margin_of(256 * fish + floes) == (fish, floes)
