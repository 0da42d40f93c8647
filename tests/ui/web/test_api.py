import dataclasses
import gzip
import re
import socket
from contextlib import ExitStack

import pytest
from browsing import README
from samples import WAITING, board
from serving import OPENING, wait_until

import fishcore
from fishcore import Margin, Position, Record
from fishcore._ui.web import addresses, answers, api, streams

SOON = 20  # seconds: a third of what the searches here would take if nothing stopped them


@pytest.fixture(autouse=True)
def no_search_is_left(site):
    yield
    wait_until(lambda: not site.places["analyze"].running, SOON)


def test_a_game_has_a_frame_for_each_position(site):
    record = Record(WAITING, ["f6-g6"])
    first, second = site.ask("game", start=WAITING, moves=[], move="F6 g6")["frames"]
    assert (first["text"], second["text"]) == tuple(map(str, record.positions))
    assert second["moves"] == [str(move) for move in record.position.legal_moves()]
    assert (second["last"], second["before"]) == ("f6-g6", WAITING)


@pytest.mark.parametrize(
    ("name", "question", "cause"),
    [
        ("game", {"start": WAITING, "moves": [], "move": "f6-h6"}, "h6 is water"),
        ("game", {"start": WAITING, "moves": ["f6-g6", "a1"]}, "move 2"),
        ("game", {"start": "\ud800", "moves": []}, ""),
        ("deal", {"players": 5}, "players"),
        ("deal", {"rules": []}, "rules"),
        ("record", {"start": WAITING, "moves": [], "names": ["one"]}, "names"),
        ("move", {"position": WAITING, "level": 99}, "level"),
        ("hint", {"position": board()}, "over"),
        ("analyze", {"position": board(), "seconds": 1}, "over"),
        ("regions", {"position": OPENING}, "placed"),
    ],
)
def test_a_mistake_is_explained(site, name, question, cause):
    assert cause in site.ask(name, **question)["error"]


@pytest.mark.parametrize(
    "name", ["board", "game", "record", "move", "hint", "regions", "analyze", "review", "attempt", "answer"]
)
@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b"{}", b"[" * 50_000, b'{"start": "", "moves": [1]}'], ids=len)
def test_a_malformed_request_is_refused(site, name, body):
    response = site.client.post(f"/api/{name}", content=body)
    assert response.text.startswith(("the request must be", '{"error":'))
    assert response.status_code == (200 if body.startswith(b"{") else 400)


@pytest.mark.parametrize("seconds", [0, -1, 61, None, "5", 1e300])
def test_the_time_of_a_search_is_capped(site, seconds):
    assert "seconds must be" in site.ask("analyze", position=OPENING, seconds=seconds)["error"]


def test_an_analysis_ends_when_its_time_is_up(site):
    answer = site.ask("analyze", position=OPENING, seconds=1)
    assert answer["done"]
    assert len(answer["candidates"]) == 30
    assert {candidate["margin"]["kind"] for candidate in answer["candidates"]} == {"estimate"}
    assert "not proven" in answer["verdict"]
    assert not answer["exhausted"]


def test_a_tabs_next_analysis_goes_on_from_its_last(site):
    def nodes(tab):
        return int(site.ask("analyze", position=README, seconds=60, tab=tab)["effort"].split()[0].replace(",", ""))

    first = nodes("one")
    assert nodes("another") > first / 10 > nodes("one")


def test_of_equally_good_moves_the_expected_one_is_named():
    solutions = fishcore.analyze(Position.parse(board("1A11", "", "B11", "", "..1A13")), time=None)
    equal = [str(each.move) for each in solutions if each.margin == solutions[0].margin]
    assert 1 < len(equal) < len(solutions)
    for move in map(str, (each.move for each in solutions)):
        answer = answers.analysis(solutions, 1, move)
        assert answer["candidates"][0]["move"] == answer["why"]["move"] == (move if move in equal else equal[0])


def test_a_forecast_that_ends_early_is_not_out_of_time_nor_certain(site):
    position = board("A13333", "", "B11", "", "C11", fields="fish=0,9,0")
    answer = site.ask("analyze", position=position, seconds=60, coalition=False)
    assert answer["exhausted"]
    assert answer["chances"] == "A >99%, B <1%, C <1%"
    assert "100%" not in str(answer)


def test_an_analysis_updates_and_stops_when_its_page_leaves(site):
    with site.analyzing() as messages:
        first = next(messages)
        assert any(message["effort"] != first["effort"] for message in messages)
        assert len(site.places["analyze"].running) == 1
    wait_until(lambda: not site.places["analyze"].running, SOON)


def test_an_engines_move_stops_when_its_page_leaves(site, monkeypatch):
    def slowly(position, *, level, **options):
        return fishcore.best_move(position, time=3 * SOON, threads=1, **options)

    monkeypatch.setattr(api, "best_move", slowly)
    with site.client.stream("POST", "/api/move", json={"position": OPENING, "level": 8}):
        wait_until(lambda: site.places["short"].running)
    wait_until(lambda: not site.places["short"].running, SOON)


def test_analyses_take_turns_and_leave_room_for_a_game(site, monkeypatch):
    monkeypatch.setattr(streams, "FAIR_SHARE", 1000)
    with ExitStack() as pages:
        analyses = [pages.enter_context(site.analyzing()) for _ in range(3)]
        assert all("candidates" in next(stream) for stream in analyses)
        assert site.ask("analyze", position=WAITING, seconds=1) == {"busy": True}
        assert "move" in site.ask("move", position=OPENING, level=1)
        monkeypatch.setattr(streams, "FAIR_SHARE", 0)
        wait_until(lambda: site.ask("analyze", position=WAITING, seconds=60).get("proven"), SOON)
        *_, last = analyses[0]
        assert last["stopped"]
        assert len(last["candidates"]) == 30


