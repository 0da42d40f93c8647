"""One of everything public that pickles. `python tests/picklable.py FILE` stores them, as this version pickles them."""

import functools
import pickle
import sys
import tempfile
from pathlib import Path

import fishcore
from fishcore import arena, familie

ENDING = "A12132.../.21B13.../1321..../......../......../......../......../.......A2"
PROTOCOLS = (2, 5)


def raised(function, *arguments):
    try:
        function(*arguments)
    except fishcore.FishcoreError as error:
        return error
    raise AssertionError("nothing was raised")


def solving():
    position = fishcore.Position.parse(ENDING)
    solution = fishcore.solve(position, threads=1)
    record = fishcore.Record(ENDING, solution.line[:3], ["Äa", "B"], comments={1: "first"}, tags={"Event": "Club"})
    record.stop("B resigns", winners=[0])
    review = fishcore.review(record)
    apart = fishcore.Position.parse("A1213..../......../B1321..../......../......../......../......../........")
    return {
        "positions": [position, fishcore.deal(seed=1, players=3), fishcore.deal(seed=1, rules="sc2023")],
        "moves": [fishcore.Move.parse("c3"), fishcore.Move.parse("c3-f3")],
        "scores": [fishcore.Margin(3, -1), fishcore.Score(7, 4)],
        "solution": solution,
        "regions": fishcore.regions(apart) + fishcore.regions(position),
        "record": record,
        "review": review,
        "errors": [
            fishcore.FishcoreError("any"),
            raised(fishcore.Move.parse, "z9"),
            raised(position.play, "h1-h2"),
            raised(fishcore.Position.parse, ENDING + " place=9,9"),
            raised(fishcore.perft, position, -1),
            raised(fishcore.perft, None, 1),
        ],
    }


def long_runs():
    reports = []
    with tempfile.TemporaryDirectory() as folder:
        fishcore.prove(ENDING, store=Path(folder, "run.proof"), threads=1, progress=reports.append)
    return {"progress": reports[-1], "benchmark": fishcore.bench([ENDING], rounds=1, time=0.01)}


def explaining():
    record = fishcore.Record("3A11...../......../B12....../......../......../......../......../........", ["b1-c1"])
    review = fishcore.review(record)
    (puzzle,) = review.puzzles()
    return {"explaining": [review.players[0], review.moves[0].why, puzzle, puzzle.attempt(["b1-a1"])]}


def matches():
    players = [arena.greedy_player, arena.random_player]
    match = arena.play_match(players, games=4, seed=1, workers=1, sprt=arena.SequentialTest(0, 50))
    match.players, match.seats  # noqa: B018  (a match keeps its statistics once they are asked for)
    tournament = arena.play_match([*players, "random"], games=2, workers=1, round_robin=True)
    tournament.ratings, tournament.cross_table  # noqa: B018
    return {
        "players": [arena.Engine(level=3), arena.Program(["bot", "--quick"]), *players],
        "match": match,
        "tournament": tournament,
        "forfeit": arena.Forfeit(1, "crashed"),
    }


def memory_game():
    game, computer = familie.Game(3, seed=5), familie.Computer(0.7, seed=2)
    for _ in range(12):
        game.play(computer.choose(game.view(game.turn)))
    view = game.view(game.turn)
    return {
        "familie game": game,
        "view": view,
        "computer": computer,
        "tiles": familie.TILES,
        "advice": familie.advise(view, games=20, seed=1),
        "simulation": familie.simulate(games=20, seed=1),
        "handicap": familie.Handicap((1, 2), (familie.Odds(0.5, 0.4, 0.6),)),
    }


def environments():
    from fishcore.envs import openspiel, pettingzoo

    env = pettingzoo.raw_env(players=3)
    env.reset(seed=4)
    env.step(int(env.observe(env.agent_selection)["action_mask"].argmax()))
    game = openspiel.Game()
    state = game.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    return {"pettingzoo": env, "openspiel game": game, "openspiel state": state}


def functions():
    modules = (fishcore, arena, fishcore.envs, familie)
    items = [getattr(module, name) for module in modules for name in module.__all__]
    return {"functions and classes": [*filter(callable, items), fishcore.Position.parse, fishcore.Record.parse]}


@functools.cache
def everything():
    return solving() | long_runs() | explaining() | matches() | memory_game() | environments() | functions()


if __name__ == "__main__":
    stored = {name: [pickle.dumps(item, protocol) for protocol in PROTOCOLS] for name, item in everything().items()}
    Path(sys.argv[1]).write_bytes(pickle.dumps(stored, 4))
