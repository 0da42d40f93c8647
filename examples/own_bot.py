"""A bot of your own. Run this file, or: fishcore arena examples/own_bot.py:roomy greedy"""

from fishcore.arena import play_match


def roomy(position, rng):
    """Take fish, and leave the next player few moves."""
    me, ice = position.turn, position.ice

    def worth(move):
        after = position.play(move)
        room = len(after.legal_moves())
        return 3 * ice[move.target] + (room if after.turn == me else -room) + rng.random()

    return max(position.legal_moves(), key=worth)


if __name__ == "__main__":
    print(play_match([roomy, "greedy"], games=40))
