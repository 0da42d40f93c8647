import gzip
import io
import re

import pytest
import referee
from replays import fish_of, memento, random_game, replay, room

from fishcore import FishcoreError, IllegalMoveError, NotationError, Position, Record, read_records
from fishcore._records import read_stream

TEXTS, MOVES = random_game(1)
WHOLE = replay(TEXTS, MOVES, names=("Jürgen", "b"))
WATER = "/........" * 6


def read(text, encoding="utf-8"):
    return list(read_stream(io.BytesIO(text.encode(encoding)), "replay"))


@pytest.mark.parametrize("seed", range(8))
def test_whole_games(tmp_path, seed):
    texts, moves = random_game(seed)
    data = replay(texts, moves, names=("<script>", 'ü "\n'), old_server=seed % 2).encode()
    path = tmp_path / ("replay.xml.gz" if seed < 4 else "replay.xml")
    path.write_bytes(gzip.compress(data) if seed < 4 else data)
    (record,) = read_records(path)
    assert [str(position) for position in record.positions] == texts
    assert [str(move) for move in record.moves] == moves
    assert (record.names, record.ending) == (("<script>", 'ü "\n'), None)
    assert record.winners == tuple(referee.winners(referee.read(texts[-1])))
    assert Record.parse(str(record)) == record


@pytest.mark.parametrize("old_server", [False, True])
@pytest.mark.parametrize("turn", [1, 5, 20, len(MOVES) - 2])
def test_a_replay_that_starts_in_mid_game(turn, old_server):
    (record,) = read(replay(TEXTS[turn:], MOVES[turn:], first_turn=turn, old_server=old_server))
    assert list(map(without_floes, record.positions)) == list(map(without_floes, TEXTS[turn:]))
    assert (record.winners, record.ending) == (read(WHOLE)[0].winners, None)


def without_floes(position):
    """No state counts them, and the tournament's rules have no use for them."""
    return re.sub(r" floes=\S+", "", str(position))


@pytest.mark.parametrize("seed", range(4))
def test_every_state_of_a_game_is_a_position_by_itself(seed):
    texts, moves = random_game(seed)
    for turn, (text, move) in enumerate(zip(texts, [None, *moves], strict=True)):
        message = memento(turn, text, move, fish_of(text))
        bare = re.search("(?s)<state.*</state>", message)[0]
        forms = [bare, f'<?xml version="1.0"?>\n<!-- sent -->{message}{room("moveRequest", "")}']
        assert {without_floes(Position.parse(form)) for form in forms} == {without_floes(text)}


STATE = memento(20, TEXTS[20], None, fish_of(TEXTS[20]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STATE + STATE, "one <state>, but the XML holds 2"),
        (room("moveRequest", ""), "holds 0"),
        (STATE[:-99], "the XML is malformed"),
        ("<!DOCTYPE state>" + STATE, "the XML is malformed"),
        (STATE.replace("<field>0", "<field>ONE", 1), "line 2: ONE has more than 4 penguins"),
        (STATE.replace("fishes", "points"), "<state> has no <fishes>"),
        (STATE.replace("<int>", "<int>-"), "a count for each"),
        (STATE + " " * 20_000, "at most 16 KiB"),
    ],
    ids=range(8),
)
def test_a_faulty_state_names_its_cause(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        Position.parse(text)


def test_names_in_windows_1252():
    assert read(replay(TEXTS, MOVES, names=("Jürgen’s €", "b")), "cp1252")[0].names[0] == "Jürgen’s €"


def test_names_in_the_code_page_that_the_xml_names():
    text = f'<?xml version="1.0" encoding="ISO-8859-2"?>{replay(TEXTS, MOVES, names=("Łukasz", "b"))}'
    assert read(text, "iso8859-2")[0].names == Record.parse(text).names == ("Łukasz", "b")


def play(start, moves):
    games = [referee.read(f"{start} turn=A place=4,4 fish=0,0 floes=0,0 rules=sc2023")]
    for name in moves:
        games.append(referee.play(games[-1], next(m for m in referee.moves(games[-1]) if referee.name_of(m) == name)))
    return [referee.write(game) for game in games]


def test_one_side_goes_on_after_the_other_is_stuck():
    lane = [f"{column}8" for column in "abcdefgh"]
    moves = ["a1", "b1", "c1", "d1", "e1", "f1", "g1", "a8", *map("{}-{}".format, lane, lane[1:])]
    (record,) = read(replay(play(f"1111111.{WATER}/12342342", moves), moves))
    assert [position.turn for position in record.positions[7:-1]] == [1] * 8
    assert ([score.fish for score in record.position.scores], record.winners) == ([4, 24], (1,))


def test_a_draw_has_no_winner_element():
    moves = [f"{column}1" for column in "abcdefgh"]
    (record,) = read(replay(play(f"11111111{WATER}/........", moves), moves))
    assert (record.winners, record.ending) == ((0, 1), None)


def test_a_board_with_too_few_places_ends_by_forfeit():
    moves = ["a1", "b1", "c1"]
    (record,) = read(replay(play(f"11122222{WATER}/........", moves), moves, fault="RULE_VIOLATION", loser=1))
    assert (len(record.moves), record.position.legal_moves(), record.winners) == (3, [], (0,))


@pytest.mark.parametrize("played", [0, 3, 8, 21])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("RULE_VIOLATION", "rule violation"),
        ("SOFT_TIMEOUT", "timeout"),
        ("HARD_TIMEOUT", "timeout"),
        ("LEFT", "disconnection"),
        ("UNKNOWN", "unknown fault"),
    ],
)
def test_games_that_are_stopped(fault, words, played):
    loser = played % 2
    (record,) = read(replay(TEXTS[: played + 1], MOVES[:played], fault=fault, loser=loser, old_server=True))
    assert (str(record.position), record.winners) == (TEXTS[played], (1 - loser,))
    assert record.ending == f"{words} by {'AB'[loser]}"
    assert Record.parse(str(record)) == record


