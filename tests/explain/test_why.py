"""Every claim of an explanation is held against the referee."""

import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
import referee
from samples import KINDS, board, random_text, rows

from fishcore import FishcoreError, Margin, Move, Position, analyze, deal, why
from fishcore._explain.explaining import explained, explanation_of
from fishcore._game.cells import CELL_NUMBERS, line_between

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


def check_clauses(words, game, name, seen, whole=True):
    """`words` say what the move of this name does."""
    after = played(game, name)
    said = {
        "ABCD".index(letter): (int(floes), int(fish))
        for floes, fish, letter in re.findall(r"(\d+) floes? \((\d+) fish\) for ([A-D])", words)
    }
    new = sealed(game, after)
    shares = {player: [game.ice[place] for place in new if new[place] == player] for player in new.values()}
    own = shares.pop(game.turn, [])
    gains = {game.turn: (len(own), sum(own))} if sum(own) > max(map(sum, shares.values()), default=0) else {}
    assert said == gains or not (said or whole)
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


def in_line(game, place):
    alone = game._replace(hand=(0,) * len(game.hand))
    return {end for start, end in referee.moves_of(alone, game.penguins[place]) if start == place}


def check_placement(words, game, after, place, seen):
    def check(kind, said, floes):
        seen[kind] += 1
        assert f"{len(floes)} floe{'s' * (len(floes) > 1)} ({sum(game.ice[each] for each in floes)} fish)" in said

    if said := re.search(r"gets first to [^)]*\)", words):
        check("first", said[0], in_line(after, place).difference(*(in_line(after, other) for other in game.penguins)))
    if said := re.search(rf"blocks the line of [A-D]'s penguin on ({CELL}) [^)]*\)", words):
        assert game.penguins[PLACES[said[1]]] != game.turn
        check("line", said[0], in_line(game, PLACES[said[1]]) - in_line(after, PLACES[said[1]]) - {place})
    if said := re.search(rf"prepares a wall from {CELL} to ({CELL}) with (\d+) floe", words):
        seen["wall"] += 1
        wall = line_between(CELL_NUMBERS[referee.NAMES[place]], CELL_NUMBERS[said[1]])
        walled = after._replace(
            ice={at: fish for at, fish in after.ice.items() if CELL_NUMBERS[referee.NAMES[at]] not in wall}
        )
        rivals = [at for at, owner in after.penguins.items() if owner != game.turn]
        assert PLACES[said[1]] in in_line(after, place)
        assert len({*walled.ice} - {*after.penguins} - referee.reachable(walled, rivals)) >= int(said[2])


def check_what_it_does(found, seen, whole=False):
    game, name = referee.read(str(found.position)), str(found.move)
    after, sentence = played(game, name), found.text.split(". ")[0]
    own, verb, letter, threat = re.fullmatch(
        rf"{name} (.*?)(?:(blocks|meets the threat of) ([A-D])'s ({MOVE}))?\.?", sentence
    ).groups()
    check_clauses(own, game, name, seen, whole and bool(found.move.source))
    assert found.sealed == {referee.NAMES[place]: player for place, player in sealed(game, after).items()}
    assert not (whole and found.move.source) or all(cell in own for cell in found.trapped + found.cut_off)
    assert threat == (found.threat and str(found.threat))
    if threat:
        seen[verb] += 1
        passed = game._replace(turn="ABCD".index(letter))
        assert threat in map(referee.name_of, referee.moves_of(game, passed.turn))
        still = threat in map(referee.name_of, referee.moves_of(after, passed.turn))
        assert still == (verb != "blocks")
    if landing := re.search(r"(?:onto|lands on) (\d) fish", own):
        assert game.ice[PLACES[found.move.target]] == int(landing[1])
    if "that only" in own:
        assert owners(game)[PLACES[found.move.target]] == game.turn
    check_placement(own, game, after, PLACES[found.move.target], seen)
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
            check_what_it_does(explained(position, move), seen, whole=True)
            position = position.play(move)
    assert {kind for kind in seen if seen[kind]} == {
        "seals",
        "trap",
        "shut",
        "first",
        "line",
        "wall",
        "in line",
    }


def check_the_comparison(found, values, seen):
    """`values` has each move's true margin."""
    game, verdict = referee.read(str(found.position)), found.text.partition(". ")[2]
    if found.cost < (0, 0):  # a worse move is given no merits
        verdict = found.text.partition(" Better: ")[0]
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
        check_clauses(answer[3], after, answer[2], seen)
        assert referee.move_values(after, game.turn)[answer[2]] == low


def test_the_cost_of_another_move_and_its_punishment_are_true():
    seen = Counter()
    for text in (random_text(seed, 6, *kind) for kind in KINDS for seed in range(8)):
        position = Position.parse(text)
        game = referee.read(str(position))
        values = {name: Margin(*value) for name, value in referee.move_values(game, game.turn).items()}
        if values:
            best = why(position, time=None, threads=1, memory=1, coalition=True)
            assert values[str(best.move)] == max(values.values())
            for found in (
                best,
                why(position, min(values, key=values.get), time=None, threads=1, memory=1, coalition=True),
            ):
                if found.cost >= (0, 0):
                    check_what_it_does(found, seen)
                check_the_comparison(found, values, seen)
    assert seen["strands"] and seen["answers"] and seen["blocks"]


def test_an_estimate_is_called_one_and_counts_no_floes():
    for row in rows("frontier", 42)[:4]:
        found = why(Position.parse(row["position"]), nodes=5000)
        assert (found.exact, found.cost.floes, bool(re.search("about|seems", found.text))) == (False, 0, True)


def test_what_a_worse_move_gains_as_well_is_no_reason():
    shown = 0
    for row in rows("frontier", 26):
        best, *others = analyze(Position.parse(row["position"]), time=None, threads=1)
        found, alone = explanation_of([best, *others]), explained(best.position, best.move)
        worse = next((each for each in others if each.margin < best.margin), None)
        if worse and "traps" in alone.text:
            matched = len(explained(best.position, worse.move).trapped) >= len(alone.trapped)
            assert ("traps" in found.text.split(". ")[0]) != matched
            shown += 1
        if found.threat:
            assert found.threat == worse.line[1]
    assert shown


def test_a_placement_is_explained_by_what_it_is_for():
    position = Position.parse(board("11132111", "1122331", "11B111111", "1111111", "A11111111", fields="place=1,1"))
    assert explained(position, Move.parse("d3")).text.count("blocks the line of B's penguin on c3 to 4 floes (4 fish)")
    assert "gets first to 7 floes (12 fish), above all e2 and f2" in explained(position, Move.parse("g2")).text
    assert "prepares a wall from g1 to" in explained(position, Move.parse("g1")).text


def test_the_picture_of_a_placement_has_every_chance():
    found = why(deal(seed=7), depth=1)
    texts = [each.text for each in ElementTree.fromstring(found._repr_svg_()).iter() if each.text]
    assert [text for text in texts if re.fullmatch(r"\d+%", text)] == [f"{each:.0%}" for each in found.chances.values()]
    assert len(found.chances) == 30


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
