"""What each parser must do with any bytes: raise a FishcoreError, or read something that can be written and read back.

`scripts/fuzz` drives these with a coverage-guided fuzzer, and test_fuzz_parsers.py with a few hundred edits.
"""

import asyncio
import gzip
import io
import json
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from replays import fish_of, memento, random_game, replay
from samples import DATA, WAITING, board

from fishcore import FishcoreError, Move, Position, Record, deal, familie, prove, solve
from fishcore._cli import bench, engine
from fishcore._cli._batch_file import open_output
from fishcore._cli._batch_input import Entry, Reader
from fishcore._game.deal import Setup
from fishcore._game.notation import read_board
from fishcore._long_proof.verifying import Flaw, check_tree, read_proof
from fishcore._records import read_stream
from fishcore._ui.web.app import create_app
from fishcore._ui.web.streams import Places
from fishcore._util.reading import read_text
from fishcore.arena._game import Pairing, referee
from fishcore.arena._results import open_results
from fishcore.arena._schedule import Schedule
from fishcore.arena._seats import ProgramSeat


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: list[bytes]
    words: list[bytes]  # worth inserting, since a fuzzer cannot see into a regular expression


TARGETS = {}

_NUMBERS = ["-1", "0", "1e999", "NaN", "1E+00", "9" * 30, "²", "٣"]
_FIELDS = [" turn=", " place=4,4", " players=4", " rules=sc2023", " fish=", " floes=", "A0", "D4", *_NUMBERS]
_JSON = [*'[]{}",:', "null", "true", "[]", "{}", '""', "1.5", "1e-320", "\\ud800", "\\u001b", *_NUMBERS]

TEXTS, MOVES = random_game(1)
_SHEET = "\n".join(",".join(row.strip(".")) for row in str(deal(seed=1, first_row=7)).split()[0].split("/"))
_LANES = board("A1123", *[""] * 6, "B1121").strip()


def target(seeds, words):
    def as_bytes(items):
        return [item if isinstance(item, bytes) else item.encode() for item in items]

    def register(check):
        TARGETS[check.__name__] = Target(check, as_bytes(seeds), as_bytes(words))
        return check

    return register


def edited(data, words, rng):
    """With a few words replaced, dropped or added, which leaves JSON and XML well formed more often than bytes do."""
    values = rb'"[^"\n]{0,20}"|\[[^][{}]{0,99}\]|[0-9.]{4,}|' if rng.random() < 0.7 else b""
    parts = re.findall(values + rb"\w+|\W", data)
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        start, new = rng.randint(0, len(parts)), rng.choice(rng.choice([words, words, parts or words, [b""]]))
        parts[start : start + rng.choice((0, 1, 1, 1, 1, 2, 9))] = [new]
    return b"".join(parts)


def sample(name):
    return (DATA / name).read_bytes()


def unless_refused(read, *arguments):
    try:
        return read(*arguments)
    except FishcoreError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 700
        return None


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def _file(name, data):
    path = Path(_folder().name, name)
    path.write_bytes(data)
    return path


def _check_position(text):
    position, typed = unless_refused(Position.parse, text), unless_refused(read_board, text)
    assert position == (typed and Position(typed[0]))
    if position:
        assert Position.parse(str(position)) == Position.parse(position.diagram()) == position


def _check_games(data):
    for record in unless_refused(list, read_stream(io.BytesIO(data), "fuzz")) or []:
        assert Record.parse(str(record)) == record


@target([WAITING, TEXTS[0], TEXTS[20], _LANES, str(deal(players=4, seed=1))], _FIELDS)
def position_text(data):
    _check_position(data.decode(errors="surrogateescape"))


@target(
    [Position.parse(WAITING).diagram(), f"Title\n{_SHEET}\nplayers: 3 # note", _SHEET.encode("utf-16")],
    [*'/\n\t,;|#=:-.…"05Ad', "5 ", "8.", "1.0", "sep=;", *_FIELDS],
)
def typed_board(data):
    if (text := unless_refused(read_text, io.BytesIO(data), 1 << 20, "too long")) is not None:
        _check_position(text)


@target(["c3-f3", "h8", "A1 B2"], [*"–-> i90", "→", "K"])
def move(data):
    text = data.decode(errors="surrogateescape")
    if found := unless_refused(Move.parse, text):
        assert re.findall("[a-h][1-8]", text.lower()) == str(found).split("-")


