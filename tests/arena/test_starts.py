import gzip
import json
from collections import Counter
from itertools import repeat

import pytest
from click.testing import CliRunner
from samples import WAITING

from fishcore import FishcoreError, Position, Record, deal
from fishcore._cli import main
from fishcore.arena import play_match

PLAYERS = ["greedy", "random"]
SMALL = deal(seed=1, size=(5, 6), penguins=3)
STARTS = [Position.parse(WAITING), SMALL.play("a1"), deal(seed=2, rules="sc2023")]
LISTED = "\n".join(map(str, STARTS))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_start_is_played_once_from_every_seat(seats):
    starts = [deal(seed=seed, players=seats, size=(4, 5), penguins=2) for seed in range(3)]
    match = play_match(["random"] * seats, starts=iter(starts))
    places = Counter((row["start"], row["seat"], row["player"]) for row in match.rows())
    assert len(places) == 3 * seats * seats and set(places.values()) == {1}
    assert [game.start for game in match.games] == [start for start in starts for _ in range(seats)]


def test_more_games_go_round_the_starts_again_with_other_luck():
    match = play_match(PLAYERS, starts=map(str, STARTS), games=14)
    assert [game.start for game in match.games[::2]] == [*STARTS, *STARTS, STARTS[0]]
    assert match.games[2].moves != match.games[8].moves
    assert "14 games on 3 starts" in str(match) and "\n2, B " in str(match)
    for start, standing in zip(STARTS, match.starts, strict=True):
        points = [game.points[start.turn] for game in match.games if game.start == start]
        assert (standing.name, standing.points) == (str(start), sum(points))


def test_a_match_from_starts_resumes_and_takes_more_of_them(tmp_path):
    path = tmp_path / "results.jsonl"
    play_match(PLAYERS, starts=STARTS[:2], results=path)
    assert play_match(PLAYERS, starts=STARTS, results=path).games == play_match(PLAYERS, starts=STARTS).games
    before = path.read_bytes()
    for options, message in [({"starts": STARTS[::-1]}, "has another board"), ({}, "another match, with starts")]:
        with pytest.raises(FishcoreError, match=message):
            play_match(PLAYERS, results=path, **options)
    assert path.read_bytes() == before and before.count(b"\n") == 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"starts": []}, "1 to 100,000 positions"),
        ({"starts": repeat(STARTS[0])}, "1 to 100,000 positions"),
        ({"starts": WAITING}, "starts must be a list"),
        ({"starts": STARTS[0]}, "starts must be a list"),
        ({"starts": [WAITING, 3]}, "start 2: position must be a Position"),
        ({"starts": ["11/11"]}, "start 1: line 1"),
        ({"starts": [deal(players=3)]}, "start 1: it has 3 players, but these games have 2"),
        ({"starts": ["A1B1 size=1x2"]}, "start 1: the game is over"),
        ({"starts": STARTS, "size": (5, 6)}, "starts take the place of deals"),
        ({"starts": STARTS, "rules": "sc2023"}, "start 1: it has the classic rules"),
    ],
)
def test_bad_starts_are_refused(options, message):
    with pytest.raises(FishcoreError, match=message):
        play_match(PLAYERS, **options)


def run(tmp_path, data):
    (tmp_path / "starts").write_bytes(data)
    return CliRunner().invoke(main, ["arena", *PLAYERS, "--starts", str(tmp_path / "starts"), "--json"])


@pytest.mark.parametrize(
    "data",
    [
        LISTED.encode(),
        gzip.compress(LISTED.encode()),
        "".join(["id,position\n", *(f'7,"{start}"\n' for start in STARTS)]).encode(),
        f"Eröffnungen, 3/4/2024\n{LISTED}\n\n".replace("\n", "\r\n").encode("cp1252"),
        ("Openings\n\n# three\n" + LISTED.replace("\n", " # good\n\n")).encode("utf-16"),
        "\n".join(["position", *(f'"{start}"' for start in STARTS), ",,"]).encode(),
        "\n\n".join(f"Board\n{start.diagram()}" for start in STARTS).encode(),
        "".join(map(str, [Record(WAITING), Record(SMALL, ["a1"]), Record(STARTS[2])])).encode(),
    ],
    ids=range(8),
)
def test_a_file_of_starts_as_people_save_it(tmp_path, data):
    result = run(tmp_path, data)
    assert [start["name"] for start in json.loads(result.output)["starts"]] == LISTED.split("\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"id,position\n7,{WAITING}", "starts: line 2: the row has"),
        ("# nothing\n", "starts: it holds no position"),
        (f"{LISTED}\n{WAITING.replace('B2', 'X2', 1)}", "starts: line 4, column 22: row 3"),
        (f"{LISTED}\n\n\nhello", "starts: line 6, column 1"),
        (f"{WAITING}\nturn=B\n\n{WAITING}", "starts: line 2, column 1: turn is given twice"),
        ("1111/1111\n" + LISTED, "starts: line 1, column 10: a board has 8 rows"),
        ("1111\n\n" + LISTED, "starts: line 1, column 5: a board has 8 rows"),
    ],
    ids=range(7),
)
def test_a_fault_in_the_file_is_placed(tmp_path, text, message):
    result = run(tmp_path, text.encode())
    assert result.exit_code == 2 and message in result.output


def test_a_doubtful_start_gets_its_note(tmp_path):
    assert "Note: start 4: no scores were given" in run(tmp_path, f"{LISTED}\n{WAITING.split()[0]}".encode()).stderr
