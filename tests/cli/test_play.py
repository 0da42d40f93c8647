import os
import pty
import re
import select
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from processes import PATIENCE
from samples import WAITING

import fishcore
from fishcore import Position, Record
from fishcore._cli import main
from fishcore._engine.wording import final_result

ESCAPE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


class Terminal:
    def __init__(self, *arguments):
        self._end, other = pty.openpty()
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "fishcore", "play", *arguments],
            stdin=other,
            stdout=other,
            stderr=other,
            env=environment | {"TERM": "xterm-256color", "PYTHONUTF8": "1"},
        )
        os.close(other)
        self.raw = b""

    def read(self, until=r"(> |\[y/N\] )$"):
        start = len(self.raw)
        while not re.search(until, text := ESCAPE.sub("", self.raw[start:].decode(errors="replace"))):
            assert select.select([self._end], [], [], PATIENCE)[0], text
            self.raw += os.read(self._end, 1 << 16)
        return text

    def type(self, line, **options):
        os.write(self._end, line + b"\n" if isinstance(line, bytes) else f"{line}\n".encode())
        return self.read(**options)

    def press_ctrl_c(self):
        """Python's readline sits on a signal that comes between its prompt and its wait, until the next key."""
        self.process.send_signal(signal.SIGINT)
        if not select.select([self._end], [], [], 2)[0]:
            os.write(self._end, b"\n")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._end)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start(request):
    def start(*arguments):
        terminal = Terminal(*arguments)
        request.addfinalizer(terminal.close)
        return terminal, terminal.read()

    return start


def piped(*arguments, typed=""):
    return CliRunner().invoke(main, ["play", *arguments], input=typed)


def board_on(screen):
    """Each floe's name, with its fish or its penguin."""
    return dict(re.findall(r"([a-h][1-8]) ?(•+|[A-D]\d)", screen))


def board_of(position):
    floes = {cell: "•" * fish for cell, fish in position.ice.items()}
    for letter, cells in zip("ABCD", position.penguins, strict=False):
        floes |= {cell: f"{letter}{position.ice[cell]}" for cell in cells}
    return floes


def test_a_whole_game_against_the_engine(start):
    terminal, screen = start("--seed", "4", "--level", "2")
    assert b"48;5;" in terminal.raw
    assert max(map(len, screen.splitlines())) < 80
    record = Record(fishcore.deal(seed=4))
    while not record.position.is_over:
        assert board_on(screen) == board_of(record.position)
        screen = terminal.type(str(record.position.legal_moves()[0]))
        for move in re.findall(r"(?:penguin on|slid) ([a-h1-8-]+)", screen):
            record.play(move)
    assert f"Game over: {final_result(record.position)}" in screen
    terminal.type("save")
    terminal.type("", until="\n")
    assert terminal.process.wait(PATIENCE) == 0
    (kept,) = fishcore.read_records("game.fish")
    assert (kept.moves, kept.names) == (record.moves, ("Person", "Engine level 2"))


def test_mistakes_are_explained_and_the_move_is_asked_for_again(start):
    terminal, _ = start(WAITING)
    causes = {"f6-h6": "h6 is water", "g7-g8": "not your penguin", "f6-f8": "not a straight line", "jump": "help"}
    for typed, cause in {**causes, b"\xff": "help", "undo": "no move of yours", "save no/folder": "Not saved"}.items():
        screen = terminal.type(typed)
        assert cause in screen
        assert screen.endswith("A to slide> ")
    assert "b7 can slide to a7 a8 b8" in terminal.type("b7")
    assert "With best play A finishes 1 fish behind" in terminal.type("hint")
    assert "A slid f6-g6" in terminal.type("F6 G6")
    assert board_on(terminal.type("undo")) == board_of(Position.parse(WAITING))


def test_a_saved_game_resumes_with_its_seats(start, tmp_path):
    (tmp_path / "my game.fish").write_text("precious")
    terminal, _ = start("--seats", "2,person,5", "--seed", "1")
    before = terminal.type(terminal.type("moves").split()[1])
    terminal.type("save my game.fish")
    assert "Not saved" in terminal.type("n")
    assert (tmp_path / "my game.fish").read_text() == "precious"
    terminal.type("save my game.fish")
    terminal.type("y")
    terminal.type("quit", until="--resume 'my game.fish'")

    terminal, after = start("--resume", "my game.fish")
    assert board_on(after) == board_on(before)
    assert re.findall(r"Person|level \d", after) == ["level 2", "Person", "level 5"]
    assert "Took back" in terminal.type("undo")
    assert "Saved to my game.fish" in terminal.type("save")
    assert len(next(fishcore.read_records("my game.fish")).moves) == 1


def test_ctrl_c_says_how_to_go_on(start):
    terminal, _ = start(WAITING)
    terminal.press_ctrl_c()
    assert f'fishcore play --seats person,3 "{WAITING}"' in terminal.read(until='"\r\n')
    assert terminal.process.wait(PATIENCE) == 130
    assert b"Traceback" not in terminal.raw


def test_it_ends_with_its_input_and_uses_no_colour_in_a_pipe():
    done = piped(WAITING, "--seats", "person,person", typed="f6-g6\n")
    assert done.exit_code == 0
    assert str(Position.parse(WAITING).play("f6-g6")) in done.output
    assert "\x1b" not in done.output


@pytest.mark.parametrize("options", [["--seats", "1,2,1,2"], ["--seats", "1,2", "--rules", "sc2023"]])
def test_engines_alone_play_to_the_end_repeatably(options):
    first, second = (piped(*options, "--seed", "9").output for _ in range(2))
    assert "Game over" in first
    assert first == second


@pytest.mark.parametrize("typed", [True, False])
def test_only_a_saved_record_is_saved_over_unasked(typed, tmp_path):
    text = f"Friday\n{WAITING}\nmoves:" if typed else str(Record(WAITING))
    (tmp_path / "mine").write_text(text)
    output = CliRunner().invoke(main, ["play", "--resume", "mine"], input="f6-g6\nsave\n").output
    assert f"Saved to {'game.fish' if typed else 'mine'}." in output
    assert ((tmp_path / "mine").read_text() == text) == typed


def test_saving_asks_before_it_drops_a_note_and_refuses_another_format(tmp_path):
    (tmp_path / "mine").write_text(text := f"{Record(WAITING)}# my note\n")
    output = CliRunner().invoke(main, ["play", "--resume", "mine"], input="save\nn\nsave a.xlsx\n").output
    assert "Replace mine?" in output and "end the name in .fish" in output
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]


def test_a_name_cannot_steer_the_terminal():
    Record(WAITING, names=["\x1b[2J[red]", "x"]).save("game.fish")
    assert r"\x1b[2J[red]" in piped("--resume", "game.fish").output


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seats", "person,9"], "neither"),
        (["--seats", "person"], "players"),
        (["--seats", "person,1", "--players", "3"], "3 players"),
        (["--level", "0"], "level"),
        (["--level", "1", "--seats", "1,1"], "leave out"),
        (["--resume", "missing.fish"], "missing.fish"),
        ([WAITING, "--rules", "sc2023"], "rules=classic"),
        ([WAITING, "--resume", "game.fish"], "not both"),
    ],
)
def test_bad_options_get_one_line(options, cause):
    done = piped(*options)
    assert done.exit_code == 2
    assert cause in done.output.splitlines()[-1]
