import json
import os
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner
from replays import random_game, replay
from samples import WAITING, board

from fishcore import Position, Record, deal, read_records, write_records
from fishcore._cli import main

# A wins by a fish, unless it jumps to c1 and so strands the three on a1.
LANES = board("3A11", ".", "B12", fields="fish=1,1 floes=1,1")
LOST = Record(LANES, ["b1-c1", "a3-b3"], ["\x1b[2J[red]", "企鹅"])


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def saved(tmp_path):
    LOST.save(tmp_path / "lost.fish")
    return tmp_path / "lost.fish"


def test_the_table_names_the_mistake_and_disarms_the_names(saved):
    done = run("review", saved)
    lines = done.stdout.splitlines()
    assert (done.exit_code, done.stderr) == (0, "")
    assert lines[0] == f"{saved}, game 1: \\x1b[2J[red] (A) against 企鹅 (B)"
    assert lines[2].split() == ["1", "A", "b1-c1", "b1-a1", "2", "fish", "-1", "fish", "0%", "proven", "blunder"]
    assert "decided the game: move 1, b1-c1" in lines[-1]


def test_a_terminal_that_lacks_the_script(saved):
    assert "\\u4f01" in CliRunner(charset="latin-1").invoke(main, ["review", str(saved)]).stdout


def test_json_has_a_line_for_each_game(tmp_path):
    write_records(tmp_path / "two.fish", [LOST, Record(WAITING)])
    first, second = map(json.loads, run("review", tmp_path / "two.fish", "--json").stdout.splitlines())
    assert (first["decisive"], first["decisive_exact"], first["winners"], second["game"]) == (1, True, [1], 2)
    assert first["moves"][0] == {
        "number": 1,
        "player": 0,
        "position": str(LOST.start),
        "move": "b1-c1",
        "best": "b1-a1",
        "margin": {"fish": -1, "floes": 0},
        "best_margin": {"fish": 1, "floes": 0},
        "loss": {"fish": 2, "floes": 0},
        "exact": True,
        "lost_fish": 2,
        "lost_chance": 1,
        "clear": True,
        "decided": False,
        "mark": "blunder",
        "phase": "collecting",
        "why": "b1-a1 slides onto 3 fish that only A can reach. "
        "b1-c1 is a blunder: it costs 2 fish and the win against b1-a1 (proven). "
        "It leaves 3 fish out of everyone's reach. B answers a3-b3.",
    }
    assert [(player["blunders"], player["worst"]) for player in first["players"]] == [(1, [1]), (0, [])]
    assert json.loads(run("review", tmp_path / "two.fish", "--json", "--game", 2).stdout) == second
    assert "there are 2 games" in run("review", tmp_path / "two.fish", "--game", 3).stderr


def test_many_games_lead_with_a_summary_and_positions_for_solve(tmp_path):
    swapped = Record(LANES, ["b1-a1", "a3-b3"], ["企鹅", "Other"])
    write_records(file := tmp_path / "games.fish", [LOST, swapped, LOST])
    lines = run("review", file).stdout.splitlines()
    assert lines[0] == "3 games: \\x1b[2J[red] won 0 of 2, 企鹅 won 3 of 3, Other won 0 of 1."
    assert lines[4].split() == ["collecting", "2", "1", "2.0", "fish", "0", "0", "2"]
    assert lines[-1] == f"{file}, game 3: 企鹅 (B) wins by 1 fish, 4-3. Accuracy: A 1, B 100."
    command = next(shlex.split(line) for line in lines if "fishcore solve" in line)
    assert "play b1-a1" in run(*command[1:]).stdout
    assert run("review", file, "--moves").stdout.count("Basis") == 3
    summary = json.loads(run("review", file, "--summary", "--json").stdout)
    assert [(player["wins"], len(player["worst"])) for player in summary["players"]] == [(0, 2), (3, 0), (0, 0)]


def test_files_are_written_although_nobody_reads_the_output_and_replace_their_own_kind(saved, tmp_path):
    page, notes = tmp_path / "page.html", tmp_path / "notes.fish.gz"
    arguments = ["review", str(saved), "--json", "--html", str(page), "--annotated", str(notes)]
    unread, pipe = os.pipe()
    os.close(unread)
    subprocess.run([sys.executable, "-m", "fishcore", *arguments], stdout=pipe, check=False)
    os.close(pipe)
    (annotated,) = read_records(notes)
    assert (annotated.moves, annotated.comments[1][:18]) == (LOST.moves, "fishcore: Blunder.")
    assert run(*arguments).exit_code == 0
    for file in (page, notes):
        file.chmod(0o444)
        assert "write-protected" in run(*arguments).stderr
        with pytest.raises(PermissionError):
            LOST.save(file)
        file.chmod(0o644)


