"""Every claim of an explanation is held against the referee."""

import random
import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest
import referee
from samples import KINDS, board, random_text, rows

from fishcore import FishcoreError, Margin, Position, analyze, deal, why
from fishcore._explain.explaining import explained, explanation_of

PLACES = {name: place for place, name in referee.NAMES.items()}
CELL = "[a-h][1-8]"
MOVE = f"{CELL}(?:-{CELL})?"


def played(game, name):
    return referee.play(game, next(move for move in referee.moves(game) if referee.name_of(move) == name))


def reach(game, player):
    return referee.reachable(game, [place for place, owner in game.penguins.items() if owner == player])


def owners(game):
    reaches = [] if any(game.hand) else [reach(game, player) for player in range(len(game.hand))]
    visitors = Counter(place for places in reaches for place in places)
    return {place: player for player, places in enumerate(reaches) for place in places if visitors[place] == 1}


def sealed(before, after):
    return {place: player for place, player in owners(after).items() if place not in owners(before)}


def check_clauses(words, game, name, seen, rival=False):
    """`words` say what the move of this name does."""
    after = played(game, name)
    said = {
        "ABCD".index(letter): (int(floes), int(fish))
        for floes, fish, letter in re.findall(r"(\d+) floes? \((\d+) fish\) for ([A-D])", words)
    }
    new = sealed(game, after)
    shares = {player: [game.ice[place] for place in new if new[place] == player] for player in new.values()}
    if rival and game.turn not in shares:  # what a rival's move gives to others is not held against it
        shares = {}
    assert said == {player: (len(fish), sum(fish)) for player, fish in shares.items()}
    seen["seals"] += bool(said)
    for verb, penguins in re.findall(rf"(trap|shut)s? ((?:[A-D]'s penguins? on |{CELL}|,? and |, )+)", words):
        for letter, cells in re.findall(r"([A-D])'s penguins? on ([^A-D]+)", penguins):
            for place in map(PLACES.get, re.findall(CELL, cells)):
                seen[verb] += 1
                assert game.penguins[place] == "ABCD".index(letter) != game.turn
                was, now = (referee.reachable(each, [place]) for each in (game, after))
                if verb == "trap":
                    assert was and not now
                else:
                    assert was - {*owners(game)} and now and now <= {*owners(after)}


def check_what_it_does(found, seen):
    game, name = referee.read(str(found.position)), str(found.move)
    after, sentence = played(game, name), found.text.split(". ")[0]
    own, verb, letter, threat, harm = re.fullmatch(
        rf"{name} (.*?)(?:(blocks|meets the threat of) ([A-D])'s ({MOVE})(?:, which would (.*))?)?\.?", sentence
    ).groups()
    check_clauses(own, game, name, seen)
    assert found.sealed == {referee.NAMES[place]: player for place, player in sealed(game, after).items()}
    assert all(cell in own for cell in found.trapped + found.cut_off)
    assert threat == (found.threat and str(found.threat))
    if threat:
        seen[verb] += 1
        passed = game._replace(turn="ABCD".index(letter))
        check_clauses(harm or "", passed, threat, seen, rival=True)
        still = threat in map(referee.name_of, referee.moves_of(after, passed.turn))
        assert still == (verb != "blocks")
    if landing := re.search(r"(?:onto|lands on) (\d) fish", own):
        assert game.ice[PLACES[found.move.target]] == int(landing[1])
    if "that only" in own:
        assert owners(game)[PLACES[found.move.target]] == game.turn
    if sight := re.search(r"in line with (\d+) floes? \((\d+) fish", own):
        seen["in line"] += 1
        alone = after._replace(hand=(0,) * len(after.hand))
        ends = [end for start, end in referee.moves_of(alone, game.turn) if start == PLACES[found.move.target]]
        assert (len(ends), sum(after.ice[end] for end in ends)) == (int(sight[1]), int(sight[2]))


def test_what_a_move_is_said_to_do_is_true_in_whole_games():
    seen = Counter()
    for seed, options in enumerate([{}, {}, {"rules": "sc2023"}, {"players": 3}, {"players": 4}, {"size": (5, 6)}] * 2):
        position, rng = deal(seed=seed, **options), random.Random(seed)
        while moves := position.legal_moves():
            move = rng.choice(moves)
            check_what_it_does(explained(position, move), seen)
            position = position.play(move)
    assert {kind for kind in seen if seen[kind]} == {
        "seals",
        "trap",
        "shut",
        "blocks",
        "meets the threat of",
        "in line",
    }