def test_a_game_paused_at_its_last_move_keeps_its_result():
    (record,) = read(replay(TEXTS, MOVES, paused=True))
    assert [str(move) for move in record.moves] == MOVES[:-1]
    assert (record.winners, record.ending) == (read(WHOLE)[0].winners, "the replay lacks the end of the game")


def test_what_does_not_matter_is_ignored():
    again = memento(0, TEXTS[0], None, fish_of(TEXTS[0]))
    noise = f'<joined roomId="r1"/><!-- hm --><?pi?>{room("moveRequest", "")}{room("new", "<state/>")}{again}'
    noisy = WHOLE.replace("<protocol>", f'\n<?xml version="1.0"?><protocol>{noise}').replace("<field>", "<field>\n ")
    assert read(noisy + "\n<!-- end -->\n") == read(WHOLE)


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("utf-16", "UTF-8"), ("utf-8", "UTF-16"), ("latin-1", "ISO-8859-1")],
)
def test_encodings(encoding, declared):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n{WHOLE}'.replace("\n", "\r\n")
    assert read(text, encoding) == read(WHOLE)


def test_many_games_in_one_file():
    other = replay(*random_game(2))
    both = read(WHOLE) + read(other)
    assert read(f"{WHOLE}\n{other}\n") == both
    assert read((WHOLE + other).replace("</protocol><protocol>", "")) == both


def test_an_illegal_move_is_reported_with_its_game_line_and_reason():
    bad = f"{WHOLE}\n{replay(TEXTS[:3], [MOVES[0], MOVES[0]])}"
    line = bad[: bad.rindex("<lastMove>")].count("\n") + 1
    with pytest.raises(IllegalMoveError, match=f"replay, game 2, line {line}: move 2: .* a penguin is in the way"):
        read(bad)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE protocol [<!ENTITY a "aaaa">]>' + WHOLE, "DTD"),
        ("<!DOCTYPE protocol>" + WHOLE, "DTD"),
        (f"{WHOLE}<!DOCTYPE protocol>{WHOLE}", "DTD"),
        ('<?xml version="1.0" encoding="rot13"?>' + WHOLE, "rot13 is not supported"),
        ("<html></html>", "its root is <html>"),
        ("<protocol><!--" + 'class="result"' * 99, "again and again"),
        ("<protocol/>", "no state of the board"),
        ("<protocol>" + "<a>" * 99, "nested more than"),
        (WHOLE.replace("</list>", "</lists>", 1), "line 4: the XML is malformed: mismatched tag"),
        (WHOLE.replace("<field>1</field>", "", 1), "not eight lists of eight fields"),
        (WHOLE.replace("<field>1", "<field>5", 1), "not '5'"),
        (WHOLE.replace("<field>1", "<field>2", 1), "the board of turn 1 has '1'"),
        (WHOLE.replace('turn="4"', 'turn="5"'), "turn 5 follows turn 3"),
        (WHOLE.replace('turn="4"', 'turn="four"'), "turn must be a whole number"),
        (WHOLE.replace("lastMove", "other"), "<state> has no <lastMove>"),
        (re.sub('<to x="[0-9]+" y="."', '<to x="1" y="0"', WHOLE), "x=1 y=0 is not a cell"),
        (WHOLE.replace('player name="b" team="TWO"', 'player team="ONE"'), "an entry for each"),
        (re.sub("<int>[0-9]+", "<int>0", replay(TEXTS[9:], MOVES[9:], first_turn=9)), "fewer fish than its moves"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_their_cause(text, message):
    with pytest.raises(FishcoreError, match=re.escape(message)):
        read(text)


def test_a_replay_cut_anywhere_is_refused_before_it_is_yielded():
    for size in [*range(2, len(WHOLE), 997), *range(len(WHOLE) - 40, len(WHOLE))]:
        with pytest.raises(NotationError, match="truncated"):
            next(read_stream(io.BytesIO(WHOLE[:size].encode()), "cut"))