@pytest.mark.parametrize(("flag", "name"), [("--annotated", "notes.fish"), ("--html", "page.html")])
def test_an_output_replaces_only_an_untouched_review_of_the_same_games(saved, tmp_path, flag, name):
    output, other = tmp_path / name, tmp_path / "other.fish"
    assert run("review", saved, flag, output).exit_code == 0
    assert run("review", "-", flag, output, input=saved.read_bytes()).exit_code == 0
    written = output.read_text(encoding="utf-8")
    assert "would not make again" in run("review", saved, *{"--annotated", "--html"} - {flag}, output).stderr
    Record(LANES, ["b1-a1"]).save(other)
    edits = [f"{written}# my remark\n", written.replace("a3-b3", "a3-b3 {my note}"), written * 2]
    for source, text in [(other, written), *((saved, edit) for edit in edits)]:
        output.write_text(text, encoding="utf-8", newline="")
        done = run("review", source, flag, output)
        assert (done.exit_code, "would not make again" in done.stderr) == (2, True)
        assert output.read_text(encoding="utf-8") == text


def test_a_short_review_does_not_replace_the_proofs_of_a_long_one(saved, tmp_path):
    Record(WAITING, Position.parse(WAITING).legal_moves()[:1]).save(saved)
    run("review", saved, "--annotated", notes := tmp_path / "notes.fish")
    proven = notes.read_bytes()
    assert "saving keeps" in run("review", saved, "--annotated", notes, "--depth", 1).stderr
    assert notes.read_bytes() == proven


def test_a_typed_game_on_standard_input_draws_notes():
    done = run("review", "-", input=f"{LANES.split()[0]}\nmoves: b1 c1".encode("utf-16"))
    assert (done.exit_code, "b1-a1" in done.stdout) == (0, True)
    assert "the margin is from here on" in done.stderr


def test_a_damaged_file_in_a_folder_does_not_hold_up_the_others(tmp_path):
    texts, moves = random_game(1)
    text = replay(texts[:3], moves[:2], fault="LEFT")
    (tmp_path / "a.xml").write_text(text[:-99])
    (tmp_path / "b.xml").write_text(text)
    done = run("review", tmp_path, "--depth", 1, "--html", tmp_path / "page.html")
    assert (done.exit_code, "disconnection by A" in done.stdout) == (2, True)
    assert "a.xml, game 1" in done.stderr
    assert "1 of the 2 files" in done.stderr
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("<article>") == 1


def test_bad_input_is_one_line_and_loses_no_file(saved, tmp_path):
    page, bad = tmp_path / "page.html", tmp_path / "bad.fish"
    page.write_text(old := "<!DOCTYPE html><title>Game review</title>old")
    bad.write_text(str(LOST).replace("b1-c1", "b1-d1"), encoding="utf-8")
    for arguments, cause in [
        ([bad, "--html", page], "game 1, line 6: move 1: b1-d1 is illegal: d1 is water"),
        ([tmp_path / "missing"], "No such file"),
        ([saved, "--html", saved], "would overwrite"),
        ([saved, "--html", "-", "--json"], "cannot share"),
        ([saved, "--annotated", saved], "would overwrite"),
        ([saved, "--annotated", bad], "would not make again"),
        ([saved, "--html", bad], "would not make again"),
        ([saved, "--html", tmp_path / "new", "--annotated", tmp_path / "new"], "would overwrite"),
        ([saved, "--annotated", tmp_path / "missing" / "new"], "its folder does not exist"),
        ([saved, "--time", -1], "time must be"),
    ]:
        done = run("review", *arguments)
        assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert cause in done.stderr
    assert (page.read_text(), saved.read_text(encoding="utf-8")) == (old, str(LOST))


def test_the_page_is_whole_and_keeps_names_as_text(browser, tmp_path):
    markup = "<script>document.title='x'</script><img src=x>\"'&amp;"
    record = Record(LANES, LOST.moves, [markup, "\udc80"], comments={0: markup, 1: markup}, tags={"Event": markup})
    record.stop(markup, winners=[1])
    write_records(tmp_path / "games.fish", [record, LOST])
    html = run("review", tmp_path / "games.fish", "--html", "-").stdout
    page = browser.new_page()
    complaints = []
    for event in ("console", "pageerror", "request"):
        page.on(event, lambda complaint: complaints.append(complaint))
    page.set_content(html)
    assert markup in page.locator("header table").inner_text()
    assert page.locator("script, img").count() == 0
    assert page.locator("article h1").first.inner_text().startswith(markup)
    assert page.locator("blockquote").first.inner_text() == markup
    assert [page.locator(part).count() for part in (".graph circle", ".boards svg", "tr.decisive")] == [6, 8, 2]
    targets = (
        "[...document.querySelectorAll('a, use')].map(e => document.querySelectorAll(e.getAttribute('href')).length)"
    )
    assert set(page.evaluate(targets)) == {1}
    assert complaints == []
    page.close()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_commands_read_a_board_from_any_editor(tmp_path, encoding):
    position = deal(seed=5)
    (tmp_path / "board.txt").write_bytes(f"Größe\n{position.diagram()}".replace("\n", "\r\n").encode(encoding))
    done = run("show", tmp_path / "board.txt")
    assert (Position.parse(done.stdout), done.stderr) == (position, "")
