"""Writes games as the server of the Software-Challenge 2023 does, by the referee's rules and not the product's."""

import random
from xml.sax.saxutils import quoteattr

import referee

from fishcore import deal

TEAMS = ("ONE", "TWO")


def random_game(seed, start=None):
    """The text of each position, and the moves."""
    rng = random.Random(seed)
    game = referee.read(start or str(deal(seed=seed, rules="sc2023")))
    texts, moves = [referee.write(game)], []
    while options := referee.moves(game):
        move = rng.choice(options)
        game = referee.play(game, move)
        texts.append(referee.write(game))
        moves.append(referee.name_of(move))
    return texts, moves


def fish_of(text):
    return [fish for fish, _ in referee.read(text).scores]


def point(tag, cell):
    y = int(cell[1]) - 1
    return f'<{tag} x="{2 * "abcdefgh".index(cell[0]) + y % 2}" y="{y}"/>'


def room(kind, body, attributes=""):
    return f'<room roomId="r1">\n<data class="{kind}"{attributes}>{body}</data>\n</room>\n'


def memento(turn, text, move, fish):
    fields = {".": "0", "a": "ONE", "b": "TWO"}
    rows = text.split()[0].replace("A0", "a").replace("B0", "b").split("/")
    board = "".join(f"<list>{''.join(f'<field>{fields.get(c, c)}</field>' for c in row)}</list>\n" for row in rows)
    cells = move.split("-") if move else []
    last = "".join(map(point, ("from", "to")[-len(cells) :], cells))
    return room(
        "memento",
        f'<state class="state" turn="{turn}"><startTeam>ONE</startTeam>\n<board>{board}</board>\n'
        + (f"<lastMove>{last}</lastMove>\n" if move else "")
        + f"<fishes><int>{fish[0]}</int><int>{fish[1]}</int></fishes></state>",
    )


def result(fish, names, causes, points):
    entries = "".join(
        f'<entry><player{f" name={quoteattr(name)}" if name else ""} team="{team}"/>'
        f'<score cause="{cause}" reason=""><part>{won}</part><part>{caught}</part></score></entry>'
        for name, team, cause, won, caught in zip(names, TEAMS, causes, points, fish, strict=True)
    )
    known = 2 in points and not any("TIMEOUT" in cause for cause in causes)
    winner = f'<winner team="{TEAMS[points.index(2)]}"/>' if known else ""
    return room("result", f"<definition/><scores>{entries}</scores>{winner}")


def replay(texts, moves, *, names=("", ""), fault=None, loser=0, old_server=False, paused=False, first_turn=0):
    """`old_server` puts the final totals in every state, and `paused` drops the last state."""
    final = fish_of(texts[-1])
    states = [
        memento(turn, text, move, final if old_server else fish_of(text))
        for turn, (text, move) in enumerate(zip(texts, [None, *moves], strict=True), first_turn)
    ]
    causes, points = ["REGULAR"] * 2, [1 + (mine > other) - (mine < other) for mine, other in (final, final[::-1])]
    if fault:
        causes[loser], points = fault, [2 * (side != loser) for side in (0, 1)]
    refused = '<originalMessage class="move"><to x="-1" y="-1"/></originalMessage>'
    error = room("error", refused, ' message="no"') if fault == "RULE_VIOLATION" else ""
    body = "".join(states[:-1] if paused else states) + error + result(final, names, causes, points)
    return f"<protocol>\n{body}</protocol>"
