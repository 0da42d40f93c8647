"""Games of Familie Fisch with the tiles laid out by hand."""

from fishcore.familie import Computer, Game


def laid(deal, *actions, players=2, babies=1, remove_predators=False):
    """`deal` is the tiles from spot 0 on, with P for a predator. A number among the actions is a flip."""
    return Game.from_dict(
        {
            "format": "fishcore-familie",
            "version": 1,
            "players": players,
            "babies": babies if isinstance(babies, list) else [babies] * players,
            "remove_predators": remove_predators,
            "deal": deal.replace("P", "predator").split(", "),
            "actions": [f"flip {action}" if isinstance(action, int) else action for action in actions],
        }
    )


def texts(tiles):
    return [str(tile) for tile in tiles]


def moments(game, recall, seed):
    """Lets computers finish the game, and gives the view before each action."""
    computers = [Computer(recall, seed=4 * seed + seat) for seat in range(game.players)]
    for _ in range(5000):
        if game.is_over:
            return
        view = game.view()
        yield view
        game.play(computers[game.turn].choose(view))
    raise AssertionError(f"the game does not end: {game.to_dict()}")


def finished(game, recall="child", seed=0):
    for _ in moments(game, recall, seed):
        pass
    return game
