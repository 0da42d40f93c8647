"""The conversation of a game in a terminal."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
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
from fishcore._ui.terminal.screen import Screen
from fishcore._util.errors import ArgumentError
from fishcore._util.files import printable
from fishcore._util.writing import check_output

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


@dataclass
class Game:
    """`levels` has an engine level for each seat, or None for a person. `text` is what `file` was saved with."""

    record: Record
    levels: Sequence[int | str | None]
    seed: int | None
    file: Path | None
    text: str
    coalition: bool

    def __post_init__(self) -> None:
        self._saved = self.record.moves if self.file else None
        seats = zip(self.record.names, self.levels, strict=True)
        self._screen = Screen(_HELP, [printable(name) or seat_name(level) for name, level in seats])
        self._say = self._screen.say
        self._hinted: Explanation | None = None

    def run(self) -> None:
        try:
            self._say("Type a move, or: moves, hint, why, undo, save, help, quit." if None in self.levels else "")
            self._let_engines_move()
            while None in self.levels and ((line := input(self._prompt()).strip()) or not self.record.position.is_over):
                self._obey(line)
        except EOFError:
            self._say("")
        finally:
            self._say_how_to_go_on()

    def _obey(self, line: str) -> None:
        rest = line.partition(" ")[2].strip()
        self._screen.obey(
            line,
            self.record.position,
            lambda move: self._let_engines_move(self._play(move)),
            hint=self._hint,
            why=lambda: self._why(rest),
            regions=self._regions,
            review=lambda: self._say(str(review(self.record, time=_REVIEW_SECONDS, coalition=self.coalition))),
            undo=self._undo,
            save=lambda: self._save(rest),
        )

    def _play(self, move: Move) -> str:
        before = self.record.position
        self.record.play(move)
        return news(before, move, self.record.position)

    def _let_engines_move(self, *earlier: str) -> None:
        """The news comes after the board, next to the prompt, where it is read."""
        told = list(earlier)
        while not (position := self.record.position).is_over and (level := self.levels[position.turn]):
            told.append(self._play(best_move(position, level=level, seed=self.seed)))
        self._screen.show(position)
        for sentence in told:
            self._say(sentence)
        if position.is_over:
            self._say(f"Game over: {final_result(position)}.", "bold")

    def _hint(self) -> None:
        self._hinted, words = hint(self.record.position, coalition=self.coalition)
        self._say(f"Hint: {words} Type why for the reasons.")

    def _why(self, about: str) -> None:
        position, move = self.record.position, None
        if about.lower() == "last":
            if not self.record.moves:
                raise ValueError("no move has been played yet")
            position, move = self.record.positions[-2], self.record.moves[-1]
        elif about:
            move = Move.parse(about)
        found = self._hinted
        if not found or found.position != position or move not in (None, found.move):
            found = why(position, move, coalition=self.coalition)
        self._screen.explain(found)

    def _regions(self) -> None:
        position = self.record.position
        found = regions(position, time=HINT_SECONDS)
        self._screen.show(position, owners=sole_reach(position))
        for region in found:
            self._screen.tell(f"{region_words(region)}: {' '.join(region.floes)}")
        if not found:
            self._say("No free floe can be reached.")

    def _undo(self) -> None:
        turns = [position.turn for position in self.record.positions[:-1]]
        own = [index for index, turn in enumerate(turns) if self.levels[turn] is None]
        if not own:
            raise ValueError("there is no move of yours to take back")
        undone = [str(self.record.undo()) for _ in turns[own[-1] :]]
        self._screen.show(self.record.position)
        self._say(f"Took back {', '.join(undone)}.")

    def _save(self, name: str) -> None:
        try:
            file = Path(name.strip("\"'")).expanduser() if name else self.file or _USUAL_FILE
            try:
                check_output(file, ".fish", lambda old: old.read(len(self.text) + 1) == self.text)
            except ArgumentError:
                question = f"Replace {printable(str(file))}? [y/N] "
                if not file.is_file() or input(question).strip().lower() not in ("y", "yes"):
                    raise
            self.record.save(file)
        except (ArgumentError, OSError, RuntimeError) as error:  # RuntimeError is for an unknown ~user
            self._screen.complain(f"Not saved: {error}")
            return
        self.file, self.text, self._saved = file, str(self.record), self.record.moves
        self._say(printable(f"Saved to {file}."))

    def _say_how_to_go_on(self) -> None:
        position = self.record.position
        if position.is_over:
            return
        if self._saved == self.record.moves:
            self._say(printable(f"To go on: fishcore play --resume {shlex.quote(str(self.file))}"))
        else:
            seats = ",".join(str(level or "person") for level in self.levels)
            self._say(f'To go on: fishcore play --seats {seats} "{position}"')

    def _prompt(self) -> str:
        position = self.record.position
        if position.is_over:
            return "Enter to leave, or review, save or undo> "
        return f"{PLAYER_LETTERS[position.turn]} to {'place' if position.in_hand[position.turn] else 'slide'}> "
