"""Findings that are saved with a game, and whose moves they are about."""

import pickle

from samples import DATA, board

from fishcore import Record, read_records, review

PROVE = {"time": None, "threads": 1, "memory": 8}
GAME = next(read_records(DATA / "proven-win.fish"))
LANES = board("4A1111", ".", "B12111", fields="fish=1,1 floes=1,1")


def test_findings_on_the_whole_game_end_with_it():
    record = Record(GAME.positions[10], GAME.moves[10:], comments={0: "a final"})
    for change in (
        Record.undo,
        lambda game: game.stop("B resigned", winners=[0]),
        lambda game: game.hand_over(0, "Al"),
    ):
        annotated = review(record, **PROVE).annotated()
        assert "B wins by 4 fish, 49-45" in annotated.comments[0]
        change(annotated)
        assert annotated.comments[0] == "a final"
        assert annotated.comments[2].startswith("fishcore: Blunder.")
    annotated = review(Record(LANES, ["b1-c1"]), **PROVE).annotated()
    annotated.play("a3-b3")
    assert "unfinished" not in str(annotated)


def test_an_estimate_never_replaces_a_proof():
    old = Record.parse(pickle.loads((DATA / "review-0.1.0.pickle").read_bytes())["annotated"])
    for proven in (old, review(Record(old.start, old.moves), **PROVE).annotated()):
        hasty = review(proven, depth=1)
        assert hasty.annotated() == proven
        assert any("saving keeps" in note for note in hasty.notes)
        proven.play(GAME.moves[13])
        longer = review(proven, depth=1).annotated()
        assert (longer.comments[3], "unfinished at 27-" in longer.comments[0]) == (proven.comments[3], True)
    assert review(hasty.annotated(), **PROVE).notes == []


def test_a_proof_replaces_an_estimate():
    estimated = review(GAME, depth=1).annotated()
    assert "by estimate" in str(estimated)
    assert "by estimate" not in str(review(estimated, **PROVE).annotated())


def test_moves_stay_with_whoever_made_them():
    record = Record(LANES, ["b1-d1", "a3-b3"], ["Ann", "Bob"])
    record.hand_over(0, "Cy")
    record.play("d1-c1")
    found = review(Record.parse(str(record)), **PROVE)
    assert [(each.player, each.name, bool(each.worst)) for each in found.players] == [
        (0, "Cy", False),
        (1, "Bob", False),
        (0, "Ann", True),
    ]
    assert "b1-d1 by Ann (A)" in found.summary and "worst moves of Ann" in str(found)


def test_a_move_that_is_taken_back_is_made_by_whoever_has_the_seat_now():
    record = Record(LANES, ["b1-c1", "a3-b3", "c1-d1"], ["Ann", "Bob"])
    record.hand_over(0, "Cy")
    record.play(record.undo())
    assert [record.name_at(number) for number in (1, 2, 3)] == ["Ann", "Bob", "Cy"]
    while record.moves:
        record.undo()
    assert record.tags == {}
