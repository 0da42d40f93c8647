"""The conversation of a game in a terminal."""

import shlex
from collections.abc import Collection, Sequence
from pathlib import Path

from rich.console import Console

from fishcore._engine.solver import best_move
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._records import Record
from fishcore._ui.commentary import hint, news, result, seat_name
from fishcore._ui.terminal.board import board_text, scores_text
from fishcore._util.errors import NotationError
from fishcore._util.files import printable

_USUAL_FILE = Path("game.fish")
_HELP = """\
c3           place a penguin on c3; later, show where the one on c3 can slide
c3-f3        slide from c3 to f3
moves        list every legal move
hint         ask the engine
undo         take back your last move
board        draw the board again
save [FILE]  save the game, for --resume or fishcore review
quit         leave"""


class Game:
    """`levels` has an engine level for each seat, or None for a person. `file` may be saved over without asking."""

    def __init__(
        self, record: Record, levels: Sequence[int | None], *, seed: int | None = None, file: Path | None = None
    ) -> None:
        self._record = record
        self._levels = levels
        self._seed = seed
        self._file = file
        self._saved = record.moves if file else None
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def run(self) -> None:
        try:
            self._say("Type a move, or: moves, hint, undo, save, help, quit." if None in self._levels else "")
            self._let_engines_move()
            while None in self._levels and self._obey(self._ask(self._prompt())):
                pass
        except EOFError:
            self._say("")
        finally:
            self._say_how_to_go_on()

    def _obey(self, line: str) -> bool:
        """Returns whether to go on."""
        word, _, rest = line.partition(" ")
        word = word.lower()
        if word in ("quit", "q", "exit") or (not word and self._record.position.is_over):
            return False
        commands = {"moves": self._list_moves, "hint": self._hint, "undo": self._undo, "board": self._show}
        try:
            if word == "save":
                self._save(rest.strip())
            elif word in ("help", "?"):
                self._say(_HELP)
            elif word in commands:
                commands[word]()
            elif word:
                self._take_move(line)
        except NotationError as mistake:
            self._complain(f"{mistake}. Type help for the commands.")
        except ValueError as mistake:
            self._complain(f"{mistake}.")
        return True

    def _take_move(self, text: str) -> None:
        move, position = Move.parse(text), self._record.position
        if move.source is None and not any(position.in_hand) and move.target in position.penguins[position.turn]:
            targets = [slide.target for slide in position.legal_moves() if slide.source == move.target]
            self._show(targets)
            self._say(f"{move} can slide to {' '.join(targets)}." if targets else f"The penguin on {move} is stuck.")
        else:
            self._let_engines_move(self._play(move))

    def _play(self, move: Move) -> str:
        before = self._record.position
        self._record.play(move)
        return news(before, move, self._record.position)

    def _let_engines_move(self, *earlier: str) -> None:
        """The news comes after the board, next to the prompt, where it is read."""
        told = list(earlier)
        while not (position := self._record.position).is_over and (level := self._levels[position.turn]):
            told.append(self._play(best_move(position, level=level, seed=self._seed)))
        self._show()
        for sentence in told:
            self._say(sentence)
        if position.is_over:
            self._say(f"Game over: {result(position)}", "bold")

    def _list_moves(self) -> None:
        self._console.print(" ".join(map(str, self._record.position.legal_moves())) or "None.", soft_wrap=False)

    def _hint(self) -> None:
        self._say(f"Hint: {hint(self._record.position)[1]}")

    def _undo(self) -> None:
        turns = [position.turn for position in self._record.positions[:-1]]
        own = [index for index, turn in enumerate(turns) if self._levels[turn] is None]
        if not own:
            raise ValueError("there is no move of yours to take back")
        undone = [str(self._record.undo()) for _ in turns[own[-1] :]]
        self._show()
        self._say(f"Took back {', '.join(undone)}.")

    def _save(self, name: str) -> None:
        try:
            file = Path(name.strip("\"'")).expanduser() if name else self._file or _USUAL_FILE
            occupied = file != self._file and file.is_file()
            if occupied and self._ask(f"Replace {printable(str(file))}? [y/N] ").lower() not in ("y", "yes"):
                self._say("Not saved.")
                return
            self._record.save(file)
        except (OSError, RuntimeError) as error:  # RuntimeError is for an unknown ~user
            self._complain(f"Not saved: {error}")
            return
        self._file, self._saved = file, self._record.moves
        self._say(printable(f"Saved to {file}."))

    def _say_how_to_go_on(self) -> None:
        position = self._record.position
        if position.is_over:
            return
        if self._saved == self._record.moves:
            self._say(printable(f"To go on: fishcore play --resume {shlex.quote(str(self._file))}"))
        else:
            seats = ",".join(str(level or "person") for level in self._levels)
            self._say(f'To go on: fishcore play --seats {seats} "{position}"')

    def _prompt(self) -> str:
        position = self._record.position
        if position.is_over:
            return "Enter to leave, or save or undo> "
        return f"{PLAYER_LETTERS[position.turn]} to {'place' if position.in_hand[position.turn] else 'slide'}> "

    def _show(self, marked: Collection[str] = ()) -> None:
        position, sign = self._record.position, "*" if self._console.options.ascii_only else "•"
        names = [
            printable(name) or seat_name(level) for name, level in zip(self._record.names, self._levels, strict=True)
        ]
        board = board_text(position, marked=marked, fish_sign=sign)
        self._console.print("", board, "", scores_text(position, names), "", sep="\n")

    def _ask(self, prompt: str) -> str:
        return input(prompt).strip()

    def _say(self, words: str, style: str | None = None) -> None:
        self._console.print(words, style=style)

    def _complain(self, words: str) -> None:
        self._say(printable(words), "red")
