import gzip
import io
import itertools
import random
import tracemalloc

import pytest
from replays import random_game, replay

from fishcore import ArgumentError, NotationError, Record, read_records, write_records
from fishcore._records import read_stream, source

TEXTS, MOVES = random_game(1)
SAVED = str(Record(TEXTS[0], MOVES[:2])).encode()
REPLAY = replay(TEXTS[:3], MOVES[:2], fault="LEFT").encode()
ROOMS = REPLAY.removeprefix(b"<protocol>").removesuffix(b"</protocol>")


class Pipe(io.RawIOBase):
    """Gives out its parts, in reads as short as they are, and counts the bytes."""

    def __init__(self, parts):
        self.parts, self.rest, self.given = iter(parts), b"", 0

    def readable(self):
        return True

    def readinto(self, buffer):
        size = len(buffer)
        data = self.rest or next(self.parts, b"")
        self.rest, self.given = data[size:], self.given + len(data[:size])
        buffer[: len(data[:size])] = data[:size]
        return len(data[:size])


def count(stream):
    return sum(1 for _ in read_stream(io.BufferedReader(stream), "games"))


@pytest.mark.parametrize(
    ("head", "filler"),
    [
        (b"", b"\n"),
        (SAVED[:-4] + b"{", "é".encode()),
        (SAVED[:-4], b"1. "),
        (b"<protocol>", b" "),
        (b"<protocol>", b"<a/>"),
        (b"<protocol><!--", b"x"),
        (b'<protocol><room roomId="', b"x"),
        (b"<protocol>", b'<a class="result"/>' + b" " * 2**21),
    ],
    ids=lambda value: ascii(value[-12:]),
)
def test_an_endless_game_is_refused_at_the_limit(head, filler):
    pipe = Pipe(itertools.chain([head + filler], itertools.repeat(filler * max(1, 2**16 // len(filler)))))
    with pytest.raises(NotationError, match="16 MiB"):
        count(pipe)
    assert 2**24 < pipe.given < 2**24 + 2**22


@pytest.mark.parametrize(
    ("head", "tail"), [(SAVED, b"\n"), (b"<protocol>", ROOMS + b"</protocol>")], ids=["text", "xml"]
)
def test_the_limit_is_for_each_game_after_decompression(head, tail):
    def zipped(padding):
        return gzip.compress(head + b" " * padding + tail, compresslevel=1, mtime=0)

    assert count(io.BytesIO(2 * zipped(2**24 - 9999))) == 2
    with pytest.raises(NotationError, match=r"game 1\b.*16 MiB"):
        count(io.BytesIO(zipped(2**24)))


@pytest.mark.parametrize(
    ("head", "game", "tail"),
    [(b"", SAVED, b""), (b"", REPLAY, b""), (b"<protocol>", ROOMS, b"</protocol>")],
    ids=["text", "documents", "rooms"],
)
def test_memory_does_not_grow_with_the_number_of_games(monkeypatch, head, game, tail):
    monkeypatch.setattr(source, "_CHUNK", 1024)  # so that a few games fill it

    def peak(games):
        pipe = Pipe(itertools.chain([head + game], itertools.repeat(game, games - 1), [tail]))
        tracemalloc.start()
        try:
            assert count(pipe) == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(200) < peak(20) + 150_000  # Python's own free lists account for some


@pytest.mark.parametrize("chunk", [17, 64, 301])
@pytest.mark.parametrize("game", [SAVED, REPLAY], ids=["text", "xml"])
def test_where_the_reads_fall_does_not_matter(monkeypatch, chunk, game):
    expected = list(read_stream(io.BytesIO(game), "one"))
    monkeypatch.setattr(source, "_CHUNK", chunk)
    data = (5 * game).replace(b"\n", b"\r\n").decode().encode("utf-16" if chunk > 17 else "utf-8")
    assert (
        list(read_stream(io.BufferedReader(Pipe(data[n : n + 7] for n in range(0, len(data), 7))), "five"))
        == 5 * expected
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (random.Random(1).randbytes(5000), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(5000), "binary"),
        (SAVED + bytes(5000), "binary"),
        (b"PK\x03\x04....", "zip archive"),
        (gzip.compress(REPLAY, mtime=0)[:-9], "truncated"),
        (gzip.compress(REPLAY, mtime=0)[:-8] + bytes(8), "damaged"),
        (SAVED.decode().encode("utf-16")[:-41], "truncated"),
        (b"Dear diary", "this is no game"),
        (b'{"moves": []}', "this is no game"),
    ],
    ids=lambda value: ascii(value[:10]),
)
def test_what_is_no_file_of_games_is_refused(data, message):
    with pytest.raises(NotationError, match=f"^games.*{message}"):
        count(io.BytesIO(data))


def test_a_folder_is_read_in_the_order_of_its_names(tmp_path):
    (tmp_path / "b").mkdir()
    with pytest.raises(NotationError, match="holds no games"):
        next(read_records(tmp_path))
    files = {"a.XML": REPLAY, "b/c.xml.gz": gzip.compress(REPLAY, mtime=0), "d.txt": SAVED, "e.fish": SAVED}
    for name, data in (files | {"notes.txt": b"hello", "._a.xml": b"\0", "photo.png": b"\x89\0"}).items():
        (tmp_path / name).write_bytes(data)
    assert [bool(record.ending) for record in read_records(tmp_path)] == [True, True, False, False]


def test_arguments_of_the_wrong_kind_are_named_and_spoil_no_file(tmp_path):
    path, record = tmp_path / "game.fish", Record(TEXTS[0])
    path.write_bytes(SAVED)
    for call, complaint in [
        (lambda: next(read_records(io.BytesIO(SAVED))), "path must be"),
        (lambda: write_records([record], path), "path must be"),
        (lambda: record.save(None), "path must be"),
        (lambda: write_records(path, record), "records must be a list of Records"),
        (lambda: write_records(path, [record, record.start]), "game 2 must be a Record"),
    ]:
        with pytest.raises(ArgumentError, match=complaint):
            call()
    assert path.read_bytes() == SAVED
