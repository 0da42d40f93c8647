"""The conversation of a game in a terminal."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from fishcore._engine.regions import regions
from fishcore._engine.solver import best_move
from fishcore._engine.wording import final_result
from fishcore._explain import Explanation, why
from fishcore._game.cells import PLAYER_LETTERS
from fishcore._game.moves import Move
from fishcore._records import Record
from fishcore._render.drawing import region_words, sole_reach
from fishcore._review import review
from fishcore._ui.commentary import HINT_SECONDS, hint, news, seat_name
from fishcore._ui.terminal.screen import QUIT, Screen
from fishcore._util.files import printable

_USUAL_FILE = Path("game.fish")
_REVIEW_SECONDS = 5
_HELP = """\
c3           place a penguin on c3; later, show where the one on c3 can slide
c3-f3        slide from c3 to f3
moves        list every legal move
hint         ask the engine
why          what the best move does; or why c3-f3 for another, or why last for the one just played
regions      who has which ice to themselves
review       go through the game so far, and mark the mistakes
undo         take back your last move
board        draw the board again
save [FILE]  save the game, for --resume or fishcore review
quit         leave"""


class Game:
    """`levels` has an engine level for each seat, or None for a person. `file` may be saved over without asking."""

    def __init__(
        self,
        record: Record,
        levels: Sequence[int | str | None],
        *,
        seed: int | None,
        file: Path | None,
        coalition: bool,
    ) -> None:
        self._record = record
        self._levels = levels
        self._seed = seed
        self._coalition = coalition
        self._file = file
        self._saved = record.moves if file else None
        self._screen = Screen()
        self._say = self._screen.say
        self._hinted: Explanation | None = None

    def run(self) -> None:
        try:
            self._say("Type a move, or: moves, hint, why, undo, save, help, quit." if None in self._levels else "")
            self._let_engines_move()
            while None in self._levels and self._obey(self._screen.ask(self._prompt())):
                pass
        except EOFError:
            self._say("")
        finally:
            self._say_how_to_go_on()

    def _obey(self, line: str) -> bool:
        """Returns whether to go on."""
        word, _, rest = line.partition(" ")
        word = word.lower()
        if word in QUIT or (not word and self._record.position.is_over):
            return False
        commands: dict[str, Callable[[], None]] = {
            "moves": lambda: self._screen.list_moves(self._record.position),
            "hint": self._hint,
            "why": lambda: self._why(rest.strip()),
            "regions": self._regions,
            "review": lambda: self._say(str(review(self._record, time=_REVIEW_SECONDS, coalition=self._coalition))),
            "undo": self._undo,
            "board": self._show,
            "save": lambda: self._save(rest.strip()),
        }
        try:
            if word in ("help", "?"):
                self._say(_HELP)
            elif word in commands:
                commands[word]()
            elif word:
                self._take_move(line)
        except ValueError as mistake:
            self._screen.refuse(mistake)
        return True

    def _take_move(self, text: str) -> None:
        move = Move.parse(text)
        if not self._screen.show_slides(self._record.position, self._names(), move):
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
            self._say(f"Game over: {final_result(position)}.", "bold")

    def _hint(self) -> None:
        self._hinted, words = hint(self._record.position, coalition=self._coalition)
        self._say(f"Hint: {words} Type why for the reasons.")

    def _why(self, about: str) -> None:
        position, move = self._record.position, None
        if about.lower() == "last":
            if not self._record.moves:
                raise ValueError("no move has been played yet")
            position, move = self._record.positions[-2], self._record.moves[-1]
        elif about:
            move = Move.parse(about)
        found = self._hinted
        if not found or found.position != position or move not in (None, found.move):
            found = why(position, move, coalition=self._coalition)
        self._screen.explain(found, self._names())

    def _regions(self) -> None:
        position = self._record.position
        found = regions(position, time=HINT_SECONDS)
        self._show(sole_reach(position))
        for region in found:
            self._screen.tell(f"{region_words(region)}: {' '.join(region.floes)}")
        if not found:
            self._say("No free floe can be reached.")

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
            if occupied and self._screen.ask(f"Replace {printable(str(file))}? [y/N] ").lower() not in ("y", "yes"):
                self._say("Not saved.")
                return
            self._record.save(file)
        except (OSError, RuntimeError) as error:  # RuntimeError is for an unknown ~user
            self._screen.complain(f"Not saved: {error}")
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
            return "Enter to leave, or review, save or undo> "
        return f"{PLAYER_LETTERS[position.turn]} to {'place' if position.in_hand[position.turn] else 'slide'}> "

    def _show(self, owners: Mapping[str, int] | None = None) -> None:
        self._screen.show(self._record.position, self._names(), owners=owners)

    def _names(self) -> list[str]:
        return [
            printable(name) or seat_name(level) for name, level in zip(self._record.names, self._levels, strict=True)
        ]
