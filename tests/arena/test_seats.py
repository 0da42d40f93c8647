import functools
import os
import sys
import threading
import time

import psutil
import pytest

import fishcore
from fishcore.arena import Engine, Program, greedy_player, play_match, random_player

# Plays the first legal move, but runs {fault} in place of the second move of seat A.
PROGRAM = """
import os, subprocess, sys, time
import fishcore
for line in sys.stdin:
    word, milliseconds, text = line.split(maxsplit=2)
    assert (word, milliseconds) == ("go", "10")
    position = fishcore.Position.parse(text)
    if position.turn == 0 and position.in_hand[0] == 3:
        {fault}
    print("bestmove", position.legal_moves()[0], "depth 1", flush=True)
"""


def program(fault):
    return Program([sys.executable, "-c", PROGRAM.format(fault=fault)])


def first(position):
    return position.legal_moves()[0]


def running_children():
    return {child.pid for child in psutil.Process().children(recursive=True)}


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = running_children()
    yield
    assert running_children() <= before


def assert_loses_only_the_first_game(player, reason):
    timeout = 1 if reason.startswith("timed out") else 30
    match = play_match([player, "random"], names=["faulty", "random"], games=2, time=0.01, timeout=timeout, workers=1)
    lost, played = match.games
    assert lost.forfeit.seat == 0 and reason in lost.forfeit.reason
    assert lost.winners == (1,) and len(lost.moves) == 2
    assert [(row["points"], row["margin_fish"], row["forfeit"]) for row in lost.rows()] == [
        (0, None, lost.forfeit.reason),
        (1, None, None),
    ]
    assert played.forfeit is None and played.position.is_over
    assert match.players[0].forfeits == 1 and f"faulty forfeited game 1: {lost.forfeit.reason}" in str(match)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda: 1 / 0, "crashed: ZeroDivisionError in "),
        (lambda: os._exit(3), "crashed: exited with status 3"),
        (lambda: os.kill(os.getpid(), 9), "crashed: ended by signal 9"),
        (lambda: input(), "crashed: EOFError"),
        (lambda: time.sleep(100), "timed out: no answer in 1 s"),
        (lambda: "a1-a2", "illegal move: a1-a2"),
        (lambda: None, "illegal move: "),
    ],
)
def test_a_function_that_fails_loses_that_game(fault, reason):
    assert_loses_only_the_first_game(lambda p: fault() if p.turn == 0 and p.in_hand[0] == 3 else first(p), reason)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("sys.exit(4)", "crashed: exited with status 4"),
        ("os.close(1); time.sleep(100)", "crashed: closed its output"),
        ("time.sleep(3)", "timed out"),
        ("while True: print('x' * 999, end='', flush=True); time.sleep(0.001)", "timed out"),
        ("print('c3', flush=True); continue", "timed out: no answer in 1 s; it last printed 'c3', but each go takes"),
        (
            "print('bestmove c3', end='', flush=True); continue",
            "timed out: no answer in 1 s; it last printed 'bestmove c3'",
        ),
        ("print('no ice'); sys.exit(4)", "crashed: exited with status 4; it last printed 'no ice'"),
        ("print('bestmove h2', flush=True)", "illegal move: h2 is illegal: h2 is water"),
        ("print('bestmove', flush=True)", "illegal move"),
        ("print('error no idea\\nbestmove none', flush=True)", "crashed: no idea"),
        (
            "print('error x\\nbestmove none', end='', flush=True); __import__('time').sleep(0.1); print(flush=True)",
            "crashed: x",
        ),
        (r"os.write(1, b'bestmove \xff\x1b[2J\n')", "illegal move"),
    ],
)
def test_a_program_that_fails_loses_that_game(fault, reason):
    assert_loses_only_the_first_game(program(fault), reason)


def test_what_a_hung_program_started_is_ended_too(tmp_path):
    pid = tmp_path / "pid"
    fault = f"c = subprocess.Popen(['sleep', '100']); os.write(os.open('{pid}', 65), b'%d' % c.pid); c.wait()"
    assert_loses_only_the_first_game(program(fault), "timed out")
    number = int(pid.read_text())
    assert not psutil.pid_exists(number) or psutil.Process(number).status() == psutil.STATUS_ZOMBIE


def test_a_program_gets_a_small_board_in_the_usual_text():
    bot = program("assert text.endswith('rules=classic\\n') and text.count('/') == 7")
    match = play_match([bot, "random"], size=(5, 6), games=1, rotate=False, time=0.01, timeout=30)
    assert match.games[0].forfeit is None and match.games[0].position.size == (5, 6)


def test_other_lines_are_ignored():
    noise = r"os.write(1, b'\ninfo bestmove a1\nbestmoves\n\xff\r\n' + b'x' * 4096 + b'bestmove a1\n')"
    games = play_match([program(noise), "random"], names=["a", "b"], games=2, time=0.01).games
    assert games == play_match([first, "random"], names=["a", "b"], games=2, in_process=True).games


@pytest.mark.parametrize("pause", ["", "sys.stdout.flush(); sys.stdin.readline()"])
def test_a_second_answer_is_named_as_the_cause(pause):
    bot = program(f"move = position.legal_moves()[0]; print('bestmove', move); {pause}")
    (game,) = play_match([bot, "random"], games=1, rotate=False, time=0.01, timeout=30).games
    assert len(game.moves) == 4 and "each go takes exactly one line" in game.forfeit.reason