@target(
    [
        sample("record-v1.fish"),
        gzip.compress(sample("record-v1.fish"), mtime=0),
        f"{_SHEET}\nmoves:",
        f"{_LANES}\nmoves: a1-b1?!, a8-d8",
        f"{_LANES} moves: a1 b1!",
        str(Record(TEXTS[0], MOVES[:12])),
    ],
    [*'[]{}"\\\n#*', "\\ud800", "\\u007d", "\nmoves:", '\n[Fishcore "1"]\n', '[Ending ""]', "A and B draw", "ı"],
)
def record(data):
    _check_games(data)


@target(
    [
        replay(TEXTS[:2], MOVES[:1], names=("a", "b"), fault="RULE_VIOLATION"),
        replay(TEXTS[:2], MOVES[:1], fault="SOFT_TIMEOUT", old_server=True),
        '<?xml version="1.0" encoding="UTF-8"?>' + replay(TEXTS[:11], MOVES[:10], paused=True),
        replay(TEXTS[20:23], MOVES[20:22], first_turn=20, old_server=True),
    ],
    [*'<>&"/', "TWO", "result", "memento", "</protocol>", "<!DOCTYPE a>", "<![CDATA[", "&#0;", "idna", *_NUMBERS],
)
def tournament_replay(data):
    _check_games(data)


@target(
    [memento(turn, TEXTS[turn], None, fish_of(TEXTS[turn])) for turn in (0, 3, 20)],
    [*'<>&"/', "ONE", "TWO", "<state>", "<int>", "<!DOCTYPE a>", "<![CDATA[", "</messages>", "\nmoves:", *_NUMBERS],
)
def tournament_state(data):
    _check_position(data.decode(errors="surrogateescape"))
    _check_games(data)


_SETTINGS = json.loads(sample("arena-v1.jsonl").splitlines()[0])["settings"]


@target([sample("arena-v1.jsonl"), b"".join(sample("arena-v1.jsonl").splitlines(keepends=True)[:2])], _JSON)
def arena_results(data):
    def resume():
        with open_results(path, _SETTINGS, {}, Schedule(2, Setup(), True, 0, (), None)) as (games, _):
            return games

    _check_games(data)
    path = _file("results", data)
    games = unless_refused(resume)
    if games is None:
        assert path.read_bytes() == data
    else:
        assert resume() == games


@target(
    [f"{WAITING}\n# note\n\n{_LANES}\r\n", f"{_LANES}\n".encode("utf-16"), sample("line-break.csv")],
    ["\n", "\r", '"', "\ufeff", *_FIELDS],
)
def batch_input(data):
    def read():
        reader = Reader(io.BytesIO(data), "fuzz")
        found = list(reader.entries(None, lambda message: None))
        assert len(found) + reader.bad == Reader(io.BytesIO(data), "fuzz").count()
        assert all(Position.parse(str(each.position)) == each.position for each in found)
        assert all(len(each.cells) == len(reader.headings) for each in found)

    unless_refused(read)


@target([sample("batch-v1.fishcore") + 2 * (json.dumps({"position": WAITING}) + "\n").encode()], ["\0", *_JSON])
def batch_output(data):
    """The first line is the stamp, and the rest are the rows."""

    def resume():
        options = {"time": None, "depth": 1, "nodes": None, "player": None, "goal": "margin"}
        with open_output(str(path), options, []) as output:
            missing = list(output.missing(Entry(line, Position.parse(WAITING), []) for line in (1, 2)))
            output.write((solve(entry.position, depth=1), entry) for entry in missing)
            return output.kept

    stamp, _, rows = data.partition(b"\n")
    _file("rows.fishcore", stamp)
    path = _file("rows", rows)
    with patch("os.fsync", lambda file: None):
        kept = unless_refused(resume)
    if kept is None:
        assert path.read_bytes() == rows
    else:
        assert [json.loads(line)["position"] for line in path.read_bytes().split(b"\n") if line.strip()] == [
            WAITING
        ] * 2


@target([f"go 100 {WAITING}\nhello\ngo 1.5 {_LANES}\r\nquit\n"], ["go ", "quit", "\n", *_FIELDS])
def go_lines(data):
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))), redirect_stdout(io.StringIO()) as output:
        engine.command.main(["--depth", "1", "--memory", "1"], standalone_mode=False)
    assert re.fullmatch(r"(bestmove [a-h][1-8](-[a-h][1-8])?\n|error .+\nbestmove none\n)*", output.getvalue())


