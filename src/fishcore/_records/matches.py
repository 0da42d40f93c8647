"""The games in an arena's results file."""

import re
from collections.abc import Iterator

from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.notation.elements import Fault
from fishcore._parallel.json_lines import parse_row
from fishcore._records.game import Game
from fishcore._records.source import pieces

RESULTS = re.compile(r'\{.*"format": ?"fishcore-arena"')  # also after a tool such as jq has rewritten the line
_LINE_END = re.compile("\n")


def match_games(chunks: Iterator[str]) -> Iterator[Game]:
    from fishcore.arena._results import parse_game, parse_settings  # other files should not pay for this import

    found = False
    for number, line in enumerate(pieces(chunks, _LINE_END), 1):
        try:
            if number == 1:
                parse_settings(parse_row(line))
            if number == 1 or not line.strip():
                continue
            game = parse_game(parse_row(line))
            record = Game(game.start, game.moves, game.names, tags={"Game": str(game.number), "Deal": str(game.deal)})
        except ValueError as error:
            raise Fault(str(error), number) from None
        if game.forfeit:
            record.stop(f"{PLAYER_LETTERS[game.forfeit.seat]} forfeits: {game.forfeit.reason}", winners=game.winners)
        found = True
        yield record
    if not found:
        raise Fault("the match has no finished game yet")