def test_a_slide_may_be_written_as_two_cells():
    spaced = Program(
        [
            sys.executable,
            "-c",
            PROGRAM.format(fault="pass").replace("moves()[0]", "moves()[0].__str__().replace('-', ' ')"),
        ]
    )
    games = play_match([spaced, "random"], names=["a", "b"], games=1, rotate=False, time=0.01, timeout=30).games
    assert games == play_match([first, "random"], names=["a", "b"], games=1, rotate=False, in_process=True).games


def test_a_player_that_overruns_its_time_is_named():
    def slow(position):
        time.sleep(0.25 if position.in_hand[position.turn] == 4 else 0)
        return first(position)

    match = play_match([slow, first, "engine:depth=1"], games=3, time=[0.01, 100, 0], penguins=4, in_process=True)
    assert "\nslow overran its 0.01 s a move in 3 games, taking up to " in str(match)
    ((name, late),) = match.to_dict()["late"].items()
    assert name == "slow" and late["slowest"] >= 0.25


def test_after_a_forfeit_the_others_share_the_point():
    match = play_match([lambda position: "h2", "greedy", "random"], games=3, in_process=True)
    assert [player.points for player in match.players] == [0, 1.5, 1.5]
    level = play_match([lambda position: "h2"] * 3, games=3, in_process=True)
    assert str(level).count(" +0 [") == 3


def test_in_process_lets_exceptions_through():
    with pytest.raises(ZeroDivisionError):
        play_match([lambda position: 1 / 0, "random"], in_process=True)


def test_time_and_rng_go_to_those_that_take_them():
    given = {}

    def note(name, position, **options):
        given[name] = {key: type(value).__name__ if key == "rng" else value for key, value in options.items()}
        return first(position)

    players = [
        lambda position, time: note("time", position, time=time),
        lambda position, *, rng=None: note("rng", position, rng=rng),
        functools.partial(note, "any"),
        functools.partial(note, "bound", time=9),
    ]
    play_match(players, games=1, rotate=False, time=[1, 2, 3, 4], in_process=True)
    assert given == {
        "time": {"time": 1},
        "rng": {"rng": "Random"},
        "any": {"time": 3, "rng": "Random"},
        "bound": {"time": 9, "rng": "Random"},
    }


def test_a_function_in_a_file_may_print_and_import_its_neighbours(tmp_path, capfd):
    (tmp_path / "neighbour.py").write_text("INDEX = 0")
    (tmp_path / "bot.py").write_text(
        "from neighbour import INDEX\n"
        "def choose(position, time):\n"
        "    print('thinking for', time)\n"
        "    return str(position.legal_moves()[INDEX])\n"
        "if __name__ == '__main__': raise SystemExit\n"
    )
    match = play_match([f"{tmp_path}/bot.py:choose", "random"], games=2, time=0.25, workers=1)
    assert match.players[0].name == "bot.py:choose" and match.players[0].forfeits == 0
    output = capfd.readouterr()
    assert not output.out and "thinking for 0.25" in output.err


@pytest.mark.parametrize(
    ("source", "message"),
    [("x = 1", "no function called 'choose'"), ("def (", "SyntaxError"), ("import nowhere", "bot.py, line 1")],
)
def test_a_file_that_cannot_be_loaded_is_an_error_and_no_forfeit(tmp_path, source, message):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(ValueError, match=f"cannot load 'bot.py:choose': .*{message}"):
        play_match([f"{tmp_path}/bot.py:choose", "random"], workers=1)


def test_a_function_that_cannot_be_sent_points_to_the_in_process_mode():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="in_process=True"):
        play_match([lambda position: lock and first(position), "random"])


def test_stopping_a_match_ends_a_move_in_progress():
    def stop(match):
        if match.games:
            raise KeyboardInterrupt

    def slow_as_b(position):
        return time.sleep(1000) if position.turn else first(position)

    with pytest.raises(KeyboardInterrupt):
        play_match([slow_as_b, "random"], games=2, timeout=1000, workers=2, progress=stop)


def test_the_built_in_players_work_alone():
    position = fishcore.Position.parse("A1123..../......../......../......../......../......../......../B11......")
    assert greedy_player(position) == greedy_player(str(position)) == "a1-d1"
    assert {str(random_player(position)) for _ in range(200)} == {"a1-b1", "a1-c1", "a1-d1"}
    assert Engine(nodes=1000)(position) == fishcore.best_move(position, nodes=1000)


@pytest.mark.parametrize(
    ("engine", "limits"),
    [
        (Engine(), {"time": 7}),
        (Engine(time=1), {"time": 1}),
        (Engine(level=2), {"level": 2}),
        (Engine(nodes=5), {"nodes": 5}),
    ],
)
def test_the_engine_takes_the_time_offered_only_without_a_limit_of_its_own(monkeypatch, engine, limits):
    monkeypatch.setattr("fishcore.arena._players.best_move", lambda position, **options: options)
    assert engine(fishcore.deal(seed=1), time=7) == {"threads": 1, "seed": None, **limits}
