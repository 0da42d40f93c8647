import json
import sys
import types

import pytest
from samples import DATA

import fishcore
from fishcore.arena import Engine, Program, SequentialTest, play_match

PLAYERS = ["greedy", "random"]
SAMPLE = DATA / "arena-v1.jsonl"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.jsonl"


def test_each_game_is_in_the_file_when_it_is_reported(path):
    lines = []
    play_match(PLAYERS, games=4, results=path, progress=lambda match: lines.append(path.read_text().count("\n")))
    assert lines == [1, 2, 3, 4, 5]


def test_a_file_cut_anywhere_resumes_to_the_same_match(path):
    whole = play_match(PLAYERS, games=4, results=path)
    data = path.read_bytes()
    for size in [0, *range(40, len(data), 97), len(data) - 1, len(data)]:
        path.write_bytes(data[:size])
        assert play_match(PLAYERS, games=4, results=path).games == whole.games
        assert sorted(json.loads(line)["game"] for line in path.read_text().splitlines()[1:]) == [1, 2, 3, 4]


def test_only_the_missing_games_are_played(path):
    starts = []

    def bot(position):
        if position.in_hand[position.turn] == 4:
            starts.append(position)
        return position.legal_moves()[0]

    whole = play_match([bot, "random"], games=4, results=path, in_process=True)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[:2] + lines[3:]))
    longer = play_match([bot, "random"], games=6, results=path, in_process=True)
    assert len(starts) == 4 + 1 + 2 and longer.games[:4] == whole.games
    before = path.read_bytes()
    assert play_match([bot, "random"], games=2, results=path, in_process=True).games == whole.games[:2]
    assert path.read_bytes() == before


def test_blank_lines_do_not_block_the_resume(path):
    play_match(PLAYERS, games=2, results=path)
    path.write_bytes(path.read_bytes() + b"\r\n\n")
    assert play_match(PLAYERS, games=4, results=path).games == play_match(PLAYERS, games=4).games
    assert len(list(fishcore.read_records(path))) == 4


def test_a_match_with_another_mix_of_fish_resumes(path):
    play_match(PLAYERS, games=2, mix=(20, 20, 20), results=path)
    match = play_match(PLAYERS, games=4, mix="20,20,20", results=path)
    assert match.resumed == 2 and match.games[3].start == fishcore.deal(seed=1, mix=(20, 20, 20))
    with pytest.raises(ValueError, match=r"mix \[20, 20, 20\] and not null"):
        play_match(PLAYERS, results=path)


def test_a_decided_test_stays_decided(path):
    match = play_match(PLAYERS, sprt=SequentialTest(0, 100), results=path)
    again = play_match(PLAYERS, sprt=SequentialTest(0, 100), results=path)
    assert (again.verdict, again.games) == (match.verdict, match.games)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (PLAYERS[::-1], {}, "players"),
        (PLAYERS, {"seed": 1}, "seed 0 and not 1"),
        (PLAYERS, {"time": 1}, "time"),
        (PLAYERS, {"rotate": False}, "rotate"),
        (PLAYERS, {"rules": "sc2023"}, "rules"),
        (PLAYERS, {"size": (5, 6)}, 'size null and not "5x6"'),
        (PLAYERS, {"round_robin": True}, "tournament"),
        (PLAYERS, {"starts": [fishcore.deal(seed=0)]}, "starts"),
    ],
)
def test_another_match_is_not_mixed_in(path, players, options, message):
    play_match(PLAYERS, games=2, results=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=f"another match, with {message}"):
        play_match(players, results=path, **options)
    assert path.read_bytes() == before


def test_a_bot_may_be_edited_only_until_it_has_played(tmp_path, path):
    bot = tmp_path / "bot.py"
    for source, message in [
        ("def choose(p) return", "cannot load"),
        ("def choose(p): return p.legal_moves()[0]", None),
        ("def choose(p): return p.legal_moves()[-1]", "another match"),
    ]:
        bot.write_text(source)
        if message:
            with pytest.raises(ValueError, match=message):
                play_match([f"{bot}:choose", "random"], games=2, results=path, workers=1)
        else:
            play_match([f"{bot}:choose", "random"], games=2, results=path, workers=1)