@target(["info 1\nbestmove a1-d1\nbestmove a8-b8 ponder\nbestmove d1-c1\nbestmove none\n"], ["bestmove ", "\n", "\r"])
def bestmove_lines(data):
    answers = (line[8:].decode(errors="replace").strip() for line in io.BytesIO(data) if line.startswith(b"bestmove "))
    seat = ProgramSeat([], "fuzz", 1, 1)
    seat._start, seat._ask = lambda: False, lambda line, grace: next(answers, "")
    game = referee(Pairing(1, 0, Position.parse(_LANES), (0, 1)), "ab", [seat, seat])
    assert game.forfeit.reason.isprintable() if game.forfeit else game.position.is_over


@target([sample("familie-v1.json")], ["flip 1", "move 2", "take red 1", "predator", "blue papa", *_JSON])
def familie_save(data):
    if game := unless_refused(familie.Game.load, _file("familie", data)):
        assert familie.Game.from_dict(game.to_dict()).to_dict() == game.to_dict()
        assert bool(game.legal_actions()) != game.is_over


@cache
def _proven():
    path = _file("proven", sample("proof-v1.proof"))
    return prove(read_proof(path).position, store=path)


@target([sample("proof-v1.proof")], ["\0", "\x1b", "tree", "proof", "TEXT", "lower", b"\xff", *_FIELDS])
def proof_store(data):
    path = _file("proof", data)
    if contents := unless_refused(read_proof, path):
        with suppress(Flaw):
            check_tree(contents)
    if data and (found := unless_refused(lambda: prove(_proven().position, store=path, time=0))):
        assert (found.exact, found.margin) == (True, _proven().margin)
    assert path.read_bytes() == data


@target([sample("bench-v1.json"), sample("bench-v2.json")], _JSON)
def bench_run(data):
    if saved := unless_refused(bench.load_run, _file("bench", data)):
        verdicts = unless_refused(saved.compare, bench.Benchmark.from_dict(json.loads(sample("bench-v1.json"))))
        json.dumps(verdicts, allow_nan=False)
        assert str(saved) and saved.to_svg(saved)


def _request(path, **body):
    return f"{path}\nhost:localhost:80\norigin:http://localhost:80\n\n{json.dumps(body)}"


@cache
def _server():
    return create_app(), asyncio.new_event_loop()


def _respond(path, headers, body):
    """Calls the application directly, with no socket. Every search is told that the server is busy."""
    app, loop = _server()
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": path, "headers": headers, "query_string": b""}
    # On a thread, since the browser of other tests keeps an event loop running on this one.
    with patch.object(Places, "admit", lambda self: None), ThreadPoolExecutor(1) as thread:
        thread.submit(loop.run_until_complete, app(scope | {"server": ("127.0.0.1", 80)}, receive, send)).result()
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


@target(
    [
        _request("/api/deal", players=3, rules="classic", even=True),
        _request("/api/game", start=_LANES, moves=["a1-b1"], move="a8-d8"),
        _request("/api/record", start=_LANES, moves=["a1-b1"], names=["a", "b"]),
        _request("/api/move", position=_LANES, level=1),
        _request("/api/analyze", position=_LANES, seconds=1),
        _request("/api/familie", recall=["person", 0.5], babies=[8, 12], remove_predators=True, seed=1, deeds=[]),
        _request("/api/familie", recall=["person", 1], seed=1, deeds=["flip 3", "flip 4", "tap", "computer"]),
    ],
    ["[::1]", "\nsec-fetch-site:cross-site", "\ncontent-length:9", "take red 1", "computer", "/static/", *_JSON],
)
def web_request(data):
    """A path, a header on each line, a blank line and the body."""
    head, _, body = data.partition(b"\n\n")
    first, *lines = head.split(b"\n")
    path, headers = "/" + first[1:].decode(errors="replace"), [line.partition(b":")[::2] for line in lines]
    # The HTTP server below the application refuses any other length.
    headers = [(n, v) for n, v in headers if n != b"content-length" or re.fullmatch(rb"[0-9]{1,20}", v)]
    status, answer = _respond(path, headers, body)
    assert status < 500
    if status == 200:
        assert isinstance(json.loads(answer), dict)
