"""The rules and the game's value, written slowly and obviously. It shares nothing with fishcore but the text.

Unlike the core it counts fish when a floe is left, and knows nothing of bitboards, regions or bounds.
A place is (row, x), where x counts half cells, so that neighbours differ by (0, 2) or (1, 1).
"""

import re
from functools import cache
from typing import NamedTuple

STEPS = [(0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1)]
PLACES = [(row, 2 * column + row % 2) for row in range(8) for column in range(8)]
NAMES = {(row, x): "abcdefgh"[x // 2] + str(row + 1) for row, x in PLACES}


class Frozen(dict):
    def __hash__(self):
        return hash(frozenset(self.items()))


class Game(NamedTuple):
    ice: Frozen  # place -> uncounted fish
    penguins: Frozen  # place -> player
    hand: tuple
    scores: tuple  # (fish, floes) for each player
    turn: int
    rules: str


def read(text):
    """Takes the full form only, with all five fields."""
    board, *words = text.split()
    fields = dict(word.split("=") for word in words)
    hand, fish, floes = (tuple(map(int, fields[name].split(","))) for name in ("place", "fish", "floes"))
    cells = dict(zip(PLACES, re.findall(r"[A-D]?[0-4]|\.", board), strict=True))
    ice = Frozen({place: int(cell[-1]) for place, cell in cells.items() if cell != "."})
    penguins = Frozen({place: "ABCD".index(cell[0]) for place, cell in cells.items() if len(cell) == 2})
    scores = tuple(zip(fish, floes, strict=True))
    return settled(Game(ice, penguins, hand, scores, "ABCD".index(fields["turn"]), fields["rules"]))


def write(game):
    cells = [("ABCD"[game.penguins[p]] if p in game.penguins else "") + str(game.ice.get(p, ".")) for p in PLACES]
    board = "/".join("".join(cells[start : start + 8]) for start in range(0, 64, 8))
    hand, fish, floes = (",".join(map(str, numbers)) for numbers in (game.hand, *zip(*game.scores, strict=True)))
    return f"{board} turn={'ABCD'[game.turn]} place={hand} fish={fish} floes={floes} rules={game.rules}"


def is_free(game, place):
    return place in game.ice and place not in game.penguins


def neighbours(place):
    return [(place[0] + down, place[1] + across) for down, across in STEPS]


def moves_of(game, player):
    """Pairs of source and target, in reading order."""
    if any(game.hand):
        ones = [place for place in sorted(game.ice) if is_free(game, place) and game.ice[place] == 1]
        return [(None, place) for place in ones] if game.hand[player] else []
    found = []
    for source in (place for place, owner in game.penguins.items() if owner == player):
        for down, across in STEPS:
            target = source
            while is_free(game, target := (target[0] + down, target[1] + across)):
                found.append((source, target))
    return sorted(found)


def moves(game):
    return moves_of(game, game.turn)


def name_of(move):
    return "-".join(NAMES[place] for place in move if place)


def reachable(game, starts):
    found, waiting = set(), list(starts)
    while waiting:
        for place in neighbours(waiting.pop()):
            if is_free(game, place) and place not in found:
                found.add(place)
                waiting.append(place)
    return found


def replaced(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def counted(game, player, place):
    fish, floes = game.scores[player]
    return game._replace(scores=replaced(game.scores, player, (fish + game.ice[place], floes + 1)))


def left(game, place):
    """The penguin is lifted and its floe goes."""
    if game.rules == "classic":
        game = counted(game, game.penguins[place], place)
    ice, penguins = (Frozen({p: item for p, item in items.items() if p != place}) for items in game[:2])
    return game._replace(ice=ice, penguins=penguins)


def play(game, move):
    source, target = move
    player = game.turn
    game = left(game, source) if source else game._replace(hand=replaced(game.hand, player, game.hand[player] - 1))
    if game.rules == "sc2023":
        game = counted(game, player, target)._replace(ice=Frozen(game.ice | {target: 0}))
    return settled(game._replace(penguins=Frozen(game.penguins | {target: player}), turn=player + 1))


def settled(game):
    players = len(game.hand)
    if game.rules == "classic" and not any(game.hand):
        stuck = [player for player in range(players) if not moves_of(game, player)]
        for place in [place for place, owner in game.penguins.items() if owner in stuck]:
            game = left(game, place)
        kept = reachable(game, game.penguins) | set(game.penguins)
        game = game._replace(ice=Frozen({place: game.ice[place] for place in kept}))
    order = ((game.turn + step) % players for step in range(players))
    return game._replace(turn=next((player for player in order if moves_of(game, player)), 0))


def results(game):
    return [(fish, floes if game.rules == "classic" else 0) for fish, floes in game.scores]


def winners(game):
    ends = results(game)
    return () if moves(game) else tuple(player for player, end in enumerate(ends) if end == max(ends))


def perft(game, depth):
    return 1 if depth == 0 else sum(perft(play(game, move), depth - 1) for move in moves(game))


def move_values(game, player):
    """For each move by name, the margin that `player` can then guarantee against all the others together."""

    @cache
    def value(game):
        options = [value(play(game, move)) for move in moves(game)]
        if options:
            return max(options) if game.turn == player else min(options)
        rivals = results(game)
        mine = rivals.pop(player)
        return mine[0] - max(rivals)[0], mine[1] - max(rivals)[1]

    return {name_of(move): value(play(game, move)) for move in moves(game)}


def regions(game):
    """Pairs of a set of free floes and the set of penguins that touch them. A penguin joins all that it touches."""
    found = []
    for penguin in game.penguins:
        floes, penguins = reachable(game, [penguin]), {penguin}
        for other in [region for region in found if region[0] & floes]:
            found.remove(other)
            floes, penguins = floes | other[0], penguins | other[1]
        if floes:
            found.append((floes, penguins))
    return found


def best_catch(game, floes, penguins):
    """The most fish, and then floes, that these penguins can land on."""

    @cache
    def catch(floes, penguins):
        alone = game._replace(ice=dict.fromkeys(floes), penguins=dict.fromkeys(penguins, 0))
        options = [(0, 0)]
        for source, target in moves_of(alone, 0):
            fish, count = catch(floes - {target}, penguins - {source} | {target})
            options.append((fish + game.ice[target], count + 1))
        return max(options)

    return catch(frozenset(floes), frozenset(penguins))
