"""Any input is either refused with a FishcoreError or read as something that can be written and read back.

FISHCORE_FUZZ_SECONDS=600 makes each test here go on with fresh inputs for that long.
"""

import gzip
import io
import os
import re
import time

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from replays import random_game, replay
from samples import DATA, WAITING

from fishcore import FishcoreError, Move, Position, Record, deal
from fishcore._files import decode
from fishcore._notation import read_board
from fishcore._records import read_stream

SECONDS = float(os.environ.get("FISHCORE_FUZZ_SECONDS", 0))

TEXTS, MOVES = random_game(1)
SHEET = "\n".join(",".join(row.strip(".")) for row in str(deal(seed=1, first_row=7)).split()[0].split("/"))
BOARDS = [WAITING, TEXTS[20], Position.parse(WAITING).diagram(), f"Title\n{SHEET}\nplayers: 3 # note"]
RECORDS = [(DATA / "record-v1.fish").read_text(encoding="utf-8"), f"{SHEET}\nmoves:", str(Record(TEXTS[0], MOVES))]
REPLAYS = [
    replay(TEXTS[:2], MOVES[:1], names=("a", "b"), fault="RULE_VIOLATION"),
    '<?xml version="1.0" encoding="UTF-8"?>' + replay(TEXTS[:11], MOVES[:10], paused=True),
]


def fuzz(check, inputs):
    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    deadline = time.monotonic() + SECONDS
    while True:
        settings(max_examples=150, derandomize=not SECONDS, **quiet)(given(inputs)(check))()
        if time.monotonic() > deadline:
            return


@st.composite
def edited(draw, samples, words):
    """A sample with a few of its words replaced, dropped, moved or added to."""
    text = draw(st.sampled_from(samples))
    own = re.findall(r"\w+|\W", text)
    new = st.one_of(
        st.sampled_from([*words, "", "9" * 5000]), st.sampled_from(own), st.text(st.characters(), max_size=3)
    )
    parts = list(text) if draw(st.booleans()) else list(own)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(parts)))
        parts[start : start + draw(st.sampled_from([0, 0, 1, 1, 1, 2, 9, 200]))] = [draw(new)]
    return "".join(parts)


@st.composite
def stored(draw, texts):
    """The text in some encoding, perhaps gzipped, and perhaps with its bytes damaged."""
    data = draw(texts).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "utf-16-be"])), "surrogatepass")
    if draw(st.booleans()):
        data = gzip.compress(data, mtime=0)
    if draw(st.integers(0, 3)) == 3:
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.sampled_from([1, len(data)])) :]
    return data


def unless_refused(read, *arguments):
    try:
        return read(*arguments)
    except FishcoreError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 500
        return None


def check_games(data):
    for record in unless_refused(list, read_stream(io.BytesIO(data), "fuzz")) or []:
        assert Record.parse(str(record)) == record


def test_positions():
    def check(typed):
        text = unless_refused(decode, typed) if isinstance(typed, bytes) else typed
        position, board = unless_refused(Position.parse, text), unless_refused(read_board, text)
        assert position == (board and Position(board[0]))
        if position:
            assert Position.parse(str(position)) == Position.parse(position.diagram()) == position

    words = [*'/\n\t,;|#=:-.…"05Ad', "A0", "D4", "5 ", "8.", " turn=", " place=4,4", " players=4", " rules=sc2023"]
    texts = edited(BOARDS, words)
    fuzz(check, st.one_of(texts, texts, stored(texts), st.text("1234.AB/ \n,")))


def test_moves():
    def check(text):
        if move := unless_refused(Move.parse, text):
            assert re.findall("[a-h][1-8]", text.lower()) == str(move).split("-")

    fuzz(check, st.one_of(edited(["c3-f3", "h8", "A1 B2"], "–-> i90"), st.text(max_size=6)))


def test_records():
    words = [*'[]{}"\\\n#*', "\\ud800", "\\u007d", "\nmoves:", '\n[Fishcore "1"]\n', '[Ending ""]', "A and B draw", "ı"]
    fuzz(check_games, stored(edited(RECORDS, words)))


def test_names_and_comments():
    def check(words):
        record = Record(TEXTS[0], MOVES[:1], words[:2], comments={0: words[2], 1: words[3]}, tags={"Event": words[4]})
        assert Record.parse(str(record)) == record

    marks = st.sampled_from([*'"\\{}[]\n\r#u', "\udc80", '\n[Fishcore "1"]'])
    fuzz(check, st.lists(st.lists(marks | st.characters()).map("".join), min_size=5, max_size=5))


def test_replays():
    words = [*'<>&"/', "TWO", "-1", "result", "memento", "</protocol>", "<!DOCTYPE a>", "<![CDATA[", "&#0;", "idna"]
    fuzz(check_games, stored(edited(REPLAYS, words)))