@pytest.mark.parametrize("exact", [True, False])
def test_a_loss_is_not_announced_while_another_move_might_win(exact):
    lost, other, *_ = fishcore.analyze(Position.parse(WAITING), time=None)
    lost = dataclasses.replace(lost, exact=exact)
    unknown = dataclasses.replace(other, exact=False, lower=Margin(-9, 0), upper=Margin(9, 0))
    assert "B wins" in answers.analysis([lost, other], 1)["verdict"]
    assert "wins" not in answers.analysis([lost, unknown], 1)["verdict"]


def test_regions_come_with_their_catches(site):
    rows = site.ask("regions", position=WAITING)["regions"]
    assert {(tuple(row["floes"]), row["words"]) for row in rows} == {
        (("a7", "a8", "b8"), "A catches 5 of 5 fish"),
        (("d7", "d8"), "B catches 4 of 4 fish"),
        (("g6", "f7", "h7", "f8", "g8"), "9 fish, contested by A and B"),
    }


def test_a_catch_that_takes_too_long_is_given_by_its_bounds(site, monkeypatch):
    monkeypatch.setattr(answers, "CATCH_SECONDS", 0)
    hard = "..111111/..1111A01/..111111/..111111/.1111..1/1.1.1.../...1...1/....1.11 place=0,0 rules=sc2023"
    words = [row["words"] for row in site.ask("regions", position=hard)["regions"] if row["players"]]
    assert re.fullmatch(r"A catches \d+ to \d+ of \d+ fish", *words)


def test_progress_names_the_margin_being_tested_and_the_moves_proven():
    proven, other, *_ = fishcore.analyze(Position.parse(WAITING), time=None)
    busy = dataclasses.replace(other, exact=False, testing=-3, depth=6, nodes=3000 - proven.nodes)
    busy = dataclasses.replace(busy, visited=1000 - proven.visited)
    answer = answers.analysis([proven, busy], seconds=2)
    assert answer["testing"] == f"Testing whether {other.move} reaches −3 fish"
    assert answer["effort"] == "1 of 2 moves proven · depth 6 · 3,000 nodes · 500 positions/s"


@pytest.mark.parametrize("change", [{"move": "f6-h6"}, {"played": "a1"}, {"position": board()}], ids=str)
def test_a_puzzle_whose_moves_do_not_fit_is_refused(site, change):
    posed = {"position": WAITING, "move": "f6-g6", "grade": "easy", "to_win": True} | change
    assert "illegal" in site.ask("attempt", puzzle=posed, moves=["f6-g6"])["error"]


def test_a_file_gives_its_games_up_to_a_limit(site, monkeypatch):
    monkeypatch.setattr(api, "MOST_GAMES", 3)
    record = Record(WAITING, ["f6-g6"], ["甲", 'say "b"'], comments={1: "a remark"})
    answer = site.ask("games", content=gzip.compress(f"{record}\n".encode() * 5))
    assert [Record.parse(game["record"]) for game in answer["games"]] == [record] * 3
    assert "first 3" in answer["note"]


def test_the_games_before_a_fault_are_still_offered(site):
    good = str(Record(WAITING, ["f6-g6"]))
    answer = site.ask("games", content=f"{good}\n{good.replace('f6-g6', 'f6-h6')}")
    assert len(answer["games"]) == 1
    assert "game 2" in answer["note"]


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02", b"<!DOCTYPE a><a/>", gzip.compress(b"x" * 999)[:-9]], ids=len
)
def test_a_file_without_games_is_explained(site, content):
    assert site.ask("games", content=content)["error"].startswith("the file")


def test_a_file_is_named_in_its_fault(site):
    assert site.ask("games?name=club.fish", content=b"\0\1\2")["error"].startswith("club.fish")


def test_a_board_is_given_as_it_was_typed_even_if_it_is_impossible(site):
    answer = site.ask("board", text=board("A2.3", "", "B1B1B1B1B1", fields="turn=B fish=7,-"))
    assert "more than four" in answer["fault"]
    draft = answer["draft"]
    assert draft["ice"] == {"a1": 2, "c1": 3, **dict.fromkeys(["a3", "b3", "c3", "d3", "e3"], 1)}
    assert (draft["penguins"][0], draft["turn"], draft["fish"]) == (["a1"], 1, ["7", "", "", ""])
    assert site.ask("board", text="12x")["draft"] is None


@pytest.mark.parametrize(
    "damage",
    [
        {"names": ["one"]},
        {"names": 5},
        {"comments": {"9": "late"}},
        {"comments": [1]},
        {"ending": 1},
        {"ending": "x", "winners": [7]},
    ],
    ids=str,
)
def test_a_damaged_detail_of_a_link_costs_only_itself(site, damage):
    answer = site.ask("open", start=WAITING, moves=["f6-g6"], tags={"Event": "club"}, **damage)
    assert (len(answer["frames"]), answer["details"]) == (2, {"tags": {"Event": "club"}})
    (fault,) = answer["faults"]
    assert next(iter(damage)) in fault


def test_a_connection_sends_without_delay():
    with addresses.listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
