import io
import json
import math
import sys
from collections import Counter

import pytest

import fishcore
from fishcore.arena import Engine, SequentialTest, greedy_player, play_match, random_player


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_deal_is_played_from_every_seat(seats):
    match = play_match(["greedy"] + ["random"] * (seats - 1), games=3 * seats, seed=10)
    places = Counter((row["deal"], row["seat"], row["player"]) for row in match.rows())
    assert len(places) == 3 * seats * seats and set(places.values()) == {1}
    assert {deal for deal, _, _ in places} == {10, 11, 12}
    for game in match.games:
        position = fishcore.deal(players=seats, seed=game.deal)
        assert game.start == position
        for move in game.moves:
            position = position.play(move)
        assert position == game.position and position.is_over and game.winners == position.winners
    assert sum(player.points for player in match.players) == pytest.approx(3 * seats)
    assert sum(seat.points for seat in match.seats) == pytest.approx(3 * seats)


def test_four_players_meet_in_every_order():
    match = play_match(["random"] * 4, names=list("wxyz"), games=24)
    assert len({game.names for game in match.games}) == 24


def test_without_rotation_the_seats_are_fixed_and_each_game_has_a_new_deal():
    match = play_match(["greedy", "random"], games=3, rotate=False)
    assert [(game.deal, game.names) for game in match.games] == [(deal, ("greedy", "random")) for deal in range(3)]


def test_games_are_rounded_up_to_whole_deals():
    assert len(play_match(["random"] * 3, games=4).games) == 6


@pytest.mark.parametrize(
    "options", [{"rules": "sc2023"}, {"even": True, "first_row": 7}, {"size": (5, 6), "penguins": 3, "holes": 2}]
)
def test_the_deal_can_be_chosen(options):
    game = play_match(["greedy", "random"], games=2, seed=5, **options).games[0]
    assert game.start == fishcore.deal(seed=5, **options) and game.position.is_over


def test_rows_and_standings_agree_with_the_final_positions():
    match = play_match(["greedy", "random", "random"], games=12)
    assert [player.name for player in match.players] == ["greedy", "random #1", "random #2"]
    margins, wins = [], Counter()
    for game in match.games:
        fish = [score.fish for score in game.position.scores]
        mine = fish.pop(seat := game.names.index("greedy"))
        margins.append(mine - max(fish))
        row = match.rows()[3 * (game.number - 1) + seat]
        assert (row["player"], row["fish"], row["margin_fish"]) == ("greedy", mine, margins[-1])
        wins.update(game.winners if len(game.winners) == 1 else ())
    assert match.players[0].margin.value == pytest.approx(sum(margins) / 12)
    assert [seat.wins for seat in match.seats] == [wins[0], wins[1], wins[2]]
    assert all(isinstance(value, str | int | float | None) for row in match.rows() for value in row.values())


def test_a_draw_divides_the_point():
    match = play_match(["random", "random"], games=200, rules="sc2023")
    drawn = [row for row in match.rows() if row["margin_fish"] == 0]
    assert drawn and all((row["outcome"], row["points"]) == ("draw", 0.5) for row in drawn)
    assert match.players[0].draws == len(drawn) // 2


def test_greedy_beats_random_and_the_engine_beats_greedy():
    greedy, random = play_match([greedy_player, random_player], games=60).players
    assert greedy.share.low > 0.5 and greedy.margin.low > 0 and greedy.elo.low > 0
    assert random.elo.value == pytest.approx(-greedy.elo.value)
    assert play_match([Engine(nodes=2000), "greedy"], games=10).players[0].share.low > 0.5


def test_the_games_are_the_same_wherever_they_are_played():
    players = [lambda position, rng: rng.choice(position.legal_moves()), "engine:level=2", "greedy"]
    here = play_match(players, games=6, in_process=True)
    assert here.games == play_match(players, games=6, workers=2).games
    assert here.games != play_match(players, games=6, in_process=True, seed=1).games


def test_a_sequential_test_stops_the_match():
    ahead = play_match(["greedy", "random"], sprt=SequentialTest(0, 100), workers=2)
    assert ahead.verdict.passed and ahead.verdict.games <= len(ahead.games) < 100
    assert ahead.verdict == play_match(["greedy", "random"], sprt=SequentialTest(0, 100), in_process=True).verdict
    assert "passed after" in str(ahead)
    assert play_match(["random", "greedy"], sprt=SequentialTest(0, 100)).verdict.passed is False
    assert "undecided after 2 games" in str(play_match(["random", "greedy"], games=2, sprt=SequentialTest(0, 5)))


def test_progress_is_given_the_match_so_far():
    seen = []
    play_match(["greedy", "random"], games=4, progress=seen.append)
    assert [(len(match.games), match.planned) for match in seen] == [(count, 4) for count in range(5)]
    assert str(seen[0]) == "0 of 4 games" and math.isnan(seen[0].players[0].share.value)
    for match in seen:
        json.dumps(match.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("terminal", "progress", "shown"), [(True, None, True), (False, None, False), (True, False, False)]
)
def test_the_bar_is_shown_on_a_terminal(monkeypatch, terminal, progress, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    play_match(["greedy", "random"], games=4, progress=progress)
    assert ("/4" in screen.getvalue()) == shown


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in str(play_match(["greedy", "random"], names=["\x1b[2J", "b"], games=2))


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["random"], {}, "two to four players, not 1"),
        (["random"] * 5, {}, "two to four players, not 5"),
        ("random", {}, "players must be a list"),
        (["random", 3], {}, "3 is not a player"),
        (["random", "gredy"], {}, "'gredy': no such program; a player is random, greedy"),
        (["random", ""], {}, "command is empty"),
        (["random", "'open"], {}, "cannot split"),
        (["random", "missing.py:bot"], {}, "no file 'missing.py'"),
        (["random", "bot.py"], {}, "bot.py:FUNCTION"),
        (["random", "engine:level=9"], {}, "level must be from 1 to 8"),
        (["random", "engine:level=x"], {}, "level must be a whole number"),
        (["random", "engine:speed=1"], {}, "options are level, time"),
        (["random", "engine:level=1,level=2"], {}, "given twice"),
        (["random", "engine:level=1,nodes=2"], {}, "level sets its own limit"),
        (["random", "engine:time=2"], {"timeout": 1}, "timeout must be longer"),
        (["random"] * 3, {"rules": "sc2023"}, "sc2023"),
        (["random"] * 2, {"games": 0}, "games must be from 1"),
        (["random"] * 2, {"time": math.nan}, "time must be from 0"),
        (["random"] * 2, {"time": [1, 2, 3]}, "one for each, not 3"),
        (["random"] * 2, {"workers": 0}, "workers must be from 1"),
        (["random"] * 2, {"seed": None}, "seed must be a number"),
        (["random"] * 2, {"seed": 2**64 - 1}, "seed is too large"),
        (["random"] * 2, {"names": ["one"]}, "for each of 2 players"),
        (["random"] * 2, {"executor": 4}, "executor must be"),
        (["random"] * 2, {"sprt": (0, 5)}, "must be a SequentialTest"),
        (["random"] * 2, {"in_process": True, "workers": 2}, "one game at a time"),
    ],
)
def test_a_bad_match_is_refused_before_anything_is_written(tmp_path, players, options, message):
    with pytest.raises(ValueError, match=message):
        play_match(players, results=tmp_path / "results.jsonl", **options)
    assert not list(tmp_path.iterdir())