def check_the_comparison(found, values, seen):
    """`values` has each move's true margin."""
    game, verdict = referee.read(str(found.position)), found.text.partition(". ")[2]
    if len(values) == 1:
        assert (verdict, found.alternative) == ("It is the only move.", None)
        return
    own, other = values[str(found.move)], values[str(found.alternative)]
    assert (found.exact, found.cost) == (True, own - other)
    assert other == max(value for name, value in values.items() if name != str(found.move))
    if own == other:
        assert verdict == f"{found.alternative} is just as good."
        return
    (low, worse), (high, _) = sorted([(own, str(found.move)), (other, str(found.alternative))])
    gap = high - low
    assert f"costs {gap.fish} fish" in verdict if gap.fish else f"costs {gap.floes} floe" in verdict
    assert ("and the win" in verdict) == (len(game.hand) == 2 and low <= (0, 0) < high)
    assert ("and the draw" in verdict) == (len(game.hand) == 2 and high == (0, 0))
    after = played(game, worse)
    if lost := re.search(r"leaves (\d+) fish", verdict):
        seen["strands"] += 1
        gone = referee.reachable(game, game.penguins) - referee.reachable(after, after.penguins) - {PLACES[worse[-2:]]}
        assert sum(game.ice[place] for place in gone) == int(lost[1])
    if answer := re.search(rf"([A-D]) answers ({MOVE})(.*)", verdict):
        seen["answers"] += 1
        assert ("ABCD"[after.turn], str(found.punishment)) == answer.group(1, 2)
        check_clauses(answer[3], after, answer[2], seen, rival=True)
        assert referee.move_values(after, game.turn)[answer[2]] == low


def test_the_cost_of_another_move_and_its_punishment_are_true():
    seen = Counter()
    for text in (random_text(seed, 6, *kind) for kind in KINDS for seed in range(8)):
        position = Position.parse(text)
        game = referee.read(str(position))
        values = {name: Margin(*value) for name, value in referee.move_values(game, game.turn).items()}
        if values:
            best = why(position, time=None, threads=1, memory=1)
            assert values[str(best.move)] == max(values.values())
            for found in (best, why(position, min(values, key=values.get), time=None, threads=1, memory=1)):
                check_what_it_does(found, seen)
                check_the_comparison(found, values, seen)
    assert seen["strands"] and seen["answers"]


def test_an_estimate_is_called_one_and_counts_no_floes():
    for row in rows("frontier", 42)[:4]:
        found = why(Position.parse(row["position"]), nodes=5000)
        assert (found.exact, found.cost.floes, "about" in found.text) == (False, 0, True)


def test_a_proof_is_not_subtracted_from_an_estimate():
    position = Position.parse(rows("frontier", 26)[0]["position"])
    proven, estimated = analyze(position, top=1, time=None, threads=1)[0], analyze(position, depth=2)[-1]
    even = {each.move: each.expected_fish for each in analyze(position, only=[proven.move, estimated.move], depth=2)}
    found = explanation_of([proven, estimated])
    assert (found.exact, found.cost) == (False, (int(even[proven.move] - even[estimated.move]), 0))


def test_an_estimate_never_contradicts_what_is_proven():
    position = Position.parse(rows("frontier", 26)[0]["position"])
    liked, *_, disliked = analyze(position, depth=2)
    proven = replace(disliked, exact=True, margin=Margin(30, 0), lower=Margin(30, 0), upper=Margin(30, 0))
    found = explanation_of([proven, replace(liked, margin=Margin(27, 0), upper=Margin(27, 0))])
    assert (found.cost, f"{liked.move}, costs about 3 fish" in found.text) == ((3, 0), True)


@pytest.mark.parametrize(("gap", "upper", "cost"), [(2, 99, 0), (3, 99, -3), (2, -10, -2)])
def test_a_chosen_move_is_not_blamed_for_noise(gap, upper, cost):
    first, second, *_ = analyze(Position.parse(rows("frontier", 42)[0]["position"]), depth=2)
    better = replace(first, lower=Margin(-8, 0), margin=Margin(-8, 0), _expected_fish=-8)
    chosen = replace(second, upper=Margin(upper, 0), margin=Margin(-8 - gap, 0), _expected_fish=-8 - gap)
    assert explanation_of([chosen, better]).cost == (cost, 0)


def test_the_picture_shows_what_the_words_say():
    found = why(Position.parse(board("B11A11", ".1", fields="fish=1,1 floes=1,1")), "c1-b1")
    assert found.text.startswith("c1-b1 seals off 1 floe (1 fish) for A and traps B's penguin on a1. ")
    picture = ElementTree.fromstring(found._repr_svg_())
    assert picture[0].text == found.text
    assert len([each for each in picture.iter() if each.get("stroke") == "#e0301e"]) == len(found.trapped) == 1


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [(board(fields="fish=1,1 floes=1,1"), None, "the game is over"), (board("A11", "", "B11"), "a1-c1", "c1 is water")],
)
def test_what_cannot_be_explained(position, move, cause):
    with pytest.raises(FishcoreError, match=cause):
        why(Position.parse(position), move)