def test_the_games_taken_from_the_file_are_counted(path):
    assert "taken from" not in str(play_match(PLAYERS, games=2, results=path))
    match = play_match(PLAYERS, games=6, results=path)
    assert match.resumed == match.to_dict()["resumed"] == 2 and "and not played now: 2" in str(match)


def resumed(player, path, **options):
    return play_match([player, "random"], games=1, rotate=False, timeout=60, results=path, **options).resumed


BOT = """
import sys, fishcore
def choose(position):
    from parts.search import INDEX
    return position.legal_moves()[INDEX]
for line in sys.stdin if __name__ == "__main__" else ():
    print("bestmove", choose(fishcore.Position.parse(line.split(maxsplit=2)[2])), flush=True)
"""


@pytest.mark.parametrize(
    "player", ["bot.py:choose", Program([sys.executable, "bot.py", "a.log"]), Program([sys.executable, "-m", "bot"])]
)
def test_a_change_to_what_a_bot_imports_is_noticed(tmp_path, path, monkeypatch, player):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parts").mkdir()
    files = {
        "bot.py": BOT,
        "parts/search.py": "from .weights import INDEX",
        "parts/weights.py": "INDEX = 0",
        "a.log": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert resumed(player, path) == 0
    (tmp_path / "a.log").write_text("news")
    assert resumed(player, path) == 1
    (tmp_path / "parts/weights.py").write_text("INDEX = -1")
    with pytest.raises(ValueError, match=r"before a change to the file weights\.py"):
        resumed(player, path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a script that runs by itself")
def test_a_rebuilt_program_or_engine_is_noticed(tmp_path, path, monkeypatch):
    (program := tmp_path / "bot").write_text(f"#!{sys.executable}\nprint('bestmove')")
    program.chmod(0o755)
    for player, results in (program, path), (Engine(depth=1), tmp_path / "engine.jsonl"):
        assert [resumed(player, results) for _ in range(2)] == [0, 1]
        program.write_text(program.read_text() + "\n")
        monkeypatch.setattr("fishcore._core.SOURCE_HASH", f"after {player}" if results != path else "")
        with pytest.raises(ValueError, match="before a change to the"):
            resumed(player, results)


SCRIPT = """
import functools, numpy
WEIGHTS, TABLE, GAMES = [1, 2], numpy.zeros(3), 100
def index(): return 0
class Bot:
    def __init__(self): self.depth = 3
    def __call__(self, position, width):
        return [position.legal_moves()[index()] for _ in (WEIGHTS, TABLE)][0]
bot = functools.partial(Bot(), width=5)
"""


def test_a_change_to_a_function_is_noticed_and_none_elsewhere_in_its_script(path, monkeypatch):
    def bot_in(source):
        monkeypatch.setitem(sys.modules, "__main__", script := types.ModuleType("__main__"))
        exec(source, vars(script))
        return script.bot

    assert [resumed(bot_in(source), path) for source in (SCRIPT, "\n\n" + SCRIPT.replace("100", "200"))] == [0, 1]
    for old, new in ("return 0", "return -1"), ("[1, 2]", "[1, 3]"), ("zeros", "ones"), ("= 3", "= 4"), ("=5", "=6"):
        with pytest.raises(ValueError, match="before a change to the"):
            resumed(bot_in(SCRIPT.replace(old, new)), path)


@pytest.mark.parametrize("data", [b"my notes", b"{", b'{"a": 1}\n', b"\x00\xff" * 99, b"\n"])
def test_another_file_is_left_alone(path, data):
    path.write_bytes(data)
    with pytest.raises(ValueError, match="left alone"):
        play_match(PLAYERS, results=path)
    assert path.read_bytes() == data


DAMAGE = [
    (lambda game: "[" * 100_000, "not a JSON object"),
    (lambda game: json.dumps(game | {"moves": "h2"}), "h2 is water"),
    (lambda game: json.dumps(game | {"moves": ""}), "stop before the end"),
    (lambda game: json.dumps(game | {"forfeit": "late"}), "cannot be forfeited"),
    (lambda game: json.dumps(game | {"start": 3}), "'start' is missing"),
    (lambda game: json.dumps(game | {"names": ["a"]}), "each of 2 seats"),
    (lambda game: json.dumps(game | {"seconds": [0, "a"]}), "seconds must be a number"),
]
MISFITS = [
    (lambda game: json.dumps(game | {"game": 1}), "there twice"),
    (lambda game: json.dumps(game | {"game": 4}), "another board"),
]


def damaged(path, damage):
    play_match(PLAYERS, games=4, results=path, in_process=True)
    lines = path.read_text().splitlines()
    lines[2] = damage(json.loads(lines[2]))
    path.write_text(text := "\n".join(lines) + "\n")
    return text


@pytest.mark.parametrize(("damage", "message"), DAMAGE + MISFITS)
def test_a_damaged_file_is_not_resumed(path, damage, message):
    text = damaged(path, damage)
    with pytest.raises(ValueError, match=f"line 3: .*{message}"):
        play_match(PLAYERS, results=path)
    assert path.read_text() == text


@pytest.mark.parametrize(("damage", "message"), DAMAGE)
def test_a_damaged_game_is_not_read(path, damage, message):
    damaged(path, damage)
    with pytest.raises(ValueError, match=f"game 2, line 3: .*{message}"):
        list(fishcore.read_records(path))


def test_two_matches_cannot_share_a_file(path):
    with pytest.raises(ValueError, match="another match is writing"):
        play_match(PLAYERS, results=path, progress=lambda match: play_match(PLAYERS, results=path))


def test_the_games_can_be_read_as_records(path):
    def quitter(position):
        return "h2" if position.turn == 1 else position.legal_moves()[0]

    names = ['企鹅 "one"\n', "<b>", "c"]
    match = play_match([quitter, *PLAYERS], names=names, games=3, results=path, in_process=True)
    records = list(fishcore.read_records(path))
    assert [(r.start, r.moves, r.position, r.names, r.winners) for r in records] == [
        (g.start, g.moves, g.position, g.names, g.winners) for g in match.games
    ]
    assert [record.ending for record in records] == [None, f"B forfeits: {match.games[1].forfeit.reason}", None]
    assert list(fishcore.read_records(path.parent)) == records


def test_version_1_stays_readable(path):
    assert [record.winners for record in fishcore.read_records(SAMPLE)] == [(0,), (1,)]
    path.write_bytes(SAMPLE.read_bytes())
    assert play_match(PLAYERS, games=4, results=path).games == play_match(PLAYERS, games=4).games


def test_a_later_version_is_refused(path):
    path.write_text(SAMPLE.read_text().replace('"version": 1', '"version": 2'))
    for read in lambda: list(fishcore.read_records(path)), lambda: play_match(PLAYERS, results=path):
        with pytest.raises(ValueError, match="version 2"):
            read()


def test_results_that_a_json_tool_has_rewritten_can_be_read(path):
    lines = map(json.loads, SAMPLE.read_text().splitlines())
    path.write_text("\n".join(json.dumps(dict(reversed(line.items())), separators=(",", ":")) for line in lines))
    assert list(fishcore.read_records(path)) == list(fishcore.read_records(SAMPLE))


@pytest.mark.parametrize(("player", "warnings"), [("engine:nodes=50", 1), ("greedy", 0)])
def test_games_of_the_engine_from_before_the_digests_are_pointed_out(path, caplog, player, warnings):
    first = play_match([player, "random"], games=2, results=path)
    path.write_text(path.read_text().replace('"sources"', '"unknown"'))
    assert play_match([player, "random"], games=2, results=path).games == first.games
    assert caplog.text.count("engine of 0.1.0") == warnings
