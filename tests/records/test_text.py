import gzip
import io
import re

import pytest
from samples import DATA, board, rows

from fishcore import ArgumentError, IllegalMoveError, NotationError, Position, Record, read_records, write_records
from fishcore._records import read_stream

GAMES = rows("games")
START, MOVES = GAMES[0]["positions"][0], GAMES[0]["moves"]
SAMPLE = (DATA / "record-v1.fish").read_text(encoding="utf-8")
AWKWARD = [
    *("Пингвин", "企鹅 🐧", "بطريق", 'say "hi"', "two\nlines\r\n", "<script>alert(1)</script>", "back\\slash\\"),
    *('"]\n[Fishcore "1"]', "{a} # b", " padded ", "\0\x1b[31m\x85\u2028\ufeff", "\udc80", "\\u0041\\n", '\\"', "*"),
]


def read(text, encoding="utf-8"):
    return list(read_stream(io.BytesIO(text.encode(encoding)), "games"))


@pytest.mark.parametrize("name", ["games.fish", "games.fish.gz"])
def test_every_game_survives_saving_and_loading(tmp_path, name):
    saved = []
    for number, game in enumerate(GAMES):
        start = Position.parse(game["positions"][0])
        words = [AWKWARD[(number + seat) % len(AWKWARD)] for seat in range(start.players)]
        saved.append(Record(start, game["moves"], words, comments={0: words[0], 9: words[1]}, tags={"Event": words[0]}))
    write_records(tmp_path / name, iter(saved))
    loaded = list(read_records(tmp_path / name))
    assert loaded == saved
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")
    for record, game in zip(loaded, GAMES, strict=True):
        assert [str(move) for move in record.moves] == game["moves"]
        assert (str(record.position), list(record.winners)) == (game["positions"][-1], game["winners"])


@pytest.mark.parametrize("winners", [(), (1,), (0, 1)])
def test_a_stopped_game_keeps_its_award(winners):
    record = Record(START, MOVES[:5])
    record.stop("agreed", winners=winners)
    loaded = Record.parse(str(record))
    assert (loaded.ending, loaded.winners) == ("agreed", winners)


def test_the_saved_sample_of_version_1_loads_and_is_written_the_same():
    first, second, third = read_records(DATA / "record-v1.fish")
    assert (first.names, first.tags, first.winners) == (('The "red" side', "青\nside"), {"Event": "Sample"}, (0,))
    assert first.comments == {0: "Two lanes.", 2: "Back } again?"}
    assert (second.ending, second.winners, third.moves, third.winners) == ("timeout by B", (0,), (), ())
    assert f"{first}{second}{third}" == SAMPLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert read(SAMPLE.replace("\n", ending), encoding) == read(SAMPLE)


@pytest.mark.parametrize("dash", ["-", " ", "", "–", " - ", "->"])
@pytest.mark.parametrize("numbered", [True, False])
def test_moves_as_people_type_them(dash, numbered):
    moves = " ".join(f"{n}. " * numbered + move.upper().replace("-", dash) for n, move in enumerate(MOVES, 1))
    board = "\n".join(row.strip(".") for row in START.split()[0].split("/"))
    expected = [Record(START, MOVES)]
    assert read(f'# mine\n[fishcore "1"]\n[start "{START}"]\n{moves} # done\n*') == expected
    assert read(f"Friday\n{board}\nMoves: {moves}") == expected


def test_files_can_be_joined():
    assert read(f"\ufeff{SAMPLE}\ufeff{SAMPLE.strip()}\n{SAMPLE}") == 3 * read(SAMPLE)


def test_an_illegal_move_is_reported_with_its_game_line_and_reason():
    games = read_stream(io.BytesIO(SAMPLE.replace("1. a1-d1", "1. a1-e1").encode()), "club.fish")
    assert len(next(games).moves) == 6
    with pytest.raises(IllegalMoveError, match=r"^club\.fish, game 2, line 16: move 1: a1-e1 is illegal: e1 is water$"):
        next(games)


