"""Positions for the tests: stored ones with known answers, and seeded random ones of every kind."""

import json
import random
from pathlib import Path

import referee

DATA = Path(__file__).parent / "data"

# A loses by one fish with best play, and by three if the private regions are cashed in and dropped.
WAITING = (
    "......../A1.B1A1..../B2......./......../......../..B2..A12./1A2.1.2B13/13.3.11."
    " turn=A place=0,0 fish=30,28 floes=17,17 rules=classic"
)

# Players, rules, and whether penguins are still in hand.
KINDS = [(players, "classic", placing) for players in (2, 3, 4) for placing in (False, True)]
KINDS += [(2, "sc2023", False), (2, "sc2023", True)]


def rows(name, *sizes):
    found = map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())
    return [row for row in found if not sizes or row["size"] in sizes]


def board(*top_rows, fields=""):
    """A position's text from its first rows, with water after and below them."""
    padded = [row + "." * (8 - sum(letter not in "ABCD" for letter in row)) for row in top_rows]
    return "/".join(padded + ["." * 8] * (8 - len(padded))) + " " + fields


def random_text(seed, free, players, rules, placing):
    """Not yet settled: the ice may be in pieces, players stuck, and the hands uneven."""
    rng = random.Random(f"{seed} {free} {players} {rules} {placing}")
    owners = [player for player in range(players) for _ in range(rng.choice((1, 1, 2, 3 if players < 4 else 2)))]
    places = [rng.choice(referee.PLACES)]
    while len(places) < min(64, free + len(owners)):
        near = referee.PLACES if rng.random() < 0.1 else referee.neighbours(rng.choice(places))
        if (place := rng.choice(near)) in referee.NAMES and place not in places:
            places.append(place)
    rng.shuffle(places)
    ice = {place: rng.choice((1, 1, 1, 2, 2, 3, 4)) for place in places}
    rng.shuffle(owners)
    hand = [0] * players
    for place in places[-rng.randint(1, 2) :] if placing else []:
        hand[owners.pop()] += 1
        ice[place] = 1
    penguins = dict(zip(places, owners, strict=False))
    if rules == "sc2023":
        ice |= dict.fromkeys(penguins, 0)
    spare = min(2, (64 - len(places)) // players)
    scores = [(floes + rng.randint(0, 2 * floes), floes) for floes in (rng.randint(0, spare) for _ in range(players))]
    return referee.write(referee.Game(ice, penguins, hand, scores, rng.randrange(players), rules))