def test_a_typed_game_has_its_lines_counted_too():
    with pytest.raises(IllegalMoveError, match="game 1, line 5: move 2: a1 is illegal"):
        read(f"{START}\n\nmoves:\nc8\na1")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"1"]\n[Event', '"2"]\n[Event', "game 1, line 1: this is version 2"),
        ('[Fishcore "1"]\n[Event', "[Event", "line 1: a record begins with"),
        ('[Fishcore "1"]\n[Start', "[Start", "line 12: '[Start' is out of place"),
        ('[Event "Sample"]', '[A "x"]', "line 3: the tag A is given twice"),
        ('[Event "Sample"]', '[C "x"]', "line 2: C is named"),
        ('[Event "Sample"]', '[Event "a"b"]', "line 2: the tag is truncated or does not end"),
        ('[Event "Sample"]', r'[Event "C:\games"]', "line 2: the tag has a bad escape"),
        ("[Event", "[ı", "line 2: '[ı' is not a tag"),
        ('[Fishcore "1"]\n[Event', '[Fiſhcore "1"]\n[Event', "line 1: a record begins with"),
        ("[Start", "[Begin", "is missing"),
        ("A1123", "A1153", "line 5: in the Start tag"),
        ("c8-b8\nA wins", "c8-b8\nB wins", "line 10: the result does not fit the moves, by which A wins"),
        ("6. c8-b8", "", "is not over"),
        ("a1-d1\nA wins", "a1-d1\nD wins", "game 2, line 17: the result names D"),
        ("c8-b8", "c8-b9", "b9 is off the board"),
        ("c8-b8", "oops", "line 9: 'oops' is not a move"),
        ("again?}", "again?", "line 8: the comment is never closed"),
        ("a1-d1\nA wins", "a1-d1", "game 2, line 16: the game is truncated"),
    ],
)
def test_faults_name_their_place_and_cause(old, new, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        read(SAMPLE.replace(old, new, 1))


def test_a_file_cut_anywhere_is_refused():
    first = str(read(SAMPLE)[0]).strip().encode()
    zipped = gzip.compress(first)
    for data in [first[:size] for size in range(len(first))] + [zipped[:size] for size in range(len(zipped))]:
        with pytest.raises((NotationError, IllegalMoveError)):
            list(read_stream(io.BytesIO(data), "cut"))
    for size in range(1, 20):  # inside the next game's first line
        with pytest.raises(NotationError):
            read(first.decode() + "\n\n" + SAMPLE[:size])


def test_parse_takes_exactly_one_game():
    with pytest.raises(NotationError, match="more than one game"):
        Record.parse(SAMPLE)


def test_a_game_too_big_to_read_back_is_not_saved(tmp_path):
    with pytest.raises(ArgumentError, match="16 MiB"):
        Record(START, comments={0: "x" * 2**24}).save(tmp_path / "big.fish")
    assert not list(tmp_path.iterdir())


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    path = tmp_path / "games.fish"
    path.write_text(SAMPLE, encoding="utf-8")
    write_records(path, (record for record in read_records(path) if record.winners))
    assert list(read_records(path)) == read(SAMPLE)[:2]


def test_a_spent_iterator_does_not_empty_a_file(tmp_path):
    Record(START).save(tmp_path / "one.fish")
    with pytest.raises(ArgumentError, match="no games"):
        write_records(tmp_path / "one.fish", iter([]))
    assert list(read_records(tmp_path / "one.fish")) == [Record(START)]


def test_a_player_who_is_cut_off_may_collect_in_one_go():
    text = (DATA / "collect-at-once.txt").read_text()
    record = Record.parse(text.replace("c1-d1", "c1-d1 {the last}"))
    assert " ".join(map(str, record.moves)) == "a1-b1 a3-b3 b1-c1 b3-c3 c1-d1 c3-d3"
    assert ([score.fish for score in record.position.scores], record.comments) == ([7, 5], {5: "the last"})
    for wrong, cause in [
        (text.replace("c1-d1", "c1-a1"), "move 3: c1-a1 is illegal"),
        (text.replace(" b3-c3 c3-d3", ""), "move 3: .*it is B's turn"),  # no order of turns has these moves
        (text.replace(". . . .", ". . 1 ."), "move 2: .*it is B's turn"),  # the ice is still contested
    ]:
        with pytest.raises(IllegalMoveError, match=cause):
            Record.parse(wrong)


def test_the_others_go_on_in_their_order_after_one_of_three_has_collected():
    start = board("A111", "", "B1111C1", fields="turn=B")
    record = Record.parse(f"{start}\nmoves: a3-b3 a1-b1 b1-c1 e3-d3 b3-c3")
    assert " ".join(map(str, record.moves)) == "a3-b3 e3-d3 a1-b1 b3-c3 b1-c1"


def test_moves_may_be_lettered_from_the_first_floe_of_each_row():
    text = (DATA / "short-rows-from-a.txt").read_text()
    record = Record.parse(text.replace("moves:", "shifted=odd\nmoves:"))
    assert [*map(str, record.moves)] == ["d1", "a2"]
    assert Record.parse(str(record)) == record
    with pytest.raises(IllegalMoveError, match=r"move 1: a3 is illegal: a3 is water; .* add shifted=odd"):
        Record.parse(text.replace("C1", "A3"))
    with pytest.raises(IllegalMoveError, match="move 1, as lettered without shifted=odd: f1 is illegal"):
        Record.parse(text.replace("moves: C1", "shifted=odd\nmoves: E1"))
    with pytest.raises(IllegalMoveError, match=r"is water$"):
        Record.parse(text.replace("C1", "A1"))


def test_a_state_of_another_year_is_refused_as_that():
    with pytest.raises(NotationError, match="another year"):
        list(read_records(DATA / "state-2015.xml"))
